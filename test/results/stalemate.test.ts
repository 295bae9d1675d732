// A duel ends early only when nothing more can happen, and then it does end.
import { describe, expect, test } from 'vitest';
import { run, runCell } from '../support/run.js';
import { figures, sample, withRules } from './support.js';

const WEAK = { abilities: { dex: 3 }, attack: 'ego-whip' };
const duel = (both, more) => ({ ruleset: 'dnd3', maxRounds: 12, both: { ...WEAK, ...both }, ...more });

const ending = async (experiment) => {
  const { metrics } = await runCell({ ...experiment, duels: 500 });
  return Object.fromEntries(['stalemate', 'timeout', 'rounds'].map((name) => [name, metrics[name].value]));
};

const COMEBACKS = {
  'a cooldown': [
    { points: 9 },
    'each has readyAt = 0',
    'usable = usual and round >= attacker.readyAt',
    'step useMode:\n  attacker.readyAt = round + 2\n  usual',
  ],
  'a timer that runs down': [
    { points: 9 },
    'each has tired = 2',
    'usable = usual and attacker.tired = 0',
    'step turn:\n  usual\n  attacker.tired loses 1',
  ],
  'points that come back': [{ points: 0 }, 'step round:\n  usual\n  for each who: who.points += 1'],
  'points that may come back': [{ points: 0 }, 'step turn:\n  if d6 = 6: attacker.points = 3\n  usual'],
  'a rest that a timer allows': [
    { points: 3 },
    'each has winded = 3',
    'step turn:\n  attacker.winded loses 1\n  if attacker.winded = 0: attacker.points += 3\n  usual',
  ],
  'harm that lingers': [
    { points: 3 },
    'each has aching = false',
    'step hit:\n  target.aching = true',
    'step turn:\n  if attacker.aching: harm(attacker, "dex", 1)\n  usual',
  ],
  'an attack in even rounds only': [{ points: 9 }, 'usable = usual and round / 2 * 2 = round'],
  'a judge who comes in round 5': [
    { points: 0 },
    'step round:\n  usual\n  if round = 5 and d2 = 1: a wins by "points"',
  ],
};

describe.each([1, 2])('with %i a side', (count) => {
  test.each(Object.entries(COMEBACKS))(
    '%s plays on, as with `stalemate = false`',
    async (_, [both, ...rules]) => {
      const experiment = duel({ ...both, count }, { duels: 1000 });
      const [usual, endless] = await Promise.all(
        [rules, [...rules, 'stalemate = false']].map((lines) => runCell(withRules(experiment, ...lines))),
      );
      expect(usual.metrics.winA.value).toBeGreaterThan(0.01);
      for (const name of ['winA', 'winB', 'attacksA', 'hitsB'])
        expect(usual.metrics[name].value, name).toBe(endless.metrics[name].value);
    },
  );

  test('points that come back to less than an attack costs are no reason to go on', async () => {
    const regain = 'step round:\n  usual\n  for each who: who.points = min(who.points + 1, 2)';
    expect(await ending(withRules(duel({ points: 0, count }), regain))).toEqual({
      stalemate: 1,
      timeout: 0,
      rounds: 0,
    });
  });

  test('an attack that is over after round 2 ends the duel then', async () => {
    const experiment = duel({ points: 99, count, abilities: { dex: 50 } });
    expect(await ending(withRules(experiment, 'usable = usual and round <= 2'))).toEqual({
      stalemate: 1,
      timeout: 0,
      rounds: 2,
    });
  });

  test.each(['dnd3', 'darksun'])('in %s, sides that would wait for ever are a stalemate', async (ruleset) => {
    const both = { points: 30, count, attack: ['ego-whip if foe.points < 10'] };
    expect(await ending({ ruleset, both })).toEqual({ stalemate: 1, timeout: 0, rounds: 0 });
  });
});

test.each([
  ['odnd', { points: 80 }],
  ['adnd1', { points: 80 }],
  ['adnd2', { level: 5 }],
  ['adnd2-revised', { level: 5 }],
])('in %s too, sides that would wait for ever are a stalemate', async (ruleset, sheet) => {
  const both = { ...sheet, attack: ['ego-whip if foe.points < 10'] };
  expect(await ending({ ruleset, both })).toEqual({ stalemate: 1, timeout: 0, rounds: 0 });
});

test('sides that wait for a round, or for upkeep to wear the foe down, play on', async () => {
  const [late] = await figures(duel({ points: 9, attack: ['ego-whip if round >= 4'] }), 'attacksA');
  const both = { points: 12, defense: 'tower-of-iron-will', attack: ['mind-thrust if foe.points < 7'] };
  const [worn] = await figures({ ruleset: 'darksun', maxRounds: 10, both }, 'attacksA');
  expect([late, worn].map((attacks) => attacks > 0.5)).toEqual([true, true]);
});

test('a fire that nobody has lit cannot spread', async () => {
  const fire =
    'step turn:\n  if attacker.fire > 0:\n    attacker.fire += 1\n    harm(attacker, "dex", attacker.fire)\n  usual';
  const rules = ['each has fire = 0', 'step hit:\n  target.fire = 1', fire];
  expect(await ending(withRules(duel({ points: 0 }), ...rules))).toEqual({
    stalemate: 1,
    timeout: 0,
    rounds: 0,
  });
});

test('a cost that falls with the round is waited for', async () => {
  const rules = { attacks: { 'ego-whip': { cost: 'max(1, 9 - round)' } } };
  const [attacks] = await figures(duel({ points: 2 }, { rules }), 'attacksA');
  expect(attacks).toBeGreaterThan(0.5);
});

test('A wins about half of the duels with a cooldown, on every engine', async () => {
  const [wins] = await figures(sample('cooldown'), 'winA');
  expect(wins).toBeCloseTo(0.5, 1);
});

test('a Dark Sun mind that may reseal is waited for, if only then it can be attacked', async () => {
  const a = { mthac0: 1, points: 7, attack: ['mind-thrust', 'psychic-crush'] };
  const b = { points: 0, hp: 9, saveVsSpell: 2, attack: 'none' };
  const [attacks] = await figures(
    { ruleset: 'darksun', maxRounds: 30, rules: { rulings: { victory: 'death' } }, a, b },
    'attacksA',
  );
  expect(attacks).toBeCloseTo(3, 2);
});

test('a house rule’s own `stalemate` is taken at its word, and its `usual` looks ahead', async () => {
  const [both, ...rules] = COMEBACKS['points that come back'];
  const experiment = withRules(
    duel({ ...both, abilities: { dex: 50 } }),
    ...rules,
    'stalemate = usual or round > 4',
  );
  expect(await ending(experiment)).toEqual({ stalemate: 1, timeout: 0, rounds: 4 });
});

test('a duel that is over before it begins gets a warning', async () => {
  const { warnings } = await run(withRules(duel({ points: 0 }, { duels: 100 }), 'dc = usual + 1'));
  expect(warnings.join()).toMatch(/stalemate before round 1/);
});
