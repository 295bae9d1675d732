// The network's kernel, on positions of no game.

import { expect, test } from 'vitest';
import { NOTES, widthOf } from '../../src/engine/compile/game/rows.js';
import { Net, randomWeights } from '../../src/play/net.js';
import { Random } from '../../src/play/walk.js';
import { Workspace } from '../../src/play/workspace.js';

const COUNT = 200;

/** Rows of outcomes, each of which differs from the last in a few variables. Some values lie beyond their spans. */
function outcomesOf(variables) {
  const workspace = new Workspace({ variables: Array(variables) });
  const random = new Random(variables);
  const width = widthOf(variables);
  const stride = width + NOTES;
  const highs = [2, 1000, 20, 1, 0];
  const spans = Array.from({ length: width }, (_, at) => ({ low: 0, high: highs[at % highs.length] }));
  const rows = workspace.words(COUNT * stride);
  for (let row = stride; row < rows.length; row += stride) {
    rows.copyWithin(row, row - stride, row);
    rows[row] = random.below(3);
    for (const at of [1, 2, 3].map(() => 1 + random.below(variables)))
      rows[row + at] = random.below(spans[at].high + 3) - 1;
  }
  const addresses = Array.from({ length: COUNT }, (_, at) => rows.byteOffset + 4 * at * stride);
  const stage = { rows, width, stride, outcomes: COUNT };
  return { workspace, stage, addresses, weights: randomWeights(spans, random.next) };
}

test.each([3, 17, 70])('with %i variables, a stage’s outcomes are worth what each is alone', (variables) => {
  const { workspace, stage, addresses, weights } = outcomesOf(variables);
  const net = new Net(workspace, weights);
  const together = [...net.fill(stage, { fill: () => {} }).subarray(0, COUNT)];
  expect(together).toEqual(addresses.map((address) => net.worthAt(address)));
  expect(new Set(together).size).toBeGreaterThan(COUNT / 2);
});

// A unit squares its sum and is then weighted, so the total grows with the cube.
test.each([0.1, 3])('weights that are %d times as large neither overflow nor round away', (times) => {
  const { workspace, addresses, weights } = outcomesOf(17);
  const totals = (numbers) => {
    const net = new Net(workspace, { ...weights, numbers });
    return addresses.map((address) => net.worthAt(address)).map((worth) => worth / Math.sqrt(1 - worth ** 2));
  };
  const scaled = totals(weights.numbers.map((each) => times * each)).map((total) => total / times ** 3);
  expect(scaled).toEqual(totals(weights.numbers).map((total) => expect.closeTo(total, 2)));
});

test('it learns worths that turn on two variables together', () => {
  const { workspace, stage, addresses, weights } = outcomesOf(3);
  const net = new Net(workspace, weights);
  const targets = addresses.map((_, at) => {
    const [cut, , points, flag] = stage.rows.subarray(at * stage.stride);
    return (flag > 0 ? 1 : -1) * (Math.max(0, Math.min(20, points)) / 20 - 0.5) + cut / 10;
  });
  const floats = new Float32Array(stage.rows.buffer);
  for (const [at, address] of addresses.entries()) floats[address / 4 + stage.width] = targets[at];
  const batch = workspace.words(COUNT);
  batch.set(addresses);
  for (let left = 400; left > 0; left--) {
    net.correct(batch);
    net.step(left / 80_000);
  }
  const errors = addresses.map((address, at) => Math.abs(net.worthAt(address) - targets[at]));
  expect(Math.max(...errors)).toBeLessThan(0.01);
});
