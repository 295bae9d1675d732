// What the sources say, where the rulesets once said otherwise.
import { describe, expect, test } from 'vitest';
import { replay } from '../../src/node/replay.js';
import { run, runCell } from '../support/run.js';
import { figures, sample, withRules } from './support.js';

const told = async (experiment) => (await replay(experiment, 1)).lines.join('\n');

test('the hardness of towers stacks', async () => {
  expect(await figures(sample('towers'), 'damagePerAttackB', 'scalar')).toEqual([4, 2, 2]);
});

test('towers stack under a cone too', async () => {
  const { cases, b, ...towers } = sample('towers');
  const rules = { attacks: { 'mind-blast': { damage: 6, range: 21 } } };
  const experiment = { ...towers, rules, a: cases[1].a, b: { ...b, attack: 'mind-blast' } };
  expect(await figures(experiment, 'damagePerAttackB', 'scalar')).toEqual([2]);
});

test('an ally in a Dark Sun blast has the chart of its own defense, whatever the foe holds', async () => {
  const { cells } = await run(sample('ally-in-blast'), { engine: 'exact' });
  // The blast needs 16 − 10 − 3 on the die, and any damage breaches.
  for (const { standing } of cells) expect(standing[1].share.value).toBeCloseTo(2 / 20, 9);
});

test('holding no defense in Dark Sun is no safer than holding any', async () => {
  const vary = {
    'a.attack': 'all',
    'b.defense': [
      'none',
      'mental-barrier',
      'mind-blank',
      'thought-shield',
      'intellect-fortress',
      'tower-of-iron-will',
    ],
  };
  const rates = await figures(sample('priced-barrier', { maxRounds: 1, vary }), 'hitRateA');
  for (let at = 0; at < rates.length; at += 6)
    expect(rates[at]).toBe(Math.max(...rates.slice(at + 1, at + 6)));
});

test('a stack is chosen just before its roll', async () => {
  expect(await figures(sample('stack'), 'spentA')).toEqual([2 + 0.95 * 10 + 0.05 * 2]);
});

test('revised 2e’s dice are bought with the first attack in the open', async () => {
  const a = {
    level: 13,
    mthac0: 1,
    points: 100,
    attack: 'mind-thrust',
    dice: 'if foe.points < 100 then 5 else 1',
  };
  const experiment = { ruleset: 'adnd2-revised', maxRounds: 1, a, b: { points: 100, attack: 'none' } };
  const [first, second] = [0.95 * 2 + 0.05, 0.95 * (0.95 * 10 + 0.05) + 0.05 * (0.95 * 2 + 0.05)];
  expect((await figures(experiment, 'spentA'))[0]).toBeCloseTo(first + second, 5);
});

test('in OD&D, range weakens an attack on a mind with no defense too', async () => {
  const [near, far] = await figures(sample('odnd-range'), 'damageA');
  expect([near, far]).toEqual([30, 15]);
});

test('a psion that a house rule stuns loses its turns', async () => {
  expect(await figures(sample('stunned-psion'), 'attacksB')).toEqual([0]);
  expect(await told(sample('stunned-psion'))).toMatch(/B is stunned, and loses its turn/);
});

describe('a second attack goes to a foe that is still in the fight', () => {
  const twice = 'step turn:\n  usual\n  makeAttack';
  const foes = (sheet) => ['One', 'Two'].map((name) => ({ name, attack: 'none', ...sheet }));

  test.each([
    ['dnd3', sample('beaten-foe')],
    [
      'darksun',
      withRules(
        { ruleset: 'darksun', a: { level: 5, attack: 'mind-thrust' }, b: foes({ points: 0 }) },
        twice,
        'hits = true',
      ),
    ],
    [
      'blank',
      withRules(
        { ruleset: 'blank', rules: { attacks: { jab: {} } }, a: { attack: 'jab' }, b: foes() },
        twice,
        'step resolve:\n  target is beaten by "jab"',
      ),
    ],
  ])('in %s', async (_, experiment) => {
    const story = await told(experiment);
    expect(story.match(/attacks (One|Two)/g)).toEqual(['attacks One', 'attacks Two']);
    expect(story).not.toMatch(/Round 2/);
  });
});

test('a 1e monster’s result is marked until it is given hit points', async () => {
  const duel = (b) =>
    runCell({ ruleset: 'adnd1', duels: 10, a: { attack: 'ego-whip' }, b: { monster: 'orcus', ...b } });
  expect((await duel()).unattested).toEqual(['rulings.monsterHp']);
  expect((await duel({ hp: 50 })).unattested).toEqual([]);
});

test('a report describes a combatant as a house rule has it begin', async () => {
  const experiment = { ruleset: 'darksun', duels: 10, both: { points: 20, attack: 'mind-thrust' } };
  const { a } = await runCell(
    withRules(experiment, 'each has points = usual + 5', 'each has mac = usual - 1d3'),
  );
  expect(a.traits).toEqual(expect.arrayContaining(['25 psp', 'MAC about 8']));
});
