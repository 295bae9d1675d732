// From a program and a cell to what the engines play:
//
//   specialise/ → prune → general/ (JavaScript: any cell, replays, exact odds)
//                       → vector/  (WebAssembly SIMD: one against one)

import { columnOf } from '../counts.js';
import { BranchingDice } from '../dice/branching.js';
import type { Duel, Narrator } from '../duel.js';
import type { Side } from '../endings.js';
import type { Program } from '../language/program.js';
import type { Expression } from '../language/syntax.js';
import type { Mix } from '../tactics/strategy.js';
import { withPlurals } from '../words.js';
import type { CellData } from './cell-data.js';
import { statementsOf, withTacticsInlined } from './code.js';
import type { Asked, Game } from './game/rows.js';
import { BranchingRolls } from './general/rolls.js';
import type { General, Players } from './general/runtime.js';
import { duelOf, Fault } from './general/runtime.js';
import { Graph } from './graph.js';
import type { Picks } from './mix-data.js';
import { BY_CELL } from './node.js';
import { prune } from './prune.js';
import { Reading } from './reading.js';
import type { BySide, Searched } from './search-code.js';
import { SearchCode } from './search-code.js';
import { Shape } from './shape.js';
import { Shapes } from './shapes.js';
import type { Shared } from './specialise/builder.js';
import type { Purpose } from './specialise/specialise.js';
import { specialise } from './specialise/specialise.js';
import type { Use } from './uses.js';
import { usesOf } from './uses.js';
import type { Unfit } from './vector/lanes.js';
import type { Vector } from './vector/sampler.js';
import type { Watchable } from './watchable.js';
import { watchable } from './watchable.js';

/** A long search can come to any number of shapes, so past this many nodes they are forgotten. */
const NODES_KEPT = 300_000;

/** What some code says before round 1, up to any `fault` that stops it. */
interface Said {
  readonly lines: readonly string[];
  readonly fault?: Fault;
}

function saidBy(shape: Shape, reading: Reading): Said {
  const lines: string[] = [];
  const { start } = shape.code;
  if (start.every((each) => each.kind === 'say' && each.text.stage <= BY_CELL)) {
    for (const each of start)
      if (each.kind === 'say') lines.push(withPlurals(reading.valueOf(each.text) as string));
    return { lines };
  }
  const narrator = { say: (line: string) => void lines.push(line), round: () => {} };
  try {
    duelOf(shape.general('tell', reading), narrator).begin(new BranchingDice());
    return { lines };
  } catch (error) {
    if (error instanceof Fault) return { lines, fault: error };
    throw error;
  }
}

export class Compiler {
  /** Each purpose has a graph of its own, since one can be at work on a cell while another is. */
  private readonly known = new Map<unknown, { readonly shared: Shared; readonly shapes: Shapes<Shape> }>();
  private readonly rolls = new WeakMap<Shape, BranchingRolls>();

  constructor(readonly program: Program) {}

  /** Throws a `RuleError` if the rules cannot be made to fit the cell. */
  shapeOf(purpose: Purpose, reading: Reading): Shape {
    const key =
      typeof purpose === 'string'
        ? purpose
        : 'formula' in purpose
          ? `${purpose.isSentence} ${purpose.formula}`
          : purpose.questions;
    if ((this.known.get(key)?.shared.graph.size ?? Infinity) > NODES_KEPT)
      this.known.set(key, {
        shared: { graph: new Graph(), faults: [], words: [undefined] },
        shapes: new Shapes(),
      });
    const { shared, shapes } = this.known.get(key)!;
    return shapes.find(
      reading,
      (asked) =>
        new Shape(
          shared,
          prune(withTacticsInlined(specialise(this.program, shared, purpose, reading, asked))),
        ),
    );
  }

  /** A formula's mean over its dice as a duel begins, where yes is 1. The cell says which modes are `meant`. It may throw a `Fault`. */
  average(formula: string, cell: CellData, reads?: Set<string>): number {
    const reading = new Reading(cell, reads);
    const shape = this.shapeOf({ formula }, reading);
    const last = shape.code.start.at(-1);
    if (last?.kind === 'count' && last.amount.stage <= BY_CELL) return reading.valueOf(last.amount) as number;
    const duel = duelOf(shape.general('exact', reading), undefined, this.rollsOf(shape));
    const dice = new BranchingDice();
    let mean = 0;
    do {
      duel.counts[0] = 0;
      duel.begin(dice);
      mean += duel.counts[0] * dice.chance;
    } while (dice.nextBranch());
    return mean;
  }

  /** A formula that gives words, as a duel begins, with each throw at its mean. It is empty if a rule stops it. */
  sentence(formula: string, cell: CellData): string {
    const reading = new Reading(cell);
    return saidBy(this.shapeOf({ formula, isSentence: true }, reading), reading).lines.join('');
  }

