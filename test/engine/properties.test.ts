// What must hold in every ruleset. Compiling is most of the cost, so each experiment is checked for every property.
import { describe, expect, test } from 'vitest';
import { DICE_PER_DRAW, seedWords } from '../../src/engine/dice/hash.js';
import { SeededDice } from '../../src/engine/dice/seeded.js';
import { Referee } from '../../src/engine/duel.js';
import { endingCount } from '../../src/engine/endings.js';
import { group } from '../../src/engine/fields.js';
import { RULESETS } from '../../src/engine/rulesets/index.js';
import { leavesOf } from '../../src/experiment/input/tree.js';
import { DEFAULT_DUELS, SETTINGS } from '../../src/experiment/plan/file-fields.js';
import { codeOf } from '../../src/sim/code.js';
import { exactEvidence } from '../../src/sim/exact/cells.js';
import { enumerate } from '../../src/sim/exact/enumerate.js';
import { measuresOf } from '../../src/sim/measures.js';
import { replayCell } from '../../src/sim/replay.js';
import { playCells, resampled } from '../../src/sim/simulate.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { sample, samplerFor } from '../../src/sim/work.js';
import { TIMES } from '../support/arbitraries.js';
import { Generator, givenPaths, pathsOf } from '../support/generator.js';
import { plan } from '../support/run.js';

const EXPERIMENTS = 24 * TIMES;
const DUELS = 3000;

/** Five standard errors, so that thousands of comparisons pass by right and not by luck. */
const leeway = ({ low, high }) => (5 * (high - low)) / 3.92 + 1e-9;

const twin = (name) => name.replace(/[AB](?=$|[@.])/, (side) => (side === 'A' ? 'B' : 'A'));

const isGroup = ({ names }) => names.flat().length > 2;

async function sampled(cell, engine, times = 1) {
  const duels = times * (isGroup(cell) && cell.settings.maxRounds > 3 ? DUELS / 10 : DUELS);
  return (await playCells([resampled(cell, duels)], { runner: THIS_THREAD, engine }))[0].measures;
}

function expectWholeShares({ metrics, endings, rounds }, { maxRounds }) {
  const sum = (estimates) => estimates.reduce((total, { value }) => total + value, 0);
  expect(sum([metrics.winA, metrics.winB, metrics.draw])).toBeCloseTo(1, 12);
  expect(sum([metrics.stalemate, metrics.timeout, metrics.mutual])).toBeCloseTo(metrics.draw.value, 12);
  expect(sum(Object.values(endings))).toBeCloseTo(1, 12);
  for (const shares of Object.values(rounds)) expect(shares.length).toBeLessThanOrEqual(maxRounds + 1);
}

