// Bundles the studio, with all that it depends on, into dist/page/.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'rolldown';
import { parse } from 'yaml';
import { writeLicences } from './licences.js';
import { CHUNKS, plugins } from './plugins.js';

const { resolve } = createRequire(import.meta.url);
const OUT = 'dist/page';

const examples = readdirSync('experiments', { recursive: true })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /\.(yaml|rules|csv)$/.test(path))
  .sort()
  .map((path) => {
    const text = readFileSync(`experiments/${path}`, 'utf8').replaceAll('\r\n', '\n');
    return { path, text, title: path.endsWith('.yaml') ? parse(text).name : undefined };
  });

const { output } = await build({
  input: { main: 'src/studio/main.tsx', planner: 'src/studio/planner.ts', worker: 'src/studio/worker.ts' },
  platform: 'browser',
  plugins: plugins(),
  // The solver asks for these only under Node.
  external: /^node:/,
  resolve: {
    alias: Object.fromEntries(
      ['csv-parse', 'csv-stringify'].map((name) => [`${name}/sync`, `${name}/browser/esm/sync`]),
    ),
  },
  transform: { define: { EXAMPLES: JSON.stringify(examples) } },
  logLevel: 'silent',
  output: {
    dir: OUT,
    minify: true,
    codeSplitting: { groups: CHUNKS },
  },
});

const styles = ['page', 'lists', 'scorecard', 'fight', 'phone'];
writeFileSync(
  `${OUT}/style.css`,
  styles.map((name) => readFileSync(`src/studio/style/${name}.css`)).join(''),
);
copyFileSync('src/studio/index.html', `${OUT}/index.html`);
copyFileSync(resolve('highs/runtime'), `${OUT}/highs.wasm`);

writeLicences(output, OUT);
