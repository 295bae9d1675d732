// Installs and builds whatever a fresh or changed clone lacks. It has no dependencies, since it runs
// before there are any, and it logs to standard error so that standard output stays the command's own.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('../', import.meta.url);

/** On any other Node, npm leaves out the bundler's native code and still reports success. */
function requireSupportedNode() {
  const range = JSON.parse(readFileSync(new URL('package.json', root), 'utf8')).engines.node;
  const [major, minor] = process.versions.node.split('.').map(Number);
  const fits = ([, sign, leastMajor, leastMinor]) =>
    major === Number(leastMajor) ? minor >= Number(leastMinor) : sign === '>=' && major > Number(leastMajor);
  if ([...range.matchAll(/(\^|>=)(\d+)\.(\d+)/g)].some(fits)) return;
  console.error(`psiduel needs Node ${range}, and this is ${process.versions.node}. Install a newer Node.`);
  process.exit(1);
}

function run(command) {
  const { status } = spawnSync(command, { cwd: fileURLToPath(root), shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs `command` unless the files under `sources` are as they were when it last left its `stamp`. */
function refresh(stamp, sources, command) {
  const hash = createHash('sha256');
  const take = (path) => {
    const url = new URL(path, root);
    if (!statSync(url).isDirectory()) hash.update(path).update(readFileSync(url));
    else for (const name of readdirSync(url).sort()) take(`${path}/${encodeURIComponent(name)}`);
  };
  sources.forEach(take);
  const print = hash.digest('hex');
  const file = new URL(stamp, root);
  if (existsSync(file) && readFileSync(file, 'utf8') === print) return;
  run(command);
  writeFileSync(file, print);
}

requireSupportedNode();
// npm also passes over native code that it failed to download, so an install counts only once the bundler loads.
refresh(
  'node_modules/.psiduel-lockfile',
  ['package-lock.json'],
  `npm ci --include=dev --include=optional --ignore-scripts --no-audit --no-fund && node -e "import('rolldown')"`,
);
// Every build empties dist/, and so takes the stamp with it.
refresh(
  'dist/.built',
  ['src', 'scripts', 'experiments', 'package.json', 'package-lock.json', 'tsconfig.json'],
  'npm run --silent prepare',
);
