// scripts/ready.js, in a clone that has nothing else, with a stand-in for npm.
import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from './support/cli.js';

function clone() {
  const space = workspace({
    'package.json': readFileSync('package.json'),
    'scripts/ready.js': readFileSync('scripts/ready.js'),
    'bin/npm': '#!/bin/sh\necho "$1" >> calls',
    calls: '',
  });
  for (const name of ['package-lock.json', 'tsconfig.json', 'src/a', 'experiments/a', 'dist/a'])
    space.write(name, '');
  space.write('node_modules/rolldown/index.js', '');
  chmodSync(space.path('bin/npm'), 0o755);
  const ready = (version = process.versions.node) => {
    const posing = `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'${version}'})`;
    const env = { PATH: space.path('bin') + delimiter + process.env.PATH };
    return spawnSync(process.execPath, ['--import', posing, space.path('scripts/ready.js')], {
      env,
      encoding: 'utf8',
    });
  };
  return { ...space, ready };
}

test.each(['18.20.8', '20.18.3', '21.7.3', '22.11.0'])(
  'Node %s is refused before anything is installed',
  (version) => {
    const { ready, read } = clone();
    expect(ready(version)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`this is ${version}`),
    });
    expect(read('calls')).toBe('');
  },
);

test.each(['20.19.0', '22.12.0', '24.0.0'])('Node %s installs and builds', (version) => {
  const { ready, read } = clone();
  expect(ready(version).status).toBe(0);
  expect(read('calls')).toBe('ci\nrun\n');
});

test('an install whose bundler does not load is made again, and a good one is kept', () => {
  const { ready, read, write } = clone();
  write('node_modules/rolldown/index.js', 'throw new Error("Cannot find native binding")');
  expect(ready().status).toBe(1);
  write('node_modules/rolldown/index.js', '');
  expect([ready().status, ready().status]).toEqual([0, 0]);
  expect(read('calls')).toBe('ci\nci\nrun\n');
});
