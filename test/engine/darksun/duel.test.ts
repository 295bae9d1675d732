import { describe, expect, test } from 'vitest';
import { exactly, plan, refusal, run, runCell } from '../../support/run.js';
import { script } from '../../support/scripted.js';

// Faces: a coin each round; then for each attack its d20, and any damage.
const A_FIRST = 1;
const B_FIRST = 2;
const HIT = 20;
const MISS = 1;

/** With no chart entry, a hit takes a 10. One round, unless the test says otherwise. */
const duel = (a, b = {}, more = {}) => ({
  ruleset: 'darksun',
  maxRounds: 1,
  both: { mthac0: 20, mac: 10, points: 50, attack: 'none' },
  a,
  b,
  ...more,
});
const ruling = (rulings, more = {}) => ({ rules: { rulings }, ...more });
const thrust = { attack: 'mind-thrust' };
const whip = { attack: 'ego-whip' };
const crush = { attack: 'psychic-crush' };
const called = { ...thrust, calledShot: true };
const LIGHT = [HIT, 1, 1];

describe('to hit', () => {
  test.each([
    ['30 yd', 0.8],
    ['91 ft', 0.7],
    ['60 yd', 0.7],
    ['90 yd', 0.55],
    ['271 ft', null],
  ])('range adds 0, 2 or 5, and includes its limit: %s', async (distance, chance) => {
    expect((await exactly(duel(thrust, {}, { distance }))).hitRateA).toEqual(
      chance && expect.closeTo(chance, 12),
    );
  });

  test('a natural 1 misses and a natural 20 hits', async () => {
    expect((await exactly(duel({ ...thrust, mthac0: -30 }))).hitRateA).toBeCloseTo(0.95, 12);
    expect((await exactly(duel({ ...thrust, mthac0: 60 }))).hitRateA).toBeCloseTo(0.05, 12);
  });

  test('attacks other than thrust ignore a called shot, against a mind that is aware', async () => {
    for (const attack of ['ego-whip', 'id-insinuation'])
      expect(await exactly(duel({ attack, calledShot: true }))).toEqual(await exactly(duel({ attack })));
  });
});

describe('upkeep', () => {
  test('a defense is paid for each round, attacked or not, and falls back on mental barrier', async () => {
    const { story, spentB } = await script(
      duel(thrust, { points: 4, defense: 'tower-of-iron-will' }, { maxRounds: 2 }),
      [A_FIRST, MISS, A_FIRST, MISS],
    );
    expect(story).toMatch(/B holds tower of iron will[\s\S]*B holds mental barrier/);
    expect(spentB).toBe(3);
  });

  test('it is paid before an attack is picked', async () => {
    expect(await script(duel({ ...thrust, points: 2, defense: 'thought-shield' }), [A_FIRST])).toMatchObject({
      attacksA: 0,
      rounds: 1,
    });
  });
});

describe.each(['vector', 'scalar'])('a mental barrier with a price, on the %s engine', (engine) => {
  const rules = { defenses: { 'mental-barrier': { cost: 5 } } };

  // A thrust hits on a 5 against mental barrier, which is the worst defense against it, and so against none.
  test.each([
    ['is paid for by a mind that names it', { defense: 'mental-barrier' }, 5, 0.8],
    ['is not held under `none`', { defense: 'none' }, 0, 0.8],
    ['is not held by a mind that cannot pay', { defense: 'mental-barrier', points: 4 }, 0, 0.8],
    ['is not held in place of another defense', { defense: 'tower-of-iron-will', points: 2 }, 0, 0.8],
    ['is still free to a non-psionic', { psionic: false }, 0, 0.8],
  ])('%s', async (_, b, spent, chance) => {
    const { metrics } = await runCell(duel(thrust, b, { rules, duels: 20_000 }), { engine });
    expect(metrics.spentB.value).toBe(spent);
    expect(Math.abs(metrics.hitsA.value - chance)).toBeLessThan(0.015);
  });

  test('does not give `none` its price, through a whole duel', async () => {
    const both = { level: 5, attack: 'mind-thrust' };
    const vary = { 'b.defense': ['none', 'mental-barrier'] };
    const { cells } = await run({ ruleset: 'darksun', duels: 20_000, rules, both, vary }, { engine });
    const [none, barrier] = cells.map(({ metrics }) => metrics);
    expect(none.spentB.value).toBeCloseTo(2 * none.attacksB.value, 9);
    expect(none.hitRateA.value).toBeCloseTo(0.95, 1);
    expect(barrier.winB.value).toBeCloseTo(barrier.winA.value, 1);
  });
});

