import { readFileSync } from 'node:fs';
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

export async function cells() {
  const file = parse(readFileSync(CRUSH_VS_WHIP, 'utf8'));
  // Neither side uses Charisma, so every cell plays the one duel.
  const vary = { 'a.abilities.cha': { from: 1, to: 100 }, 'b.abilities.cha': { from: 1, to: 100 } };
  const { first, second, ratio } = await sideBySide(
    () => seconds(() => run({ ...file, duels: 1e4, vary })),
    () => seconds(() => run({ ...file, duels: 1e8 })),
    3,
  );
  return [
    row(
      '10,000 cells of 10,000 duels against one of 10^8',
      ratio,
      { most: 2 },
      `${first.toFixed(1)} s against ${second.toFixed(1)} s`,
    ),
  ];
}
