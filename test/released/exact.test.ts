// `exact.jsonl` holds the exact answers that release 0.1.0 gave for generated experiments. It is never written again.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCell } from '../support/run.js';

const answers = readFileSync('test/released/exact.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((text, index) => ({ ...JSON.parse(text), line: index + 1 }));

test.each(answers)('line $line keeps its exact answers', async ({ experiment, exact }) => {
  const cell = await runCell(experiment, { engine: 'exact' });
  // Damage to a side of psionics and non-psionics would add up two units.
  const isInTwoUnits = (name) =>
    /^damage(Per\w+)?[AB]$/.test(name) && !cell[name.at(-1).toLowerCase()].damageUnit;
  for (const [name, value] of Object.entries(exact)) {
    if (isInTwoUnits(name)) expect(cell.metrics[name], name).toBeNull();
    else expect(cell.metrics[name].value, name).toBeCloseTo(value, 8);
  }
});
