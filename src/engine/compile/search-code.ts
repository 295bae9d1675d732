// A cell compiled once for a search, which then tries thousands of tactics on it by changing only its numbers.

import type { Side } from '../endings.js';
import type { Mix } from '../tactics/strategy.js';
import type { CellData, CombatantData } from './cell-data.js';
import type { Compiler } from './compiler.js';
import type { General } from './general/runtime.js';
import type { MixData, Room } from './mix-data.js';
import { choiceData } from './mix-data.js';
import { Reading } from './reading.js';
import type { Memory } from './search-reading.js';
import { SearchReading } from './search-reading.js';
import type { Shape } from './shape.js';
import { ROUNDS_WORTH_TRYING } from './vector/bounds.js';
import { machineFault } from './vector/lane-sampler.js';
import { Unfit } from './vector/lanes.js';
import type { Vector } from './vector/sampler.js';
import { drawnBy } from './weights.js';

/** The combatants of a side whose choices are searched for, by their places, and the room that each choice needs. */
export interface Searched {
  readonly places: readonly number[];
  readonly rooms: Readonly<Record<string, Room>>;
}

export type BySide<Value> = readonly [Value | undefined, Value | undefined];

export class SearchCode {
  private readonly terms: string[];
  readonly shape: Shape;
  private readonly template: General;
  /** No proof is tried again for more rounds than one has failed for. */
  private safeRounds = Infinity;
  private readonly ofNeither: Memory[0] = new Map();
  private readonly memories = [0, 1].map(() => new WeakMap<Mix, Memory[number]>());
  private readonly known = new WeakMap<Mix, Map<CombatantData, MixData>>();

  /** `example` has any mix for each side that is searched, and no mix has more strategies than `room`. */
  constructor(
    compiler: Compiler,
    private readonly cell: CellData,
    private readonly searched: BySide<Searched>,
    example: BySide<Mix>,
    private readonly room: number,
  ) {
    this.terms = cell.terms?.length ? [...cell.terms] : [''];
    const reading = new Reading(this.cellWith(example));
    this.shape = compiler.shapeOf('play', reading);
    this.template = this.shape.general('sample', reading);
  }

  codeFor(mixes: BySide<Mix>, maxRounds: number): { general: General; vector?: Vector } {
    const [ofA, ofB] = mixes.map((mix, side) => this.memoryOf(mix, side)) as [Memory[1], Memory[2]];
    const reading = new SearchReading(this.cellWith(mixes), [this.ofNeither, ofA, ofB]);
    // With room for any tactics, a group's code is too large for the lanes. And that code names combatants by
    // position, where a `SearchReading` takes the second to be B.
    const vector = this.cell.inGroups
      ? undefined
      : this.shape.vector(reading, Math.min(maxRounds, this.safeRounds));
    if (vector === undefined || vector instanceof Unfit || machineFault())
      return { general: this.shape.general('sample', reading) };
    if (vector.safeRounds >= ROUNDS_WORTH_TRYING) this.safeRounds = vector.safeRounds;
    // The general code's numbers are needed only for duels that outlast the lanes.
    return {
      vector,
      general: vector.safeRounds < maxRounds ? this.shape.general('sample', reading) : this.template,
    };
  }

  private memoryOf(mix: Mix | undefined, side: number): Memory[number] {
    const memories = this.memories[side]!;
    if (mix === undefined) return this.ofNeither;
    if (!memories.has(mix)) memories.set(mix, new Map());
    return memories.get(mix)!;
  }

  private cellWith(mixes: BySide<Mix>): CellData {
    const { cell, terms } = this;
    const everyone = cell.everyone.map((each) =>
      each && this.searched[each.side]?.places.includes(each.place)
        ? this.playing(each, mixes[each.side]!)
        : each,
    );
    return { ...cell, everyone, terms: [...terms] };
  }

  private playing(combatant: CombatantData, mix: Mix): CombatantData {
    const { rooms, places } = this.searched[combatant.side as Side]!;
    const known = this.known.get(mix) ?? new Map<CombatantData, MixData>();
    this.known.set(mix, known);
    if (!known.has(combatant)) {
      const choices = { ...combatant.mix.choices };
      for (const [key, room] of Object.entries(rooms)) {
        const strategies = mix.map(({ strategy }) => strategy[key]!);
        choices[key] = choiceData(strategies, combatant.picks[key]!, this.terms, room);
      }
      known.set(combatant, { room: this.room, ...drawnBy(mix.map(({ share }) => share)), choices });
    }
    return {
      ...combatant,
      mix: known.get(combatant)!,
      drawsWith: combatant.allies[0] + places[0]!,
    };
  }
}
