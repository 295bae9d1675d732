// A program written against release 51a89d7 keeps working. `stored/program.json` is what that release gave it.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { keptFrom, stored } from './kept.js';
import { CALLS } from './program.js';

test.each(Object.entries(stored('program.json')))('%s gives what it gave', async (name, released) => {
  expect({ got: await CALLS[name](workspace().root) }).toMatchObject({ got: keptFrom(released) });
});

test('it compiles against the package’s types', () => {
  const flags = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --types node'.split(' ');
  const args = ['node_modules/typescript/bin/tsc', ...flags, 'test/released/program.ts'];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({ stdout: '', status: 0 });
});
