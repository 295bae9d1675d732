import { describe, expect, test } from 'vitest';
import { DRAW_BITS, oddsOf } from '../../src/engine/dice/dice.js';
import { DICE_PER_DRAW, outcome, seedWords } from '../../src/engine/dice/hash.js';
import { SeededDice } from '../../src/engine/dice/seeded.js';
import { ROUND_STRIDE, strideOf } from '../../src/engine/dice/slots.js';
import { LIMITS } from '../../src/engine/limits.js';
import { runCell } from '../support/run.js';

class Dice extends SeededDice {
  roll(slot, sides) {
    return this.sum(slot, { count: 1, sides, bonus: 0 });
  }
}
const diceOf = (seed) => new Dice(seedWords(seed));

/** How many standard deviations χ² lies from its mean, for `cells` equally likely outcomes. */
function strangeness(cells, draw, draws = 400_000) {
  const counts = new Float64Array(cells);
  for (let index = 1; index <= draws; index++) counts[draw(index)]++;
  const chi = counts.reduce((sum, count) => sum + (count - draws / cells) ** 2, 0) / (draws / cells);
  const spread = 2 / (9 * (cells - 1));
  return Math.abs(Math.cbrt(chi / (cells - 1)) - 1 + spread) / Math.sqrt(spread);
}
const pair = (first, second) => (first - 1) * 20 + second - 1;

test('the test itself sees a die that favours one face by a tenth', () => {
  const dice = diceOf(1);
  const loaded = (duel) => (duel % 200 === 0 ? 0 : dice.openDuel(duel).roll(0, 20) - 1);
  expect(strangeness(20, loaded)).toBeGreaterThan(6);
});

describe('uniformity', () => {
  test.each([2, 6, 20, 100, 1000])('of a d%i, over duels and over slots', (sides) => {
    const dice = diceOf(7);
    expect(strangeness(sides, (duel) => dice.openDuel(duel).roll(5, sides) - 1)).toBeLessThan(4);
    expect(strangeness(sides, (at) => dice.openDuel(1).roll(at, sides) - 1)).toBeLessThan(4);
  });

  test('no face’s chance is off by one in a million, alone or sharing a draw', () => {
    const firstDraw = (index, outcomes) => Math.ceil((index * 2 ** DRAW_BITS) / outcomes);
    let worst = 0;
    for (let sides = 2; sides <= LIMITS.sides; sides++) {
      for (let place = 1; place <= DICE_PER_DRAW[sides]; place++) {
        const outcomes = sides ** place;
        const draws = new Float64Array(sides);
        for (let index = 0; index < outcomes; index++) {
          const [from, to] = [firstDraw(index, outcomes), firstDraw(index + 1, outcomes)];
          if (outcome(from, outcomes) !== index || outcome(to - 1, outcomes) !== index)
            throw new Error(`d${sides}`);
          draws[index % sides] += to - from;
        }
        worst = Math.max(worst, ...draws.map((count) => Math.abs(count / 2 ** DRAW_BITS - 1 / sides)));
      }
    }
    expect(worst).toBeLessThan(1e-6);
  });

  test('a pick follows its weights, and never takes one of 0', () => {
    const dice = diceOf(3);
    const odds = oddsOf([3, 0, 1]);
    const counts = [0, 0, 0];
    for (let duel = 1; duel <= 100_000; duel++) counts[dice.openDuel(duel).pick(0, odds)]++;
    expect(counts[1]).toBe(0);
    expect(counts[0] / 100_000).toBeCloseTo(0.75, 2);
  });
});

describe('independence', () => {
  const dice = diceOf(42);

  test.each([
    ['draws of one hash', 1],
    ['draws of one hash, two apart', 2],
    ['hashes', 4],
    ['parts of an address', strideOf('part 2')],
    ['rounds', ROUND_STRIDE],
  ])('between neighbouring %s', (_, step) => {
    const both = (duel) => pair(dice.openDuel(duel).roll(9, 20), dice.roll((9 + step) | 0, 20));
    expect(strangeness(400, both)).toBeLessThan(4);
  });

  test.each([1, 8, 1024])('between duels %i apart', (gap) => {
    const both = (index) => {
      const duel = Math.floor(index / gap) * 2 * gap + (index % gap);
      return pair(dice.openDuel(duel).roll(0, 20), dice.openDuel(duel + gap).roll(0, 20));
    };
    expect(strangeness(400, both)).toBeLessThan(4);
  });

  test('between one duel’s slot and the next duel’s slot before it', () => {
    const both = (duel) => pair(dice.openDuel(2 * duel).roll(1, 20), dice.openDuel(2 * duel + 1).roll(0, 20));
    expect(strangeness(400, both)).toBeLessThan(4);
  });

  test.each([
    [1, 2],
    [1, 11],
    [11, 111],
    ['a', 'b'],
  ])('between the seeds %s and %s', (one, other) => {
    const [first, second] = [diceOf(one), diceOf(other)];
    expect(
      strangeness(400, (duel) => pair(first.openDuel(duel).roll(0, 20), second.openDuel(duel).roll(0, 20))),
    ).toBeLessThan(4);
  });

  test('between the four dice that share a hash', () => {
    const four = (duel) =>
      [0, 1, 2, 3].reduce((number, slot) => number * 10 + dice.openDuel(duel).roll(slot, 10) - 1, 0);
    expect(strangeness(10_000, four)).toBeLessThan(4);
  });

  test('between dice that share a draw', () => {
    const faces = [];
    const told = diceOf(5);
    const five = (duel) => {
      told.openDuel(duel).sum(0, { count: 5, sides: 4, bonus: 0 }, faces);
      return faces.splice(0).reduce((number, face) => number * 4 + face - 1, 0);
    };
    expect(strangeness(1024, five)).toBeLessThan(4);
  });
});

test('a roll owes nothing to the rolls before it', () => {
  const [busy, fresh] = [diceOf(1).openDuel(9), diceOf(1).openDuel(9)];
  for (let at = 0; at < 50; at++) busy.roll(at, 6);
  expect(busy.roll(77, 1000)).toBe(fresh.roll(77, 1000));
});

test('no two rounds within the limit share a die', () => {
  const slots = Array.from({ length: LIMITS.rounds + 1 }, (_, round) => Math.imul(round, ROUND_STRIDE));
  expect(new Set(slots).size).toBe(slots.length);
});

test('the vector engine reads the same faces as the scalar one, for every die that shares a draw', async () => {
  for (let sides = 2; sides <= 21; sides++) {
    const experiment = {
      ruleset: 'dnd3',
      duels: 600,
      maxRounds: 20,
      rules: { attacks: { 'ego-whip': { cost: 0, damage: `9d${sides}` } } },
      a: { points: 1, attack: 'ego-whip' },
      b: { points: 0, attack: 'none', abilities: { dex: 4000 }, baseWill: -50 },
    };
    const [vector, scalar] = await Promise.all(
      ['vector', 'scalar'].map((engine) => runCell(experiment, { engine })),
    );
    expect(vector.metrics.damageA.value).toBeGreaterThan(100);
    expect(vector.metrics, `d${sides}`).toEqual(scalar.metrics);
  }
});
