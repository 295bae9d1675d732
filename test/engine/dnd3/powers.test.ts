import { describe, expect, test } from 'vitest';
import { exactly, plan, refusal, run, runCell } from '../../support/run.js';
import { script } from '../../support/scripted.js';

// Faces: a d20 each for initiative; then for a power any touch attack, any check against resistance,
// the DC's d20, the save's d20, and the damage.
const A_FIRST = [20, 1];
const B_FIRST = [1, 20];
const FAILS = [20, 1];
const SAVES = [1, 20];
const ones = (count) => Array(count).fill(1);

/** A's scores are 20, for a modifier of 5. B's are 10, and its saves 0. */
const GIFTED = { str: 20, dex: 20, con: 20, int: 20, wis: 20, cha: 20 };
const duel = (a, b = {}, more = {}) => ({
  ruleset: 'dnd3',
  maxRounds: 1,
  both: { points: 50, hp: 100, attack: 'none' },
  a: { level: 18, abilities: GIFTED, ...a },
  b,
  ...more,
});
const SWORD = { attack: 'weapon', weapon: { bonus: 0, damage: '1d20' } };
const NEAR = { distance: 5 };

describe('damage', () => {
  test.each([
    ['lesser-concussion', 1, 1],
    ['concussion', 3, 3],
    ['recall-pain', 3, 3],
    ['greater-concussion', 5, 5],
    ['whitefire', 5, 5],
    ['detonation', 17, 17],
  ])('%s costs %i, deals %i dice, and half on a save', async (attack, cost, dice) => {
    const faces = Array(dice).fill(3);
    expect(await script(duel({ attack }), [A_FIRST, FAILS, faces])).toMatchObject({
      spentA: cost,
      hitsA: 1,
      hpDamageA: 3 * dice,
    });
    expect(await script(duel({ attack }), [A_FIRST, SAVES, faces])).toMatchObject({
      hitsA: 0,
      hpDamageA: Math.floor((3 * dice) / 2),
    });
  });

  test('a target at 0 hit points is cut down', async () => {
    const result = await script(duel({ attack: 'concussion' }, { hp: 6 }), [A_FIRST, FAILS, [1, 2, 3]]);
    expect(result.ending).toBe('winA:cut-down');
  });

  test('no defense mode answers a power', async () => {
    const result = await script(duel({ attack: 'concussion' }, { defense: 'tower-of-iron-will' }), [
      B_FIRST,
      FAILS,
      ones(3),
    ]);
    expect(result).toMatchObject({ spentB: 0, hpDamageA: 3 });
  });

  test('whitefire catches those within 20 ft of its target', async () => {
    const a = [{ level: 6, abilities: GIFTED, attack: 'whitefire', at: [0, 0] }];
    const b = [60, 80, 85].map((x) => ({ at: [x, 0] }));
    const { metrics } = await runCell(
      { ...duel({}), a, b, rules: { powers: { whitefire: { damage: 8, save: null } } } },
      { duels: 20 },
    );
    expect(metrics.hpDamageA.value).toBe(16);
  });
});

describe('the save', () => {
  const hits = async (a, b, dice, more) =>
    (await script(duel({ attack: 'concussion', ...a }, b, more), [A_FIRST, dice, ones(3)])).hitsA;

  test('is against d20 + the power’s level + its key ability’s modifier, and a tie saves', async () => {
    expect(await hits({}, {}, [5, 12])).toBe(0);
    expect(await hits({}, {}, [5, 11])).toBe(1);
    expect(await hits({ abilities: { con: 12, cha: 20 } }, {}, [5, 8])).toBe(0);
  });

  test('is against 10 in the official variant', async () => {
    const variant = { rules: { rulings: { powerDc: 'ten' } } };
    expect(await hits({}, {}, [17], variant)).toBe(0);
    expect(await hits({}, {}, [16], variant)).toBe(1);
  });

  test.each([
    ['concussion', 3, { baseFortitude: 2, abilities: { con: 14 } }],
    ['recall-pain', 3, { baseWill: 2, abilities: { wis: 14 } }],
    ['whitefire', 5, { baseReflex: 2, abilities: { dex: 14 } }],
  ])('against %s adds the right base and ability', async (attack, dice, b) => {
    const { story } = await script(duel({ attack }, b), [A_FIRST, [1, 10], ones(dice)]);
    expect(story).toMatch(/save of 14 \(d20 10 \+ ?4\)/);
  });
});

