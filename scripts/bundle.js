// Bundles the project's own modules into dist/. V8 folds a constant into the code only within one module, so the
// engine is kept in one piece.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';
import { writeLicences } from './licences.js';
import { CHUNKS, plugins } from './plugins.js';

// A library that is not installed with the package is bundled. Those that every command loads are left out of
// `dependencies` for that reason, since Node takes a sixth of a short run to find their hundred files. So is Vega,
// which every report loads.
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const { output } = await build({
  input: {
    index: 'src/index.ts',
    'cli/main': 'src/cli/main.ts',
    worker: 'src/node/worker.ts',
    // The package does not export these. The benchmark and this script use them.
    experiment: 'src/node/experiment.ts',
    code: 'src/sim/code.ts',
    'game-play': 'src/sim/play/game-play.ts',
    policy: 'src/play/policy.ts',
    pool: 'src/node/pool.ts',
    solver: 'src/play/solver.ts',
    schemas: 'src/reports/formats/json-schema.ts',
  },
  platform: 'node',
  plugins: plugins(),
  // Vega looks for `canvas`, and does without it.
  external: (id) => [...Object.keys(dependencies), 'canvas'].some((name) => `${id}/`.startsWith(`${name}/`)),
  output: {
    dir: 'dist',
    cleanDir: true,
    // Node reads less, and faster, which is a twentieth of a short run. Stack traces keep their names.
    minify: { mangle: { keepNames: true } },
    charset: 'ascii',
    codeSplitting: { groups: CHUNKS },
  },
});

writeLicences(output, 'dist');

// For a user to copy.
cpSync('src/engine/rulesets', 'dist/games', { recursive: true, filter: (path) => !path.endsWith('.ts') });

const { experimentSchema, houseRuleSchema } = await import('../dist/schemas.js');
mkdirSync('schemas', { recursive: true });
writeFileSync('schemas/experiment.json', `${JSON.stringify(experimentSchema())}\n`);
writeFileSync('schemas/house-rule.json', `${JSON.stringify(houseRuleSchema())}\n`);
