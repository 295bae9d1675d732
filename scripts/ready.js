// Installs and builds whatever a fresh or changed clone lacks. It has no dependencies, since it runs
// before there are any, and it logs to standard error so that standard output stays the command's own.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('../', import.meta.url);
const stamp = new URL('node_modules/.psiduel-lockfile', root);
const lockfile = createHash('sha256')
  .update(readFileSync(new URL('package-lock.json', root)))
  .digest('hex');

function run(command) {
  const { status } = spawnSync(command, { cwd: fileURLToPath(root), shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lockfile) {
  console.error('Installing dependencies…');
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
  writeFileSync(stamp, lockfile);
}
run('npm run --silent prepare');