describe('touch attacks', () => {
  const ray = (faces, b = {}) =>
    script(duel({ attack: 'finger-of-fire', baseAttack: 2 }, { ac: 22, touchAc: 15, ...b }), faces);

  test('a ray adds base attack and Dexterity, and ignores armor', async () => {
    expect(await ray([B_FIRST, 8, 2])).toMatchObject({ hpDamageA: 2 });
    expect(await ray([B_FIRST, 7])).toMatchObject({ hpDamageA: 0 });
  });

  test('a natural 1 misses, and a natural 20 hits', async () => {
    expect(await ray([B_FIRST, 1], { touchAc: 1 })).toMatchObject({ hitsA: 0 });
    expect(await ray([B_FIRST, 20, 3], { touchAc: 60 })).toMatchObject({ hitsA: 1 });
  });

  test('a flat-footed target loses its Dexterity bonus', async () => {
    const nimble = { abilities: { dex: 18 }, touchAc: 14 };
    expect(await ray([A_FIRST, 3, 1], nimble)).toMatchObject({ hitsA: 1 });
    expect(await ray([B_FIRST, 3], nimble)).toMatchObject({ hitsA: 0 });
  });
});

describe('what kills or wins outright', () => {
  test('disintegrate must touch, and then kills or deals 5d6', async () => {
    const ray = duel({ attack: 'disintegrate' });
    expect(await script(ray, [A_FIRST, 1])).toMatchObject({ ending: 'timeout', spentA: 11 });
    expect(await script(ray, [A_FIRST, 20, FAILS])).toMatchObject({ ending: 'winA:dead' });
    expect(await script(ray, [A_FIRST, 20, SAVES, [1, 2, 3, 4, 5]])).toMatchObject({ hpDamageA: 15 });
  });

  test('recall death kills or deals 3d6 + 15', async () => {
    const recall = duel({ attack: 'recall-death' });
    expect(await script(recall, [A_FIRST, FAILS])).toMatchObject({ ending: 'winA:dead', spentA: 15 });
    expect(await script(recall, [A_FIRST, SAVES, ones(3)])).toMatchObject({ hpDamageA: 18 });
  });

  test('domination wins, and a save negates it', async () => {
    const dominate = duel({ attack: 'domination' });
    expect(await script(dominate, [A_FIRST, FAILS])).toMatchObject({ ending: 'winA:dominated', spentA: 7 });
    expect(await script(dominate, [A_FIRST, SAVES])).toMatchObject({ ending: 'timeout' });
  });

  test.each([
    ['domination', { humanoid: false }],
    ['brain-lock', { humanoid: false }],
    ['recall-pain', { abilities: { con: 'none' } }],
    ['recall-death', { abilities: { con: 'none' } }],
  ])('%s is not tried on %j', async (attack, b) => {
    expect(await script(duel({ attack }, b), [A_FIRST])).toMatchObject({ spentA: 0, ending: 'stalemate' });
  });
});

describe('brain lock', () => {
  const lock = (more) =>
    duel(
      { level: 4, attack: ['brain-lock if round = 1', 'ego-whip if round = 2'] },
      { attack: 'ego-whip', defense: 'thought-shield' },
      more,
    );

  test('takes a turn for each of its user’s levels', async () => {
    const faces = [A_FIRST, FAILS, SAVES];
    expect(await script(lock({ maxRounds: 4 }), faces)).toMatchObject({ attacksB: 0 });
    expect(await script(lock({ maxRounds: 5 }), [faces, SAVES])).toMatchObject({ attacksB: 1 });
  });

  test('leaves the mind its defenses, unless the ruling is the other way', async () => {
    const faces = [A_FIRST, FAILS, SAVES];
    expect(await script(lock({ maxRounds: 2 }), faces)).toMatchObject({ spentB: 1 });
    const rules = { rulings: { lockedDefends: false } };
    expect(await script(lock({ maxRounds: 2, rules }), faces)).toMatchObject({ spentB: 0 });
  });
});

