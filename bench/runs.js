import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { run } from '../dist/index.js';
import {
  CLI,
  CRUSH_VS_WHIP,
  command,
  fromRoot,
  median,
  millions,
  row,
  seconds,
  sideBySide,
} from './measure.js';

export async function threads() {
  const duels = 1e8;
  const on = (count) => async () =>
    duels / (await seconds(() => run(CRUSH_VS_WHIP, { duels, threads: count })));
  const { first, second, ratio } = await sideBySide(on(2), on(1));
  return [
    row('Two threads against one', ratio, { least: 1.7 }, `${millions(first)} against ${millions(second)}`),
  ];
}

export async function memory() {
  const peak = (duels) => () => {
    const script = `const { run } = await import(${JSON.stringify(fromRoot('dist/index.js'))});
      await run(${JSON.stringify(CRUSH_VS_WHIP)}, { duels: ${duels} });
      console.log(process.resourceUsage().maxRSS);`;
    return Number(command(process.execPath, ['--input-type=module', '-e', script])) / 1024;
  };
  const { first, second, ratio } = await sideBySide(peak(1e8), peak(1e6), 3);
  return [
    row(
      'Peak memory at 10^8 duels against 10^6',
      ratio,
      { most: 1.2 },
      `${first.toFixed(0)} MB against ${second.toFixed(0)} MB`,
    ),
  ];
}

/** The median time of a command, and of Node alone. */
async function timeCommand(args, turns = 9) {
  const times = [[], []];
  for (let turn = 0; turn < turns; turn++) {
    times[0].push(await seconds(() => command(process.execPath, [CLI, ...args])));
    times[1].push(await seconds(() => command(process.execPath, ['-e', '0'])));
  }
  return { time: median(times[0]), detail: `Node alone takes ${median(times[1]).toFixed(2)} s` };
}

export async function startup() {
  const { time, detail } = await timeCommand(['run', CRUSH_VS_WHIP, '--duels', '1000', '--json']);
  return [row('1,000 duels with --json, start to exit', time, { most: 0.5, unit: ' s' }, detail)];
}

export async function editions() {
  const file = parse(readFileSync(fromRoot('experiments/editions.yaml'), 'utf8'));
  // Otherwise the first edition would pay for compiling them all.
  await run({ ...file, duels: 1 });
  const times = [];
  for (const { name } of file.cases) {
    const cases = file.cases.map((each) => (each.name === name ? each : { ...each, duels: 1 }));
    times.push([name, await seconds(() => run({ ...file, cases }))]);
  }
  const total = times.reduce((sum, [, time]) => sum + time, 0);
  const detail = times.map(([name, time]) => `${name} ${time.toFixed(1)} s`).join(', ');
  return [
    row(
      'The slowest edition’s share of editions.yaml',
      (100 * Math.max(...times.map(([, time]) => time))) / total,
      { most: 50, unit: '%' },
      detail,
    ),
  ];
}

/** Makes the command say its peak memory, in kB, as it ends. */
const SAY_PEAK = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;

/** `psiduel run` on the usual duel with `more` laid over it, from start to exit. It writes to a new folder. */
async function timeRun(more, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), 'psiduel-bench-'));
  const printed = openSync(join(folder, 'printed'), 'w');
  try {
    const file = { ...parse(readFileSync(CRUSH_VS_WHIP, 'utf8')), ...more };
    writeFileSync(join(folder, 'duel.json'), JSON.stringify(file));
    const start = performance.now();
    const { status, stderr } = spawnSync(
      process.execPath,
      ['--import', SAY_PEAK, CLI, 'run', 'duel.json', ...flags],
      { cwd: folder, stdio: ['ignore', printed, 'pipe'], encoding: 'utf8' },
    );
    const time = (performance.now() - start) / 1000;
    if (status !== 0) throw new Error(`psiduel run failed: ${stderr}`);
    return { time, gigabytes: (Number(stderr.trim().split('\n').at(-1)) * 1024) / 1e9 };
  } finally {
    closeSync(printed);
    rmSync(folder, { recursive: true });
  }
}

const hundredFrom = (from) => ({ from, to: from + 99 });
const inSeconds = ({ first, second }) => `${first.toFixed(1)} s against ${second.toFixed(1)} s`;

export async function cells() {
  // The rules read initiative, and it hardly changes how long a duel takes.
  const alike = { 'a.initiative': hundredFrom(-50), 'b.initiative': hundredFrom(-50) };
  const againstOne = (...flags) =>
    sideBySide(
      async () => (await timeRun({ duels: 1e4, vary: alike }, ...flags)).time,
      async () => (await timeRun({ duels: 1e8 }, ...flags)).time,
      3,
    );
  const [printed, reported] = [await againstOne('--json'), await againstOne()];

  // With ten seeds it is ten times the work, and no cell repeats another.
  const points = { 'a.points': hundredFrom(11), 'b.points': hundredFrom(11) };
  const peaks = [];
  const large = await sideBySide(
    async () => {
      const { time, gigabytes } = await timeRun({
        duels: 1000,
        vary: { ...points, seed: { from: 1, to: 10 } },
      });
      peaks.push(gigabytes);
      return time;
    },
    async () => (await timeRun({ duels: 1000, vary: points })).time,
    3,
  );
  return [
    row(
      '10,000 cells of 10,000 duels against one of 10^8, with --json',
      printed.ratio,
      { most: 1.5 },
      inSeconds(printed),
    ),
    row('The same, with their reports', reported.ratio, { most: 1.5 }, inSeconds(reported)),
    row(
      '100,000 cells of 1,000 duels with their report, against 10,000',
      large.ratio,
      { most: 10 },
      inSeconds(large),
    ),
    row(
      'Their peak memory',
      Math.max(...peaks),
      { most: 1, unit: ' GB' },
      `The most of ${peaks.length} runs`,
    ),
  ];
}
