// Runs the notebooks again on Deno's Jupyter kernel, and saves them with their output. With --check it saves
// nothing, and fails if a cell does or if the saved output is out of date.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';

const DENO = 'deno@2.9.6';
const TRIES = 6;
const tools = resolve('.cache/notebooks');
const env = { ...process.env, JUPYTER_PATH: tools, NO_COLOR: '1', DENO_NO_UPDATE_CHECK: '1' };

const run = (program, args) =>
  String(execFileSync(program, args, { env, stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: 1 << 28 }));
const isInstalled = (program) => spawnSync(program, ['--version']).status === 0;

function installKernel() {
  mkdirSync(`${tools}/kernels/deno`, { recursive: true });
  const deno = `${tools}/node_modules/.bin/deno`;
  if (!existsSync(deno)) run('npm', ['install', '--prefix', tools, '--no-audit', '--no-fund', DENO]);
  const argv = [deno, 'jupyter', '--quiet', '--kernel', '--conn', '{connection_file}'];
  const kernel = { argv, display_name: 'Deno', language: 'typescript' };
  writeFileSync(`${tools}/kernels/deno/kernel.json`, JSON.stringify(kernel));
}

function findNbconvert() {
  const own = `${tools}/jupyter/bin/jupyter-nbconvert`;
  if (existsSync(own)) return own;
  if (isInstalled('micromamba')) {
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
    return own;
  }
  if (isInstalled('jupyter-nbconvert')) return 'jupyter-nbconvert';
  console.error('The notebooks need Jupyter: install micromamba or jupyter-nbconvert.');
  process.exit(1);
}

const outputsOf = (text) =>
  JSON.parse(text).cells.flatMap(({ cell_type, outputs }) => (cell_type === 'code' ? [outputs] : []));

/** Every code cell shows something, but Deno's kernel loses about one output in fifty under nbconvert. */
function execute(nbconvert, path) {
  const options =
    '--to notebook --execute --stdout --ExecutePreprocessor.record_timing=False --log-level=WARN';
  for (let tried = 0; tried < TRIES; tried++) {
    const text = run(nbconvert, [...options.split(' '), path]);
    if (outputsOf(text).every((outputs) => outputs.length > 0)) return text;
  }
  throw new Error(`A cell of ${path} showed nothing in ${TRIES} runs`);
}

installKernel();
const nbconvert = findNbconvert();
for (const name of readdirSync('notebooks').filter((file) => file.endsWith('.ipynb'))) {
  const path = `notebooks/${name}`;
  const fresh = execute(nbconvert, path);
  console.log(`Ran ${path}`);
  if (!process.argv.includes('--check')) writeFileSync(path, fresh);
  else if (JSON.stringify(outputsOf(fresh)) !== JSON.stringify(outputsOf(readFileSync(path, 'utf8')))) {
    console.error(`${path} is out of date: run \`npm run notebooks\`, and see that its text still holds.`);
    process.exitCode = 1;
  }
}