describe('vigor and inertial barrier', () => {
  const struck = (a, faces, more) =>
    script(duel({ hp: 10, ...a }, SWORD, { distance: 30, ...more }), [A_FIRST, faces]);

  test('vigor gives 3 temporary hit points a level, up to 18, which are lost first', async () => {
    expect((await struck({ level: 2, attack: 'vigor' }, [20, 15])).ending).toBe('timeout');
    expect((await struck({ level: 2, attack: 'vigor' }, [20, 16])).ending).toBe('winB:cut-down');
    expect((await struck({ attack: 'vigor' }, [1])).story).toContain('18 temporary');
  });

  test('a second vigor does not add to the first', async () => {
    const { story } = await script(
      duel({ level: 2, attack: 'vigor' }, { attack: 'ego-whip' }, { maxRounds: 2 }),
      [A_FIRST, SAVES, SAVES],
    );
    expect(story.match(/has \d+ temporary/g)).toEqual(['has 6 temporary', 'has 6 temporary']);
  });

  test('vigor lasts ten rounds a level', async () => {
    const late = (round) =>
      exactly(
        duel(
          { level: 1, hp: 1, attack: ['vigor if round = 1'], initiative: 40 },
          { level: 2, abilities: GIFTED, attack: [`lesser-concussion if round = ${round}`] },
          { maxRounds: 12, rules: { powers: { 'lesser-concussion': { damage: 2, save: null } } } },
        ),
      );
    expect((await late(10)).winB).toBe(0);
    expect((await late(11)).winB).toBeCloseTo(1, 9);
  });

  test('inertial barrier takes 10 off a weapon’s hit, and nothing off a power', async () => {
    expect(await struck({ attack: 'inertial-barrier' }, [20, 14])).toMatchObject({ spentA: 7, hpDamageB: 4 });
    const b = { level: 4, abilities: GIFTED, attack: 'concussion' };
    expect(await script(duel({ attack: 'inertial-barrier' }, b), [A_FIRST, FAILS, [4, 4, 4]])).toMatchObject({
      hpDamageB: 12,
    });
  });

  test('it is spent once it has stopped its fill', async () => {
    const once = { hp: 99, attack: ['inertial-barrier if round = 1'] };
    const rules = { powerRules: { barrierMost: 15 } };
    expect(await struck(once, [20, 12, 20, 12], { maxRounds: 2, rules })).toMatchObject({ hpDamageB: 9 });
  });
});

describe('psychic vampire', () => {
  const drain = (b, faces = [20, FAILS]) =>
    script(duel({ level: 10, attack: 'psychic-vampire' }, b, NEAR), [A_FIRST, faces]);

  test('takes 2 points a level, and keeps no more than its user began with', async () => {
    expect(await drain({})).toMatchObject({ pointsLeftB: 30, pointsLeftA: 50 });
    expect(await drain({ points: 4 })).toMatchObject({ pointsLeftB: 0, pointsLeftA: 45 });
    expect(await drain({}, [20, SAVES])).toMatchObject({ pointsLeftB: 50, pointsLeftA: 41 });
  });

  test('takes a point of an ability from a mind with no points, and yields 1', async () => {
    const result = await drain({ points: 0, abilities: { wis: 1 } });
    expect(result).toMatchObject({ ending: 'winA:helpless', pointsLeftA: 42 });
  });
});

