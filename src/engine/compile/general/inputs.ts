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
    const start = numbers.length;
    const widths = input.indices.map((index) => widthOf(index) ?? size + 1);
    const lows = input.indices.map(({ values, low }) => (values ? low : 0));
    numbers[position + 1] = start;
    for (let left = widths.reduce((entries, width) => entries * width); left > 0; left--) numbers.push(0);
    reading.tabulate(input, (value, chosen) => {
      numbers[start + chosen.reduce((at, each, index) => at * widths[index]! + each - lows[index]!, 0)] =
        value;
    });
  }
  return numbers;
}
