import { describe, expect, test } from 'vitest';
import * as lore from '../../../src/odnd.js';
import { studyReport } from '../../../src/reports/study/report.js';
import { chartsIn } from '../../support/report.js';
import { exactly, refusal, run, runCell } from '../../support/run.js';
import { script } from '../../support/scripted.js';

const A_FIRST = [100, 1];
/** Total strength 80, so the row 76–100; potential 50, so the third column. */
const duel = (a, b = {}, more = {}) => ({
  ruleset: 'odnd',
  maxRounds: 1,
  both: { points: 40, attack: 'none', defense: 'mind-blank' },
  a,
  b,
  ...more,
});
const whip = { attack: 'ego-whip' };
const crush = { attack: 'psychic-crush' };

test('initiative is d100 + total strength, with 40 for a helm and a coin for a tie', async () => {
  const first = async (b, faces) => (await script(duel(whip, b), faces)).story.match(/(\w) goes first/)[1];
  expect([
    await first({ points: 45 }, [21, 10]),
    await first({ helm: true }, [49, 10]),
    await first({}, [7, 7, 2]),
  ]).toEqual(['A', 'B', 'B']);
});

test('damage comes off both pools, the odd point off defense, before the target attacks', async () => {
  const result = await script(duel(whip, whip), A_FIRST);
  expect(result.story).toContain('23 damage: B has 29 attack and 27 defense strength');
  expect(result.damageB).toBe(17);
});

test.each([
  [80, 19],
  [120, 12],
])('at %i ft ego whip deals %i', async (distance, damageA) => {
  expect(await script(duel(whip, {}, { distance }), A_FIRST)).toMatchObject({ damageA });
});

describe('psychic crush', () => {
  const chance = async (...args) => (await exactly(duel(...args))).hitRateA;

  test('is stopped only by thought shield; another defense is paid for and counts as none', async () => {
    expect(await chance(crush, { defense: 'thought-shield' })).toBeCloseTo(0.07, 12);
    expect(await exactly(duel(crush))).toMatchObject({
      hitRateA: expect.closeTo(0.52, 12),
      spentB: expect.closeTo(1, 12),
    });
    expect(await chance(crush, {}, { rules: { rulings: { crushDefense: 'any' } } })).toBeCloseTo(0.14, 12);
  });

  test('by instinct, none is raised if none works', async () => {
    expect(
      (await exactly(duel(crush, {}, { rules: { rulings: { defenseChoice: 'instinct' } } }))).spentB,
    ).toBe(0);
  });

  test('spends what there is, and each point lacking takes 1 off the chance', async () => {
    expect(await exactly(duel({ ...crush, points: 5 }))).toMatchObject({
      hitRateA: expect.closeTo(0.3, 12),
      spentA: expect.closeTo(5, 12),
    });
  });

  test('the defenseless column goes by potential, and a helm moves the row', async () => {
    expect(await chance(crush, { potential: 100 })).toBeCloseTo(0.12, 12);
    expect(await chance({ ...crush, helm: true }, { potential: 10 })).toBeCloseTo(0.84, 12);
  });
});

describe('a non-psionic', () => {
  const blast = (a, b = {}) => duel({ attack: 'psionic-blast', ...a }, { psionic: false, ...b });

  test('takes an attack strength above 120, to which a helm adds', async () => {
    expect((await script(blast({ points: 120 }), [])).ending).toBe('stalemate');
    expect((await script(blast({ points: 81, helm: true }), [A_FIRST, 14])).ending).toBe('winA:sleep');
  });

  test('in a helm, one that saves stuns the attacker', async () => {
    expect((await script(blast({ points: 121 }, { helm: true }), [A_FIRST, 11])).ending).toBe(
      'winB:stunned-by-helm',
    );
  });
});

describe('characters', () => {
  const alone = (a) => ({ ruleset: 'odnd', a: { attack: 'none', ...a }, b: { psionic: false } });

  test.each([
    [{ powers: 0 }, 50],
    [{ powers: 4, class: 'fighter' }, 50 + 8 + 5 * (1 + 1)],
    [{ powers: 4, class: 'cleric' }, 50 + 8 + 5 * (2 + 1)],
    [{ powers: 18, class: 'magic-user' }, 50 + 36 + 5 * (5 + 5)],
  ])('%j has attack strength %i', async (a, strength) => {
    expect((await script(alone(a), [])).pointsLeftA).toBe(2 * strength);
  });

  test('one is rolled level by level, with a second power on a roll below its potential', async () => {
    const { story } = await script(alone({ potential: 'roll', level: 3 }), [77, [11, 76], [23], [33, 77]]);
    expect(story).toContain(
      'attack strength 88, from potential 77, 3 powers, 1 attack mode and 0 defense modes',
    );
  });

  test('its powers stop at the class’s most', async () => {
    expect(
      (await script(alone({ potential: 100, level: 30, class: 'cleric' }), Array(60).fill(1))).story,
    ).toContain('18 powers');
  });

  test('a tactic uses only the modes that it knows', async () => {
    const a = { points: null, powers: 5, attack: ['ego-whip', 'mind-thrust'] };
    expect((await script(duel(a), A_FIRST)).story).toContain('attacks with mind thrust');
  });

  test('it needs points, powers or a level', async () => {
    expect(await refusal(alone({}))).toMatch(/a.points: is missing/);
  });
});

test('every chart says that the matrices are borrowed', async () => {
  for (const { source } of chartsIn(studyReport(await run(duel(whip, whip, { duels: 10 })))))
    expect(source).toMatch(/borrowed from AD&D 1e/);
});

describe('the library', () => {
  test('potential 77 gives 11% at level 1 and 33% at level 3', () => {
    expect([1, 3, 10].map((level) => lore.powerChance(77, level))).toEqual([0.11, 0.33, 1]);
    expect(() => lore.powerChance(0, 1)).toThrow(/potential must be/);
  });

  test('one eligible human in ten is psionic', () => {
    const gifted = { abilities: { wis: 15 } };
    expect(
      [gifted, { abilities: { wis: 14 } }, { ...gifted, class: 'druid' }, { ...gifted, human: false }].map(
        lore.psionicChance,
      ),
    ).toEqual([0.1, 0, 0, 0]);
  });

  test('four powers cost a cleric ten spell levels and four of turning', () => {
    expect(lore.classPenalties('cleric', 4)).toEqual({
      followers: 0,
      strength: 0,
      dexterity: 0,
      spellLevels: 10,
      turning: 4,
    });
    expect(lore.classPenalties('fighter', 9)).toMatchObject({ followers: 9, strength: 2 });
    expect(lore.classPenalties('thief', 9)).toMatchObject({ followers: 0, dexterity: 2 });
  });

  test('sensing and recovery', () => {
    expect([lore.senseChance(4), lore.senseRange(60, 'mode')]).toEqual([0.4, 180]);
    expect(['walking', 'resting', 'sleeping'].map((doing) => lore.hoursToRecover(48, doing))).toEqual([
      8, 4, 2,
    ]);
  });
});

test('a character past level 100 rolls for every level', async () => {
  const procedure = `stalemate = false
powerChance(who, level) = if level > 100 then 100 else 0
step round:
  if a.powers = 3: b is beaten by "killed"`;
  const both = { level: 103, potential: 1, attack: 'none' };
  const { metrics } = await runCell({ ruleset: 'odnd', duels: 10, both, rules: { procedure } });
  expect(metrics.winA.value).toBe(1);
});
