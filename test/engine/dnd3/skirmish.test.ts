import { describe, expect, test } from 'vitest';
import { exactly, plan, refusal, run, runCell } from '../../support/run.js';
import { script } from '../../support/scripted.js';

// Faces: initiative for A1, B1, A2, B2, …; then a DC and a save, or a strike's d20; then any damage.
const A_FIRST = [20, 1];
const B_FIRST = [1, 20];
const MISS = [1, 20];
const HIT = [20, 1];

const fight = (a, b, more = {}) => ({
  ruleset: 'dnd3',
  maxRounds: 1,
  rules: { rulings: { stunToWin: 'never' } },
  both: { points: 30, hp: 20, attack: 'none' },
  a,
  b,
  ...more,
});
const sword = { weapon: { bonus: 4, damage: '1d8+1' } };
const fighter = { psionic: false, attack: 'weapon', ...sword };
const whip = { attack: 'ego-whip' };
const blast = { attack: 'mind-blast' };
const dummy = (at, more = {}) => ({ psionic: false, at, ...more });

describe('weapons', () => {
  test.each([
    [35, [A_FIRST, 1], 1],
    [36, [A_FIRST], 0],
  ])('from %i ft, one move of 30 and a strike, or else two moves', async (distance, faces, attacksA) => {
    const result = await script(fight(fighter, {}, { distance }), faces);
    expect(result).toMatchObject({ attacksA, story: expect.stringContaining('and is 5 ft away') });
  });

  test('a strike hits on d20 + bonus ≥ AC, a natural 1 misses and a natural 20 hits', async () => {
    const chance = async (ac) => (await exactly(fight(fighter, { ac }))).hitRateA;
    expect([await chance(15), await chance(-5), await chance(99)]).toEqual(
      [0.5, 0.95, 0.05].map((each) => expect.closeTo(each, 12)),
    );
  });

  test('a flat-footed target loses its Dexterity bonus, but keeps a penalty', async () => {
    const against = async (dex) =>
      (await script(fight(fighter, { ac: 15, abilities: { dex } }), [A_FIRST, 1])).story.match(/AC (\d+)/)[1];
    expect([await against(16), await against(6)]).toEqual(['12', '15']);
  });

  test('damage is at least 1, has a metric of its own, and beats at 0 hp', async () => {
    const result = await script(fight({ ...fighter, weapon: { damage: '1d4-3' } }, { hp: 1 }), [
      A_FIRST,
      20,
      1,
    ]);
    expect(result).toMatchObject({ ending: 'winA:cut-down', hpDamageA: 1, damageA: 0 });
  });

  test('Strength damage lowers the strike and its damage, and Dexterity damage lowers AC', async () => {
    const armed = { ...sword, attack: 'weapon' };
    expect((await script(fight({ attack: 'id-insinuation' }, armed), [A_FIRST, HIT, 2, 7, 5])).story).toMatch(
      /d20 7 \+3[\s\S]*Damage 5/,
    );
    expect((await script(fight([whip, armed], { ac: 12 }), [20, 19, 1, HIT, 4, 1])).story).toContain(
      'against AC 10',
    );
  });

  test('a stun of N costs N turns, a new one replaces only a shorter one, and the stunned are hit at +2', async () => {
    const a = { attack: ['mind-blast', 'mind-thrust'], points: 10 };
    const { story, attacksB } = await script(fight(a, fighter, { maxRounds: 4 }), [
      A_FIRST,
      HIT,
      [1, 1, 1],
      HIT,
      1,
      1,
    ]);
    expect(story.match(/loses its turn/g)).toHaveLength(3);
    expect(attacksB).toBe(1);
    const follow = fight(
      { ...sword, attack: ['mind-blast', 'weapon'], points: 9 },
      { psionic: false, ac: 14, abilities: { dex: 14 } },
      { maxRounds: 2 },
    );
    expect((await script(follow, [A_FIRST, HIT, [1, 1, 1], 1])).story).toContain(
      '(d20 1 +6) against AC 12, stunned',
    );
  });

  test('hit points are required where a foe is armed, and a weapon that is never used gets a warning', async () => {
    expect(await refusal(fight(fighter, { hp: null }))).toMatch(/b.hp: is missing/);
    expect((await plan(fight(whip, { ...fighter, attack: 'ego-whip' }))).warnings[0]).toMatch(
      /B is armed but never strikes/,
    );
  });
});

