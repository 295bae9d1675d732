import type { RunContext } from '../../sim/simulate.js';

/** A job tells what it has found as often as it likes. Each telling takes the place of the last. */
export interface JobContext<Told> extends RunContext {
  /** Resolves once the page has shown it. */
  readonly tell: (told: Told) => Promise<void>;
}
