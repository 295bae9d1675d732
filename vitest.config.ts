import { defineConfig } from 'vitest/config';
import type { TestSpecification } from 'vitest/node';
import { BaseSequencer } from 'vitest/node';
import { MODULES } from './scripts/test-modules.js';

const SLOW =
  /test\/(studio\/(browser|lost-work|statements)|cli\/|docs|fuzz|engine\/properties|language\/engines)/;

/** So that every core is busy to the end. In a fresh clone Vitest goes by a file's length, which says little. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (SLOW.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((left, right) => rank(left) - rank(right));
  }
}

export default defineConfig(({ mode }) => ({
  resolve: { alias: [{ find: /^(\.\.\/)+src(?=\/)/, replacement: MODULES }] },
  test: {
    // `npm test` leaves these out to stay quick. CI runs them too, with `npm test -- --mode full`.
    tags: [{ name: 'slow', skip: mode === 'test' }],
    include: ['test/**/*.test.ts'],
    globalSetup: ['scripts/test-modules.js', 'test/support/browser.ts'],
    server: { deps: { external: [/\/\.cache\/modules\//] } },
    // Generous, because a busy machine must not fail a test: speed is the benchmark's business.
    testTimeout: 300_000,
    hookTimeout: 120_000,
    // The tests share no state, and loading the modules once for each file would double their time.
    isolate: false,
    // The default leaves one core free, which on two cores is half of them.
    maxWorkers: '100%',
    // Compiling rules makes much short-lived garbage, and with every core busy, threads to collect it only add work.
    execArgv: ['--min-semi-space-size=64', '--max-semi-space-size=64', '--single-threaded-gc'],
    sequence: { sequencer: SlowFirst },
  },
}));
