// Bundles the project's own modules into dist/. V8 folds a constant into the code only within one module, so the
// engine is kept in one piece.
import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';
import { writeLicences } from './licences.js';
import { CHUNKS, isLibrary, plugins } from './plugins.js';

// Every command loads these, and Node takes a sixth of a short run to find their hundred files.
const BUNDLED = ['commander', 'seedrandom', 'yaml'];

const { output } = await build({
  input: {
    index: 'src/index.ts',
    'cli/main': 'src/cli/main.ts',
    worker: 'src/node/worker.ts',
    // The package does not export these. The benchmark and this script use them.
    experiment: 'src/node/experiment.ts',
    simulate: 'src/sim/simulate.ts',
    schemas: 'src/reports/formats/json-schema.ts',
  },
  platform: 'node',
  plugins: plugins(),
  external: (id) => isLibrary(id) && !BUNDLED.includes(id),
  output: {
    dir: 'dist',
    cleanDir: true,
    codeSplitting: { groups: CHUNKS },
  },
});

writeLicences(output, 'dist');

const { experimentSchema, houseRuleSchema } = await import('../dist/schemas.js');
mkdirSync('schemas', { recursive: true });
writeFileSync('schemas/experiment.json', `${JSON.stringify(experimentSchema())}\n`);
writeFileSync('schemas/house-rule.json', `${JSON.stringify(houseRuleSchema())}\n`);
