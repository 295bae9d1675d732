import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { run } from '../dist/index.js';
import { CRUSH_VS_WHIP, command, fromRoot, millions, row, seconds, sideBySide, speedOf } from './measure.js';
import { playWithObjects } from './objects.js';

async function requireSameDuel(name, winA) {
  const [{ metrics }] = (await run(CRUSH_VS_WHIP, { duels: 1e6 })).cells;
  if (Math.abs(metrics.winA.value - winA) > 0.01)
    throw new Error(`${name} plays another duel: A wins ${winA}`);
}

export async function vector() {
  const folder = mkdtempSync(join(tmpdir(), 'psiduel-bench-'));
  try {
    const program = join(folder, 'duel');
    command('cc', ['-O3', '-march=native', fromRoot('bench/duel.c'), '-o', program]);
    const inC = () => command(program, ['3000000']).split(' ').map(Number);
    await requireSameDuel('duel.c', inC()[0]);
    const { first, second, ratio } = await sideBySide(
      await speedOf(CRUSH_VS_WHIP, 'vector', 8e6),
      () => inC()[1],
      9,
    );
    const duel = parse(readFileSync(CRUSH_VS_WHIP, 'utf8'));
    const { rules } = parse(readFileSync(fromRoot('test/cases/mechanic-growing-damage.yaml'), 'utf8'));
    const house = await sideBySide(
      await speedOf({ ...duel, rules }, 'vector', 4e6),
      await speedOf(duel, 'vector', 4e6),
      15,
    );
    return [
      row(
        'Vector engine against duel.c, one thread',
        ratio,
        { least: 2.2 },
        `${millions(first)} against ${millions(second)}`,
      ),
      row(
        'The same duel with the rule of mechanic-growing-damage, against without',
        house.ratio,
        { least: 0.85 },
        `${millions(house.first)} against ${millions(house.second)}`,
      ),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function plain() {
  await requireSameDuel('The object loop', playWithObjects(1e5));
  const objects = async () => 1e5 / (await seconds(() => playWithObjects(1e5)));
  const { first, second, ratio } = await sideBySide(await speedOf(CRUSH_VS_WHIP, 'scalar', 1e6), objects, 9);
  return [
    row(
      'General back end against objects on seedrandom',
      ratio,
      { least: 10 },
      `${millions(first)} against ${millions(second)}`,
    ),
  ];
}

const CASES = {
  dnd3: 'dnd3-crush-vs-whip',
  darksun: 'darksun-forced-entry',
  'darksun-contest': 'darksun-contest',
  odnd: 'odnd-mixed-tactics',
  adnd1: 'adnd1-mixed-tactics',
  otherspace: 'otherspace-duel',
};

/** Every ruleset's speed on one of its cases, on both sampling engines where it has both. */
export async function rulesets() {
  const rows = [];
  for (const [id, name] of Object.entries(CASES)) {
    const file = fromRoot(`test/cases/${name}.yaml`);
    const scalar = await speedOf(file, 'scalar', 2e5);
    const [{ engine }] = (await run(file, { duels: 1 })).cells;
    const { first, second, ratio } = await sideBySide(
      engine === 'vector' ? await speedOf(file, engine, 2e6) : scalar,
      scalar,
      5,
    );
    rows.push(
      engine === 'vector'
        ? row(
            `\`${id}\` on the vector engine against the scalar one`,
            ratio,
            { least: 3 },
            `${millions(first)} against ${millions(second)} on ${name}`,
          )
        : row(`\`${id}\` on the scalar engine`, second / 1e6, { unit: 'M/s' }, `No kernel; on ${name}`),
    );
  }
  return rows;
}

const SKIRMISHES = {
  dnd3: {
    both: {
      class: 'psion',
      level: 10,
      hp: 40,
      defense: 'tower-of-iron-will',
      guard: true,
      weapon: { bonus: 5, damage: '1d8' },
      attack: { 'mind-blast': 1, 'psychic-crush': 2, weapon: 1 },
    },
  },
  darksun: {
    both: { level: 9, defense: 'thought-shield', attack: { 'psychic-blast': 1, 'mind-thrust': 3 } },
  },
};

export async function groups() {
  const rows = [];
  for (const [ruleset, { both }] of Object.entries(SKIRMISHES)) {
    const timePerAttack = async (count, duels) => {
      const experiment = { ruleset, both: { ...both, count } };
      const [{ metrics }] = (await run(experiment, { duels })).cells;
      const speed = await speedOf(experiment, 'scalar', duels);
      return async () => 1e9 / (await speed()) / (metrics.attacksA.value + metrics.attacksB.value);
    };
    const { first, second, ratio } = await sideBySide(
      await timePerAttack(20, 300),
      await timePerAttack(2, 10_000),
      5,
    );
    rows.push(
      row(
        `Time per \`${ruleset}\` attack at 20 a side against 2`,
        ratio,
        { most: 10 },
        `${first.toFixed(0)} ns against ${second.toFixed(0)} ns`,
      ),
    );
  }
  return rows;
}
