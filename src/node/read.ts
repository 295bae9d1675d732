import { createReadStream } from 'node:fs';
import { LIMITS } from '../engine/limits.js';
import { decodeText } from '../sim/input/decode.js';
import { TOO_BIG } from '../sim/input/parse.js';
import { InputError } from '../sim/input/problems.js';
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

export function textOf(bytes: Uint8Array, path: string): string {
  const text = decodeText(bytes);
  if (text.includes('\0'))
    throw new InputError([
      { place: { source: path }, message: 'is not a text file; save a spreadsheet as CSV' },
    ]);
  return text;
}
