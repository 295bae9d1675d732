import { expect, test } from 'vitest';
import { exactly, plan, refusal } from '../support/run.js';
import { script } from '../support/scripted.js';

const A_FIRST = 1;

/** A has one jab, and B only stands there. */
const game = (procedure, { sheet, attacks, ...more } = {}) => ({
  ruleset: 'blank',
  maxRounds: 1,
  rules: {
    sheet: { hp: 10, ...sheet },
    columns: { attacks: { damage: 0 } },
    attacks: { jab: { cost: 1, damage: '1d4' }, ...attacks },
    procedure,
  },
  both: { points: 5 },
  a: { attack: 'jab' },
  b: { attack: 'none' },
  ...more,
});
const resolving = (...lines) => ['step resolve:', ...lines].join('\n  ');

test.each([
  ['two losses are one hit', resolving('target.hp loses 2', 'target.points loses 1'), 1, 3],
  ['damage is not capped at what was left', resolving('target.hp loses 12'), 1, 12],
  ['a loss of 0 is a miss', resolving('target.hp loses 0'), 0, 0],
  ['the attacker’s own loss is neither', resolving('attacker.hp loses 2'), null, null],
  ['a defeat is a hit', resolving('target is beaten by "awe"'), 1, null],
  ['a loss outside `resolve` is neither', 'step turn:\n  usual\n  b.hp loses 1', null, null],
  ['damage may be counted by hand', resolving('target.hp loses 2', 'count damage for attacker: 7'), 1, 7],
  ['so may hits', resolving('target.hp loses 2', 'count hits for attacker: 3'), 3, 2],
])('hits and damage: %s', async (_, procedure, hitsA, damageA) => {
  expect(await exactly(game(procedure))).toMatchObject({ hitsA, damageA, attacksA: 1, spentA: 1 });
});

test('`counter` is refused until there is a `merit`', async () => {
  const countering = (procedure) =>
    game(procedure, { attacks: { poke: { damage: 1 } }, a: { attack: 'counter' } });
  const strike = resolving('target.hp loses attack.damage');
  expect(await refusal(countering(strike))).toMatch(
    /a\.attack: `counter` weighs modes by the formula `merit`/,
  );
  expect((await exactly(countering(`${strike}\nmerit = attack.damage`))).damageA).toBe(2.5);
});

test('`me` passes on to the formulas that a first value uses', async () => {
  const procedure = 'twice = 2 * might\nmight = me.level + me.wis + me.saves.will';
  const sheet = { abilities: { wis: 10 }, saves: { will: 1 }, points: 'twice' };
  const sides = { both: { attack: 'none' }, a: { level: 3 }, b: { saves: { will: 4 } } };
  expect(await exactly(game(procedure, { sheet, ...sides }))).toMatchObject({
    pointsLeftA: 28,
    pointsLeftB: 30,
  });
});

test('`throws` rolls an entry anew each time, where a product rolls it once', async () => {
  const damageOf = async (amount, faces) =>
    (await script(game(resolving(`target.hp loses ${amount}`)), [A_FIRST, faces])).damageA;
  expect(await damageOf('throws(3, attack.damage)', [1, 4, 2])).toBe(7);
  expect(await damageOf('3 * attack.damage', [4])).toBe(12);
  expect(await damageOf('throws(0, attack.damage)', [])).toBe(0);
});

test('a non-psionic has no points but its own', async () => {
  const against = (b) =>
    game(resolving('do nothing'), { sheet: { psionic: true }, b: { psionic: false, ...b } });
  expect((await plan(against({}))).cells[0].descriptions[1].traits).toContain('0 points');
  expect((await exactly(against({ points: 3 }))).pointsLeftB).toBe(3);
});

test('every ruleset but this one is among `all`', async () => {
  const { cells } = await plan({
    vary: { ruleset: 'all' },
    both: { points: 10, mthac0: 10, power: { mac: 10, cost: 6 }, effect: 2 },
  });
  const ids = cells.map(({ axes }) => axes.ruleset);
  expect(ids).toEqual(expect.arrayContaining(['adnd2', 'adnd2-revised']));
  expect(ids).not.toContain('blank');
});
