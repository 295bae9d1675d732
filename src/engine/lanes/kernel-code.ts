// A kernel that is written by hand, as the code that the vector engine plays.
import compile from 'watr/compile';
import { Lanes } from './builder.js';
import type { Input } from './code.js';
import type { Cell } from './dice.js';
import type { Kernel } from './kernel.js';
import type { LaneCode } from './sampler.js';
import { doubled, SHAPES_KEPT } from './sampler.js';

const written = new Map<
  string,
  Omit<LaneCode, 'words'> & { readonly inputs: readonly Input<Cell<unknown>>[] }
>();

export function kernelCode(ruleset: string, kernel: Kernel<unknown>, cell: Cell<unknown>): LaneCode {
  const shape = kernel.shape(cell.setup);
  const key = ruleset + JSON.stringify(shape);
  if (!written.has(key)) {
    const lanes = new Lanes<unknown>();
    const outcome = kernel.write(lanes, shape);
    const bytes = compile(lanes.finish(outcome));
    if (written.size === SHAPES_KEPT) written.delete(written.keys().next().value!);
    written.set(key, {
      key,
      bytes,
      inputs: lanes.code.inputs as Input<Cell<unknown>>[],
      columns: outcome.counts.flat().length,
    });
  }
  const code = written.get(key)!;
  return {
    ...code,
    words: code.inputs.map(({ bits, value }) => (bits === 32 ? value(cell) : doubled(value(cell)))),
  };
}
