// The code of one shape of cell, in each form as it comes to be needed.

import { hashOf } from '../dice/hash.js';
import type { Side } from '../endings.js';
import { placeOf } from '../language/syntax.js';
import type { Mode } from './general/expressions.js';
import { numbersOf } from './general/inputs.js';
import type { General } from './general/runtime.js';
import type { Written } from './general/write.js';
import { write } from './general/write.js';
import type { Graph } from './graph.js';
import type { Node } from './node.js';
import { BYTE } from './node.js';
import type { Pruned } from './prune.js';
import type { Reading } from './reading.js';
import { Shapes } from './shapes.js';
import type { Shared } from './specialise/builder.js';
import { Bounds } from './vector/bounds.js';
import type { Emitted } from './vector/emit.js';
import { emit, entriesPerVector } from './vector/emit.js';
import { doubled } from './vector/lane-sampler.js';
import { Unfit } from './vector/lanes.js';
import { lockstep } from './vector/lockstep.js';
import { LANES } from './vector/memory.js';
import type { Vector } from './vector/sampler.js';
import type { Ask } from './vector/unroll.js';
import { unrolled } from './vector/unroll.js';

/** Two hashes, since cells of different code must never be taken for the same. */
export const keyOf = (text: string): string => `${text.length} ${hashOf(text)} ${hashOf(text, 0x2c1b3c6d)}`;

type Keyed = Pick<Written, 'inputs' | 'decisions'> & Pick<General, 'code'>;

type InLanes = Emitted & { readonly key: string; readonly columns: number; readonly bounds: Bounds };

const inLane = (value: unknown): number => (value === true ? -1 : Number(value));

export class Shape {
  private readonly written = new Map<Mode, Keyed>();
  /** A group has other vector code for each size of its sides. */
  private readonly lanes = new Shapes<InLanes | Unfit>();

  constructor(
    private readonly shared: Shared,
    readonly code: Pruned,
  ) {}

  get graph(): Graph {
    return this.shared.graph;
  }

  general(mode: Mode, reading: Reading): General {
    if (!this.written.has(mode)) this.written.set(mode, this.keyed(write(this.graph, this.code, mode)));
    return this.withNumbers(this.written.get(mode)!, reading);
  }

  loaded(written: Written, reading: Reading): General {
    return this.withNumbers(this.keyed(written), reading);
  }

  private keyed({ source, faults, ...rest }: Written): Keyed {
    const problems = faults
      .map((fault) => this.shared.faults[fault]!)
      .map(({ site, message }) => ({ place: placeOf(site), message }));
    return { ...rest, code: { key: keyOf(source), source, faults: problems } };
  }

  private withNumbers({ code, inputs, decisions }: Keyed, reading: Reading): General {
    const { inGroups, size, hasOpen, modes } = reading.cell;
    return {
      code,
      // A copy has no room to spare, and is kept as long as the cell.
      numbers: numbersOf(inputs, reading).slice(),
      columns: this.code.columns + (inGroups ? size : 0),
      carried: this.code.day?.carried.length,
      ...(hasOpen && {
        decisions: decisions.map(({ who, key, options, table }) => ({
          side: (who.low - 1) as Side,
          key,
          options,
          modes: table && modes[table],
        })),
      }),
    };
  }

  vector(reading: Reading, maxRounds: number): Vector | Unfit {
    const lanes = this.lanes.find(reading, (asked) =>
      this.inLanes((node) => {
        if (node.op !== 'constant') asked.push({ node, loosely: false });
        return reading.valueOf(node) as number;
      }),
    );
    if (lanes instanceof Unfit) return lanes;
    const { key, bytes, inputs, tables, columns, bounds } = lanes;
    const words = inputs.map((input) => {
      if (typeof input === 'number') return input;
      const value = inLane(reading.valueOf(input));
      return input.detail === 'wide' ? value : doubled(value);
    });
    const entries = new Map<Node, number[]>();
    const entriesOf = (table: Node): number[] => {
      if (!entries.has(table)) entries.set(table, reading.tableOf(table).map(inLane));
      return entries.get(table)!;
    };
    const laidOut: number[] = [];
    for (const table of tables) {
      const all = entriesOf(table);
      if (entriesPerVector(table) === LANES) for (const entry of all) laidOut.push(entry);
      else
        for (let at = 0; at < all.length; at += 2)
          laidOut.push((all[at]! & BYTE) | ((all[at + 1] ?? 0) << 8));
      while (laidOut.length % LANES !== 0) laidOut.push(0);
    }
    return {
      key,
      bytes,
      words,
      tables: laidOut,
      columns,
      carried: this.code.day?.carried.length ?? 0,
      safeRounds: bounds.safeRounds(reading, entriesOf, maxRounds),
    };
  }

  private inLanes(ask: Ask): InLanes | Unfit {
    const { graph, code } = this;
    try {
      const size = code.inGroups ? ask(graph.get(graph.cell, 'size')) : 0;
      const duel = lockstep(graph, code.inGroups ? unrolled(graph, code, size, ask) : code, size);
      const emitted = emit(graph, duel);
      return {
        ...emitted,
        key: keyOf(emitted.bytes.join()),
        columns: code.columns + size,
        bounds: new Bounds(duel, emitted.held, graph.zero),
      };
    } catch (error) {
      if (error instanceof Unfit) return error;
      // A long step makes a chain of nodes that is deeper than the stack.
      if (error instanceof RangeError) return new Unfit();
      throw error;
    }
  }
}
