import { describe, expect, test } from 'vitest';
import { exactly, plan, refusal } from '../../support/run.js';
import { script } from '../../support/scripted.js';

// Faces: a d20 each for initiative; then for each attack the DC's d20, the save's d20, and any damage.
const A_FIRST = [20, 1];
const B_FIRST = [1, 20];
const MISS = [1, 20];
const HIT = [20, 1];

/** All scores are 10, so every modifier is 0. One round, unless the test says otherwise. */
const duel = (a, b, more = {}) => ({
  ruleset: 'dnd3',
  maxRounds: 1,
  both: { points: 20, attack: 'none' },
  a,
  b,
  ...more,
});
const ruling = (rulings, more = {}) => ({ rules: { rulings }, ...more });
const whip = { attack: 'ego-whip' };
const shield = { defense: 'thought-shield' };

describe('initiative', () => {
  const first = async (a, b, faces) =>
    (await script(duel({ ...whip, ...a }, b), [faces, MISS])).story.match(/(\w) goes first/)[1];

  test('is d20 + Dexterity modifier + the bonus', async () => {
    expect(await first({ abilities: { dex: 14 }, initiative: 4 }, {}, [5, 10])).toBe('A');
    expect(await first({ abilities: { dex: 14 }, initiative: 4 }, {}, [3, 10])).toBe('B');
  });

  test('a tie goes to the higher Dexterity score', async () => {
    expect(await first({}, { abilities: { dex: 11 } }, [9, 9])).toBe('B');
  });

  test('and then to a coin', async () => {
    expect(await first({}, {}, [9, 9, 1])).toBe('A');
    expect(await first({}, {}, [9, 9, 2])).toBe('B');
  });
});

describe('flat-footed', () => {
  test('a combatant that has not had a turn raises nothing, and the DC is at +8', async () => {
    expect(await script(duel(whip, shield), [A_FIRST, [2, 9], 3])).toMatchObject({
      hitsA: 1,
      damageA: 3,
      spentB: 0,
    });
    expect(await script(duel(whip, shield), [A_FIRST, [2, 10]])).toMatchObject({ hitsA: 0 });
  });

  test('id insinuation is at +7, as the table has it', async () => {
    expect(await script(duel({ attack: 'id-insinuation' }, {}), [A_FIRST, [2, 9]])).toMatchObject({
      hitsA: 0,
    });
  });

  test('it ends when its turn starts, even if it does not attack', async () => {
    expect(await script(duel(whip, shield), [B_FIRST, MISS])).toMatchObject({ spentB: 1 });
  });

  test('surprise is a free turn that is no round, after which the surpriser can defend', async () => {
    const result = await script(duel({ ...whip, ...shield }, { ...whip, ...shield }, { surprise: 'a' }), [
      B_FIRST,
      MISS,
      MISS,
      MISS,
    ]);
    expect(result).toMatchObject({ rounds: 1, attacksA: 2, attacksB: 1, spentA: 3 + 1 + 3, spentB: 3 + 1 });
  });

  test('a duel won by surprise lasts 0 rounds', async () => {
    const result = await script(duel(whip, { abilities: { dex: 2 } }, { surprise: 'a' }), [A_FIRST, HIT, 2]);
    expect(result).toMatchObject({ ending: 'winA:helpless', rounds: 0 });
  });
});

