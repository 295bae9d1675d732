// A group's sampler takes short cuts. The code that plays a turn at a time takes none, and must play the same fights.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SeededDice } from '../../src/engine/dice/seeded.js';
import { Referee } from '../../src/engine/duel.js';
import { Aims } from '../../src/engine/groups/cone.js';
import { codeOf } from '../../src/sim/code.js';
import { samplerFor } from '../../src/sim/work.js';
import { lines, under } from '../language/support.js';
import { between, holds } from '../support/arbitraries.js';
import { plan, runCell } from '../support/run.js';

const FIGHTS = 12;

async function expectSameFights(experiment) {
  const [cell] = (await plan(experiment)).cells;
  const code = codeOf(cell, 'scalar');
  const { endings, rounds, counts } = samplerFor(code).play(1, FIGHTS);
  const referee = new Referee(cell.compiled.engines.duel(), code.maxRounds);
  for (let row = 0; row < FIGHTS; row++) {
    const ending = referee.play(new SeededDice(code.seed).openDuel(row + 1));
    expect([endings[row], rounds[row], ...counts.map((column) => column[row])]).toEqual([
      ending,
      referee.rounds,
      ...referee.duel.counts,
    ]);
  }
}

/** On a grid, so that many stand equally far apart, or at the very limit of a range. */
const spots = fc
  .tuple(fc.constantFrom(0.1, 2.5, 5, 15), between(-4, 4), between(-4, 4))
  .map(([feet, x, y]) => [feet * x, feet * y].map((each) => Math.round(10 * each) / 10));

const squads = fc.record({
  count: between(1, 10),
  at: spots,
  target: fc.constantFrom('nearest', 'nearest', 'weakest', 'spread'),
});
const sides = fc.noBias(fc.tuple(squads, squads, squads, squads));

const PSION = { class: 'psion', level: 7, hp: 15, defense: 'tower-of-iron-will', guard: true };

/** Loops whose bodies change what their conditions ask, of those who come later too. */
const MARKS = lines(
  'each has marked = false',
  'each has rival = no one',
  'when a turn ends:',
  '  for each who where who is marked and who != attacker:',
  '    count hits for who',
  '    for each other in who.side where other.place = who.place + 1: other.marked = not other.marked',
  '  if d2 = 1: attacker is marked',
  '  count spent for a: distance(if d2 = 1 then a else b, attacker)',
  '  attacker.rival = first(foe for foe in attacker.foes where foe is not marked and distance(foe, attacker) > 10)',
  '  count damage for attacker: total(1 for who in everyone where who.rival = attacker.rival)',
  '  for each who in attacker.rival.side where distance(who, attacker) <= 7 or who.rival = attacker:',
  '    move(attacker, who, -3)',
);

test.each([
  [
    'a 3.0 melee',
    {
      ruleset: 'dnd3',
      both: {
        ...PSION,
        weapon: { bonus: 5, damage: '1d8' },
        attack: { 'mind-blast': 1, 'psychic-crush': 2, weapon: 2 },
      },
    },
  ],
  ['3.0 where nobody moves', { ruleset: 'dnd3', both: { ...PSION, attack: ['mind-blast', 'ego-whip'] } }],
  [
    '3.0 with powers and fleeing',
    {
      ruleset: 'dnd3',
      maxRounds: 10,
      both: {
        ...PSION,
        weapon: { bonus: 3, damage: '1d6' },
        attack: [
          'flee if me.hp < 6',
          'brain-lock if foe is not locked',
          'concussion',
          'mind-blast',
          'weapon',
        ],
      },
    },
  ],
  [
    'Dark Sun',
    {
      ruleset: 'darksun',
      both: {
        level: 7,
        defense: { 'thought-shield': 3, 'intellect-fortress': 1 },
        attack: { 'psychic-blast': 1, 'psychic-crush': 3 },
      },
    },
  ],
  [
    'a house rule’s loops',
    { ruleset: 'dnd3', maxRounds: 4, both: { ...PSION, attack: 'ego-whip' }, rules: { procedure: MARKS } },
  ],
])('the sampler plays the plain code’s fights in %s', async (_, experiment) => {
  await holds(sides, 6, (all) => expectSameFights({ ...experiment, a: all.slice(0, 2), b: all.slice(2) }));
});

