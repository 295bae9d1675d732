// What a group keeps of each combatant, for eight duels at once. A list of numbers is a vector for each entry, and one
// of flags is the bits of a single vector.

import type { Node } from '../node.js';
import type { Loader } from './hashes.js';
import { doubled } from './lane-sampler.js';
import { laneOp } from './lanes.js';
import { VECTOR_BYTES } from './memory.js';
import type { Local } from './wasm.js';

const BITS = Array.from({ length: VECTOR_BYTES }, (_, at) => (at < 8 ? 1 << at : 0));

export class Lists {
  /** A list has `size` entries from 1, and one at 0 for no one. */
  constructor(
    private readonly loader: Loader,
    private readonly size: number,
  ) {}

  vectorsOf(list: Node): readonly Local[] {
    const { loader } = this;
    return loader.once(list, () => {
      if (laneOp(list) === 'filled')
        return Array<Local>(list.type === 'flag' ? 1 : this.size + 1).fill(loader.value(list.args[0]!));
      const args = list.args as [Node, Node, Node, Node];
      return list.type === 'flag' ? [this.withFlag(...args)] : this.withNumber(...args);
    });
  }

  entry(list: Node, who: Node): Local {
    const { loader } = this;
    const { code } = loader;
    return loader.once(`entry ${list.id} ${who.id}`, () => {
      const vectors = this.vectorsOf(list);
      if (list.type === 'flag')
        return code.apply('equal', [code.apply('and', [vectors[0]!, this.bitOf(who)]), this.bitOf(who)]);
      if (who.op === 'constant') return vectors[who.low]!;
      const parts = this.entriesFor(who).map((at) => code.apply('and', [vectors[at]!, this.is(who, at)]));
      return parts.reduce((found, part) => code.apply('or', [found, part]));
    });
  }

  private withFlag(mask: Node, value: Node, list: Node, who: Node): Local {
    const { loader } = this;
    const [bits] = this.vectorsOf(list) as [Local];
    const bit = loader.code.apply('and', [this.bitOf(who), loader.value(mask)]);
    return value.op === 'constant'
      ? loader.code.apply(value.detail ? 'or' : 'andNot', [bits, bit])
      : loader.code.apply('select', [loader.value(value), bits, bit]);
  }

  /** Flipping the bits that differ takes two instructions for each entry, where selecting takes four. */
  private withNumber(mask: Node, value: Node, list: Node, who: Node): Local[] {
    const { loader } = this;
    const { code } = loader;
    const before = this.vectorsOf(list);
    if (who.op === 'constant' && mask.op === 'constant') return before.with(who.low, loader.value(value));
    const vectors = [...before];
    const differences = code.apply('xor', [loader.value(value), this.entry(list, who)]);
    const flips = code.apply('and', [differences, loader.value(mask)]);
    for (const at of this.entriesFor(who)) {
      const own = who.op === 'constant' ? flips : code.apply('and', [flips, this.is(who, at)]);
      vectors[at] = code.apply('xor', [vectors[at]!, own]);
    }
    return vectors;
  }

  private entriesFor({ low, high, values }: Node): number[] {
    return [...Array(this.size + 1).keys()].filter((at) => values?.includes(at) ?? (at >= low && at <= high));
  }

  private is(who: Node, entry: number): Local {
    const { loader } = this;
    const local = loader.value(who);
    return loader.once(`${local} is ${entry}`, () =>
      loader.code.apply('equal', [local, loader.input(doubled(entry))]),
    );
  }

  /** A lane's low byte looks up `who`, and its high byte 8 less. Past the first eight, a look-up gives 0. */
  private bitOf(who: Node): Local {
    const { loader } = this;
    const { code } = loader;
    if (who.op === 'constant') return loader.input(doubled(1 << who.low));
    const local = loader.value(who);
    return loader.once(`bit ${local}`, () => {
      const twice = code.apply('times', [local, loader.input(doubled(0x101))]);
      const bytes = code.apply('addBytes', [twice, loader.input(doubled(0xf800))]);
      return code.apply('shuffle', [code.bytes(BITS), bytes]);
    });
  }
}