describe('attacks of opportunity', () => {
  const close = (a, b = fighter, more = {}) => fight(a, b, { distance: 5, ...more });

  test('a wound takes Concentration against 10 + damage + the mode’s level, or the attack and its points are lost', async () => {
    const mage = { attack: 'psychic-crush', concentration: 6 };
    expect(await script(close(mage), [B_FIRST, 1, [20, 3], 10])).toMatchObject({
      spentA: 5,
      hitsA: 0,
      hpDamageB: 4,
    });
    expect(await script(close(mage), [B_FIRST, 1, [20, 3], 11, HIT, [1, 1]])).toMatchObject({ hitsA: 1 });
  });

  test('a miss calls for no check', async () => {
    expect(await script(close(whip), [B_FIRST, 1, 1, MISS])).toMatchObject({ attacksB: 2 });
  });

  test('none is made by a flat-footed or stunned foe, from beyond 5 ft, or for a defense', async () => {
    expect(
      await script(close(blast, fighter, { maxRounds: 2 }), [A_FIRST, HIT, [1, 1, 1], MISS]),
    ).toMatchObject({ attacksB: 0 });
    expect(
      await script(close(whip, { ...fighter, attack: 'none' }, { distance: 5.1 }), [B_FIRST, MISS]),
    ).toMatchObject({ attacksB: 0 });
    expect(
      await script(close({ ...whip, ...sword }, { defense: 'empty-mind' }), [B_FIRST, MISS]),
    ).toMatchObject({ attacksA: 1, spentB: 1 });
  });

  test('a foe makes one a round', async () => {
    const pair = fight(
      [
        { ...whip, at: [0, 0] },
        { ...whip, at: [10, 0] },
      ],
      { ...fighter, attack: 'none', at: [5, 0] },
      { maxRounds: 2 },
    );
    expect(await script(pair, [2, 1, 20, [1, MISS, MISS], [1, MISS, MISS]])).toMatchObject({ attacksB: 2 });
  });
});

describe('the cone', () => {
  /** Who is caught by one blast from the origin. */
  const caught = async (foes, allies = []) => {
    const { standing } = await runCell(
      fight([{ ...blast, at: [0, 0], dcBonus: 99 }, ...allies], foes, { rules: {} }),
      { duels: 1 },
    );
    return standing
      .filter(({ share }) => share.value === 0)
      .map(({ name }) => name)
      .join(' ');
  };

  test('is as wide as it is far from its origin, edges included', async () => {
    expect(await caught([dummy([40, 20]), dummy([40, -20])])).toBe('B1 B2');
    expect(await caught([dummy([40, 20]), dummy([40, -20.1])])).toBe('B1');
  });

  test('reaches 60 ft', async () => {
    expect(await caught([dummy([60, 0]), dummy([60.1, 0]), dummy([48, 36])])).toBe('B1 B3');
  });

  test('is aimed at the most foes net of allies, and spares no ally that it must catch', async () => {
    const east = [dummy([30, 0]), dummy([40, 0]), dummy([50, 0])];
    const west = [dummy([-30, 0]), dummy([-40, 0])];
    expect(await caught([...west, ...east])).toBe('B3 B4 B5');
    expect(await caught([...west, ...east], [dummy([10, 0]), dummy([20, 0])])).toBe('B1 B2');
    expect(await caught(east, [dummy([10, 0])])).toBe('A2 B1 B2 B3');
    expect(await caught(east, [dummy([10, 1])])).toBe('B1 B2 B3');
  });

  test('is one attack with one DC die; all pay for their defenses, and then each saves and takes its own roll', async () => {
    const result = await script(fight(blast, { count: 3, defense: 'empty-mind' }), [
      1,
      20,
      19,
      18,
      10,
      [12, 4],
      13,
      [1, 2],
    ]);
    expect(result).toMatchObject({ attacksA: 1, hitsA: 1, damageA: 6, spentA: 9, spentB: 3 });
  });

  test('two foes that share a DC die fall together more often than two that do not', async () => {
    // A non-psionic fails on a save below the die + 4, and any stun beats it.
    const fails = (die) => Math.min(20, die + 3) / 20;
    const both = Array.from({ length: 20 }, (_, die) => fails(die + 1) ** 2 / 20).reduce(
      (sum, each) => sum + each,
    );
    const file = fight(
      { ...blast, initiative: 99 },
      { count: 2, psionic: false },
      { rules: { attacks: { 'mind-blast': { stun: '3' } } } },
    );
    expect((await exactly(file)).winA).toBeCloseTo(both, 12);
  });
});