describe('the save', () => {
  const a = { ...whip, abilities: { int: 16, dex: 12 }, dcBonus: 1 };
  const b = { defense: 'empty-mind', baseWill: 2, abilities: { wis: 9 } };

  test('fails only when it is below d20 + key ability modifier + chart entry', async () => {
    // DC 10 + 3 + 1 + 1 = 15, against d20 + 2 − 1.
    expect(await script(duel(a, b), [B_FIRST, [10, 14]])).toMatchObject({ hitsA: 0 });
    expect(await script(duel(a, b), [B_FIRST, [10, 13], 1])).toMatchObject({ hitsA: 1 });
  });

  test('under attackAbility: mode, the DC takes the mode’s own ability', async () => {
    const byMode = duel(a, b, ruling({ attackAbility: 'mode' }));
    expect(await script(byMode, [B_FIRST, [10, 12]])).toMatchObject({ hitsA: 0 });
    expect(await script(byMode, [B_FIRST, [10, 11], 1])).toMatchObject({ hitsA: 1 });
  });

  test('a natural 1 or 20 is nothing special, unless naturalSaves is on', async () => {
    const natural = ruling({ naturalSaves: true });
    expect(await script(duel(whip, { baseWill: 40 }), [A_FIRST, [20, 1]])).toMatchObject({ hitsA: 0 });
    expect(await script(duel(whip, { baseWill: 40 }, natural), [A_FIRST, [20, 1], 1])).toMatchObject({
      hitsA: 1,
    });
    expect(await script(duel(whip, {}), [A_FIRST, [20, 20], 1])).toMatchObject({ hitsA: 1 });
    expect(await script(duel(whip, {}, natural), [A_FIRST, [20, 20]])).toMatchObject({ hitsA: 0 });
  });

  test('Wisdom damage lowers it at once, unless damageLowersModifiers is off', async () => {
    const crush = { attack: 'psychic-crush' };
    const lowering = duel(crush, {}, { maxRounds: 2 });
    const steady = duel(crush, {}, ruling({ damageLowersModifiers: false }, { maxRounds: 2 }));
    expect(await script(lowering, [A_FIRST, HIT, [1, 1], [2, 10], [1, 1]])).toMatchObject({ hitsA: 2 });
    expect(await script(steady, [A_FIRST, HIT, [1, 1], [2, 10]])).toMatchObject({ hitsA: 1 });
  });

  test('damage to the key ability lowers the DC, and the key ability stays the same', async () => {
    const result = await script(duel(whip, { ...whip, abilities: { dex: 12, cha: 11 } }), [
      A_FIRST,
      HIT,
      4,
      [3, 10],
    ]);
    expect(result.story).toContain('DC 10 (d20 3 −1, chart +8)');
  });
});

describe('damage', () => {
  test('hardness comes off it, and a failed save is a hit even when nothing gets through', async () => {
    const fortress = duel(whip, { defense: 'intellect-fortress' });
    expect(await script(fortress, [B_FIRST, HIT, 4])).toMatchObject({ hitsA: 1, damageA: 1 });
    expect(await script(fortress, [B_FIRST, HIT, 2])).toMatchObject({ hitsA: 1, damageA: 0 });
  });

  test('a combatant’s own hardness counts with or without a defense', async () => {
    const a = { ...whip, damageBonus: 2 };
    expect(await script(duel(a, { ...shield, hardness: 1 }), [B_FIRST, HIT, 4])).toMatchObject({
      damageA: 4,
    });
    expect(await script(duel(a, { ...shield, hardness: 1 }), [A_FIRST, HIT, 4])).toMatchObject({
      damageA: 5,
    });
  });

  test('id insinuation ignores hardness', async () => {
    const result = await script(
      duel({ attack: 'id-insinuation' }, { defense: 'intellect-fortress', hardness: 2 }),
      [B_FIRST, HIT, 2],
    );
    expect(result.damageA).toBe(2);
  });

  test('a score at 0 wins the duel, and the damage is counted in full', async () => {
    const result = await script(duel(whip, { ...whip, abilities: { dex: 3 } }), [A_FIRST, HIT, 4]);
    expect(result).toMatchObject({ ending: 'winA:helpless', damageA: 4, attacksB: 0 });
  });

  test('to the death: the helpless neither act nor defend, still save, and lose Constitution', async () => {
    const b = { ...whip, ...shield, abilities: { dex: 1, con: 5 } };
    const result = await script(duel(whip, b, ruling({ victory: 'death' }, { maxRounds: 9 })), [
      A_FIRST,
      HIT,
      4,
      MISS,
      HIT,
      4,
      HIT,
      1,
    ]);
    expect(result).toMatchObject({ ending: 'winA:dead', rounds: 4, attacksB: 0, spentB: 0, damageA: 9 });
  });
});