test.each([
  [0, 'defends with mental barrier', 'B holds mental barrier.'],
  [5, 'raises no defense', 'B holds no defense.'],
])('with mental barrier at %i psp, a mind of `defense: none` %s', async (cost, trait, line) => {
  const experiment = duel(
    thrust,
    { defense: 'none' },
    { rules: { defenses: { 'mental-barrier': { cost } } } },
  );
  expect((await runCell({ ...experiment, duels: 1 })).b.traits).toContain(trait);
  expect((await script(experiment, [A_FIRST, MISS])).story).toContain(line);
});

test.each([
  [{ level: 6 }, [1, 2, 3]],
  [{ level: 7 }, [1, 3, 4]],
  [{ level: 13 }, [2, 4, 6]],
  [{ level: 20, class: 'wild-talent' }, [1, 2, 3]],
])('the rate of attack of %j', async (who, totals) => {
  for (const [round, total] of totals.entries())
    expect(
      (await exactly(duel({ ...thrust, ...who }, { points: 60 }, { maxRounds: round + 1 }))).attacksA,
    ).toBeCloseTo(total, 12);
});

test('first attacks go in the coin’s order, and then second attacks', async () => {
  const { story } = await script(duel({ ...thrust, level: 13 }, { ...whip, level: 13 }), [
    B_FIRST,
    MISS,
    MISS,
    MISS,
    MISS,
  ]);
  expect([...story.matchAll(/(\w) attacks/g)].map(([, who]) => who).join('')).toBe('BABA');
});

describe('stacking', () => {
  test('an attack takes the largest stack that it can pay for at that moment, hit or miss', async () => {
    expect(
      await script(duel({ ...whip, stack: 5, points: 15 }, thrust), [B_FIRST, [HIT, 2, 2], MISS]),
    ).toMatchObject({ spentA: 8, pointsLeftA: 3 });
  });

  test('one that can no longer pay for a unit makes no attack', async () => {
    expect(await script(duel({ ...whip, points: 5 }, thrust), [B_FIRST, LIGHT])).toMatchObject({
      attacksA: 0,
    });
  });

  test('a stack of 6 is refused, unless maxStack allows it', async () => {
    expect(await refusal(duel({ ...thrust, stack: 6 }))).toMatch(
      /a.stack: expected a whole number from 1 to 5/,
    );
    expect((await exactly(duel({ ...thrust, stack: 6 }, {}, ruling({ maxStack: 6 })))).spentA).toBeCloseTo(
      12,
      12,
    );
  });
});

describe('breach', () => {
  test('takes more damage than there are psp, or under breachAt: zero just as much', async () => {
    const faces = [A_FIRST, HIT, 2, 3];
    expect((await script(duel(thrust, { points: 5 }), faces)).ending).toBe('timeout');
    expect((await script(duel(thrust, { points: 4 }), faces)).ending).toBe('winA:breached');
    expect((await script(duel(thrust, { points: 5 }, ruling({ breachAt: 'zero' })), faces)).ending).toBe(
      'winA:breached',
    );
  });

  test('a non-psionic holds mental barrier, and ignores the psp and modes that it inherits', async () => {
    const file = duel(
      thrust,
      { ...whip, points: 30, defense: 'mind-blank' },
      { cases: [{ b: { psionic: false } }] },
    );
    expect(await script(file, [B_FIRST, [5, 1, 1]])).toMatchObject({ ending: 'winA:breached', attacksB: 0 });
  });

  test('but it keeps psp that are its own', async () => {
    expect(await script(duel(thrust, { psionic: false, points: 9 }), [A_FIRST, LIGHT])).toMatchObject({
      pointsLeftB: 7,
    });
  });

  test('rest restores an eighth of a mind’s psp an hour', async () => {
    const result = await script(duel({ ...crush, points: 32 }, { points: 80 }), [A_FIRST, HIT, 10, 1]);
    expect(result).toMatchObject({ restHoursA: 2, restHoursB: 2 });
  });
});

