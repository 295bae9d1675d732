import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** What each folder of `src/` may import, beside itself. */
const BELOW = { engine: [] };
BELOW.experiment = ['engine', 'version.js'];
BELOW.sim = ['experiment', ...BELOW.experiment];
BELOW.analysis = ['sim', ...BELOW.sim];
BELOW.reports = ['analysis', ...BELOW.analysis];
BELOW.studio = ['reports', ...BELOW.reports];
BELOW.node = ['reports', ...BELOW.reports, 'node:'];
BELOW.cli = ['node', ...BELOW.node];
BELOW['index.ts'] = BELOW.cli;

const imports = readdirSync('src', { recursive: true })
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => file.replaceAll('\\', '/'))
  .flatMap((file) =>
    [...readFileSync(`src/${file}`, 'utf8').matchAll(/(?:from |import ?\(?)'(\.[^']+|node:)/g)].map(
      ([, path]) => ({
        file,
        target: path === 'node:' ? path : posix.join(posix.dirname(file), path),
      }),
    ),
  );
const folderOf = (path) => path.split('/')[0];

test('imports run one way, and only `node` and `cli` use Node', () => {
  expect(imports.length).toBeGreaterThan(1000);
  const upward = imports.filter(
    ({ file, target }) => ![folderOf(file), ...BELOW[folderOf(file)]].includes(folderOf(target)),
  );
  expect(upward).toEqual([]);
});

const LIST = 'engine/rulesets/index.ts';
const rulesetOf = (path) => /^engine\/rulesets\/([^/]+)\//.exec(path)?.[1];

test('only the list of rulesets and the library’s index reach into a ruleset’s folder', () => {
  const listed = new Set(imports.filter(({ file }) => file === LIST).map(({ target }) => rulesetOf(target)));
  listed.delete(undefined);
  const outsiders = imports
    .filter(({ file, target }) => listed.has(rulesetOf(target)) && rulesetOf(file) !== rulesetOf(target))
    .map(({ file }) => file);
  expect([...new Set(outsiders)].sort()).toEqual([LIST, 'index.ts']);
});

test('the language and the compiler know no ruleset', () => {
  const knowing = imports.filter(
    ({ file, target }) => /^engine\/(?!rulesets\/)/.test(file) && target.startsWith('engine/rulesets/'),
  );
  expect(knowing).toEqual([]);
});