describe('points', () => {
  test('a defense that cannot be paid for leaves the attack unanswered', async () => {
    const result = await script(duel(whip, { points: 4, defense: 'intellect-fortress' }), [
      B_FIRST,
      [2, 9],
      2,
    ]);
    expect(result).toMatchObject({ spentB: 0, damageA: 2, pointsLeftB: 4 });
  });

  test('a defense that costs 0 needs no points', async () => {
    const free = { rules: { defenses: { 'thought-shield': { cost: 0 } } } };
    expect(await script(duel(whip, { points: 0, ...shield }, free), [B_FIRST, HIT, 2])).toMatchObject({
      damageA: 1,
    });
  });

  test('a list falls back on the first mode that can be paid for, and then the duel is a stalemate', async () => {
    const a = { points: 7, attack: ['psychic-crush', 'ego-whip', 'mind-thrust'] };
    const result = await script(duel(a, {}, { maxRounds: 9 }), [A_FIRST, MISS, MISS, MISS]);
    expect(result).toMatchObject({ ending: 'stalemate', rounds: 3, spentA: 7 });
  });

  test('weights draw only among the modes that can be paid for', async () => {
    const a = { points: 4, attack: { 'psychic-crush': 5, 'ego-whip': 3, 'mind-thrust': 1 } };
    expect((await exactly(duel(a, {}))).spentA).toBeCloseTo((3 * 3 + 1) / 4, 12);
  });

  test('a reserve is kept from attacks and spent on defense', async () => {
    const result = await script(duel({ ...whip, ...shield, points: 8, reserve: 5 }, whip, { maxRounds: 2 }), [
      A_FIRST,
      MISS,
      MISS,
      MISS,
    ]);
    expect(result).toMatchObject({ attacksA: 1, pointsLeftA: 3 });
  });

  test('the last round ends in a timeout, even if nobody has an attack left', async () => {
    expect(await script(duel({ ...whip, points: 3 }, {}), [A_FIRST, MISS])).toMatchObject({
      ending: 'timeout',
    });
  });
});

describe('a non-psionic', () => {
  const fighter = { psionic: false, ...whip, ...shield };

  test('has the buffer even when flat-footed, and ignores the points and modes that it inherits', async () => {
    expect(await script(duel(whip, fighter), [A_FIRST, [18, 10]])).toMatchObject({
      hitsA: 0,
      attacksB: 0,
      pointsLeftB: 0,
    });
    expect(await script(duel(whip, fighter), [A_FIRST, [19, 10], 2])).toMatchObject({ damageA: 2 });
  });

  test('is stunned for 3d4 rounds by mind blast, at +4', async () => {
    const result = await script(duel({ attack: 'mind-blast' }, fighter), [A_FIRST, [7, 10], [1, 2, 4]]);
    expect(result).toMatchObject({ ending: 'winA:stunned', damageA: 7 });
  });

  test('is beaten by stunToWin rounds of stun in all, or never', async () => {
    const faces = [A_FIRST, HIT, 2, HIT, 1];
    expect(await script(duel(whip, fighter, { maxRounds: 2 }), faces)).toMatchObject({
      ending: 'winA:stunned',
    });
    expect(
      await script(duel(whip, fighter, ruling({ stunToWin: 'never' }, { maxRounds: 2 })), faces),
    ).toMatchObject({ ending: 'timeout' });
  });
});

describe('range', () => {
  const attacks = async (a, distance) => (await exactly(duel(a, {}, { distance }))).attacksA;

  test('close range is 25 ft and 5 more for every two levels, with its limit included', async () => {
    expect([await attacks({ ...whip, level: 5 }, 35), await attacks({ ...whip, level: 5 }, 36)]).toEqual([
      1, 0,
    ]);
  });

  test('mind blast reaches 60 ft at any level', async () => {
    expect([
      await attacks({ attack: 'mind-blast' }, '20 yd'),
      await attacks({ attack: 'mind-blast' }, 61),
    ]).toEqual([1, 0]);
  });
});

