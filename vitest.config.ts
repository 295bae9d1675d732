import { defineConfig } from 'vitest/config';
import { plugins } from './scripts/plugins.js';

export default defineConfig({
  plugins: plugins(),
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/browser.ts'],
    // Generous, because a busy machine must not fail a test: speed is the benchmark's business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The tests share no state, and loading the modules once for each file would double their time.
    isolate: false,
    // The default leaves one core free, which on two cores is half of them.
    maxWorkers: '100%',
  },
});
