import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** What each folder of `src/` may import, beside itself. */
const BELOW = { engine: [] };
BELOW.experiment = ['engine', 'version.js'];
BELOW.play = ['engine'];
BELOW.sim = ['play', 'experiment', ...BELOW.experiment];
BELOW.analysis = ['sim', ...BELOW.sim];
BELOW.reports = ['analysis', ...BELOW.analysis];
BELOW.studio = ['reports', ...BELOW.reports];
BELOW.node = ['reports', ...BELOW.reports, 'node:'];
BELOW.cli = ['node', ...BELOW.node];
BELOW['odnd.ts'] = ['engine'];
BELOW['index.ts'] = ['odnd.js', ...BELOW.cli];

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

test('a game’s folder holds no TypeScript', () => {
  const files = readdirSync('src/engine/rulesets', { recursive: true }).filter((file) => /[\\/]/.test(file));
  expect(new Set(files.map((file) => posix.extname(file)))).toEqual(new Set(['.yaml', '.rules']));
});

test('the language and the compiler know no ruleset', () => {
  const knowing = imports.filter(
    ({ file, target }) => /^engine\/(?!rulesets\/)/.test(file) && target.startsWith('engine/rulesets/'),
  );
  expect(knowing).toEqual([]);
});
