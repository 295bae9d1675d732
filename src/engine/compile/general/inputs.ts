// The numbers that the general back end's code loads from a cell: single ones, and tables.
import type { Node } from '../node.js';
import { BY_TABLE } from '../node.js';
import type { Reading } from '../reading.js';

/** How many entries a table keeps for an index. A group has one for each combatant and one for none. */
export const widthOf = ({ values, low, high }: Node): number | undefined =>
  values ? high - low + 1 : undefined;

/** The number of combatants, and then a value for each input. That of a table is where its entries begin. */
export function numbersOf(inputs: readonly Node[], reading: Reading): unknown[] {
  const { size } = reading.cell;
  const numbers: unknown[] = [size];
  for (const input of inputs) numbers.push(input.stage === BY_TABLE ? 0 : reading.valueOf(input));
  for (const [position, input] of inputs.entries()) {
    if (input.stage !== BY_TABLE) continue;
    numbers[position + 1] = numbers.length;
    for (const entry of tableOf(input, reading)) numbers.push(entry);
  }
  return numbers;
}

/** A node's entries, where the last index changes fastest. Positions that no index can have hold 0. */
export function tableOf(node: Node, reading: Reading): unknown[] {
  const widths = node.indices.map((index) => widthOf(index) ?? reading.cell.size + 1);
  const lows = node.indices.map(({ values, low }) => (values ? low : 0));
  const entries = Array<unknown>(widths.reduce((size, width) => size * width)).fill(0);
  reading.tabulate(node, (value, chosen) => {
    let at = 0;
    for (let index = 0; index < widths.length; index++)
      at = at * widths[index]! + chosen[index]! - lows[index]!;
    entries[at] = value;
  });
  return entries;
}