test('the stalemate can go through targets that the exact engine keeps from turn to turn', async () => {
  const procedure = lines(
    'step turn:',
    '  usual',
    '  for each foe in target.foes: if d20 = 1: target is beaten by "coma"',
  );
  await expectSameFights(under(procedure, { b: { count: 2 } }));
});

test('a rule that fails for one member stops the run, though a later condition leaves that member out', async () => {
  const procedure = lines(
    'each has spare = 1',
    'each has marked = false',
    'step round:',
    '  a is marked',
    '  b.spare = 0',
    '  for each who where 6 / who.spare > 1 and who is marked: count hits for who',
  );
  const [cell] = (
    await plan({ ruleset: 'dnd3', both: { ...PSION, attack: 'ego-whip', count: 2 }, rules: { procedure } })
  ).cells;
  expect(() => samplerFor(codeOf(cell, 'scalar')).play(1, 1)).toThrow(/divides by 0/);
});

test('no way to point a cone betters the aim that is found', async () => {
  const cones = fc.constantFrom([60, 0, 60], [180, 15, 60], [25, 15, 60], [40, 10, 10]);
  const crowds = fc.array(fc.tuple(spots, fc.boolean()), { minLength: 2, maxLength: 20, size: 'max' });
  await holds(
    fc.noBias(fc.tuple(cones, crowds)),
    150,
    async ([[length, widthAtOrigin, widthAtEnd], crowd]) => {
      const [allies, foes] = [false, true].map((side) =>
        crowd.filter(([, isFoe]) => isFoe === side).map(([at]) => at),
      );
      const everyone = [[0, 0], [0, 0], ...allies, ...foes];
      const [x, y] = [0, 1].map((axis) => Int32Array.from(everyone, (at) => Math.round(1000 * at[axis])));
      const aims = new Aims();
      aims.find({
        length,
        widthAtOrigin,
        widthAtEnd,
        x,
        y,
        size: crowd.length + 1,
        attacker: 1,
        firstB: allies.length + 2,
      });
      const aim = aims.best(-1, -1, 30);
      const count = (bits) => bits.toString(2).replaceAll('0', '').length;

      const caughtAt = (angle, some) =>
        some.filter(([across, down]) => {
          const ahead = across * Math.cos(angle) + down * Math.sin(angle);
          const aside = Math.abs(down * Math.cos(angle) - across * Math.sin(angle));
          const width = widthAtOrigin + ((widthAtEnd - widthAtOrigin) * ahead) / length;
          return Math.hypot(across, down) <= length && ahead >= 0 && aside <= width / 2;
        }).length;
      const nets = Array.from({ length: 720 }, (_, step) => ((step + 0.37) * Math.PI) / 360)
        .filter((angle) => caughtAt(angle, foes) > 0)
        .map((angle) => caughtAt(angle, foes) - caughtAt(angle, allies));
      if (nets.length > 0)
        expect(count(aims.foes[aim]) - count(aims.allies[aim])).toBeGreaterThanOrEqual(Math.max(...nets));
    },
  );
});

test.each(['scalar', 'vector'])(
  'of foes who are equally near, the first is the target: %s',
  async (engine) => {
    // In floating point, 0.3 − 0.2 is less than 0.2 − 0.1.
    const foe = (x) => ({ at: [x, 0], attack: 'none' });
    const procedure = lines('metric place "Place"', 'when attacked: count place for a: target.place');
    const experiment = {
      ruleset: 'dnd3',
      maxRounds: 1,
      both: { points: 9 },
      a: { at: [0.2, 0], attack: 'ego-whip' },
      b: [foe(0.1), foe(0.3)],
      rules: { procedure },
    };
    const { metrics } = await runCell(experiment, { duels: 10, engine });
    expect([metrics.attacksA.value, metrics.placeA.value]).toEqual([1, 0]);
  },
);
