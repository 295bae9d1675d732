import { describe, expect, test } from 'vitest';
import { exactly, plan, refusal, runCell } from '../../support/run.js';
import { script } from '../../support/scripted.js';

const A_FIRST = [20, 1];
const HIT = [20, 1];

/** One ego whip (3 points, d4 to Dexterity) on a flat-footed B. */
const duel = (a, b, more = {}) => ({
  ruleset: 'dnd3',
  maxRounds: 1,
  both: { points: 20, attack: 'none' },
  a: { attack: 'ego-whip', ...a },
  b,
  ...more,
});
const hit = (a, b, roll, more = {}) => script(duel(a, b, more), [A_FIRST, HIT, roll]);
const [adversary, bastion, disarm, trap] = [
  'mental-adversary',
  'psychic-bastion',
  'disarm-mind',
  'mind-trap',
].map((feat) => ({ feats: [feat] }));
const atWill = { points: 'unlimited' };
const cha = (score) => ({ abilities: { cha: score } });

describe('each feat, on given dice', () => {
  test.each([
    ['adversary pays 3 for +1', adversary, {}, 2, { damageA: 3, spentA: 6 }],
    ['adversary breaks through hardness', adversary, { hardness: 2 }, 2, { damageA: 1, spentA: 6 }],
    ['adversary is spared where it would not', adversary, { hardness: 3 }, 2, { damageA: 0, spentA: 3 }],
    ['adversary keeps the reserve', { ...adversary, reserve: 15 }, {}, 2, { damageA: 2, spentA: 3 }],
    ['adversary is free at will', { ...adversary, ...atWill }, {}, 2, { damageA: 3, spentA: 0 }],
    ['bastion pays 3 for −1', {}, bastion, 2, { damageA: 1, spentB: 3 }],
    ['bastion is spared with no damage', {}, { ...bastion, hardness: 2 }, 2, { damageA: 0, spentB: 0 }],
    [
      'bastion is no help against id insinuation',
      { attack: 'id-insinuation' },
      bastion,
      2,
      { damageA: 2, spentB: 0 },
    ],
    [
      'bastion answers adversary',
      adversary,
      { ...bastion, hardness: 2 },
      2,
      { damageA: 0, spentA: 6, spentB: 3 },
    ],
    ['disarm takes 4 × 3', { ...disarm, ...cha(16) }, {}, 1, { pointsLeftB: 8, spentA: 3, spentB: 0 }],
    ['disarm needs damage', { ...disarm, ...cha(16) }, { hardness: 1 }, 1, { pointsLeftB: 20 }],
    ['disarm gives no points', { ...disarm, ...cha(6) }, {}, 1, { pointsLeftB: 20 }],
    ['trap takes 10 + 2', {}, { ...trap, ...cha(14) }, 1, { pointsLeftA: 5, spentA: 3, spentB: 3 }],
    ['trap is spared on one with no points', { points: 3 }, trap, 1, { spentB: 0 }],
    ['trap needs damage', {}, { ...trap, hardness: 1 }, 1, { pointsLeftA: 17, spentB: 0 }],
    ['trap deals damage + 2 to one at will', atWill, trap, 3, { damageA: 3, damageB: 5, spentB: 3 }],
    ['trap can beat it', { ...atWill, abilities: { dex: 5 } }, trap, 3, { ending: 'winB:helpless' }],
    ['a beaten mind springs none', atWill, { ...trap, abilities: { dex: 3 } }, 3, { damageB: 0 }],
    [
      'an ability that it lacks takes nothing',
      adversary,
      { ...trap, abilities: { dex: 'none' } },
      [],
      { hitsA: 1, damageA: 0, spentA: 3, spentB: 0 },
    ],
  ])('%s', async (_, a, b, roll, expected) => {
    expect(await hit(a, b, roll)).toMatchObject(expected);
  });

  test('a replay tells them', async () => {
    const { story } = await hit(
      { feats: ['mental-adversary', 'disarm-mind'], ...cha(12) },
      { feats: ['psychic-bastion', 'mind-trap'] },
      2,
    );
    expect(story).toContain(
      [
        '  A uses mental adversary for 3 points (14 left).',
        '  B uses psychic bastion for 3 points (17 left).',
        '  Damage 2 (1d4 rolls 2, +1 for its feat, less hardness 1).',
        '  A uses disarm mind: B loses 4 points, and has 13 left.',
        '  B’s Dexterity falls to 8.',
        '  B uses mind trap for 3 points (10 left): A loses 10 points, and has 4 left.',
      ].join('\n'),
    );
  });

  test('a house rule can change their numbers, and who has them', async () => {
    const rules = { feats: { adversaryDamage: 2 }, procedure: 'hasMentalAdversary(who) = who.level > 4' };
    expect(await hit({ level: 5 }, {}, 2, { rules })).toMatchObject({ damageA: 4 });
  });
});

test('the exact mean of adversary against bastion', async () => {
  // Every attack hits. Less hardness 2, d4 + 1 − 1 leaves 0, 0, 1, 2, and each feat is used on all but a 1.
  const a = { ...adversary, dcBonus: 40 };
  expect(await exactly(duel(a, { ...bastion, hardness: 2 }))).toMatchObject({
    damageA: expect.closeTo(0.75, 12),
    spentA: expect.closeTo(5.25, 12),
    spentB: expect.closeTo(2.25, 12),
  });
});

test.each([20, 'unlimited'])(
  'the exact and vector engines agree on all four, with %s points',
  async (points) => {
    const feats = ['mental-adversary', 'psychic-bastion', 'disarm-mind', 'mind-trap'];
    const both = {
      feats,
      points: 40,
      attack: 'ego-whip',
      defense: 'thought-shield',
      abilities: { dex: 6, cha: 12 },
    };
    const experiment = { ruleset: 'dnd3', duels: 100_000, maxRounds: 6, both, a: { points }, b: {} };
    const [exact, sampled] = [await exactly(experiment), await runCell(experiment, { engine: 'vector' })];
    expect(sampled.engine).toBe('vector');
    for (const id of ['winA', 'winB', 'damageA', 'damageB', 'spentB', 'pointsLeftB']) {
      const { value, low, high } = sampled.metrics[id];
      expect(Math.abs(value - exact[id]), id).toBeLessThan(high - low);
    }
  },
);

test('only results that read a translated feat are marked', async () => {
  const marks = async (a, b) => (await runCell(duel(a, b, { duels: 10 }))).unattested;
  expect(await marks(adversary, {})).toEqual([]);
  expect((await marks({}, bastion)).toSorted()).toEqual(['feats.bastionCost', 'feats.bastionHardness']);
});

test('a misspelt feat is refused', async () => {
  expect(await refusal(duel({ feats: ['mind-trp'] }, {}))).toContain('did you mean `mind-trap`?');
});

test('keyScore goes to each key ability in turn', async () => {
  const a = { class: 'psion', level: 10, points: null, keyScore: 16 };
  const { cells } = await plan(duel(a, {}, { vary: { 'a.keyAbility': 'all' } }));
  // 43 by level, and 1 + 3 + 5 for the score. Only Wisdom adds to the Will of +7.
  expect(cells.map(({ descriptions }) => descriptions[0].traits.slice(1, 3).join())).toEqual(
    [7, 7, 7, 7, 10, 7].map((will) => `52 points,Will +${will}`),
  );
  expect((await hit({ keyAbility: 'con', keyScore: 16 }, {}, 1)).story).toContain('(d20 20 +3,');
});
