import { describe, expect, test } from 'vitest';
import { exactly, plan, refusal, runCell } from '../support/run.js';

const duel = (a, ruleset = 'adnd1') => `ruleset: ${ruleset}\nb: { points: 100, attack: none }\na: { ${a} }\n`;
const sideOf = async (...args) => (await plan(duel(...args))).cells[0].sides[0];

describe('a stat block', () => {
  test('has a range of points, letters for modes, and `all`', async () => {
    expect(await sideOf('points: 121-170, attack: [B, C, E], defense: all')).toMatchObject({
      points: '1d50+120',
      attack: ['mind-thrust', 'ego-whip', 'psychic-crush'],
      defense: {
        'mind-blank': 1,
        'thought-shield': 1,
        'mental-barrier': 1,
        'intellect-fortress': 1,
        'tower-of-iron-will': 1,
      },
    });
  });

  test.each(['dnd3', 'darksun', 'odnd', 'adnd1', 'adnd2', 'adnd2-revised', 'blank'])(
    'in %s, a range averages its middle',
    async (ruleset) => {
      const { pointsLeftA } = await exactly(`${duel('points: 121-170, attack: none', ruleset)}maxRounds: 1`);
      expect(pointsLeftA).toBeCloseTo(ruleset.match(/odnd|adnd1/) ? 291 : 145.5, 9);
    },
  );

  test.each([
    ['points: 121–170', { points: '1d50+120' }],
    ['points: 0 to 5', { points: '1d6-1' }],
    ['points: 1-100', { points: '1d100' }],
    ['points: 52 PSPs', { points: 52 }],
    ['attack: nil, defense: h', { attack: 'none', defense: 'mental-barrier' }],
    ['attack: { B: 2, E: 1 }', { attack: { 'mind-thrust': 2, 'psychic-crush': 1 } }],
    ['monster: succubus, defense: all', { defense: { 'thought-shield': 1, 'intellect-fortress': 1 } }],
  ])('%s', async (typed, sheet) => expect(await sideOf(typed)).toMatchObject(sheet));

  test('OD&D has the same letters', async () =>
    expect(await sideOf('points: 50, attack: A, defense: H', 'odnd')).toMatchObject({
      attack: 'psionic-blast',
      defense: expect.stringMatching(/^mental-barrier/),
    }));

  test.each([
    ['points: 170-121', /a range or dice such as 121-170/],
    ['points: 1-100 + me.int', /`1-100` could be a range or a subtraction; write `1d100`/],
    ['attack: "B, C"', /`\{ mind-thrust: 1, ego-whip: 1 \}`.*`\[mind-thrust, ego-whip\]`/],
    ['attack: BCE', /`\[mind-thrust, ego-whip, psychic-crush\]`/],
    ['defense: F-H', /`\[mind-blank, thought-shield, mental-barrier\]`/],
    ['attack: Ego Whip and Mind Thrust', /`\[ego-whip, mind-thrust\]`/],
    ['attack: B, C', /`C` stands alone.*square brackets/],
    ['attack: F', /`F` is not an attack mode/],
    ['Psionic Ability: 250', /as `points`.*half/],
    ['Hit Points: 9', /as `hp`/],
    ['Attack/Defense Modes: B/FG', /give `attack` and `defense` apart/],
    ['Int: 17', /`abilities: \{ int: … \}`/],
    ['Wisdom: 17', /`abilities: \{ wis: … \}`/],
  ])('%s is refused with the way to write it', async (typed, message) =>
    expect(await refusal(duel(typed))).toMatch(message),
  );

  test('a range under `vary` could be an axis or a roll', async () =>
    expect(await refusal(`${duel('attack: B')}vary: { a.points: 50-60 }`)).toMatch(
      /`\{ from: 50, to: 60 \}`.*`\[50-60\]`/,
    ));
});

describe('weights and shares', () => {
  const psion = (a) => duel(`points: unlimited, ${a}`, 'dnd3');
  const play = (...shares) =>
    `play: [${shares.map((share) => `{ ${share && `share: ${share},`} attack: ego-whip }`)}]`;

  test.each([
    [
      'attack: { ego-whip: 70%, mind-thrust: 30 }',
      /`30` could be 30%, or a weight that leaves `70%` just 2.28%/,
    ],
    ['attack: { ego-whip: 70%, mind-thrust: 20% }', /adds up to 90%.*`none`/],
    ['attack: { ego-whip: 70%, mind-thrust: 40% }', /adds up to 110%/],
    ['attack: { ego-whip: 50% }', /adds up to 50%/],
    [play('70%', 30), /mixes percentages with plain weights/],
    [play('70%', '20%'), /adds up to 90%.*another tactic/],
    [play(0.7, ''), /another has none/],
  ])('%s is refused', async (typed, message) => expect(await refusal(psion(typed))).toMatch(message));

  test.each([
    ['{ ego-whip: 70%, mind-thrust: 30% }', 0.7],
    ['{ ego-whip: 70%, mind-thrust: 0.3 }', 0.7],
    ['{ ego-whip: 0.5, mind-thrust: 0.25 }', 2 / 3],
    ['{ ego-whip: 33%, mind-thrust: 33%, psychic-crush: 33% }', 1 / 3],
  ])('%s', async (weights, share) => {
    const { metrics } = await runCell(`${psion(`attack: ${weights}`)}maxRounds: 1`, { engine: 'exact' });
    expect(metrics['useA.ego-whip'].value).toBeCloseTo(share, 4);
  });
});
