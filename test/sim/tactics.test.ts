// Conditions, `none`, formulas for choices, and `play` as a list.
import { describe, expect, test } from 'vitest';
import { replay } from '../../src/node/replay.js';
import { exactly, plan, refusal, runCell } from '../support/run.js';

/** No dice but the coin for who goes first. A jab takes 1 hp and a smash 3, less 1 for a guard. */
const game = (sides, procedure = '') => ({
  ruleset: 'blank',
  rules: {
    sheet: { hp: 100, power: { from: 1, to: 5 } },
    columns: { attacks: { damage: 0 }, defenses: { armor: 0 } },
    attacks: { jab: { cost: 1, damage: 1 }, smash: { cost: 4, damage: 3 }, 'What if': { cost: 0 } },
    defenses: { guard: { cost: 1, armor: 1 } },
    procedure: `step resolve: target.hp loses attacker.power * attack.damage - defense.armor\n${procedure}`,
  },
  maxRounds: 6,
  both: { points: 10 },
  b: { attack: 'none' },
  ...sides,
});

describe('a condition', () => {
  test.each([
    // 10, 6 and 2 points: two smashes, and then jabs while they last.
    [['smash', 'jab'], 8, 10],
    // A smash at 10 points, and five jabs.
    [['smash if me.points >= 7', 'jab'], 8, 9],
    // Jabs in rounds 1, 2, 5 and 6.
    [['none if round = 3 or round = 4', 'jab'], 4, 4],
    // Three jabs bring B to 97, a smash to 94, and the last three points buy two more jabs.
    [['smash if foe.hp <= 97', 'jab'], 8, 9],
    ['jab if round >= 6', 1, 1],
    ['What if', 0, 0],
    [['what if if round = 1', 'jab'], 5, 5],
  ])('%j deals %i for %i points', async (attack, damageA, spentA) => {
    expect(await exactly(game({ a: { attack } }))).toMatchObject({ damageA, spentA });
  });

  test('that can never hold leaves no attack, and nor does `none`', async () => {
    const waits = await exactly(game({ a: { attack: ['none', 'jab if false'] } }));
    expect(waits).toMatchObject({ stalemate: 1, attacksA: 0 });
    expect(await exactly(game({ a: { attack: 'smash if true', points: 3 } }))).toMatchObject({
      stalemate: 1,
    });
  });

  test('in a group has the attacker for a defender’s foe, and the target for an attacker’s', async () => {
    const a = [
      { attack: 'jab', level: 1 },
      { attack: ['smash if foe.level = 9', 'jab'], level: 2 },
    ];
    const b = { attack: 'none', level: 9, defense: 'guard if foe.level = 2' };
    expect(await exactly(game({ a, b, maxRounds: 1 }))).toMatchObject({
      damageA: expect.closeTo(1 + 2, 12),
      spentB: 1,
    });
  });

  test('runs on the vector engine, with the scalar one’s duels', async () => {
    const file = 'test/cases/tactic-conditions.yaml';
    const [auto, scalar] = await Promise.all(
      ['auto', 'scalar'].map((engine) => runCell(file, { duels: 3000, engine })),
    );
    expect(auto).toEqual({ ...scalar, engine: 'vector' });
  });

  test('shows in a replay', async () => {
    const { lines } = await replay('test/cases/tactic-conditions.yaml', 1);
    expect(lines[0]).toContain(
      'psychic crush if the foe has no points; or else mind thrust if it has 11 points or more',
    );
    expect(lines).toContain('    A raises no defense.');
    const set = { 'a.attack': 'mind-thrust if round > 1' };
    expect((await replay('test/cases/tactic-conditions.yaml', 1, { set })).lines).toContain('  A waits.');
  });
});

describe('secrets', () => {
  const BOTH = { level: 5, points: 60, hp: 30 };
  const { hp: _hp, ...NO_HP } = BOTH;

  test.each([
    ['dnd3', { ...NO_HP, class: 'psion' }, 'b'],
    ['darksun', NO_HP, 'none'],
    ['odnd', BOTH, 'none'],
    ['adnd1', { points: 60, hp: 30 }, 'none'],
    ['adnd2', NO_HP, 'none'],
    ['adnd2-revised', NO_HP, 'none'],
  ])('in %s a defender cannot tell which attack is coming', async (ruleset, both, surprise) => {
    const against = (defense, maxRounds) =>
      exactly({
        ruleset,
        maxRounds,
        surprise,
        both,
        a: { attack: { 'mind-thrust': 1, 'ego-whip': 1 }, defense: 'thought-shield' },
        b: { attack: 'none', defense },
      });
    const peeking = ['tower-of-iron-will if foe.points < 60', 'thought-shield'];
    const [peeks, plain] = [await against(peeking, 1), await against('thought-shield', 1)];
    expect([peeks.spentB, peeks.damageA]).toEqual([
      expect.closeTo(plain.spentB, 12),
      expect.closeTo(plain.damageA, 12),
    ]);
    // What was paid in an earlier round is no secret.
    expect((await against(peeking, 2))['useB.tower-of-iron-will']).toBeGreaterThan(0.4);
  });

  test('a stack is chosen once the round’s defenses are in the open', async () => {
    const spent = async (stack) =>
      (
        await exactly({
          ruleset: 'darksun',
          maxRounds: 1,
          both: NO_HP,
          a: { attack: 'ego-whip', stack },
          b: { attack: 'none', defense: 'tower-of-iron-will' },
        })
      ).spentA;
    expect(await spent('if foe.points < 60 then 3 else 1')).toBe(await spent(3));
    expect(await spent('if foe.points = 60 then 3 else 1')).toBe(await spent(1));
  });

  test('`in secret` hides what was paid within it', async () => {
    const sides = {
      maxRounds: 1,
      surprise: 'b',
      a: { attack: ['smash if foe.points < 10', 'jab'] },
      b: { attack: 'jab' },
    };
    expect((await exactly(game(sides))).damageA).toBe(3);
    expect((await exactly(game(sides, 'step round:\n  in secret: usual'))).damageA).toBe(1);
  });
});

