import { expect, test } from 'vitest';
import { exactly, runCell } from '../../support/run.js';
import { script } from '../../support/scripted.js';

const A_FIRST = 1;
const fight = (a, b, more = {}) => ({
  ruleset: 'darksun',
  maxRounds: 1,
  both: { mthac0: 20, mac: 10, points: 50, attack: 'none' },
  a,
  b,
  ...more,
});
const blaster = { attack: 'psychic-blast', at: [0, 0] };

test('a blast makes one roll against everyone in its cone, each behind its own defense', async () => {
  const foes = [{ defense: 'mind-blank' }, { defense: 'mental-barrier' }, { defense: 'thought-shield' }];
  expect(await script(fight(blaster, foes), [A_FIRST, 8, 5, 6])).toMatchObject({
    attacksA: 1,
    hitsA: 1,
    damageA: 11,
    spentA: 10,
  });
});

test('the cone is 5 yards wide at its origin and 20 at 60 yards', async () => {
  const hit = async (x, y) =>
    (await script(fight(blaster, [{ at: [x, y] }, { at: [x, -y] }]), [A_FIRST, 1])).story.match(/a miss/g)
      .length;
  expect([await hit(0, 7.5), await hit(0, 7.6), await hit(160, 27.5), await hit(160, 27.6)]).toEqual([
    2, 1, 2, 1,
  ]);
});

test('thought shield gives +1 to hit for each attacker, when there are several', async () => {
  const chance = async (count) =>
    (await exactly(fight({ attack: 'mind-thrust', count }, { defense: 'thought-shield', points: 99 })))
      .hitRateA;
  expect([await chance(1), await chance(2), await chance(3)]).toEqual(
    [0.7, 0.8, 0.85].map((each) => expect.closeTo(each, 12)),
  );
});

test.each([
  ['intellect-fortress', 7.5, 1],
  ['intellect-fortress', 7.6, 0],
  ['tower-of-iron-will', 3, 1],
  ['tower-of-iron-will', 3.1, 0],
])('%s with an ally at %f ft', async (defense, feet, sheltered) => {
  for (const attack of ['mind-thrust', 'psychic-blast']) {
    const foes = [
      { defense, at: [30, 0], points: 500 },
      { psionic: false, at: [30 - feet, 0] },
    ];
    const { standing } = await runCell(fight({ attack, mthac0: -20, at: [0, 0] }, foes), { duels: 200 });
    expect(Math.round(standing[2].share.value)).toBe(sheltered);
  }
});

test('shelter ends when its holder is breached', async () => {
  const foes = [
    { defense: 'tower-of-iron-will', points: 3, at: [22, 0] },
    { psionic: false, at: [20, 0] },
  ];
  const result = await script(fight({ attack: 'mind-thrust', level: 13 }, foes), [
    A_FIRST,
    [20, 1, 1],
    [20, 1, 1],
  ]);
  expect(result).toMatchObject({
    ending: 'winA:breached',
    story: expect.stringMatching(/attacks B1[\s\S]*attacks B2/),
  });
});
