// How well best play plays, and how long it takes. `SEEDS=1 npm run bench -- …` is quicker, and says less.
// `RULESET=dnd3` keeps `safety` and `longAttack` to one edition.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { loadPlan } from '../dist/experiment.js';
import { GamePlay } from '../dist/game-play.js';
import { review, run } from '../dist/index.js';
import { Board } from '../dist/policy.js';
import { withRunner } from '../dist/pool.js';
import { solveGame } from '../dist/solver.js';
import { doJob } from '../dist/worker.js';
import { caseFile, command, fromRoot, row, seconds, sideBySide } from './measure.js';

const PSION = {
  class: 'psion',
  level: 10,
  abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 },
};
const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 5) }, (_, at) => at + 1);
const QUICK_DUELS = { ruleset: fromRoot('experiments/house-rules/quick-duels.yaml'), both: PSION };
const SOLVED = ['play-dnd3-small', 'play-darksun-stacks', 'play-secret-bids'];

const listed = (figures, decimals = 3) => figures.map((figure) => figure.toFixed(decimals)).join(', ');
const netOf = ({ metrics }) => metrics.netA.value;
const ON_THIS_THREAD = { runner: { work: async (job) => doJob(job) } };

export async function solving() {
  const rows = [];
  for (const name of SOLVED) {
    const known = Number(/netA is (-?\d\.\d+)/.exec(readFileSync(caseFile(name), 'utf8'))[1]);
    let play;
    const time = await seconds(async () => {
      [{ play }] = (await run(caseFile(name), { duels: 1000 })).cells;
    });
    if (!(Math.abs(play.value - known) < 1e-6)) throw new Error(`${name} came to ${play.value}`);
    rows.push(row(`Solving ${name}, with its lists`, time, { unit: ' s' }, ''));
  }
  const peak = process.resourceUsage().maxRSS / 1024;
  return [
    ...rows,
    row('Peak memory in doing so', peak, { most: 2000, unit: ' MB' }, 'Up to 1.3 million positions'),
  ];
}

export async function replies() {
  const against = async (name, attack, defense, maxRounds, least) => {
    const file = { ruleset: 'dnd3', maxRounds, both: PSION, a: { play: 'best' }, b: { attack, defense } };
    const nets = (await run({ ...file, vary: { seed: SEEDS } })).cells.map(netOf);
    return row(
      `The least that \`best\` nets against ${name}`,
      Math.min(...nets),
      { least, unit: '' },
      `By seed: ${listed(nets)}`,
    );
  };
  return [
    await against('mind thrust behind thought shield', 'mind-thrust', 'thought-shield', 100, 0.26),
    await against('crush behind empty mind, in ten rounds', 'psychic-crush', 'empty-mind', 10, 0.12),
  ];
}