describe('forced entry', () => {
  const fight = (level, maxRounds, b = {}, more = {}) =>
    duel({ ...called, level }, b, { maxRounds, ...more });

  test('is the third called hit within this round and the last', async () => {
    const result = await script(fight(7, 2), [A_FIRST, LIGHT, A_FIRST, LIGHT, LIGHT]);
    expect(result).toMatchObject({ ending: 'winA:forced-open', forcedEntryA: 1, damageA: 6 });
    expect(result.story).toMatch(/a called shot[\s\S]*Called hit 3 of 3 in two rounds: A forces entry/);
  });

  test('an older hit does not count', async () => {
    expect((await script(fight(7, 3), [A_FIRST, LIGHT, A_FIRST, LIGHT, MISS, A_FIRST, LIGHT])).ending).toBe(
      'timeout',
    );
  });

  test('a hit that breaches the mind anyway is a breach', async () => {
    expect(await script(fight(7, 2, { points: 5 }), [A_FIRST, LIGHT, A_FIRST, LIGHT, LIGHT])).toMatchObject({
      ending: 'winA:breached',
      forcedEntryA: 0,
    });
  });

  test('no one below level 7, and no wild talent, ever makes one', async () => {
    const forced = async (who, more) =>
      (await exactly(duel({ ...called, mthac0: 1, ...who }, {}, { maxRounds: 8, ...more }))).forcedEntryA;
    expect(await forced({ level: 6 })).toBe(0);
    expect(await forced({ level: 20, class: 'wild-talent' })).toBe(0);
    expect(await forced({ level: 7 }, ruling({ forcedEntryHits: 'never' }))).toBe(0);
    expect(await forced({ level: 7 })).toBeGreaterThan(0.9);
  });
});

describe('surprise', () => {
  const subtle = { attack: 'id-insinuation', calledShot: true, stack: 3 };
  const ambush = (a, b, more = {}) => duel(a, { ...whip, ...b }, { surprise: 'a', maxRounds: 2, ...more });

  test('an ordinary attack is noticed even if it misses, and answered from the next round', async () => {
    expect(
      await script(ambush(thrust, { defense: 'thought-shield' }), [A_FIRST, MISS, A_FIRST, MISS, MISS]),
    ).toMatchObject({ attacksB: 1, spentB: 6 });
  });

  test('an unaware side has no attack left', async () => {
    expect(await script(ambush({}, {}), [])).toMatchObject({ ending: 'stalemate', rounds: 0 });
  });

  test('a subtle attack is never stacked, and a psionicist notices it on a save at −1', async () => {
    expect(await script(ambush(subtle, {}), [A_FIRST, MISS, 15, A_FIRST, MISS, 15])).toMatchObject({
      spentA: 12,
      attacksB: 0,
    });
    expect(await script(ambush(subtle, {}), [A_FIRST, MISS, 16, A_FIRST, MISS, MISS])).toMatchObject({
      spentA: 24,
      attacksB: 1,
    });
  });

  test('others notice at −3', async () => {
    const noticed = async (die) =>
      (
        await script(ambush(subtle, { class: 'wild-talent', saveVsSpell: 15 }, { maxRounds: 1 }), [
          A_FIRST,
          MISS,
          die,
        ])
      ).story.includes('B notices');
    expect([await noticed(17), await noticed(18)]).toEqual([false, true]);
  });

  test('a mind that has not noticed its breach does not reseal', async () => {
    const { story } = await script(
      ambush({ ...subtle, hp: 5 }, { points: 0, hp: 5 }, ruling({ victory: 'death' }, { maxRounds: 1 })),
      [A_FIRST, LIGHT, 1],
    );
    expect(story).toMatch(/is breached/);
    expect(story).not.toMatch(/reseal/);
  });
});