/** No count goes below 0, no slot is asked twice, and a duel owes nothing to the one before. */
function expectSoundDuels({ compiled, settings }) {
  const dice = new SeededDice(seedWords(settings.seed));
  const pick = dice.pick.bind(dice);
  const slots = [];
  dice.pick = (slot, odds) => slots.push(slot) && pick(slot, odds);
  const sum = dice.sum.bind(dice);
  dice.sum = (slot, thrown) => {
    for (let next = 0; next * DICE_PER_DRAW[thrown.sides] < thrown.count; next++) slots.push(slot + 4 * next);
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
}

/** A replay is the duel that the run counted, told without a gap. */
function expectTrueReplay(cell, duel) {
  const batch = samplerFor(codeOf(cell)).play(duel, 1);
  const told = replayCell(cell, duel);
  const columns = batch.counts.slice(0, 2 * cell.rulebook.ruleset.facts.counts.length);
  expect(Object.values(told.counts)).toEqual(columns.map((column) => column[0]));
  expect(told.rounds).toBe(batch.rounds[0]);
  expect(told.outcome).toBe(batch.endings[0] < 3 ? 'draw' : ['winB', 'winA'][batch.endings[0] % 2]);
  expect(told.lines.join('\n')).not.toMatch(/undefined|NaN|\[object/);
}

// The checks below do not apply to every experiment, and each gives whether it did.

function vectorEqualsScalar(cell, first) {
  const code = codeOf(resampled(cell, DEFAULT_DUELS));
  if (code.engine !== 'vector') return false;
  const [vector, scalar] = ['vector', 'scalar'].map((engine) =>
    sample({ ranges: [{ code: { ...code, engine }, first, size: 1203 }], milliseconds: Infinity }),
  );
  expect(vector).toEqual(scalar);
  return true;
}

async function samplesAgreeWithExact(cell, samples) {
  const { facts } = cell.rulebook.ruleset;
  const budget = { states: 20_000, branches: 60_000 };
  const found = enumerate(
    cell.compiled.engines.duel(),
    cell.settings.maxRounds,
    endingCount(facts.ways),
    budget,
  );
  if ('over' in found) return false;
  const exact = measuresOf(exactEvidence(found, facts), cell);
  const miss = (name, { value }) => Math.abs(value - exact.metrics[name].value);
  for (const { metrics, rough = [] } of samples)
    for (const [name, first] of Object.entries(metrics).filter(([, each]) => each !== null)) {
      // Results own that such an interval may be short, so a larger sample must settle it.
      const isInDoubt = rough.includes(name) && miss(name, first) > leeway(first);
      const estimate = isInDoubt ? (await sampled(cell, 'auto', 100)).metrics[name] : first;
      expect(miss(name, estimate), name).toBeLessThanOrEqual(leeway(estimate));
    }
  return true;
}

async function swappingMirrors(experiment, { metrics }) {
  // A place is measured from A's side, so it does not swap.
  if ([experiment.a, experiment.b].flat().some(({ at }) => at)) return false;
  const surprise = { a: 'b', b: 'a' }[experiment.surprise] ?? 'none';
  const [swapped] = (await plan({ ...experiment, a: experiment.b, b: experiment.a, surprise })).cells;
  const other = await sampled(swapped, 'scalar');
  for (const [name, estimate] of Object.entries(metrics)) {
    const mirrored = other.metrics[twin(name)];
    if (estimate === null || mirrored === null) continue;
    expect(Math.abs(estimate.value - mirrored.value), name).toBeLessThanOrEqual(
      Math.hypot(leeway(estimate), leeway(mirrored)),
    );
  }
  return true;
}

describe.each(RULESETS.map((ruleset) => [ruleset.facts.id, ruleset]))('%s', (_, ruleset) => {
  const { ruleFields, combatantFields } = ruleset;

  test('every property holds, on experiments that use every field', {
    tags: 'slow',
    timeout: 120_000 * TIMES,
  }, async () => {
    const generator = new Generator(ruleset, 2001);
    const unused = new Set([
      ...pathsOf(SETTINGS, 'settings'),
      ...pathsOf(ruleFields, 'rules'),
      ...pathsOf(combatantFields, 'side'),
    ]);
    const wanted = (isWanted, ...names) => (isWanted ? names : []);
    const unreached = new Set([
      ...wanted('count' in combatantFields.fields, 'a group'),
      ...wanted(/"formula"/.test(JSON.stringify([ruleFields, combatantFields])), 'a formula'),
      ...wanted('attacks' in ruleFields.fields, 'an added mode'),
      ...wanted(Object.keys(ruleset.rules.attacks ?? {}).length > 1, 'a removed mode'),
    ]);
    const checked = { vector: 0, exact: 0, mirror: 0, contested: 0 };

    // A ruleset with many fields gets as many more experiments as it takes.
    const goesOn = (count) => count < (unused.size + unreached.size > 0 ? 3 : 1) * EXPERIMENTS;
    let count = 0;
    for (; goesOn(count); count++) {
      const { experiment, cell } = await generator.next({ small: count % 2 === 0 });
      const duel = 1 + ((count * 387_420_489) % 999_990_000);
      try {
        const samples = [];
        for (const engine of new Set(['scalar', codeOf(cell).engine]))
          samples.push(await sampled(cell, engine));
        expectWholeShares(samples[0], cell.settings);
        expectSoundDuels(cell);
        expectTrueReplay(cell, duel);
        checked.vector += vectorEqualsScalar(cell, duel);
        checked.exact += await samplesAgreeWithExact(cell, samples);
        checked.contested += ['winA', 'winB', 'draw'].every((name) => samples[0].metrics[name].value < 1);
        checked.mirror += checked.mirror < count / 3 && (await swappingMirrors(experiment, samples[0]));
      } catch (error) {
        error.message += `\nin ${JSON.stringify(experiment)}`;
        throw error;
      }

      for (const path of givenPaths(ruleset, experiment)) unused.delete(path);
      if (isGroup(cell)) unreached.delete('a group');
      if (/ \+ (min|max|d3)/.test(JSON.stringify(experiment))) unreached.delete('a formula');
      for (const [path, value] of leavesOf(ruleFields, experiment.rules)) {
        const [table, mode] = path.split('.');
        if (table !== 'attacks') continue;
        if (value === null) unreached.delete('a removed mode');
        else if (!ruleset.rules.attacks?.[mode]) unreached.delete('an added mode');
      }
    }

    expect([...unused, ...unreached]).toEqual([]);
    expect(generator.draws, 'most draws are accepted').toBeLessThan(2 * count);
    expect(checked.vector).toBeGreaterThan(EXPERIMENTS / 3);
    expect(checked.exact).toBeGreaterThan(EXPERIMENTS / 3);
    expect(checked.mirror).toBeGreaterThan(EXPERIMENTS / 6);
    expect(checked.contested, 'duels that the dice decide').toBeGreaterThan(EXPERIMENTS / 6);
  });
});

test('the generator refuses a kind of field that it does not know', async () => {
  const combatantFields = group('', { aura: { kind: 'colour', doc: '' } });
  const generator = new Generator({ ...RULESETS[0], combatantFields }, 1);
  await expect(generator.next()).rejects.toThrow(/cannot draw a field of the kind colour/);
});