/** Much of learning is one thread's work, so each core takes a seed of its own. */
async function bySeed(measure) {
  const [results, queue] = [[], SEEDS.entries()];
  const work = async () => {
    for (const [at, seed] of queue) results[at] = await measure(seed);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return results;
}

/**
 * `beatenBy` covers learned replies, short lists and fixed pairs. A second run would learn again, so `counter` is played
 * in the first. The sides are alike, so all that it nets is gain.
 */
async function attacked(name, file, most, duels) {
  const cases = [
    { name: 'even', both: { play: 'safe' }, duels },
    { name: 'counter', a: { attack: 'counter', defense: 'counter' }, b: { play: 'safe' }, duels: 2000 },
  ];
  const results = await bySeed(async (seed) => (await run({ ...file, seed, cases }, { threads: 1 })).cells);
  const gains = results.map(([{ play }, counter]) =>
    Math.max(play.beatenBy.a, play.beatenBy.b, netOf(counter)),
  );
  const detail = `By seed: ${listed(gains)}. \`counter\` nets ${listed(
    results.map(([, counter]) => netOf(counter)),
    2,
  )}`;
  return {
    even: results.map(([even]) => even),
    row: row(
      `The most that a reply gains on \`safe\`, ${name}`,
      Math.max(...gains),
      { most, unit: '' },
      detail,
    ),
  };
}

export async function houseRule() {
  const { even, row: gain } = await attacked('under quick-duels.yaml', QUICK_DUELS, 0.03, 30_000);
  const uses = Object.keys(even[0].metrics)
    .filter((id) => id.startsWith('useA.'))
    .map((id) => even.map(({ metrics }) => metrics[id]));
  const spreads = uses
    .map((bySeed) => bySeed.map(({ value }) => 100 * value))
    .map((values) => Math.max(...values) - Math.min(...values));
  const outside = uses.flatMap((bySeed) => {
    const mean = bySeed.reduce((sum, { value }) => sum + value, 0) / bySeed.length;
    return bySeed.filter(({ low, high }) => mean < low || mean > high);
  });
  const all = uses.length * SEEDS.length;
  return [
    gain,
    row(
      'The widest spread of a mode’s use across those seeds',
      Math.max(...spreads),
      { most: 4, unit: ' points' },
      `By mode: ${listed(spreads, 1)}`,
    ),
    row(
      'Their intervals that miss the mean of the seeds',
      outside.length,
      { most: Math.ceil(0.05 * all), unit: '' },
      `Of ${all}`,
    ),
  ];
}

/** The even fights of the study of editions, each with the most that a reply should gain. */
async function editions() {
  const path = fromRoot('experiments/editions-good-play.yaml');
  const { both: shared, cases } = parse(readFileSync(path, 'utf8'));
  const { cells } = await loadPlan(path, { set: { 'both.play': 'safe' } });
  return cases.flatMap(({ name, ruleset, both: own }, at) => {
    if (ruleset !== (process.env.RULESET ?? ruleset)) return [];
    // An edition has only some of the fields that the study gives them all.
    const isGiven = ([key]) => key in { ...shared, ...own } && key !== 'attack' && key !== 'defense';
    const both = Object.fromEntries(Object.entries(cells[at].sides[0]).filter(isGiven));
    return [[`in ${name}`, { ruleset, both }, ruleset === 'dnd3' ? 0.05 : 0.03]];
  });
}

export async function safety() {
  const rows = [];
  for (const edition of await editions()) rows.push((await attacked(...edition, 1)).row);
  return rows;
}

/** What A gains on one learner's usual play, by a reply with four times the work of the one that a report makes. */
async function longGain(file, seed, runner) {
  const cellAt = async (searchEffort) =>
    (await loadPlan({ ...file, both: { ...file.both, play: 'safe' }, seed, searchEffort }, {})).cells[0];
  const usual = new GamePlay(await cellAt(1), { runner });
  const { play, found } = await usual.withClockIfNeeded(async (each) => [await each.learner(0)]);
  const [known] = found;
  const attacker = new GamePlay(await cellAt(4), { runner, needsClock: play.game.hasClock });
  if (attacker.game.key !== play.game.key) throw new Error('The reply would be for another game');
  const net = (by) => play.netOf(by, 0, { isReported: true });
  return (await net(await attacker.withReply(known, 0, 0))) - (await net(known));
}

export const longAttack = () =>
  withRunner({}, false, async (runner) => {
    const rows = [];
    for (const [name, file, most] of [['under quick-duels.yaml', QUICK_DUELS, 0.03], ...(await editions())]) {
      const gains = await bySeed((seed) => longGain(file, seed, runner));
      const measure = `The most that a reply with four times the work gains, ${name}`;
      rows.push(row(measure, Math.max(...gains), { most, unit: '' }, `By seed: ${listed(gains)}`));
    }
    return rows;
  });

export async function calibration() {
  const rows = [];
  for (const name of SOLVED) {
    const gains = [];
    for (const seed of SEEDS) {
      const play = new GamePlay((await loadPlan(caseFile(name), { seed })).cells[0], ON_THIS_THREAD);
      const { weights } = await play.learner(0);
      const board = new Board(play.game, true);
      gains.push(
        Math.max(...solveGame(board.stage, { positions: 5e6, outcomes: 1e9 }, board.netOf(weights)).beatenBy),
      );
    }
    rows.push(
      row(
        `What an exact reply gains on one learner, in ${name}`,
        Math.max(...gains),
        { most: 0.02, unit: '' },
        `By seed: ${listed(gains)}`,
      ),
    );
  }
  return rows;
}

export async function learning() {
  const folder = mkdtempSync(join(tmpdir(), 'psiduel-bench-'));
  try {
    const [program, turns] = [join(folder, 'learn'), 1e6];
    command('cc', ['-O3', '-march=native', '-ffast-math', fromRoot('bench/learn.c'), '-lm', '-o', program]);
    process.env.EXPLOIT = '0';
    const inC = () =>
      (1e6 * Number(/at ([\d.]+) s/.exec(command(program, ['self', '0', '0', '10', String(turns)]))[1])) /
      turns;
    const file = { ruleset: 'dnd3', maxRounds: 10, searchEffort: 3, both: { ...PSION, play: 'best' } };
    let stages = 0;
    const work = async (job) => {
      const done = doJob(job);
      if (job.name === 'learn' && job.input.until === job.input.learning.work)
        stages += done.result.tally.stages;
      return done;
    };
    const [cell] = (await loadPlan(file, {})).cells;
    const ours = async () => {
      // Rough play has one learner, as learn.c does. A new runner remembers nothing.
      const play = new GamePlay(cell, { runner: { work }, isRough: true });
      await play.survey();
      stages = 0;
      return (1e6 * (await seconds(() => play.learned()))) / stages;
    };
    const { first, second, ratio } = await sideBySide(ours, inC, 3);
    return [
      row(
        'A turn of learning against learn.c, one thread',
        ratio,
        { most: 5 },
        `${first.toFixed(1)} µs against ${second.toFixed(1)} µs`,
      ),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function reviewing() {
  const one = await seconds(() => run({ ...QUICK_DUELS, both: { ...PSION, play: 'best' }, duels: 4000 }));
  const all = await seconds(() => review(QUICK_DUELS.ruleset, { parent: false }));
  // Three minutes, where a match-up takes half of one.
  return [
    row('A match-up of best play under quick-duels.yaml', one, { unit: ' s' }, 'With its replies and lists'),
    row(
      'Reviewing quick-duels.yaml at four levels, against one match-up of best play',
      all / one,
      { most: 6 },
      `${all.toFixed(0)} s against ${one.toFixed(0)} s`,
    ),
  ];
}
