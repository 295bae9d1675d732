// A search reads thousands of cells that differ only in their mixes, and often in only one side's. What does not
// depend on a new mix is not worked out again.
import type { CellData } from './cell-data.js';
import type { Node } from './node.js';
import { BY_CELL } from './node.js';
import { Reading } from './reading.js';

/** For the values that depend on no mix, on A's alone, and on B's alone. */
export type Memory = readonly [Map<Node, unknown>, Map<Node, unknown>, Map<Node, unknown>];

const BOTH = 3;
const known = new WeakMap<Node, number>();

/** Which mixes a node depends on: 0, or 1 for A's, 2 for B's and 3 for both. Where a duel says whose it is, it may be either's. */
function mixesIn(node: Node): number {
  if (!known.has(node)) {
    const [data, key] = node.args;
    const who = node.op === 'get' && key!.detail === 'mix' ? data!.args[1] : undefined;
    const own = who && (who.op === 'constant' ? who.low : BOTH);
    known.set(node, own ?? node.args.reduce((all, each) => all | mixesIn(each), 0));
  }
  return known.get(node)!;
}

export class SearchReading extends Reading {
  constructor(
    cell: CellData,
    private readonly memory: Memory,
  ) {
    super(cell);
  }

  override valueOf(node: Node): unknown {
    return node.stage === BY_CELL && node.type !== 'data'
      ? this.remembered(node, () => super.valueOf(node))
      : super.valueOf(node);
  }

  override tableOf(node: Node): readonly unknown[] {
    return this.remembered(node, () => super.tableOf(node));
  }

  private remembered<Value>(node: Node, work: () => Value): Value {
    const memory = this.memory[mixesIn(node)];
    if (memory === undefined) return work();
    if (!memory.has(node)) memory.set(node, work());
    return memory.get(node) as Value;
  }
}
