// What the bundles and the tests share: how they import the grammar, the games' folders, and WebAssembly text.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { lezer } from '@lezer/generator/rollup';
import { build } from 'rolldown';
import compile from 'watr/compile';

let reader;

async function loadReader() {
  const input = 'src/experiment/input/game/shipped.ts';
  const { output } = await build({ input, plugins: [lezer()], write: false });
  return import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
}

/** JSON as a string of code. Node loads a file much faster if it is all ASCII, and reads JSON faster than code. */
const asAscii = (json) =>
  JSON.stringify(json.replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`));
const asJson = (value) => `JSON.parse(${asAscii(JSON.stringify(value))})`;

const games = {
  name: 'games',
  transform: {
    filter: { id: /[\\/]game\.yaml$/ },
    async handler(_, path) {
      reader ??= loadReader();
      const folder = dirname(path);
      const read = (id, name) => readFileSync(join(folder, '..', id, name), 'utf8').replaceAll('\r\n', '\n');
      const { procedure, ...game } = await reader
        .then(({ shippedGame }) => shippedGame(basename(folder), read))
        .catch(({ message }) => this.error(message));
      const parent = /^basedOn: (.+)/m.exec(read(basename(folder), 'game.yaml'))?.[1];
      const own = procedure.filter(({ name }) => name.startsWith(`${game.facts.id}’`));
      const texts = own.map(({ parsed, ...rest }) => `{ ...${asJson(rest)}, parsed: ${asAscii(parsed)} }`);
      const code = [
        parent ? `import parent from '../${parent}/game.yaml';` : '',
        `export default { ...${asJson(game)}, procedure: [${parent ? '...parent.procedure, ' : ''}${texts}] };`,
      ].join('');
      return { code, map: null, moduleType: 'js' };
    },
  },
};

const assembly = {
  name: 'assembly',
  transform: {
    filter: { id: /\.wat$/ },
    handler: (text) => ({ code: `export default [${compile(text)}];`, map: null }),
  },
};

export const plugins = () => [lezer(), games, assembly];

/**
 * A group takes in what its files import, unless one above it has. `engine` is all that a worker needs. The others
 * are what every command needs, in three files where forty would take longer to load.
 */
export const CHUNKS = [
  { name: 'games', test: /game\.yaml$/, priority: 3 },
  { name: 'engine', test: /src[\\/]engine[\\/].*(sampler|runtime)\.ts$/, priority: 2 },
  { name: 'compiler', test: /src[\\/]engine[\\/]/, priority: 1 },
  { name: 'planner', test: /src[\\/]experiment[\\/]plan[\\/]plan\.ts$/ },
];
