// Runs the notebooks again on Deno's Jupyter kernel, and saves them with their output. With --check it saves
// nothing, and fails if a cell does or if the saved output is out of date.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';

const DENO = 'deno@2.9.6';
const tools = resolve('.cache/notebooks');
const run = (program, args, options) =>
  execFileSync(program, args, { stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: 1 << 28, ...options });

mkdirSync(`${tools}/kernels/deno`, { recursive: true });
const deno = `${tools}/node_modules/.bin/deno`;
if (!existsSync(deno)) run('npm', ['install', '--prefix', tools, '--no-audit', '--no-fund', DENO]);
const nbconvert = process.env.NBCONVERT ?? `${tools}/jupyter/bin/jupyter-nbconvert`;
if (process.env.NBCONVERT === undefined && !existsSync(nbconvert)) {
  try {
    run('micromamba', [
      'create',
      '-y',
      '-q',
      '-p',
      `${tools}/jupyter`,
      '-c',
      'conda-forge',
      'nbconvert-core',
    ]);
  } catch {
    console.error(
      'The notebooks need Jupyter. Install micromamba, or set NBCONVERT to the path of jupyter-nbconvert.',
    );
    process.exit(1);
  }
}
const argv = [deno, 'jupyter', '--kernel', '--conn', '{connection_file}'];
writeFileSync(
  `${tools}/kernels/deno/kernel.json`,
  JSON.stringify({ argv, display_name: 'Deno', language: 'typescript' }),
);

const outputsOf = (text) => JSON.stringify(JSON.parse(text).cells.map(({ outputs }) => outputs));
const env = { ...process.env, JUPYTER_PATH: tools, NO_COLOR: '1', DENO_NO_UPDATE_CHECK: '1' };
for (const name of readdirSync('notebooks').filter((file) => file.endsWith('.ipynb'))) {
  const path = `notebooks/${name}`;
  const options = [
    '--to',
    'notebook',
    '--execute',
    '--stdout',
    '--ExecutePreprocessor.record_timing=False',
    '--log-level=WARN',
  ];
  const fresh = String(run(nbconvert, [...options, path], { env }));
  if (!process.argv.includes('--check')) writeFileSync(path, fresh);
  else if (outputsOf(fresh) !== outputsOf(readFileSync(path, 'utf8'))) {
    console.error(`${path} is out of date: run \`npm run notebooks\`, and see that its text still holds.`);
    process.exitCode = 1;
  }
  console.log(`Ran ${path}`);
}
