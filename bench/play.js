// How well `play: best` plays, and how long it takes.
import { run } from '../dist/index.js';
import { fromRoot, median, row, seconds } from './measure.js';

const PSION = {
  class: 'psion',
  level: 10,
  abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 },
};
const SEEDS = [1, 2, 3, 4, 5];

export async function replies() {
  const against = async (name, attack, defense, maxRounds, least) => {
    const file = {
      ruleset: 'dnd3',
      duels: 1e6,
      maxRounds,
      both: PSION,
      a: { play: 'best' },
      b: { attack, defense },
    };
    const nets = (await run({ ...file, vary: { seed: SEEDS } })).cells.map(
      ({ metrics }) => metrics.netA.value,
    );
    const detail = `Over ${SEEDS.length} seeds the median is ${median(nets).toFixed(3)}, and the best ${Math.max(...nets).toFixed(3)}`;
    return row(
      `The least that \`play: best\` nets against ${name}`,
      Math.min(...nets),
      { least, unit: '' },
      detail,
    );
  };
  return [
    await against('mind thrust behind thought shield', 'mind-thrust', 'thought-shield', 100, 0.09),
    await against('crush behind empty mind, in ten rounds', 'psychic-crush', 'empty-mind', 10, 0.02),
  ];
}

const EVEN_FIGHTS = {
  dnd3: PSION,
  darksun: { level: 10 },
  odnd: { points: 80, hp: 30 },
  adnd1: { points: 100, hp: 30 },
  adnd2: { level: 10 },
  'adnd2-revised': { level: 10 },
};

export async function equilibria() {
  const found = [];
  for (const [ruleset, both] of Object.entries(EVEN_FIGHTS)) {
    let tactics;
    const time = await seconds(async () => {
      [{ tactics }] = (await run({ ruleset, both: { ...both, play: 'best' } })).cells;
    });
    const vary = { 'a.attack': 'all', 'a.defense': 'all' };
    const { cells } = await run({ ruleset, duels: 2e5, seed: 2, both, b: { play: tactics.b }, vary });
    found.push({ ruleset, time, most: Math.max(...cells.map(({ metrics }) => metrics.netA.value)) });
  }
  const each = (show) => found.map((one) => `${one.ruleset} ${show(one)}`).join(', ');
  return [
    row(
      'The equilibrium of two 3.0 psions',
      found[0].time,
      { most: 20, unit: ' s' },
      each(({ time }) => `${time.toFixed(0)} s`),
    ),
    row(
      'The most that a fixed pair of modes nets against an equilibrium',
      Math.max(...found.map(({ most }) => most)),
      { most: 0.02, unit: '' },
      each(({ most }) => most.toFixed(3)),
    ),
  ];
}

export async function goodPlay() {
  const time = await seconds(() => run(fromRoot('experiments/editions-good-play.yaml')));
  return [row('editions-good-play.yaml', time, { most: 180, unit: ' s' }, '')];
}