describe('the ego whip block', () => {
  test.each([
    ['the lower successful die wins', [15, 12], 0],
    ['a higher one does not', [12, 15, 1, 1], 1],
    ['a tie goes to the attacker', [12, 12, 1, 1], 1],
    ['a lower die that missed is no block', [15, 9, 1, 1], 1],
  ])('%s', async (_, faces, hitsA) => {
    expect(await script(duel(thrust, { block: 'always' }), [A_FIRST, faces])).toMatchObject({
      hitsA,
      spentA: 2,
      spentB: 4,
      attacksB: 0,
    });
  });

  test('under `always` it holds its attack back, and under `stacked` it does not', async () => {
    const stacked = { ...thrust, stack: 2 };
    expect(await script(duel(stacked, { ...whip, block: 'always' }), [B_FIRST, [15, 12]])).toMatchObject({
      attacksB: 0,
      hitsA: 0,
    });
    expect(await script(duel(stacked, { ...whip, block: 'stacked' }), [B_FIRST, MISS, LIGHT])).toMatchObject({
      attacksB: 1,
      hitsA: 1,
    });
    expect(await script(duel(stacked, { ...whip, block: 'stacked' }), [A_FIRST, [15, 12]])).toMatchObject({
      attacksB: 0,
      hitsA: 0,
    });
  });

  test('with nothing to block, it attacks', async () => {
    expect(await script(duel({}, { ...whip, block: 'always' }), [B_FIRST, MISS])).toMatchObject({
      attacksB: 1,
    });
  });

  test.each([
    ['a stack that came to 1', { ...thrust, stack: 5, points: 3 }, { block: 'stacked' }, {}],
    ['a blast', { attack: 'psychic-blast' }, { block: 'always' }, {}],
    [
      'an attack from beyond ego whip’s range',
      { attack: 'id-insinuation' },
      { block: 'always' },
      { distance: '121 yd' },
    ],
    ['an attack on an unaware mind', thrust, { block: 'always' }, { surprise: 'a' }],
  ])('%s is not blocked', async (_, a, b, more) => {
    expect(await script(duel(a, b, more), [A_FIRST, MISS])).toMatchObject({ spentB: 0 });
  });
});

