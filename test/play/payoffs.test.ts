// The game of one stage, on payoffs of no game.
import { expect, test } from 'vitest';
import { Choices } from '../../src/play/choices.js';
import { newMixes, Payoffs } from '../../src/play/payoffs.js';
import { Random } from '../../src/play/walk.js';

/** A first decision of so many options, each of which leads to a second. */
function twoDecisions(options) {
  const legal = 2 ** options - 1;
  let choices = new Choices().with(0, 0, legal);
  for (let after = 1; after <= options; after++) choices = choices.with(after, 1, legal);
  return choices;
}

// With few levels, many plans tie.
test.each([
  [2, 3, 1000],
  [6, 6, 1000],
  [6, 6, 3],
  [2, 12, 1000],
])('no reply gains on the mixes of %i² plans against %i², with %i levels of payoff', (ofA, ofB, levels) => {
  const random = new Random(ofA + ofB + levels);
  const choices = [twoDecisions(ofA), twoDecisions(ofB)];
  const [lastOfA, lastOfB] = [ofA, ofB].map((options) =>
    Array.from({ length: options ** 2 }, (_, at) => 1 + options + at),
  );
  const pairs = lastOfA.flatMap((a) => lastOfB.map((b) => [a, b]));
  const outcomes = {
    rows: Int32Array.from(pairs.flat()),
    chances: new Float64Array(pairs.length).fill(1),
    ...{ width: 0, stride: 2, first: 0, outcomes: pairs.length, choices },
  };
  const [payoffs, [a, b], [reply]] = [new Payoffs(), newMixes(), newMixes()];
  for (let game = 0; game < 20; game++) {
    payoffs.fill(
      outcomes,
      Float64Array.from(pairs, () => (2 * random.below(levels)) / (levels - 1) - 1),
    );
    payoffs.solve(a, b);
    const value = payoffs.worthOf(a, b);
    expect(lastOfA.reduce((sum, choice) => sum + a[choice], 0)).toBeCloseTo(1, 9);
    payoffs.reply(0, b, reply);
    expect(payoffs.worthOf(reply, b)).toBeCloseTo(value, 9);
    payoffs.reply(1, a, reply);
    expect(payoffs.worthOf(a, reply)).toBeCloseTo(value, 9);
  }
});
