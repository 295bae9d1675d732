// From a program and a cell to what the engines play:
//
//   specialise/ → prune → general/ (JavaScript: any cell, replays, exact odds)
//                       → vector/  (WebAssembly SIMD: duels and small groups)

import { BranchingDice } from '../dice/branching.js';
import type { Program } from '../language/program.js';
import type { Expression } from '../language/syntax.js';
import { Memo } from '../memo.js';
import { withPlurals } from '../words.js';
import type { CellData } from './cell-data.js';
import { statementsOf, withTacticsInlined } from './code.js';
import { BranchingRolls } from './general/rolls.js';
import { duelOf, Fault } from './general/runtime.js';
import { Graph } from './graph.js';
import { BY_CELL } from './node.js';
import { prune } from './prune.js';
import { Reading } from './reading.js';
import { Shape } from './shape.js';
import { Shapes } from './shapes.js';
import type { Shared } from './specialise/builder.js';
import type { Purpose } from './specialise/specialise.js';
import { specialise } from './specialise/specialise.js';

/** A long search can come to any number of shapes, so past this many nodes they are forgotten. */
const NODES_KEPT = 300_000;

/** What some code says before round 1, up to any `fault` that stops it. */
interface Said {
  readonly lines: readonly string[];
  readonly fault?: Fault;
}

const wordings = new Memo<string, string>();
const worded = (line: string): string => (line === '' ? line : wordings.of(line, () => withPlurals(line)));

function saidBy(shape: Shape, reading: Reading): Said {
  const lines: string[] = [];
  const { start } = shape.code;
  if (start.every((each) => each.kind === 'say' && each.text.stage <= BY_CELL)) {
    for (const each of start)
      if (each.kind === 'say') lines.push(worded(reading.valueOf(each.text) as string));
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
