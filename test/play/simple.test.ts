// `play: simple`. How good a search is on the shipped rulesets is the benchmark's to say.
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { check, compare, replay, run as runOnThreads, tune } from '../../dist/index.js';
import { STALEMATE, TIMEOUT } from '../../src/engine/endings.js';
import { RULESETS } from '../../src/engine/rulesets/index.js';
import { studyReport } from '../../src/reports/study/report.js';
import { codeOf } from '../../src/sim/code.js';
import { playing } from '../../src/sim/play/lists.js';
import { choicesOf } from '../../src/sim/play/simple/choices.js';
import { Moves } from '../../src/sim/play/simple/moves.js';
import { typedMix } from '../../src/sim/play/simple/typed.js';
import { sample } from '../../src/sim/work.js';
import { workspace } from '../support/cli.js';
import { plan, run, runCell } from '../support/run.js';
import * as games from './games.js';

const withModes = RULESETS.filter(({ combatantFields }) => 'play' in combatantFields.fields);

/** Code with room for any tactic may be too large to prove a stalemate by, and then it plays on to the same draw. */
function withDrawsPooled({ outcomes }, { endings }) {
  const pooled = new Map();
  for (const [outcome, duels] of outcomes) {
    const key = [STALEMATE, TIMEOUT].includes(outcome % endings) ? 'drawn' : outcome;
    pooled.set(key, (pooled.get(key) ?? 0) + duels);
  }
  return pooled;
}

test.each(
  withModes.flatMap((each) => ['with', 'without'].map((stalemates) => [each.facts.id, stalemates, each])),
)(
  'in %s %s stalemates, a mix plays the same duels in a search as when it is typed',
  async (_, stalemates, { starter }) => {
    const { vary: _vary, cases: _cases, ...file } = parse(starter);
    const open = (side) =>
      Object.fromEntries(
        Object.entries(side ?? {}).filter(([key]) => !/^(attack|defense|stack|dice)$/.test(key)),
      );
    const [cell] = (
      await plan({
        ...file,
        ...(stalemates === 'without' && {
          rules: { ...file.rules, procedure: [file.rules?.procedure ?? [], 'stalemate = false'].flat() },
        }),
        maxRounds: 12,
        both: { ...open(file.both), play: 'simple' },
        a: open(file.a),
        b: open(file.b),
      })
    ).cells;
    const choices = [0, 1].map((side) => choicesOf(cell, side, cell.open[side]));
    const random = seedrandom('mixes');
    const mixOf = (own) => {
      const moves = new Moves(own, random);
      const grown = () => [1, 2, 3, 4].reduce((from) => moves.near(from, 1, [])[0] ?? from, moves.fresh());
      return [0.5, 0.3, 0.2].map((share) => ({ share, strategy: grown() }));
    };
    const [searched] = cell.compiled.engines.forSearch(choices, choices.map(mixOf), 8);
    const mixes = choices.map(mixOf);
    const [a, b] = mixes.map((mix, side) => typedMix(mix, choices[side]));
    const code = codeOf(await playing(cell, { tactics: { a, b } }), 'scalar');
    const { general, vector } = searched.codeFor(mixes, 12);
    expect(vector.safeRounds).toBeGreaterThan(0);
    const [typed, inSearch] = [code, { ...code, general, vector, engine: 'vector', uses: [] }].map(
      (each) => sample({ ranges: [{ code: each, first: 1, size: 500 }], milliseconds: Infinity })[0],
    );
    expect(withDrawsPooled(inSearch, code)).toEqual(withDrawsPooled(typed, code));
    if (stalemates === 'with') return;
    expect(inSearch.outcomes).toEqual(typed.outcomes);
    expect(inSearch.totals.slice(0, 2 * code.counts.length)).toEqual(
      typed.totals.slice(0, 2 * code.counts.length),
    );
  },
);

const simply = (sheet) => ({ ...sheet, play: 'simple' });
const PATIENCE = { ...games.PATIENCE, a: simply(games.PATIENCE.a) };
const HANDS = { ...games.HANDS, both: simply({}) };

