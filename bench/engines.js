import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { run } from '../dist/index.js';
import {
  CRUSH_VS_WHIP,
  caseFile,
  command,
  cpuSeconds,
  fromRoot,
  median,
  millions,
  row,
  sideBySide,
  speedOf,
} from './measure.js';
import { playWithObjects } from './objects.js';

async function requireSameDuel(name, winA) {
  const [{ metrics }] = (await run(CRUSH_VS_WHIP, { duels: 1e6 })).cells;
  if (Math.abs(metrics.winA.value - winA) > 0.01)
    throw new Error(`${name} plays another duel: A wins ${winA}`);
}

/** Gives `measure` a function that runs duel.c, and gives its duels a second. */
async function besideC(measure) {
  const folder = mkdtempSync(join(tmpdir(), 'psiduel-bench-'));
  try {
    const program = join(folder, 'duel');
    command('cc', ['-O3', '-march=native', fromRoot('bench/duel.c'), '-o', program]);
    const play = () => command(program, ['3000000']).split(' ').map(Number);
    await requireSameDuel('duel.c', play()[0]);
    return await measure(() => play()[1]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const ratioRow = (measure, { first, second, ratio }, target) =>
  row(measure, ratio, target, `${millions(first)} against ${millions(second)}`);

export const vector = () =>
  besideC(async (inC) => {
    const duel = parse(readFileSync(CRUSH_VS_WHIP, 'utf8'));
    const { rules } = parse(readFileSync(caseFile('mechanic-growing-damage'), 'utf8'));
    return [
      ratioRow(
        'Vector engine against duel.c, one thread',
        await sideBySide(await speedOf(duel, 'vector', 8e6), inC, 9),
        { least: 3 },
      ),
      ratioRow(
        'The same duel with the rule of mechanic-growing-damage, against without',
        await sideBySide(
          await speedOf({ ...duel, rules }, 'vector', 4e6),
          await speedOf(duel, 'vector', 4e6),
          15,
        ),
        { least: 0.85 },
      ),
    ];
  });

export async function general() {
  await requireSameDuel('The object loop', playWithObjects(1e5));
  const objects = () => 1e5 / cpuSeconds(() => playWithObjects(1e5));
  const speeds = await sideBySide(await speedOf(CRUSH_VS_WHIP, 'scalar', 1e6), objects, 9);
  return [ratioRow('General back end against objects on seedrandom', speeds, { least: 10 })];
}

/** A case of each ruleset, and its target. */
const CASES = {
  'dnd3-mixed-tactics': {},
  'darksun-forced-entry': {},
  'darksun-contest': {},
  'odnd-mixed-tactics': { least: 2 },
  'adnd1-mixed-tactics': { least: 2 },
  'otherspace-duel': {},
  'adnd2-tangents': { least: 0.5 },
  'adnd2-revised-dice': { least: 0.5 },
  'blank-armor': { least: 0.5 },
};

export const rulesets = () =>
  besideC(async (inC) => {
    const rows = [];
    for (const [name, target] of Object.entries(CASES)) {
      const speeds = await sideBySide(await speedOf(caseFile(name), 'vector', 2e6), inC, 5);
      rows.push(ratioRow(`${name} on the vector engine, against duel.c`, speeds, target));
    }
    return rows;
  });

/** From an experiment's text to its first duels, in a process that has compiled nothing yet. */
export function compile() {
  const script = (name) => `const { run } = await import(${JSON.stringify(fromRoot('dist/index.js'))});
    const time = async () => {
      const start = performance.now();
      await run(${JSON.stringify(caseFile(name))}, { duels: 64, engine: 'vector', threads: 1 });
      return performance.now() - start;
    };
    console.log((await time()) - (await time()));`;
  const timeOf = (name) =>
    median(
      [1, 2, 3].map(() => Number(command(process.execPath, ['--input-type=module', '-e', script(name)]))),
    );
  const times = Object.keys(CASES).map((name) => [name, timeOf(name)]);
  const [slowest, most] = times.toSorted(([, one], [, other]) => other - one)[0];
  return [
    row(
      'Compiling a shape from cold, the median over those cases',
      median(times.map(([, time]) => time)),
      { unit: ' ms' },
      `The slowest is ${slowest}, with ${most.toFixed(0)} ms`,
    ),
  ];
}

const PSION = {
  class: 'psion',
  level: 10,
  hp: 40,
  defense: 'tower-of-iron-will',
  guard: true,
  weapon: { bonus: 5, damage: '1d8' },
};
const MELEE = { ruleset: 'dnd3', both: { ...PSION, attack: { 'psychic-crush': 2, weapon: 1 } } };
const MELEE_WITH_CONES = {
  ruleset: 'dnd3',
  both: { ...PSION, attack: { 'mind-blast': 1, 'psychic-crush': 2, weapon: 1 } },
};
const DARK_SUN = {
  ruleset: 'darksun',
  both: { level: 9, defense: 'thought-shield', attack: { 'psychic-blast': 1, 'mind-thrust': 3 } },
};

/** The attacks of a mean fight, where one with the mode `cone` counts once for each target that it catches. */
async function attacksIn(experiment, duels, cone) {
  const procedure = `metric cones "Cones"
metric targets "Targets caught"
when attacked: if attack = "${cone}": count cones for a
when rolled: if attack = "${cone}": count targets for a
`;
  const metricsOf = async (more) => (await run({ ...experiment, ...more }, { duels })).cells[0].metrics;
  const { attacksA, attacksB } = await metricsOf({});
  const attacks = attacksA.value + attacksB.value;
  if (cone === undefined) return attacks;
  const counted = await metricsOf({ rules: { procedure } });
  if (counted.attacksA.value !== attacksA.value) throw new Error('Counting the targets changed the fights');
  return attacks - counted.conesA.value + counted.targetsA.value;
}

/** A function that gives the nanoseconds for an attack, with `count` a side. */
async function timePerAttack(fight, count, engine, cone) {
  const experiment = { ...fight, both: { ...fight.both, count } };
  const duels = count === 1 ? 5e5 : Math.round(4e4 / count ** 1.3);
  const attacks = await attacksIn(experiment, duels, cone);
  const speed = await speedOf(experiment, engine, duels);
  // V8 takes a while over a group's long function.
  for (let turn = 0; turn < 5; turn++) speed();
  return () => 1e9 / speed() / attacks;
}

export async function groups() {
  const duel = parse(readFileSync(CRUSH_VS_WHIP, 'utf8'));
  const rows = [];
  const [large, small] = [20, 2].map((count) => [count, 'scalar']);
  const alone = [1, 'vector'];
  // Turns with no foe in range would count as part of the others' attacks.
  const inRange = { ...duel, both: { ...duel.both, level: 20 } };
  for (const [measure, fight, [many, few], most, cone] of [
    ['A 3.0 attack at 20 a side against 2, all in range and still', inRange, [large, small], 1.5],
    ['The same in a melee', MELEE, [large, small], 1.5],
    ['The same with cones, for each target caught', MELEE_WITH_CONES, [large, small], 2, 'mind-blast'],
    ['Likewise in Dark Sun', DARK_SUN, [large, small], 2, 'psychic-blast'],
    ['An attack at 4 a side, against one in a vector duel', duel, [[4, 'vector'], alone], 8],
    ['The same in that melee', MELEE, [[4, 'scalar'], alone], 8],
  ]) {
    const { first, second, ratio } = await sideBySide(
      await timePerAttack(fight, ...many, cone),
      await timePerAttack(fight, ...few, cone),
      9,
    );
    rows.push(
      row(
        measure,
        ratio,
        { most },
        [first, second].map((time) => `${Number(time.toPrecision(3))} ns`).join(' against '),
      ),
    );
  }
  return rows;
}

export const powers = () =>
  besideC(async (inC) => {
    const both = { class: 'psion', level: 6, abilities: { con: 16, cha: 14 }, defense: 'thought-shield' };
    const a = { attack: ['greater-concussion if me.points >= 10', 'concussion', 'mind-thrust'] };
    const b = { attack: ['brain-lock if foe is not locked', 'concussion', 'ego-whip'] };
    const speeds = await sideBySide(await speedOf({ ruleset: 'dnd3', both, a, b }, 'vector', 2e6), inC, 5);
    return [ratioRow('A 3.0 duel with powers on the vector engine, against duel.c', speeds, {})];
  });

/** A nearly always wins, and a long rest makes it whole, so each fight of the day is like the single one. */
const LIKE_FIGHTS = {
  darksun: { both: { attack: 'mind-thrust' }, a: { level: 9 }, b: { level: 4 } },
  dnd3: {
    both: { class: 'psion', level: 10, defense: 'thought-shield' },
    a: { attack: 'psychic-crush', abilities: { int: 20 }, points: 200 },
    b: { attack: 'mind-thrust', points: 10 },
  },
};

export async function days() {
  const rows = [];
  for (const [ruleset, duel] of Object.entries(LIKE_FIGHTS)) {
    const timeOf = async (count) => {
      const fights = count && Array(count).fill({ rest: { hours: 500 } });
      const speed = await speedOf(
        { ruleset, ...duel, ...(count && { fights }) },
        'vector',
        5e6 / (count || 1),
      );
      return () => 1e9 / speed();
    };
    const [one, five, fifty] = [await timeOf(0), await timeOf(5), await timeOf(50)];
    const detail = ({ first, second }) => `${first.toFixed(0)} ns against ${second.toFixed(0)} ns`;
    const [short, long] = [await sideBySide(five, () => 5 * one(), 5), await sideBySide(fifty, five, 5)];
    rows.push(
      row(`A \`${ruleset}\` day of 5 fights, against 5 duels`, short.ratio, { most: 1.3 }, detail(short)),
      row('The same with 50 fights, against 5', long.ratio, { most: 10 }, detail(long)),
    );
  }
  return rows;
}
