import { createRequire } from 'node:module';

/** With fewer, memory is no worry, and collecting more often would only cost time. */
const MANY_CELLS = 20_000;

/** Left alone, V8 lets the heap grow to four times what is in use before it collects. */
export function fitHeapTo(cells: number): void {
  if (cells < MANY_CELLS) return;
  // Loaded only now, since it would slow every start.
  const v8: typeof import('node:v8') = createRequire(import.meta.url)('node:v8');
  v8.setFlagsFromString('--heap-growing-percent=40');
}
