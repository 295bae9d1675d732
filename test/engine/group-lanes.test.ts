// Small groups play on the vector engine, and must have the very fights that the general back end has.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codeOf } from '../../src/sim/code.js';
import { samplerFor } from '../../src/sim/work.js';
import { lines } from '../language/support.js';
import { between, holds } from '../support/arbitraries.js';
import { plan, runCell } from '../support/run.js';

const FIGHTS = 203;

async function expectSameFights(experiment) {
  const [cell] = (await plan(experiment)).cells;
  const [vector, scalar] = ['vector', 'scalar'].map((engine) => {
    const code = codeOf(cell, engine);
    expect(code.engine).toBe(engine);
    const { endings, rounds, counts } = samplerFor(code).play(1, FIGHTS);
    return [endings, rounds, ...counts].map((column) => [...column.slice(0, FIGHTS)].join());
  });
  expect(vector).toEqual(scalar);
}

/** On a grid, so that many are equally near. */
const squads = fc.record({
  count: between(1, 2),
  at: fc.tuple(between(-4, 4), between(-4, 4)).map((spot) => spot.map((each) => 5 * each)),
  target: fc.constantFrom('nearest', 'weakest', 'spread'),
});

const PSION = { class: 'psion', level: 5, attack: { 'ego-whip': 1, 'psychic-crush': 2 } };
const ruled = (...procedure) => ({
  ruleset: 'dnd3',
  maxRounds: 5,
  both: PSION,
  rules: { procedure: lines(...procedure) },
});

test.each([
  ['3.0 with guards', { ruleset: 'dnd3', both: { ...PSION, defense: 'tower-of-iron-will', guard: true } }],
  [
    'Dark Sun',
    {
      ruleset: 'darksun',
      maxRounds: 25,
      both: { level: 4, defense: 'thought-shield', attack: { 'ego-whip': 1, 'mind-thrust': 3 } },
    },
  ],
  [
    'a house rule’s loops',
    ruled(
      'each has marked = false',
      'each has rival = no one',
      'when a turn ends:',
      '  for each other in attacker.side where other.place = attacker.place + 1: other.marked = not other.marked',
      '  attacker.rival = first(foe for foe in attacker.foes where foe is not marked and distance(foe, attacker) > 10)',
      '  for each who in attacker.rival.side where who.rival = attacker: count hits for who',
    ),
  ],
  [
    'a house rule’s questions',
    ruled(
      'metric most "Most"',
      'metric fewest "Fewest"',
      'when a turn ends:',
      '  count most for attacker: max(foe.points for foe in attacker.foes where foe.points < 15)',
      '  count fewest for attacker: min(who.points for who in order) + total(1 for who in attacker.side)',
      '  count hits for best(foe for foe in everyone by -foe.points)',
    ),
  ],
  [
    'ties that are rolled for in every round',
    ruled('step round:', '  orderTurns(who.place mod 2)', '  usual'),
  ],
  ['a count of foes to skip that is below 0', ruled('inner spreadSoFar = 0 - round - attacker.place')],
])('the lanes play the same fights in %s', async (_, experiment) => {
  await holds(fc.noBias(fc.tuple(squads, squads, squads, squads)), 2, (all) =>
    expectSameFights({ ...experiment, a: all.slice(0, 2), b: all.slice(2) }),
  );
});

test('one against eleven is the largest fight that they take', async () => {
  const against = (count) => ({
    ruleset: 'dnd3',
    maxRounds: 20,
    both: PSION,
    a: { level: 20 },
    b: { count },
  });
  await expectSameFights(against(11));
  expect((await runCell(against(12), { duels: 10, engine: 'vector' })).engine).toBe('scalar');
});

test('a party’s day comes to the same on either engine', async () => {
  const day = {
    ruleset: 'dnd3',
    both: PSION,
    a: { count: 3 },
    fights: [{ b: { count: 2, level: 2 } }, { b: { level: 3 } }],
  };
  const [vector, scalar] = await Promise.all(
    ['vector', 'scalar'].map((engine) => runCell(day, { duels: 500, engine })),
  );
  expect(vector).toEqual({ ...scalar, engine: 'vector' });
});

test('by default, a group has vector code only for a run that repays compiling it', async () => {
  const engineFor = async (duels) =>
    codeOf((await plan({ ruleset: 'dnd3', duels, both: { ...PSION, count: 2 } })).cells[0]).engine;
  expect([await engineFor(10_000), await engineFor(100_000)]).toEqual(['scalar', 'vector']);
});
