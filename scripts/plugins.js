// What the bundles and the tests share: how they import the grammar, the rulesets' text and data, and WebAssembly text.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { lezer } from '@lezer/generator/rollup';
import { build } from 'rolldown';
import compile from 'watr/compile';
import { parse } from 'yaml';

let parser;

async function loadParser() {
  const input = 'src/engine/language/parse.ts';
  const { output } = await build({ input, plugins: [lezer()], write: false });
  return import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
}

// A ruleset's own text is parsed here, since doing so in each run would add half to a short one's time.
const ruleText = {
  name: 'rule-text',
  transform: {
    filter: { id: /\.rules$/ },
    async handler(saved, path) {
      parser ??= loadParser();
      const text = saved.replaceAll('\r\n', '\n');
      const { definitions, mistakes } = (await parser).parseProcedure({ text, name: path, shipped: true });
      for (const { site, message } of mistakes) this.error(message, site.from);
      const parsed = JSON.stringify(definitions, (key, value) => (key === 'source' ? undefined : value));
      return { code: `export default ${JSON.stringify({ name: basename(path), text, parsed })};`, map: null };
    },
  },
};

// A ruleset that is all data is one folder: about.yaml, a house rule with its procedure, and a starter.
const rulesetData = {
  name: 'ruleset-data',
  transform: {
    filter: { id: /rulesets[\\/][^\\/]+[\\/]about\.yaml$/ },
    handler(about, path) {
      const read = (name) => readFileSync(join(dirname(path), name), 'utf8').replaceAll('\r\n', '\n');
      const houseRule = parse(read('house-rule.yaml'));
      const data = JSON.stringify({ about: parse(about), houseRule, starter: read('starter.yaml') });
      const code = `import text from './${houseRule.procedure}'; export default { ...${data}, procedure: [text] };`;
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

export const plugins = () => [lezer(), ruleText, rulesetData, assembly];

/**
 * A group takes in what its files import, unless one above it has. The first is all that a worker needs. The others
 * are what every command needs, in two files where forty would take longer to load.
 */
export const CHUNKS = [
  { name: 'engine', test: /src[\\/]engine[\\/].*(sampler|runtime)\.ts$/, priority: 2 },
  { name: 'compiler', test: /src[\\/]engine[\\/]/, priority: 1 },
  { name: 'planner', test: /src[\\/]experiment[\\/]plan[\\/]plan\.ts$/ },
];