describe('victory: power', () => {
  const power = { mac: 10, cost: 7 };
  const fight = (a, b, maxRounds = 1) =>
    duel({ power, ...a }, { power, ...b }, ruling({ victory: 'power' }, { maxRounds }));
  const LONG_BREACH = 4;

  test('a breach allows a try at once, and one for each later attack, which is no attack', async () => {
    const result = await script(fight(thrust, { points: 0 }, 2), [
      A_FIRST,
      LIGHT,
      LONG_BREACH,
      9,
      A_FIRST,
      10,
    ]);
    expect(result).toMatchObject({
      ending: 'winA:overpowered',
      attacksA: 1,
      spentA: 2 + 1 + 7,
      forcedEntryA: 0,
    });
  });

  test('a blast allows none at once', async () => {
    expect(
      await script(fight({ attack: 'psychic-blast' }, { points: 0 }), [A_FIRST, HIT, 1, LONG_BREACH]),
    ).toMatchObject({ ending: 'timeout' });
  });

  test('a try needs its cost in hand; without that, the attacker invades', async () => {
    const { story } = await script(fight({ ...thrust, points: 8 }, { points: 0 }, 2), [
      A_FIRST,
      LIGHT,
      LONG_BREACH,
      A_FIRST,
      HIT,
    ]);
    expect(story).toMatch(/invades with mind thrust[\s\S]*shorted out/);
  });

  test('a try that is possible prevents a stalemate', async () => {
    const result = await script(fight({ attack: 'psychic-blast', points: 17 }, { points: 0 }, 5), [
      A_FIRST,
      HIT,
      1,
      LONG_BREACH,
      A_FIRST,
      9,
    ]);
    expect(result).toMatchObject({ ending: 'stalemate', rounds: 2 });
  });

  test('a forced entry allows a try for each attack left, or one at once if none is', async () => {
    const twice = { ...called, level: 13 };
    expect(await script(fight(twice, {}, 2), [A_FIRST, LIGHT, LIGHT, A_FIRST, LIGHT, HIT])).toMatchObject({
      ending: 'winA:overpowered',
      forcedEntryA: 1,
      attacksA: 3,
    });
    expect(
      await script(fight(twice, {}, 2), [A_FIRST, LIGHT, MISS, A_FIRST, LIGHT, LIGHT, HIT]),
    ).toMatchObject({ forcedEntryA: 1, attacksA: 4 });
  });

  test('and it heals with the round', async () => {
    const faces = [A_FIRST, LIGHT, A_FIRST, LIGHT, LIGHT, MISS, A_FIRST, MISS];
    expect(await script(fight({ ...called, level: 7 }, {}, 3), faces)).toMatchObject({ attacksA: 4 });
  });

  test('a crushed mind that does not attack its crusher next round lies open at that round’s end', async () => {
    expect(await script(fight(crush, {}, 2), [A_FIRST, LIGHT, A_FIRST, MISS, HIT])).toMatchObject({
      ending: 'winA:overpowered',
      rounds: 2,
    });
    expect(await script(fight(crush, thrust, 2), [A_FIRST, LIGHT, MISS, A_FIRST, MISS, MISS])).toMatchObject({
      ending: 'timeout',
    });
  });
});

describe('victory: death', () => {
  const fight = (a, maxRounds, b = {}) =>
    duel(a, { points: 0, hp: 10, ...b }, ruling({ victory: 'death' }, { maxRounds }));
  const breach = (rounds) => [A_FIRST, LIGHT, rounds];

  test('against a breached mind a tactic keeps to crush and blast, which roll with no chart entry and wound by the stack', async () => {
    const a = { attack: ['mind-thrust', 'psychic-crush'], stack: 2 };
    const result = await script(fight(a, 3), [breach(4), A_FIRST, 9, A_FIRST, 10, 5]);
    expect(result).toMatchObject({ ending: 'winA:dead', hpDamageA: 10, damageA: 4 });
  });

  test('a blast wounds by a d6', async () => {
    expect(
      await script(fight({ attack: 'psychic-blast' }, 2), [A_FIRST, HIT, 1, 4, A_FIRST, HIT, 6]),
    ).toMatchObject({ hpDamageA: 6 });
  });

  test('a mind saves to reseal after d4 rounds, rolls again if it fails, and comes back with 0 psp', async () => {
    const { story } = await script(fight(crush, 4), [
      breach(2),
      [A_FIRST, MISS, 14, 1],
      [A_FIRST, MISS, 15],
      breach(3),
    ]);
    expect(story).toMatch(
      /Round 2[\s\S]*fails its save to reseal[\s\S]*Round 3[\s\S]*makes its save[\s\S]*Round 4[\s\S]*B holds[\s\S]*is breached/,
    );
  });

  test('ego whip dazes, for −5 on that save', async () => {
    const saves = async (...dice) =>
      /makes its save/.test((await script(fight(whip, 2), [breach(2), A_FIRST, HIT, 1, dice])).story);
    expect([await saves(19, 1), await saves(20)]).toEqual([false, true]);
  });

  test('id insinuation’s turmoil loses the initiative, and takes a save to act', async () => {
    const file = {
      ...fight({ attack: 'id-insinuation', hp: 9 }, 3, thrust),
      rules: { rulings: { victory: 'death' }, attacks: { 'mind-thrust': { cost: 0 } } },
    };
    const result = await script(file, [
      [breach(4), MISS],
      [A_FIRST, HIT, 2, 15, MISS],
      [MISS, 14],
    ]);
    expect(result.story).toMatch(/A goes first, as its foe is in turmoil/);
    expect(result.attacksB).toBe(2);
  });

  test('a forced entry does nothing', async () => {
    expect(
      (
        await script(fight({ ...called, level: 7 }, 2, { points: 50 }), [
          A_FIRST,
          LIGHT,
          A_FIRST,
          LIGHT,
          LIGHT,
        ])
      ).ending,
    ).toBe('timeout');
  });
});

