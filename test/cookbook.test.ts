// Each house rule of the cookbook, against values that are worked out by hand.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { solveResults } from '../src/analysis/solve.js';
import { exactly, plan, run } from './support/run.js';
import { script } from './support/scripted.js';

const under = (rule, duel) => ({ ruleset: `experiments/house-rules/${rule}.yaml`, maxRounds: 1, ...duel });

async function expectExactly(experiment, values) {
  const near = Object.entries(values).map(([metric, value]) => [metric, expect.closeTo(value, 9)]);
  expect(await exactly(experiment)).toMatchObject(Object.fromEntries(near));
}

const ALWAYS_HITS = { dcBonus: 100 };
const NEVER_HITS = { dcBonus: -100 };
/** Cancels the chart's +8 against no defense, which leaves d20 against d20: 190 hits in 400. */
const EVEN = { dcBonus: -8, keyAbility: 'con' };

test.each(readdirSync('experiments/cookbook'))(
  '%s plans without a warning, and is in the manual',
  async (file) => {
    expect((await plan(`experiments/cookbook/${file}`)).warnings).toEqual([]);
    const page = readFileSync('docs/cookbook.md', 'utf8');
    for (const folder of ['cookbook', 'house-rules']) expect(page).toContain(`experiments/${folder}/${file}`);
  },
);

test('a check in place of points', async () => {
  const duel = under('check-for-points', {
    a: { concentration: 15, attack: 'psychic-crush', ...ALWAYS_HITS },
    b: { concentration: 10, attack: 'none', defense: 'thought-shield', initiative: 100 },
  });
  // Crush is DC 20 + 3 + 5, made on 13 to 20. The shield is DC 21, made on 11 to 20, and then takes 1 off 2d4.
  await expectExactly(duel, { hitsA: 8 / 20, damageA: (8 / 20) * (5 - 1 / 2) });
});

test.each([
  // The buffer of 5 pays 2 and 2, and the other 6 points pay 5.
  [{ points: 11 }, { attacksA: 3, spentA: 9, pointsLeftA: 2 }],
  [{ points: 11, percentInBuffer: 100 }, { attacksA: 3 }],
  // The buffer of 4 pays twice, though the other 4 points would not pay once.
  [{ points: 8 }, { attacksA: 2, spentA: 4, pointsLeftA: 4 }],
  // A cost of 1 stays 1.
  [{ points: 8, attack: 'mind-thrust' }, { attacksA: 8 }],
])('a second pool, with %o', (sheet, values) =>
  expectExactly(
    under('second-pool', {
      maxRounds: 20,
      a: { attack: 'psychic-crush', ...NEVER_HITS, ...sheet },
      b: { points: 0, attack: 'none' },
    }),
    values,
  ),
);

describe('a riposte', () => {
  const both = { points: 30, attack: 'ego-whip' };

  test('follows only an attack that fails', () =>
    // B has its own turn, and a riposte in the 210 of 400 that A misses.
    expectExactly(under('riposte', { both: { ...both, ...EVEN }, a: { ripostes: false } }), {
      attacksA: 1,
      attacksB: 1 + 210 / 400,
    }));

  test('is paid for, and comes once a round', () =>
    // Two turns and two ripostes each, at 3 points.
    expectExactly(under('riposte', { maxRounds: 2, both: { ...both, ...NEVER_HITS } }), {
      attacksA: 4,
      attacksB: 4,
      spentB: 12,
    }));
});

describe('a whip that lingers', () => {
  test('takes 1d6 off the DC', () =>
    // With k off, (19 − k)(20 − k) / 2 of 400 pairs hit.
    expectExactly(
      under('lingering-whip', {
        both: { points: 9 },
        a: { attack: 'ego-whip', initiative: 100, ...ALWAYS_HITS },
        b: { attack: 'mind-thrust', ...EVEN },
      }),
      { hitsB: (171 + 153 + 136 + 120 + 105 + 91) / 6 / 400 },
    ));

  test('ends on a save against the DC that it had', async () => {
    const duel = under('lingering-whip', {
      maxRounds: 3,
      a: { points: 3, attack: 'ego-whip', ...EVEN },
      b: { points: 3, attack: 'mind-thrust', baseWill: 2, ...EVEN },
    });
    const { hitsB, story } = await script(duel, [
      [20, 1], // A goes first.
      [15, 1, 1], // It whips B at DC 15.
      [10, 3, 7, 12], // B's 10 − 3 is met by a 7. Its 12 + 2 falls short of 15.
      [10, 3, 7, 13], // The same, but 13 + 2 ends it.
      [10, 7, 1], // Now its 10 beats the 7.
    ]);
    expect(hitsB).toBe(1);
    expect(story).toMatch(/15 against DC 15\.\n *It ends\.\nRound 3/);
  });
});

test.each([
  // Five dice are DC 16, which Will +4 fails on 1 to 11. Half of the totals are odd, so 5d8 halves to (22.5 − 0.5) / 2.
  [true, { damageA: (11 * 22.5 + 9 * 11) / 20, spentA: 5, attacksB: 9 / 20 }],
  [false, { damageA: (11 * 17.5 + 9 * 8.5) / 20 }],
])('bought dice, where the target’s `psionic` is %s', (psionic, values) =>
  expectExactly(
    under('bought-dice', {
      surprise: 'a',
      both: { points: 9, hp: 50, attack: 'psychic-blast' },
      a: { dice: 5 },
      b: { psionic },
    }),
    values,
  ),
);

