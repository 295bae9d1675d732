import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { LIMITS } from '../engine/limits.js';
import type { Files } from '../experiment/input/files.js';
import { TOO_BIG } from '../experiment/input/parse.js';
import { InputError } from '../experiment/input/problems.js';
import { codeOf } from './faults.js';
import { unreadable } from './read.js';

/** A path that was typed in no file, such as in a flag, is relative to the working folder. */
export const DISK: Files = {
  resolve: (typed, { source, line }) => {
    // A file written on Windows names its neighbours with backslashes.
    const path = typed.replaceAll('\\', '/');
    return isAbsolute(path) || line === undefined ? path : join(dirname(source), path);
  },
  open: (path, from) => {
    const source = DISK.resolve(path, from);
    try {
      const stats = statSync(source);
      const fault = !stats.isFile() ? 'is not a file' : stats.size > LIMITS.fileBytes ? TOO_BIG : undefined;
      if (fault !== undefined) throw new InputError([{ place: { source }, message: fault }]);
      return { source, id: realpathSync(source), bytes: readFileSync(source) };
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return undefined;
      throw error instanceof InputError ? error : unreadable(source, error);
    }
  },
};

/** The disk, with the path of each file that is opened added to `opened`. */
export function noting(opened: string[]): Files {
  return {
    ...DISK,
    open: (path, from) => {
      opened.push(DISK.resolve(path, from));
      return DISK.open(path, from);
    },
  };
}
