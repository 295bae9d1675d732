// `npm run bench`, or `npm run bench -- vector general` for some of it. It prints a Markdown table.
import { availableParallelism, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { command } from './measure.js';

const BENCHMARKS = {
  vector: './engines.js',
  general: './engines.js',
  rulesets: './engines.js',
  compile: './engines.js',
  threads: './runs.js',
  memory: './runs.js',
  startup: './runs.js',
  cells: './runs.js',
  editions: './runs.js',
  groups: './engines.js',
  powers: './engines.js',
  days: './engines.js',
  exact: './analyses.js',
  drift: './analyses.js',
  tuning: './analyses.js',
  solving: './play.js',
  replies: './play.js',
  houseRule: './play.js',
  safety: './play.js',
  longAttack: './play.js',
  calibration: './play.js',
  learning: './play.js',
  reviewing: './play.js',
  studio: './studio.js',
};

const [first, ...rest] = process.argv.slice(2);
if (first === '--alone') {
  const [name] = rest;
  console.log(JSON.stringify(await (await import(BENCHMARKS[name]))[name]()));
} else {
  const names = first === undefined ? Object.keys(BENCHMARKS) : [first, ...rest];
  const unknown = names.filter((name) => !Object.hasOwn(BENCHMARKS, name));
  if (unknown.length > 0) {
    console.error(
      `There is no benchmark ${unknown.join(', ')}. There are: ${Object.keys(BENCHMARKS).join(', ')}.`,
    );
    process.exit(2);
  }
  console.log(`Node ${process.versions.node} on ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
  console.log('| Measure | Result | Target | Figures |\n|---|--:|---|---|');
  for (const name of names) {
    try {
      // Each in a process of its own, so that what V8 learnt in one does not slow or speed the next.
      const rows = JSON.parse(command(process.execPath, [fileURLToPath(import.meta.url), '--alone', name]));
      for (const { measure, result, target, met, detail } of rows)
        console.log(`| ${measure} | ${result} | ${target}${met ? '' : ' (**not met**)'} | ${detail} |`);
    } catch (error) {
      console.error(`${name} could not be measured: ${error.message}`);
      process.exitCode = 1;
    }
  }
}