test('`counter` answers the defense and the attack that it saw last', async () => {
  const a = { attack: { counter: ['mind-thrust', 'ego-whip'] } };
  const b = { defense: { counter: ['mental-barrier', 'mind-blank'] } };
  const { story } = await script(duel(a, b, { maxRounds: 3 }), [A_FIRST, MISS, A_FIRST, MISS, A_FIRST, MISS]);
  expect([...story.matchAll(/B holds (.*)\./g)].map(([, mode]) => mode)).toEqual([
    'mental barrier',
    'mind blank',
    'mental barrier',
  ]);
  expect([...story.matchAll(/attacks with (.*) for/g)].map(([, mode]) => mode)).toEqual([
    'mind thrust',
    'ego whip',
    'ego whip',
  ]);
});

describe('characters', () => {
  test('a psionicist has MTHAC0 21 − level, MAC 10 and 12 + 10 × level psp', async () => {
    const [{ descriptions }] = (await plan({ ruleset: 'darksun', both: { level: 7 } })).cells;
    expect(descriptions[0].traits.slice(1, 4)).toEqual(['MTHAC0 14', 'MAC 10', '82 psp']);
  });

  test.each([
    [{ both: { class: 'wild-talent' } }, /a.mthac0: is missing/],
    [{ both: thrust, ...ruling({ victory: 'death' }) }, /a.hp: is missing/],
    [{ both: thrust, ...ruling({ victory: 'power' }) }, /a.power: needs a mac and a cost/],
    [{ both: { baseWill: 3 } }, /`baseWill` is a field of dnd3, not of darksun/],
  ])('what is needed must be given: %j', async (file, message) => {
    expect(await refusal({ ruleset: 'darksun', ...file })).toMatch(message);
  });

  test('modes that it could not know get one warning', async () => {
    const { warnings } = await plan({
      ruleset: 'darksun',
      both: { attack: ['ego-whip', 'mind-thrust'], defense: 'mind-blank' },
      vary: { 'a.level': [1, 2] },
    });
    expect(warnings).toEqual(['A tactic has more modes than its class and level could know.']);
  });
});

describe('provenance', () => {
  test('a cell names the numbers that it rests on and that are not attested', async () => {
    const { cells } = await run(
      duel(
        thrust,
        {},
        { duels: 1, vary: { 'b.defense': ['mental-barrier', 'mind-blank'], distance: [20, 100] } },
      ),
    );
    expect(cells.map(({ unattested }) => unattested.length)).toEqual([0, 3, 1, 4]);
    expect(cells[2].unattested).toEqual(['chart.mind-thrust.mind-blank']);
  });

  test('a house rule makes a number the user’s own, unless it is the same number', async () => {
    const under = async (entry) =>
      (
        await runCell(
          duel(whip, {}, { duels: 1, rules: { chart: { 'ego-whip': { 'mental-barrier': entry } } } }),
        )
      ).unattested;
    expect([await under(1), await under(-2)]).toEqual([[], ['chart.ego-whip.mental-barrier']]);
  });
});

test('the vector engine takes stacks, forced entry, mixed tactics and blocks', async () => {
  const engineOf = async (a) => (await runCell(duel(a, {}, { duels: 1 }))).engine;
  expect(
    await engineOf({ attack: { 'mind-thrust': 1, 'ego-whip': 2 }, stack: 5, calledShot: true, level: 13 }),
  ).toBe('vector');
  expect(await engineOf({ ...thrust, block: 'always' })).toBe('vector');
});
