import type { Block, Sampler } from '../block.js';
import { Lanes } from './builder.js';
import type { Input } from './code.js';
import type { Cell } from './dice.js';
import type { Kernel } from './kernel.js';
import { Machine } from './machine.js';
import { ENDINGS, FIRST_COUNT, LANES, ONES, ROUNDS } from './memory.js';

interface Compiled {
  readonly inputs: readonly Input<Cell<unknown>>[];
  readonly columns: number;
  play(first: number, size: number): void;
}

/** Enough for any one study, while a long search over dice and tactics stays bounded in memory. */
const SHAPES_KEPT = 256;

let machine: Machine | undefined;
/** The sampler whose numbers are in the machine's memory. */
let loaded: VectorSampler | undefined;
const compiled = new Map<Kernel<unknown>, Map<string, Compiled>>();

/** The vector engine: a ruleset's kernel, eight duels at a time. */
export class VectorSampler implements Sampler {
  private readonly machine: Machine;
  private readonly kernel: Compiled;
  private readonly counts: readonly Int16Array[];

  constructor(
    kernel: Kernel<unknown>,
    private readonly cell: Cell<unknown>,
  ) {
    machine ??= new Machine();
    this.machine = machine;
    this.kernel = compiledFor(kernel, kernel.shape(cell.setup), machine);
    this.counts = Array.from({ length: this.kernel.columns }, (_, column) =>
      this.machine.column(FIRST_COUNT + column),
    );
  }

  play(first: number, size: number): Block {
    const { machine, counts } = this;
    if (loaded !== this) this.loadNumbers();
    this.kernel.play(first, size);
    if (size % LANES !== 0) for (const column of counts) column.fill(0, size, size + LANES);
    return {
      size,
      endings: machine.column(ENDINGS),
      rounds: machine.column(ROUNDS),
      counts,
      total: (column) => machine.dot(FIRST_COUNT + column, ONES, size),
      product: (left, right) => machine.dot(FIRST_COUNT + left, FIRST_COUNT + right, size),
    };
  }

  private loadNumbers(): void {
    const { words } = this.machine;
    this.kernel.inputs.forEach(({ bits, value }, index) => {
      const number = value(this.cell);
      const word = bits === 32 ? number : (number << 16) | (number & 0xffff);
      for (let at = 4 * index; at < 4 * index + 4; at++) words[at] = word;
    });
    loaded = this;
  }
}

function compiledFor(kernel: Kernel<unknown>, shape: unknown, machine: Machine): Compiled {
  const shapes = compiled.get(kernel) ?? new Map<string, Compiled>();
  compiled.set(kernel, shapes);
  const key = JSON.stringify(shape);
  const known = shapes.get(key);
  if (known !== undefined) return known;

  const lanes = new Lanes<unknown>();
  const outcome = kernel.write(lanes, shape);
  const { play } = machine.load<Pick<Compiled, 'play'>>(lanes.finish(outcome));
  const fresh = {
    play,
    inputs: lanes.code.inputs as Input<Cell<unknown>>[],
    columns: outcome.counts.flat().length,
  };
  if (shapes.size === SHAPES_KEPT) shapes.delete(shapes.keys().next().value!);
  shapes.set(key, fresh);
  return fresh;
}
