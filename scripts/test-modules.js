// Vitest's global set-up. Node runs the source a quarter faster than Vitest's own loader does, so the tests import
// a copy that is compiled file for file.
import { readdirSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { build } from 'rolldown';
import { plugins } from './plugins.js';

export const MODULES = resolve('.cache/modules');

export async function setup() {
  await build({
    input: readdirSync('src', { recursive: true })
      .filter((path) => /(?<!\.d)\.ts$/.test(path))
      .map((path) => `src/${path}`),
    platform: 'node',
    plugins: plugins(),
    treeshake: false,
    external: (id) => !id.startsWith('.') && !id.startsWith('src/') && !isAbsolute(id),
    output: { dir: MODULES, cleanDir: true, preserveModules: true, preserveModulesRoot: 'src' },
  });
}