describe('who can use a power', () => {
  test('its key ability must be 10 more than its level, as it is now', async () => {
    const psion = { level: 4, abilities: { cha: 12, dex: 12 }, attack: 'brain-lock' };
    const rules = { attacks: { 'ego-whip': { ability: 'cha' } } };
    const whipped = (faces) => script(duel(psion, { attack: 'ego-whip' }, { rules }), [B_FIRST, faces]);
    expect(await whipped([SAVES, SAVES])).toMatchObject({ attacksA: 1 });
    expect(await whipped([FAILS, 1])).toMatchObject({ attacksA: 0, spentA: 0 });
  });

  test('a score that is too low from the start gets a warning', async () => {
    const { warnings } = await plan(duel({ abilities: { con: 11 }, attack: 'concussion' }));
    expect(warnings.join('\n')).toMatch(/cannot use concussion \(which needs Constitution 12\)/);
  });

  test.each([
    ['psion', 2, 5],
    ['psion', 1, 4],
  ])('a %s of level %i has %i free uses of level 0, and then pays 1', async (kind, level, free) => {
    const rounds = free + 2;
    const result = await script(
      duel({ class: kind, level, attack: 'finger-of-fire' }, {}, { maxRounds: rounds }),
      [A_FIRST, ones(rounds)],
    );
    expect(result).toMatchObject({ attacksA: rounds, spentA: 2 });
  });

  test.each([
    ['concussion', 140],
    ['whitefire', 640],
  ])('%s reaches %i ft', async (attack, feet) => {
    const at = (distance) => exactly(duel({ level: feet > 400 ? 6 : 4, attack }, {}, { distance }));
    expect((await at(feet)).attacksA).toBeCloseTo(1, 9);
    expect((await at(feet + 5)).attacksA).toBe(0);
  });

  test('power resistance must be reached by d20 + level, and modes ignore it', async () => {
    const at = (attack, faces) => script(duel({ level: 6, attack }, { resistance: 16 }), [A_FIRST, faces]);
    expect(await at('concussion', [9])).toMatchObject({ spentA: 3, hpDamageA: 0 });
    expect(await at('concussion', [10, FAILS, ones(3)])).toMatchObject({ hpDamageA: 3 });
    expect(await at('ego-whip', [FAILS, 2])).toMatchObject({ damageA: 2 });
  });
});

describe('beside an armed foe', () => {
  // B strikes first, and misses.
  const beside = (a, faces) =>
    script(duel({ attack: 'concussion', concentration: 4, ...a }, SWORD, NEAR), [B_FIRST, 1, faces]);

  test('a wound from the attack of opportunity asks for 10 + damage + level, or the power is lost', async () => {
    expect(await beside({}, [20, 5, 12])).toMatchObject({ spentA: 3, hpDamageA: 0 });
    expect(await beside({}, [20, 5, 13, FAILS, ones(3)])).toMatchObject({ hpDamageA: 3 });
  });

  test('manifesting defensively draws none, and asks for 15 + level', async () => {
    expect(await beside({ defensively: true }, [12])).toMatchObject({ spentA: 3, hpDamageA: 0, attacksB: 1 });
    expect(await beside({ defensively: true }, [13, FAILS, ones(3)])).toMatchObject({ hpDamageA: 3 });
  });
});

describe('a class', () => {
  const of = async (sheet, formula) => {
    const procedure = `metric read "Read"\nstep finish:\n  usual\n  count read for b: ${formula}\n`;
    const experiment = {
      ...duel({ attack: 'concussion' }, sheet),
      both: { attack: 'none' },
      rules: { procedure },
    };
    return (await exactly({ ...experiment, a: { ...experiment.a, points: 0 } })).readB;
  };

  test.each([
    ['psion', 5, 10, [14, 1, 1, 2]],
    ['psion', 10, 14, [46, 3, 3, 5]],
    ['psychic-warrior', 7, 12, [42, 5, 2, 5]],
  ])(
    'gives a %s of level %i and Con %i its hit points, saves and base attack',
    async (kind, level, con, all) => {
      const sheet = { class: kind, level, abilities: { con } };
      const read = ['b.hp', 'b.baseFortitude', 'b.baseReflex', 'b.baseAttack'].map((each) => of(sheet, each));
      expect(await Promise.all(read)).toEqual(all.map((each) => expect.closeTo(each, 9)));
    },
  );
});

