// The numbers that the general back end's code loads from a cell: single ones, and tables.
import type { Node } from '../node.js';
import { BY_TABLE } from '../node.js';
import type { Reading } from '../reading.js';

/** The number of combatants, and then a value for each input. That of a table is where its entries begin. */
export function numbersOf(inputs: readonly Node[], reading: Reading): unknown[] {
  const { size } = reading.cell;
  const numbers: unknown[] = [size];
  for (const input of inputs) numbers.push(input.stage === BY_TABLE ? 0 : reading.valueOf(input));
  for (const [position, input] of inputs.entries()) {
    if (input.stage !== BY_TABLE) continue;
    numbers[position + 1] = numbers.length;
    for (const entry of reading.tableOf(input)) numbers.push(entry);
  }
  return numbers;
}