describe('tower of iron will', () => {
  const tower = { defense: 'tower-of-iron-will', at: [25, 0] };
  const crush = { attack: 'psychic-crush', at: [0, 0] };
  const B_READY = [1, 20, 19];

  test.each([
    [[15, 0], { damageA: 5, spentB: 5 }],
    [[14.9, 0], { damageA: 7, spentB: 0 }],
  ])('a guard raises it for an ally within 10 ft, whose own hardness adds: %j', async (at, result) => {
    expect(
      await script(fight(crush, [{ ...tower, guard: true }, dummy(at, { hardness: 1 })]), [
        B_READY,
        HIT,
        [4, 4],
      ]),
    ).toMatchObject(result);
  });

  test('without `guard`, or flat-footed, it does not', async () => {
    expect(await script(fight(crush, [tower, dummy([20, 0])]), [B_READY, HIT, [4, 4]])).toMatchObject({
      damageA: 8,
    });
    expect(
      await script(fight(crush, [{ ...tower, guard: true }, dummy([20, 0])]), [20, 2, 1, HIT, [4, 4]]),
    ).toMatchObject({ damageA: 8 });
  });

  test('raised against a cone, it gives allies its hardness and not its chart entry', async () => {
    const { story, damageA } = await script(fight({ ...blast, at: [0, 0] }, [tower, dummy([20, 0])]), [
      B_READY,
      10,
      20,
      [13, 2, 2, 2],
    ]);
    expect(story).toMatch(/chart −1[\s\S]*chart \+4/);
    expect(damageA).toBe(4);
  });
});

describe('groups', () => {
  const targets = async (target, faces) => {
    const foes = [{ at: [20, 0] }, { at: [10, 0] }, { at: [25, 0], abilities: { dex: 5 } }];
    const { story } = await script(fight({ ...whip, target }, foes, { maxRounds: 3 }), [20, 9, 8, 7, faces]);
    return [...story.matchAll(/attacks (B\d)/g)].map(([, name]) => name).join(' ');
  };

  test('a target is the nearest, the weakest, or each in turn', async () => {
    const faces = [MISS, MISS, MISS];
    expect([
      await targets('nearest', faces),
      await targets('weakest', faces),
      await targets('spread', faces),
    ]).toEqual(['B2 B2 B2', 'B3 B3 B3', 'B1 B2 B3']);
  });

  test('a defender pays for each attack that it answers', async () => {
    expect(
      await script(fight({ ...whip, count: 2 }, { defense: 'mental-barrier' }), [2, 1, 20, MISS, MISS]),
    ).toMatchObject({ spentB: 6 });
  });

  test('a side wins when all of the other is beaten, and the fallen take no turns', async () => {
    const result = await script(fight(whip, { ...whip, count: 2, abilities: { dex: 1 } }, { maxRounds: 2 }), [
      20,
      2,
      1,
      [HIT, 1],
      MISS,
      [HIT, 1],
    ]);
    expect(result).toMatchObject({ ending: 'winA:helpless', attacksB: 1 });
  });

  test('three who tie for initiative are each as likely to be first', async () => {
    const firsts = await Promise.all(
      [
        [1, 1],
        [1, 2],
        [1, 3],
        [2, 1],
        [2, 2],
        [2, 3],
      ].map((coins) => script(fight({ ...whip, points: 3 }, { count: 2 }), [5, 5, 5, coins, MISS])),
    );
    expect(
      firsts
        .map(({ story }) => story.match(/(\w+) goes first/)[1])
        .sort()
        .join(),
    ).toBe('A,A,B1,B1,B2,B2');
  });

  test.each(['dnd3', 'darksun'])(
    'in %s a list of one gives the same results as the plain form',
    async (ruleset) => {
      const [a, b] = [
        { points: 40, attack: { 'mind-blast': 1, 'ego-whip': 2 } },
        { points: 30, ...whip, defense: 'thought-shield' },
      ];
      const [plain, listed] = await Promise.all(
        [
          { a, b },
          { a: [a], b: [b] },
        ].map((sides) => runCell({ ruleset, duels: 3000, ...sides }, { engine: 'scalar' })),
      );
      expect(listed).toEqual(plain);
    },
  );

  test('`count` and a member’s fields can be varied, up to 20 a side', async () => {
    const { cells } = await run(
      fight(whip, [{ name: 'Orc' }, { name: 'Boss' }], { duels: 1, vary: { 'b.0.count': [1, 3] } }),
    );
    expect(cells.map(({ standing }) => standing.map(({ name }) => name).join())).toEqual([
      'A,Orc,Boss',
      'A,Orc 1,Orc 2,Orc 3,Boss',
    ]);
    expect(await refusal(fight(whip, [{ count: 20 }, {}]))).toMatch(/21 combatants; the limit is 20/);
    expect(await refusal(fight(whip, [{}, {}], { vary: { 'b.2.level': [1] } }))).toMatch(
      /positions run from 0 to 1/,
    );
    expect(await refusal({ ruleset: 'adnd1', a: [{}, {}], b: {} })).toMatch(/adnd1 has no groups/);
  });
});

test('days to recover are the largest damage to one ability, at 1 a day or 2 under care', async () => {
  const file = (care) =>
    fight(
      { attack: ['psychic-crush', 'ego-whip'], points: 8 },
      {},
      { maxRounds: 2, rules: { rulings: { care } } },
    );
  const days = async (care) => (await script(file(care), [A_FIRST, HIT, [3, 2], HIT, 4])).recoveryDaysB;
  expect([await days(false), await days(true)]).toEqual([5, 3]);
});