describe('a house rule', () => {
  test('adds a power as one row', async () => {
    const powers = {
      zap: { cost: 2, level: 1, ability: 'int', range: 'close', save: 'reflex', damage: '2d8' },
    };
    const result = await script(duel({ attack: 'zap' }, {}, { rules: { powers } }), [A_FIRST, FAILS, [7, 8]]);
    expect(result).toMatchObject({ spentA: 2, hpDamageA: 15 });
  });

  test.each(['blank', 'darksun', 'adnd1', 'odnd', 'adnd2', 'adnd2-revised'])(
    'gives %s a power, and says what it does',
    async (ruleset) => {
      const rules = {
        powers: { doom: { cost: 3 } },
        procedure: 'when powerUsed: if d4 = 1: attacker wins by "doom"\n',
      };
      const both = { points: 40, attack: 'none' };
      const metrics = await exactly({ ruleset, maxRounds: 1, rules, both, a: { attack: 'doom' } });
      expect(metrics.winA).toBeCloseTo(0.25, 9);
      expect(metrics.spentA).toBeCloseTo(3, 9);
    },
  );
});

test('`useA` counts each power, and all of them together', async () => {
  const attack = ['concussion if round = 1', 'vigor if round = 2', 'ego-whip'];
  const experiment = duel({ attack }, { abilities: { dex: 30 } }, { maxRounds: 4 });
  for (const engine of ['vector', 'scalar', 'exact']) {
    const { metrics } = await runCell(experiment, { engine, duels: 50 });
    expect(metrics['useA.concussion'].value).toBeCloseTo(0.25, 9);
    expect(metrics['useA.powers'].value).toBeCloseTo(0.5, 9);
  }
});

test('a power that only some match-ups have counts as unused in the others', async () => {
  const { cells } = await run({
    ...duel({}),
    duels: 10,
    vary: { 'a.attack': ['concussion', 'ego-whip', 'none'] },
  });
  for (const id of ['useA.concussion', 'useA.powers'])
    expect(cells.map(({ metrics }) => metrics[id])).toMatchObject([{ value: 1 }, { value: 0 }, null]);
});

test('`play` picks among the powers that are listed, and no others', async () => {
  const psion = { level: 6, attack: 'ego-whip', play: 'best', points: 6 };
  const { metrics } = await runCell(duel({ ...psion, powers: ['concussion'] }, { hp: 8 }, { maxRounds: 2 }));
  expect(metrics['useA.concussion'].value).toBeGreaterThan(0.9);
  expect(metrics).not.toHaveProperty(['useA.whitefire']);
});

test.each([
  [{ attack: 'concusion' }, /`concusion`.*concussion/s],
  [{ play: 'best', powers: ['firebal'] }, /`firebal`/],
  [{ level: 3, attack: 'concussion' }, /concussion is a power of level 2, and at level 3 the highest is 1/i],
  [{ level: 3, play: 'best', powers: ['concussion'] }, /at level 3 the highest is 1/],
  [{ class: 'psychic-warrior', attack: 'concussion' }, /a psychic warrior cannot learn concussion/i],
])('%j is refused', async (a, message) => {
  expect(await refusal(duel(a))).toMatch(message);
});

test('a foe of powers needs hit points, or a class', async () => {
  const experiment = { ...duel({ attack: 'concussion' }), both: { points: 9, attack: 'none' } };
  expect(await refusal(experiment)).toMatch(/b\.hp.*a foe has powers/);
});

describe('with `modesKnown: by-level`', () => {
  const rules = { rulings: { modesKnown: 'by-level' } };
  const warrior = { class: 'psychic-warrior', level: 1, points: 6, abilities: {} };

  test('a tactic may name no more modes than its class and level allow', async () => {
    const three = { ...warrior, attack: ['ego-whip', 'mind-thrust'], defense: 'empty-mind' };
    await plan(duel(three));
    await plan(duel({ ...three, level: 3 }, {}, { rules }));
    expect(await refusal(duel(three, {}, { rules }))).toMatch(/3 modes.*2/);
  });

  test('`play` chooses which it knows, and uses no others', { tags: 'slow' }, async () => {
    const b = { attack: 'ego-whip', points: 6, abilities: { int: 2, dex: 2 } };
    const { play, metrics } = await runCell(duel({ ...warrior, play: 'best' }, b, { maxRounds: 2, rules }));
    expect(play.knows.a).toHaveLength(2);
    const used = Object.entries(metrics).filter(
      ([id, share]) => /^(use|defense)A\./.test(id) && share?.value > 0,
    );
    expect(play.knows.a).toEqual(expect.arrayContaining(used.map(([id]) => id.split('.')[1])));
  });
});
