import type { Place } from './problems.js';
import { InputError } from './problems.js';

export interface Opened {
  /** What messages call it, and what paths inside it are relative to. */
  readonly source: string;
  /** The same for every path to one file. */
  readonly id: string;
  readonly bytes: Uint8Array;
}

/** The files that an experiment names. A path is relative to the source of the place where it was typed. */
export interface Files {
  resolve(path: string, from: Place): string;
  /** Gives `undefined` if there is no such file, and throws an `InputError` for one that cannot be read. */
  open(path: string, from: Place): Opened | undefined;
}

/** Files held by name, as a browser has them. */
export type Contents = ReadonlyMap<string, string | Uint8Array>;

/** Folders in a path are ignored. */
export function filesIn(contents: Contents): Files {
  const resolve = (path: string): string => path.split(/[\\/]/).at(-1) ?? path;
  return {
    resolve,
    open: (path) => {
      const source = resolve(path);
      const content = contents.get(source);
      if (content === undefined) return undefined;
      return {
        source,
        id: source,
        bytes: typeof content === 'string' ? new TextEncoder().encode(content) : content,
      };
    },
  };
}

/** Runs a step that may refuse its input, and adds its complaints to those found so far. */
export async function gathering<T>(
  problems: { add: (problem: InputError['problems'][number]) => void },
  step: () => Promise<T>,
): Promise<T | undefined> {
  try {
    return await step();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    for (const problem of error.problems) problems.add(problem);
    return undefined;
  }
}