describe('classes', () => {
  const sheet = async (a) => {
    const [points, will] = (
      await plan({ ruleset: 'dnd3', a, b: { psionic: false } })
    ).cells[0].descriptions[0].traits.slice(1);
    const wisdom = Math.floor((a.abilities?.wis ?? 10) / 2) - 5;
    return { points: Number.parseInt(points, 10), baseWill: Number(will.slice('Will '.length)) - wisdom };
  };

  test('a level 10 psion with Intelligence 16 has 43 + 1 + 3 + 5 points and base Will 7', async () => {
    expect(await sheet({ class: 'psion', level: 10, abilities: { int: 16 } })).toMatchObject({
      points: 52,
      baseWill: 7,
    });
  });

  test('bonus points follow the key ability and the levels reached', async () => {
    expect(
      (await sheet({ class: 'psion', level: 3, abilities: { int: 20, wis: 14 }, keyAbility: 'wis' })).points,
    ).toBe(4 + 1 + 3);
    expect((await sheet({ class: 'psion', level: 1, abilities: { int: 8 }, keyAbility: 'int' })).points).toBe(
      2,
    );
  });

  test('a psychic warrior has no bonus points', async () => {
    expect(await sheet({ class: 'psychic warrior', level: 10, abilities: { str: 18 } })).toMatchObject({
      points: 33,
      baseWill: 3,
    });
  });

  test('given numbers win over the class, and pointsScale rounds down', async () => {
    expect(await sheet({ class: 'psion', points: 100, baseWill: 0, pointsScale: 0.29 })).toMatchObject({
      points: 29,
      baseWill: 0,
    });
    expect((await sheet({ class: 'psion', level: 10, pointsScale: '50%' })).points).toBe(21);
  });

  test('numbers that the tables do not have are asked for, not invented', async () => {
    const b = { psionic: false };
    expect(await refusal({ ruleset: 'dnd3', a: { class: 'psion', level: 21 }, b })).toContain(
      'has no level 21',
    );
    expect(await refusal({ ruleset: 'dnd3', a: { class: 'psion', abilities: { int: 42 } }, b })).toContain(
      'has no score 42',
    );
  });
});

describe('counter', () => {
  const modes = (story, verb) =>
    [...story.matchAll(new RegExp(`A ${verb} ([a-z ]+) for`, 'g'))].map(([, mode]) => mode);
  const twice = { maxRounds: 2 };

  test('an attacker opens with the first mode, then takes the best against the defense that it saw', async () => {
    const a = { attack: { counter: ['mind-thrust', 'ego-whip', 'id-insinuation'] } };
    const against = async (defense) =>
      modes((await script(duel(a, { defense }, twice), [B_FIRST, MISS, MISS])).story, 'attacks with');
    expect(await against('empty-mind')).toEqual(['mind thrust', 'ego whip']);
    expect(await against('mental-barrier')).toEqual(['mind thrust', 'id insinuation']);
  });

  test('a flat-footed foe teaches it nothing', async () => {
    const a = { attack: { counter: ['mind-thrust', 'psychic-crush'] } };
    const { story } = await script(duel(a, shield, twice), [A_FIRST, MISS, MISS]);
    expect(modes(story, 'attacks with')).toEqual(['mind thrust', 'mind thrust']);
  });

  test('a defender answers the last attack, and never the one that is coming', async () => {
    const a = { defense: { counter: ['thought-shield', 'empty-mind'] } };
    const b = { attack: { 'ego-whip': 1, 'psychic-crush': 1 } };
    const { story } = await script(duel(a, b, { maxRounds: 3 }), [A_FIRST, [2, MISS], [1, MISS], [2, MISS]]);
    expect(modes(story, 'raises')).toEqual(['thought shield', 'empty mind', 'thought shield']);
  });

  test('a bare counter has every mode, and keeps to what it can pay for', async () => {
    const { story } = await script(duel({ attack: 'counter', points: 7 }, shield, twice), [
      B_FIRST,
      MISS,
      MISS,
    ]);
    expect(modes(story, 'attacks with')).toEqual(['ego whip', 'id insinuation']);
  });
});
