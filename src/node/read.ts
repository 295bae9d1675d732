import { createReadStream } from 'node:fs';
import { LIMITS } from '../engine/limits.js';
import { textOf } from '../experiment/input/decode.js';
import { TOO_BIG } from '../experiment/input/parse.js';
import { InputError } from '../experiment/input/problems.js';
import { reasonFor } from './faults.js';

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