describe('a best reply', () => {
  test('finds the one line that wins, drops all others, and gives the same figure when pasted back', async () => {
    const { tactics, metrics, search, a } = await runCell(PATIENCE);
    // Four jabs leave B nothing, and A the 6 for a smash, which lands three times in four.
    expect(metrics.netA.value).toBeCloseTo(0.75, 1);
    expect(tactics).toEqual({
      a: [{ share: 1, attack: [expect.stringMatching(/ if /), expect.any(String)], defense: 'none' }],
    });
    expect([search.gain.a < 0.01, a.fields.play]).toEqual([true, 'simple']);
    const { share: _share, ...pasted } = tactics.a[0];
    expect((await runCell({ ...PATIENCE, a: { points: 10, ...pasted } })).metrics.netA).toEqual(metrics.netA);
  });

  test('keeps to the modes that its tactics name', { tags: 'slow' }, async () => {
    const { metrics, a } = await runCell({ ...PATIENCE, a: { ...PATIENCE.a, attack: 'smash' } });
    expect([metrics.netA.value, a.modes.attacks]).toEqual([0, ['smash']]);
  });

  test('is the same on any number of threads, and in a replay', { tags: 'slow' }, async () => {
    const [one, two] = [
      await runOnThreads(PATIENCE, { threads: 1 }),
      await runOnThreads(PATIENCE, { threads: 2 }),
    ];
    expect(two).toEqual(one);
    expect((await replay(PATIENCE, 1)).counts.spentA).toBe(10);
  });

  test('is told in plain words, with no claim to be the best there is', async () => {
    const told = JSON.stringify(studyReport(await run(PATIENCE)));
    expect(told).toMatch(
      /(Smash|Jab) (if (you have|the foe has) .*|from round \d|up to round \d); or else (jab|smash)/,
    );
    expect(told).toContain('better ones may exist');
  });
});

test('an equilibrium has the shares worked out by hand', async () => {
  const { tactics, metrics } = await runCell(HANDS);
  // Each hand's share goes by what is won between the other two: 1, ½ and 1.
  const shares = ['rock', 'paper', 'scissors'].map((hand) => metrics[`useA.${hand}`].value);
  expect(shares).toEqual([0.4, 0.2, 0.4].map((share) => expect.closeTo(share, 1.4)));
  expect(tactics.b).toEqual(tactics.a);
});

describe('commands', () => {
  const cheaper = { ...PATIENCE, rules: { ...PATIENCE.rules, defenses: { guard: { cost: 2 } } } };

  test('`check` replays a baseline’s tactics, and says apart what a fresh search gains', {
    tags: 'slow',
  }, async () => {
    const { results: baseline } = await check(PATIENCE, { update: true, baseline: 'unused', duels: 20_000 });
    const same = await check(PATIENCE, { baseline, duels: 20_000 });
    expect([same.passed, same.gains[0].gain.value]).toEqual([true, 0]);

    const stale = structuredClone(baseline);
    stale.cells[0].tactics.a = [{ share: 1, attack: 'jab' }];
    const { drift, gains, results } = await check(PATIENCE, { baseline: stale, duels: 20_000 });
    expect(drift.moved.find(({ metric }) => metric === 'winA').after.value).toBe(0);
    expect(gains).toMatchObject([{ side: 'a', gain: { value: results.cells[0].metrics.netA.value } }]);
  });

  test('`compare` searches under each set of rules', { tags: 'slow' }, async () => {
    const { rules, ...file } = PATIENCE;
    const space = workspace({
      'one.json': { extends: 'blank', ...rules },
      'other.json': { extends: 'blank', ...cheaper.rules, attacks: { jab: { cost: 2 }, smash: { cost: 7 } } },
    });
    const { cells } = await compare({ ...file, ruleset: space.path('one.json') }, space.path('other.json'));
    // Two jabs would do, but they leave 6 points for a smash of 7.
    expect(cells[0].metrics.netA.value).toBe(-cells[0].before.netA.value);
  });

  test('`tune` meets a goal against tactics that are found afresh', { tags: 'slow' }, async () => {
    const goal = {
      expect: [{ metric: 'netA', max: 0.1 }],
      tune: { 'rules.attacks.smash.cost': { from: 5, to: 8 } },
    };
    const { met, changes } = await tune({ ...PATIENCE, ...goal }, { budget: 12 });
    expect([met, changes[0].to > 6]).toEqual([true, true]);
  });
});

test('`tune` stops once it has tried all that its knobs allow', async () => {
  const fixed = { ...PATIENCE, a: { points: 10, attack: 'jab' } };
  const goal = { expect: [{ metric: 'winA', min: 0.5 }], tune: { 'rules.attacks.jab.cost': [1, 2, 3] } };
  const { met, tried, triedAll } = await tune({ ...fixed, ...goal });
  expect([met, triedAll, tried < 100]).toEqual([false, true, true]);
});
