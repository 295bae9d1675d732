import { createReadStream, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { LIMITS } from '../engine/limits.js';
import { textOf } from '../experiment/input/decode.js';
import type { Files } from '../experiment/input/files.js';
import { TOO_BIG } from '../experiment/input/parse.js';
import { InputError } from '../experiment/input/problems.js';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of its path is not a folder',
  EEXIST: 'a file of that name is in the way',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EBUSY: 'another program has it open, as a spreadsheet may',
  ELOOP: 'its links lead round in a circle',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than the system allows',
  ENAMETOOLONG: 'its name is too long',
};

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** Why a file could not be read or written, in a user's words. */
export function reasonFor(error: unknown): string {
  return REASONS[codeOf(error) ?? ''] ?? (error instanceof Error ? error.message : String(error));
}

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
export function recordingOpened(opened: string[]): Files {
  return {
    ...DISK,
    open: (path, from) => {
      const file = DISK.open(path, from);
      if (file) opened.push(file.source);
      return file;
    },
  };
}

export function unreadable(path: string, error: unknown): InputError {
  return new InputError([{ place: { source: path }, message: `cannot be read: ${reasonFor(error)}` }]);
}

/** A file that a user wrote. It stops reading at the limit, so a huge file or an endless pipe is refused at once. */
export async function readInputFile(path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of createReadStream(path)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > LIMITS.fileBytes) break;
    }
  } catch (error) {
    throw unreadable(path, error);
  }
  if (size > LIMITS.fileBytes) throw new InputError([{ place: { source: path }, message: TOO_BIG }]);
  return textOf(Buffer.concat(chunks), path);
}
