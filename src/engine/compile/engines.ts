// What the engines are given of one cell.
import { columnOf } from '../counts.js';
import { FIGHT_STRIDE } from '../dice/slots.js';
import type { Duel, Narrator } from '../duel.js';
import type { Side } from '../endings.js';
import type { Mix } from '../tactics/strategy.js';
import type { CellData, Fight } from './cell-data.js';
import { Compiler } from './compiler.js';
import type { GamePart } from './game/build.js';
import { gameOf } from './game/build.js';
import type { Asked, Game } from './game/rows.js';
import type { General, Players } from './general/runtime.js';
import { duelOf } from './general/runtime.js';
import type { Picks } from './mix-data.js';
import { Reading } from './reading.js';
import type { BySide, Searched } from './search-code.js';
import { SearchCode } from './search-code.js';
import type { Shape } from './shape.js';
import type { Use } from './uses.js';
import { usesOf } from './uses.js';
import type { Unfit } from './vector/lanes.js';
import type { Vector } from './vector/sampler.js';
import type { Watchable } from './watchable.js';
import { watchable } from './watchable.js';

/** A fight of a day, and the engines of the one before it. */
export interface InDay {
  readonly fight: Fight;
  readonly before?: CellEngines;
}

/** A duel. Or a fight of a day, whose code depends on what the same kind of code of the fight before hands on. */
export class CellEngines {
  readonly sampled: General;
  readonly uses: readonly Use[];
  private readonly cell: CellData;
  private readonly shape: Shape;

  /** The paths of the rules that its duels can read are added to `reads`. */
  constructor(
    private readonly compiler: Compiler,
    cell: CellData,
    reads: Set<string>,
    private readonly day?: InDay,
  ) {
    this.cell = this.following(cell, day?.before?.shape);
    const reading = new Reading(this.cell, reads);
    this.shape = compiler.shapeOf('play', reading);
    this.sampled = this.shape.general('sample', reading);
    this.uses = usesOf(cell, 2 * compiler.program.counts.length);
  }

  /** The engines of the day's fights up to this one. */
  get fights(): CellEngines[] {
    return [...(this.day?.before?.fights ?? []), this];
  }

  /** The same duels, on code that is a little faster and serves fewer other cells. */
  forLongRun(): CellEngines {
    return this.remade((cell) => ({ ...cell, isForLongRun: true }));
  }

  /** The same, one against one, with the choices that `keysIn` gives for a fight, from 0, left open. */
  withOpen(keysIn: (fight: number) => BySide<readonly string[]>): CellEngines {
    return this.remade((cell, fight) => {
      const keys = keysIn(fight);
      const everyone = cell.everyone.map(
        (each) =>
          each && { ...each, open: Object.fromEntries(keys[each.side]?.map((key) => [key, true]) ?? []) },
      );
      return { ...cell, everyone, hasOpen: true } as CellData;
    });
  }

  /** For each fight, code with room for any tactics of these sides. */
  forSearch(searched: BySide<Searched>, example: BySide<Mix>, room: number): SearchCode[] {
    const earlier = this.day?.before?.forSearch(searched, example, room) ?? [];
    const cell = this.following(this.cell, earlier.at(-1)?.shape);
    return [...earlier, new SearchCode(this.compiler, cell, searched, example, room)];
  }

  /** Of a cell with open choices, for best play to look into. */
  game(maxRounds: number, needsClock?: boolean): Game {
    const [attacks, spent] = ['attacks', 'spent'].map((id) => columnOf(this.compiler.program.counts, id));
    // A compiler's code depends on what it has compiled before, and so then would the luck of learning.
    const parts = this.partsFor('game', new Compiler(this.compiler.program));
    return gameOf(parts, { attacks: attacks!, spent: spent! }, maxRounds, needsClock);
  }

  /** What a combatant's conditions could look at, and what each of its choices can pick. */
  choicesOf(side: Side, place: number): { watchable: Watchable[]; picks: Record<string, Picks> } {
    const { compiler, cell } = this;
    const position = cell.everyone.findIndex((each) => each?.side === side && each.place === place);
    return {
      watchable: watchable(compiler, this.shape, cell, position),
      picks: cell.everyone[position]!.picks,
    };
  }

  get inGroups(): boolean {
    return this.cell.inGroups;
  }

  get noted(): ReadonlySet<number> {
    return this.shape.code.noted;
  }

  /** Equal for two cells whose duels are the same, die for die. */
  get fingerprint(): string {
    return this.fights.map(({ sampled }) => `${sampled.code.key} ${sampled.numbers}`).join();
  }

  /** For the exact engine. */
  get stepped(): General {
    return this.shape.general('exact', new Reading(this.cell));
  }

  vector(maxRounds: number): Vector | Unfit {
    return this.shape.vector(new Reading(this.cell), maxRounds);
  }

  duel(): Duel {
    return duelOf(this.stepped);
  }

  /** A duel for each fight, which tells itself. `playersOf` answers any open decisions. */
  told(narrator: Narrator, playersOf?: (decisions: readonly Asked[]) => Players): Duel[] {
    const { fights } = this;
    return this.partsFor('tell', this.compiler).map(({ shape, reading }, at) => {
      const told = shape.general('tell', reading);
      // A replay works out more than a run does, and must stop only where that would.
      const inRun = new Set(fights[at]!.sampled.code.faults.map((fault) => JSON.stringify(fault)));
      const faults = told.code.faults.map((fault) => (inRun.has(JSON.stringify(fault)) ? fault : undefined));
      return duelOf(
        { ...told, code: { ...told.code, faults } },
        narrator,
        undefined,
        playersOf?.(told.decisions!),
      );
    });
  }

  private partsFor(purpose: 'game' | 'tell', compiler: Compiler): GamePart[] {
    const earlier = this.day?.before?.partsFor(purpose, compiler) ?? [];
    const reading = new Reading(this.following(this.cell, earlier.at(-1)?.shape));
    return [...earlier, { shape: compiler.shapeOf(purpose, reading), reading }];
  }

  private remade(change: (cell: CellData, fight: number) => CellData): CellEngines {
    const day = this.day && { ...this.day, before: this.day.before?.remade(change) };
    return new CellEngines(this.compiler, change(this.cell, (day?.fight.number ?? 1) - 1), new Set(), day);
  }

  private following(cell: CellData, before: Shape | undefined): CellData {
    if (this.day === undefined) return cell;
    const { fight } = this.day;
    const firstSlot = Math.imul(fight.number - 1, FIGHT_STRIDE);
    return { ...cell, day: { ...fight, carries: before?.code.day?.carries ?? '[]', firstSlot } };
  }
}
