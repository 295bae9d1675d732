import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** What each folder of `src/` may import, beside itself. */
const BELOW = { engine: [] };
BELOW.sim = ['engine', 'version.js'];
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

const LISTS = ['engine/rulesets.ts'];

test('only the lists of rulesets and the library’s index reach into a ruleset’s folder', () => {
  const folders = new Set(
    imports.flatMap(({ file, target }) =>
      LISTS.includes(file) ? (target.match(/^engine\/[^/]+\//) ?? []) : [],
    ),
  );
  const outsiders = imports
    .filter(({ file, target }) =>
      [...folders].some((each) => target.startsWith(each) && !file.startsWith(each)),
    )
    .map(({ file }) => file);
  expect([...new Set(outsiders)].sort()).toEqual([...LISTS, 'index.ts']);
});