test('`none` has its share among weights', async () => {
  const { attacksA } = await exactly(game({ a: { attack: { jab: 1, none: 3 } } }));
  expect(attacksA).toBeCloseTo(6 / 4, 12);
});

test('1e’s instinct picks among the defenses that conditions allow', async () => {
  const use = async (defense) =>
    exactly({
      ruleset: 'adnd1',
      rules: { rulings: { defenseChoice: 'instinct' } },
      maxRounds: 1,
      both: { points: 100, hp: 30 },
      a: { attack: 'mind-thrust' },
      b: { attack: 'none', defense },
    });
  expect((await use(['mind-blank', 'tower-of-iron-will if round = 1']))['useB.tower-of-iron-will']).toBe(1);
  expect((await use(['mind-blank', 'tower-of-iron-will if round = 2']))['useB.mind-blank']).toBe(1);
  expect((await use(['none if round = 1', 'mind-blank'])).spentB).toBe(0);
});

test('the shield that 1e gives one that crushes is paid for, and is no pick of its own', async () => {
  const both = { points: 100, hp: 30, attack: 'psychic-crush', defense: 'mind-blank' };
  expect(await exactly({ ruleset: 'adnd1', maxRounds: 1, both })).toMatchObject({
    spentA: 14 + 2,
    'useA.mind-blank': null,
  });
});

test.each([
  // 5, 5, 5, 1, 1, 1.
  ['if foe.hp > 85 then 5 else 1', 18],
  // The round, but no more than 5.
  ['round', 1 + 2 + 3 + 4 + 5 + 5],
  ['me.level - 9', 6],
])('a choice may be the formula %s, within its bounds', async (power, damageA) => {
  expect((await exactly(game({ a: { attack: 'jab', power } }))).damageA).toBe(damageA);
});

describe('`play` as a list', () => {
  const play = [
    { share: 3, attack: ['smash if me.points >= 7', 'jab'] },
    { share: 1, attack: 'jab', power: 2 },
  ];

  test('draws one tactic for the whole duel', async () => {
    const { damageA, 'useA.smash': smashes } = await exactly(game({ a: { play } }));
    expect([damageA, smashes]).toEqual([0.75 * 8 + 0.25 * 12, 0.75 / 6]);
    const told = [];
    for (let duel = 1; duel <= 12; duel++) told.push(await replay(game({ a: { play } }), duel));
    expect(new Set(told.map(({ counts }) => counts.damageA))).toEqual(new Set([8, 12]));
    for (const { counts, lines } of told)
      expect(lines.join('\n').includes('A draws a tactic: it attacks with jab, and sets power to 2.')).toBe(
        counts.damageA === 12,
      );
  });

  test('is drawn once for a side', async () => {
    const file = game({ a: { play, count: 4 } });
    const dealt = [];
    for (let duel = 1; duel <= 12; duel++) dealt.push((await replay(file, duel)).counts.damageA);
    expect(new Set(dealt)).toEqual(new Set([32, 48]));
    expect((await exactly({ ...file, a: { play, count: 2 } })).damageA).toBeCloseTo(18, 9);
  });
});

test.each([
  ['attack: [smash if me.pionts > 3]', /test.yaml:6:\d+.*did you mean `points`/],
  ['attack: [smash if me.points]', /should be a yes or no, but is a number/],
  ['attack: [smash if d2 = 1]', /to leave a mode to chance, give it a weight/],
  ['defense: [guard if attack = "smash"]', /`attack`/],
  ['attack: ["smash if"]', /attack/],
  ['attack: [smash if min(me.points, 3) > 1]', /put the whole formula in quotes/],
  ['attack: [smush if round > 1]', /did you mean `smash`/],
  ['attack: [smash, smash if round > 1]', /never reached/],
  ['attack: { smash if round > 1: 2 }', /a condition goes in a list/],
  ['attack: { counter: [smash, none] }', /`none` cannot be among them/],
  ['attack: best', /write `play: best`/],
  ['play: good', /expected best, or a list/],
  ['play: [{ attack: { smash: 1, none: 1 } }]', /not weights, `all` or `counter`/],
  ['play: [{ share: 0, attack: smash }]', /needs a share above 0/],
  ['play: [{ attack: smash if foe.x > 1 }]', /`x`/],
])('%s is refused', async (line, message) => {
  const text = `ruleset: blank\nrules: { attacks: { smash: { cost: 4 } }, defenses: { guard: { cost: 1 } } }\nboth: { points: 9 }\nb: { attack: none }\na:\n  ${line}\n`;
  expect(await refusal(text)).toMatch(message);
});

test('a house rule’s name that only a condition uses is no slip', async () => {
  const { cells } = await plan(game({ a: { attack: 'jab if isHurt(foe)' } }, 'isHurt(who) = who.hp < 50'));
  expect(cells).toHaveLength(1);
});