  /**
   * The same of several formulas for every combatant, by formula and then by position from 0. A rule that stops one
   * leaves the rest unanswered. The rules that the last formula reads are added to `reads`.
   */
  answers(questions: readonly Expression[], cell: CellData, reads: Set<string>): Said {
    const reading = new Reading(cell);
    const shape = this.shapeOf({ questions, isSentence: true }, reading);
    const said = saidBy(shape, reading);
    const again = new Reading(cell, reads);
    for (const statement of statementsOf(shape.code.start.slice(cell.inGroups ? -1 : -2)))
      if (statement.kind === 'say') again.touch(statement.text);
    return said;
  }

  private rollsOf(shape: Shape): BranchingRolls {
    if (!this.rolls.has(shape)) this.rolls.set(shape, new BranchingRolls());
    return this.rolls.get(shape)!;
  }
}

/** One cell of a ruleset whose procedure is rule text. */
export class CellEngines {
  readonly sampled: General;
  readonly uses: readonly Use[];
  private readonly shape: Shape;

  /** The paths of the rules that its duels can read are added to `reads`. */
  constructor(
    private readonly compiler: Compiler,
    private readonly cell: CellData,
    reads: Set<string>,
  ) {
    const reading = new Reading(cell, reads);
    this.shape = compiler.shapeOf('play', reading);
    this.sampled = this.shape.general('sample', reading);
    this.uses = usesOf(cell, 2 * compiler.program.counts.length);
  }

  /** The same duels, on code that is a little faster and serves fewer other cells. */
  forLongRun(): CellEngines {
    return new CellEngines(this.compiler, { ...this.cell, isForLongRun: true }, new Set());
  }

  /** The same cell, with room for any tactics of these sides. */
  forSearch(searched: BySide<Searched>, example: BySide<Mix>, room: number): SearchCode {
    return new SearchCode(this.compiler, this.cell, searched, example, room);
  }

  /** The same cell, one against one, with these choices of each side left open. */
  withOpen(keys: BySide<readonly string[]>): CellEngines {
    const everyone = this.cell.everyone.map(
      (each) =>
        each && { ...each, open: Object.fromEntries(keys[each.side]?.map((key) => [key, true]) ?? []) },
    );
    return new CellEngines(this.compiler, { ...this.cell, everyone, hasOpen: true } as CellData, new Set());
  }

  /** Of a cell with open choices, for best play to look into. */
  game(maxRounds: number, needsClock = false): Game {
    const reading = new Reading(this.cell);
    const [attacks, spent] = ['attacks', 'spent'].map((id) => columnOf(this.compiler.program.counts, id));
    // A compiler's code depends on what it has compiled before, and so then would the luck of learning.
    return new Compiler(this.compiler.program)
      .shapeOf('game', reading)
      .game(reading, { attacks: attacks!, spent: spent! }, maxRounds, needsClock);
  }

  /** What a combatant's conditions could look at, and what each of its choices can pick. */
  choicesOf(side: Side, place: number): { watchable: Watchable[]; picks: Record<string, Picks> } {
    const { compiler, cell } = this;
    const position = cell.everyone.findIndex((each) => each?.side === side && each.place === place);
    const combatant = cell.everyone[position]!;
    return {
      watchable: watchable(compiler, this.shape, cell, position),
      picks: combatant.picks,
    };
  }

  get noted(): ReadonlySet<number> {
    return this.shape.code.noted;
  }

  /** Equal for two cells whose duels are the same, die for die. */
  get fingerprint(): string {
    return `${this.sampled.code.key} ${this.sampled.numbers}`;
  }

  /** For the exact engine. */
  get stepped(): General {
    return this.shape.general('exact', new Reading(this.cell));
  }

  vector(maxRounds: number): Vector | Unfit {
    return this.shape.vector(new Reading(this.cell), maxRounds);
  }

  /** `playersOf` answers any open decisions. */
  duel(narrator?: Narrator, playersOf?: (decisions: readonly Asked[]) => Players): Duel {
    if (narrator === undefined) return duelOf(this.stepped);
    const reading = new Reading(this.cell);
    const told = this.compiler.shapeOf('tell', reading).general('tell', reading);
    // A replay works out more than a run does, and must stop only where that would.
    const inRun = new Set(this.sampled.code.faults.map((fault) => JSON.stringify(fault)));
    const faults = told.code.faults.map((fault) => (inRun.has(JSON.stringify(fault)) ? fault : undefined));
    return duelOf(
      { ...told, code: { ...told.code, faults } },
      narrator,
      undefined,
      playersOf?.(told.decisions!),
    );
  }
}
