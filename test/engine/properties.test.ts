// What must hold in every ruleset, on experiments that each ruleset's own test folder generates.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DICE_PER_DRAW, seedWords } from '../../src/engine/dice/hash.js';
import { SeededDice } from '../../src/engine/dice/seeded.js';
import { Referee } from '../../src/engine/duel.js';
import { RULESET_IDS } from '../../src/engine/rulesets/index.js';
import { replayCell } from '../../src/sim/replay.js';
import { codeOf } from '../../src/sim/simulate.js';
import { sample, samplerFor } from '../../src/sim/work.js';
import { holds } from '../support/arbitraries.js';
import { plan, runCell } from '../support/run.js';

/** Five standard errors, so that thousands of comparisons pass by right and not by luck. */
const leeway = ({ low, high }) => (5 * (high - low)) / 3.92 + 1e-9;

const twin = (name) =>
  name.replace(/([AB])(@\d+)?$/, (_, side, round = '') => (side === 'A' ? 'B' : 'A') + round);

describe.each(RULESET_IDS)('%s', async (id) => {
  const { experiments } = await import(`./${id}/experiments.ts`);

  test('shares add up to 1, and every duel ends within its rounds', () =>
    holds(experiments({ small: false }), 40, async (experiment) => {
      const { metrics, endings, rounds, maxRounds } = await runCell(experiment, {
        duels: 300,
        engine: 'scalar',
      });
      const sum = (estimates) => estimates.reduce((total, { value }) => total + value, 0);
      expect(sum([metrics.winA, metrics.winB, metrics.draw])).toBeCloseTo(1, 12);
      expect(sum([metrics.stalemate, metrics.timeout, metrics.mutual])).toBeCloseTo(metrics.draw.value, 12);
      expect(sum(Object.values(endings))).toBeCloseTo(1, 12);
      for (const shares of Object.values(rounds)) expect(shares.length).toBeLessThanOrEqual(maxRounds + 1);
    }));

  test('no count or pool goes below 0, no slot is asked twice, and a duel owes nothing to the one before', () =>
    holds(experiments({ small: false }), 40, async (experiment) => {
      const [{ compiled, settings }] = (await plan(experiment)).cells;
      const dice = new SeededDice(seedWords(settings.seed));
      const draw = dice.draw.bind(dice);
      const slots = [];
      dice.draw = (slot) => slots.push(slot) && draw(slot);
      const sum = dice.sum.bind(dice);
      dice.sum = (slot, thrown) => {
        for (let next = 0; next * DICE_PER_DRAW[thrown.sides] < thrown.count; next++) slots.push(slot + next);
        return sum(slot, thrown);
      };
      const reused = new Referee(compiled.engines.duel(), settings.maxRounds);
      for (let duel = 1; duel <= 20; duel++) {
        const [again, fresh] = [reused, new Referee(compiled.engines.duel(), settings.maxRounds)].map(
          (referee) => {
            slots.length = 0;
            return [referee.play(dice.openDuel(duel)), referee.rounds, ...referee.duel.counts];
          },
        );
        expect(again).toEqual(fresh);
        expect(fresh.every((count) => Number.isInteger(count) && count >= 0)).toBe(true);
        expect(new Set(slots).size).toBe(slots.length);
      }
    }));

  test('swapping the sides mirrors the result', () =>
    holds(experiments({ small: false }), 12, async (experiment) => {
      const surprise = { a: 'b', b: 'a' }[experiment.surprise] ?? 'none';
      const swapped = { ...experiment, a: experiment.b, b: experiment.a, surprise };
      const [one, other] = await Promise.all(
        [experiment, swapped].map((each) => runCell(each, { duels: 2000 })),
      );
      for (const [name, estimate] of Object.entries(one.metrics)) {
        const mirrored = other.metrics[twin(name)];
        if (estimate === null || mirrored === null) continue;
        expect(Math.abs(estimate.value - mirrored.value), name).toBeLessThanOrEqual(
          Math.hypot(leeway(estimate), leeway(mirrored)),
        );
      }
    }));

  test('sampling agrees with the exact engine', () =>
    holds(experiments({ small: true }), 25, async (experiment) => {
      const exact = await runCell(experiment, { engine: 'exact' });
      for (const engine of ['auto', 'scalar']) {
        const sampled = await runCell(experiment, { duels: 4000, engine });
        for (const [name, estimate] of Object.entries(sampled.metrics)) {
          if (estimate === null) continue;
          expect(Math.abs(estimate.value - exact.metrics[name].value), name).toBeLessThanOrEqual(
            leeway(estimate),
          );
        }
      }
    }));

  test('a replay is the duel that the run counted, told without a gap', () =>
    holds(
      fc.tuple(experiments({ small: false }), fc.integer({ min: 1, max: 1e9 })),
      40,
      async ([experiment, duel]) => {
        const planned = await plan(experiment);
        const block = samplerFor(codeOf(planned.cells[0])).play(duel, 1);
        const told = replayCell(planned.cells[0], duel);
        expect(Object.values(told.counts)).toEqual(block.counts.map((column) => column[0]));
        expect(told.rounds).toBe(block.rounds[0]);
        expect(told.outcome).toBe(block.endings[0] < 3 ? 'draw' : ['winB', 'winA'][block.endings[0] % 2]);
        expect(told.lines.join('\n')).not.toMatch(/undefined|NaN|\[object/);
      },
    ));

  test('the vector engine’s tallies equal the scalar one’s, bit for bit', async () => {
    let covered = 0;
    await holds(
      fc.tuple(experiments({ small: false }), fc.integer({ min: 1, max: 1e9 - 300 })),
      150,
      async ([experiment, first]) => {
        const code = codeOf((await plan(experiment)).cells[0]);
        if (code.engine !== 'vector') return;
        covered++;
        const [vector, scalar] = ['vector', 'scalar'].map((engine) =>
          sample({ ranges: [{ code: { ...code, engine }, first, size: 203 }], milliseconds: Infinity }),
        );
        expect(vector).toEqual(scalar);
      },
    );
    expect(covered).toBeGreaterThan(40);
  });
});
