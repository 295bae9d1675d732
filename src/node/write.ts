// Files are written whole or not at all: each goes to a temporary name, and all are renamed once all are done.
import { createHash, randomBytes } from 'node:crypto';
import { renameSync, rmSync } from 'node:fs';
import { mkdir, mkdtemp, open, rmdir, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../sim/input/problems.js';
import { codeOf, reasonFor } from './faults.js';

export type Content = string | Uint8Array | Iterable<string>;

/** A failure of the machine, not of the input or of psiduel. */
export class WriteError extends Error {
  override readonly name = 'WriteError';
}

function unwritable(path: string, reason: string): InputError {
  return new InputError([{ place: { source: path }, message: `cannot be written: ${reason}` }]);
}

/** Refuses a file that could not be written, and leaves nothing behind. Call it before the work. */
export async function checkWritable(path: string): Promise<void> {
  const found = (at: string) =>
    stat(at).catch((error: unknown) => {
      if (codeOf(error) !== 'ENOENT') throw unwritable(path, reasonFor(error));
    });
  if ((await found(path))?.isDirectory()) throw unwritable(path, 'it is a folder');
  let folder = dirname(resolve(path));
  while ((await found(folder)) === undefined && folder !== dirname(folder)) folder = dirname(folder);
  try {
    // Permissions do not tell of a read-only or full disk; only trying does.
    await rmdir(await mkdtemp(join(folder, '.psiduel-')));
  } catch (error) {
    throw unwritable(
      path,
      codeOf(error) === 'ENOENT' ? 'nothing can be made in that folder' : reasonFor(error),
    );
  }
}

const CHUNK = 1 << 20;

function* chunksOf(content: Content): Generator<string | Uint8Array> {
  if (typeof content === 'string' || content instanceof Uint8Array) return yield content;
  let chunk = '';
  for (const piece of content) {
    chunk += piece;
    if (chunk.length < CHUNK) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

export function fingerprint(): { add(chunk: string | Uint8Array): void; read(): string } {
  const hash = createHash('sha256');
  return { add: (chunk) => hash.update(chunk), read: () => hash.digest('hex') };
}

/** Stages a file, and gives its fingerprint. */
export type Stage = (path: string, content: Content) => Promise<string>;

/** Puts in place all the files that `write` stages, or none of them. */
export async function writeTogether<T>(
  write: (stage: Stage) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const staged: { path: string; temporary: string }[] = [];
  const stage: Stage = async (path, content) => {
    const temporary = join(dirname(path), `.psiduel-${randomBytes(6).toString('hex')}.tmp`);
    const print = fingerprint();
    try {
      await mkdir(dirname(path), { recursive: true });
      const file = await open(temporary, 'wx');
      staged.push({ path, temporary });
      try {
        for (const chunk of chunksOf(content)) {
          signal?.throwIfAborted();
          print.add(chunk);
          await file.writeFile(chunk);
        }
      } finally {
        await file.close();
      }
    } catch (error) {
      if (signal?.aborted || codeOf(error) === undefined) throw error;
      throw new WriteError(
        `${path} could not be written: ${reasonFor(error)}. Earlier files are as they were.`,
      );
    }
    return print.read();
  };
  try {
    const result = await write(stage);
    signal?.throwIfAborted();
    // Without a pause between them, so that Ctrl-C cannot fall in the middle.
    for (const { temporary, path } of staged) renameSync(temporary, path);
    return result;
  } catch (error) {
    for (const { temporary } of staged) rmSync(temporary, { force: true });
    throw error;
  }
}

export async function writeWhole(path: string, content: Content, signal?: AbortSignal): Promise<void> {
  await writeTogether((stage) => stage(path, content), signal);
}