test.each([
  // MTHAC0 18 against MAC 10 needs an 8. The shield's +4 is now 0, and the fortress's −4 stands.
  ['thought-shield', 13 / 20],
  ['intellect-fortress', 9 / 20],
])('dice stacked to level, against %s', (defense, hit) =>
  // Level 3 buys three of 1d6+1 at 3 each, and a miss costs 2.
  expectExactly(
    under('stacked-to-level', {
      both: { level: 3, points: 50 },
      a: { attack: 'ego-whip', dice: 9 },
      b: { attack: 'none', defense },
    }),
    { hitsA: hit, damageA: hit * 3 * 4.5, spentA: hit * 9 + (1 - hit) * 2 },
  ),
);

describe('one pool', () => {
  const abilities = { int: 12, wis: 17, cha: 18 };

  test('pays for attack and defense, and takes the damage', async () => {
    // 2 × (47 × 2 + 6) is 200. The whip costs 7, mind blank 1, and the matrix's last band gives 38.
    const duel = under('one-pool', { both: { abilities, attack: 'ego-whip', defense: 'mind-blank' } });
    expect(await script(duel, [6, 6])).toMatchObject({ spentA: 8, damageB: 38, pointsLeftA: 200 - 8 - 38 });
  });

  test.each([
    // An attack is known by its cost.
    [{ int: 18 }, 4],
    [{ int: 15, wis: 15, cha: 15 }, 14],
    [abilities, 20],
    [{ int: 14, wis: 15, cha: 16 }, 10],
    [{ int: 17, wis: 14, cha: 16 }, 7],
  ])('lets %o use the attack that costs %i', (scores, spentA) => {
    const attack = ['mind-thrust', 'psychic-crush', 'psionic-blast', 'id-insinuation', 'ego-whip'];
    const a = { abilities: scores, points: 50, attack };
    return expectExactly(under('one-pool', { a, b: { points: 200, attack: 'none' } }), { spentA });
  });
});

test('in the ring, the attacker wins 3 exchanges in 7 at best play', async () => {
  const results = await run('experiments/cookbook/ring.yaml', { engine: 'exact' });
  const beatenBySixth = results.cells
    .filter(({ axes, metrics }) => axes['a.attack'] === 'sixth' && metrics.winA.value === 1)
    .map(({ axes }) => axes['b.defense']);
  expect(beatenBySixth).toEqual(['first', 'second', 'seventh']);

  const [{ a, b, metrics }] = (await solveResults(results)).games;
  expect(metrics.winA.value).toBeCloseTo(3 / 7, 9);
  for (const { share } of [...a, ...b]) expect(share).toBeCloseTo(1 / 7, 9);
});

describe('psychic hit points', () => {
  const duel = (a, b) =>
    under('psychic-hit-points', { a: { attack: 'assault', ...a }, b: { attack: 'none', ...b } });

  test('are lost to an attack roll', () =>
    // Psyche 44 / 3 is 14, so d20 + 3 + 2 against 12 + 1 hits on 8 to 20, for 1d6.
    expectExactly(duel({ level: 6, abilities: { int: 12, wis: 15, cha: 17 } }, { level: 5, psyche: 12 }), {
      hitsA: 13 / 20,
      damageA: (13 / 20) * 3.5,
    }));

  test('are 1d8 a level', () =>
    // A hit takes a 10, and 1d4 is at least 1d8 in 1 + 2 + 3 + 4 of 32 pairs.
    expectExactly(duel({}, {}), { winA: (11 / 20) * (10 / 32) }));
});

describe('every mode has its own effect', () => {
  const duel = (attack, b) =>
    under('own-effects', { surprise: 'a', both: { level: 6 }, a: { attack }, b: { attack: 'none', ...b } });

  // Level 6 has 30 points and 24 hp, and needs a 10. A d6 of 4 makes T 7.
  test.each([
    ['whip', { defense: 'none' }, [9, 4], '24 hp, 23 points and 7 rounds'],
    // The shield costs 2, and halves only the stun.
    ['blast', { defense: 'shield' }, [8, 4], '17 hp, 21 points and 3 rounds'],
    // The fortress costs 4, and halves 2 + 3 + 6 to 5, and T to 3.
    ['crush', { defense: 'fortress' }, [9, 4, 2, 3], '19 hp, 23 points and 0 rounds'],
    // 5 of the 7 points are not there, and come off hit points.
    ['whip', { points: 2 }, [9, 4], '19 hp, 0 points and 7 rounds'],
    ['blast', { psionic: false, points: 0 }, [9, 4], '17 hp, 0 points and 7 rounds'],
  ])('%s against %o', async (attack, b, faces, left) => {
    expect((await script(duel(attack, b), faces)).story).toContain(left);
  });

  test('a shield adds 1 to the save, and a stunned mind loses its turn', () =>
    // B fails on 1 to 8.
    expectExactly(duel('whip', { attack: 'crush', defense: 'shield' }), { attacksB: 12 / 20 }));

  test('a defense is paid for each round, whether or not it is attacked', () =>
    expectExactly(
      { ...duel('none', { attack: 'whip', defense: 'fortress' }), maxRounds: 2 },
      { spentB: 2 * (4 + 3) },
    ));
});

test('a step that speaks for itself is replayed without notes on its formulas', async () => {
  const duel = under('psychic-hit-points', {
    surprise: 'a',
    a: { attack: 'assault' },
    b: { attack: 'none' },
  });
  // B has 5 psychic hit points. Then come a roll of 10, and 4 damage.
  expect((await script(duel, [5, 10, 4])).story.split('\n').slice(2)).toEqual([
    'A attacks with assault.',
    '  It rolls 10 against armor class 10.',
    '  A hit for 4: B has 1 psychic hit point left.',
  ]);
});
