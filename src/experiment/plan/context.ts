import type { Files } from '../input/files.js';
import { Problems } from '../input/problems.js';
import type { ReaderOptions } from '../input/reader.js';

/** What every part of reading an experiment shares: where files come from, and what has been found to say. */
export interface Context {
  readonly files: Files;
  readonly problems: Problems;
  readonly warnings: Set<string>;
  readonly notes: Set<string>;
  readonly signal?: AbortSignal;
  /** Once all house rules are read, the metrics that they define. */
  words?: ReaderOptions['words'];
}

export function contextOf(files: Files, signal?: AbortSignal): Context {
  return { files, signal, problems: new Problems(), warnings: new Set(), notes: new Set() };
}
