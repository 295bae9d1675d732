// A set of files is written whole or not at all: each goes to a temporary name, and all are put in place once all are done.
import { createHash, randomBytes } from 'node:crypto';
import type { Stats } from 'node:fs';
import {
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { mkdir, open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Destination } from './destination.js';
import { destinationOf } from './destination.js';
import { codeOf, reasonFor } from './files.js';

export type Content = string | Uint8Array | Iterable<string>;

/** A failure of the machine, not of the input or of psiduel. */
class WriteError extends Error {
  override readonly name = 'WriteError';
}

const AS_THEY_WERE = 'Earlier files are as they were.';

function failure(named: string, error: unknown, outcome = AS_THEY_WERE): unknown {
  if (codeOf(error) === undefined) return error;
  return new WriteError(`${named} could not be written: ${reasonFor(error)}. ${outcome}`);
}

const CHUNK = 1 << 20;

/** The most bytes that UTF-8 takes for one unit of a string. */
const WIDEST = 3;

/** A chunk may be written over by the next. */
function* chunksOf(content: Content): Generator<Uint8Array> {
  if (content instanceof Uint8Array) return yield content;
  if (typeof content === 'string') return yield Buffer.from(content);
  const chunk = Buffer.allocUnsafe(CHUNK);
  let filled = 0;
  for (const piece of content) {
    if (filled > 0 && filled + WIDEST * piece.length > CHUNK) {
      yield chunk.subarray(0, filled);
      filled = 0;
    }
    if (WIDEST * piece.length > CHUNK) yield Buffer.from(piece);
    else filled += chunk.write(piece, filled);
  }
  yield chunk.subarray(0, filled);
}

export function fingerprint(): { add(chunk: string | Uint8Array): void; read(): string } {
  const hash = createHash('sha256');
  return { add: (chunk) => hash.update(chunk), read: () => hash.digest('hex') };
}

/** Whether it worked, for a step whose failure must not hide what came before it. */
export function attempt(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

/** The replacement of one file, which can be undone. */
class Replacement {
  private readonly temporary: string;
  readonly backup: string;

  /** `named` is the path as it was given, `path` where its links lead, and `earlier` the file that is there. */
  constructor(
    readonly named: string,
    private readonly path: string,
    private readonly earlier: Stats | undefined,
  ) {
    const stem = join(dirname(path), `.psiduel-${randomBytes(6).toString('hex')}`);
    [this.temporary, this.backup] = [`${stem}.tmp`, `${stem}.old`];
  }

  /** Gives the content's fingerprint. */
  async stage(content: Content, signal?: AbortSignal): Promise<string> {
    const print = fingerprint();
    const file = await open(this.temporary, 'wx');
    try {
      if (this.earlier !== undefined) {
        // Not every user may give a file away, and not every disk has permissions.
        await file.chown(this.earlier.uid, this.earlier.gid).catch(() => {});
        await file.chmod(this.earlier.mode).catch(() => {});
      }
      for (const chunk of chunksOf(content)) {
        signal?.throwIfAborted();
        print.add(chunk);
        await file.writeFile(chunk);
      }
    } finally {
      await file.close();
    }
    return print.read();
  }

  /** Renaming over a file with hard links would leave its other names with the old content. */
  private get linked(): boolean {
    return (this.earlier?.nlink ?? 1) > 1;
  }

  /** Calls `changed` as soon as there is something to undo. */
  put(changed: () => void): void {
    if (this.earlier !== undefined && (this.linked || !attempt(() => linkSync(this.path, this.backup))))
      copyFileSync(this.path, this.backup);
    if (this.linked) {
      changed();
      copyInto(this.temporary, this.path);
    } else {
      renameSync(this.temporary, this.path);
      changed();
    }
  }

  undo(): void {
    if (this.earlier === undefined) rmSync(this.path);
    else (this.linked ? copyInto : renameSync)(this.backup, this.path);
  }

  tidy({ keepBackup }: { readonly keepBackup: boolean }): void {
    for (const path of keepBackup ? [this.temporary] : [this.temporary, this.backup])
      attempt(() => rmSync(path, { force: true }));
  }
}

/** Not `copyFileSync`, which deletes its target if it fails. */
function copyInto(from: string, to: string): void {
  writeFileSync(to, readFileSync(from));
}

/** Stages a file, and gives its fingerprint. A pipe or a device keeps nothing, and so has none. */
export type Stage = (path: string, content: Content) => Promise<string | undefined>;

/** Puts in place all the files that `write` stages, or none of them. */
export async function writeTogether(
  write: (stage: Stage) => Promise<unknown>,
  signal?: AbortSignal,
): Promise<void> {
  const files: Replacement[] = [];
  const streams: (() => Promise<void>)[] = [];
  const madeFolders: string[] = [];
  let stranded: Replacement[] = [];
  const blame = (named: string) => (error: unknown) => {
    throw signal?.aborted ? error : failure(named, error);
  };

  const stage: Stage = async (named, content) => {
    const destination = destinationOf(named);
    if (destination.kind === 'stream') {
      streams.push(() => writeStream(destination, chunksOf(content), signal).catch(blame(named)));
      return undefined;
    }
    const folder = dirname(destination.path);
    for (let missing = folder; !existsSync(missing); missing = dirname(missing)) madeFolders.push(missing);
    await mkdir(folder, { recursive: true }).catch(blame(named));
    const file = new Replacement(named, destination.path, destination.stats);
    files.push(file);
    return file.stage(content, signal).catch(blame(named));
  };

  try {
    await write(stage);
    // What has gone down a pipe cannot be taken back, so it is written only after every file has been staged.
    for (const send of streams) await send();
    signal?.throwIfAborted();
    // Without a pause between them, so that Ctrl-C cannot fall in the middle.
    const changed: Replacement[] = [];
    for (const file of files) {
      try {
        file.put(() => changed.unshift(file));
      } catch (error) {
        stranded = changed.filter((each) => !attempt(() => each.undo()));
        const left = stranded.map(
          ({ named, backup }) => `The earlier ${named} could not be put back, and is ${backup}.`,
        );
        throw failure(file.named, error, left.join(' ') || AS_THEY_WERE);
      }
    }
  } finally {
    for (const file of files) file.tidy({ keepBackup: stranded.includes(file) });
    // Deepest first. One that now holds a file refuses to go.
    for (const folder of madeFolders.sort().reverse()) attempt(() => rmdirSync(folder));
  }
}

export async function writeWhole(path: string, content: Content, signal?: AbortSignal): Promise<void> {
  await writeTogether((stage) => stage(path, content), signal);
}

const RETRY_MS = 10;

/** Waits by asking again, since Ctrl-C cannot end a call that blocks on a pipe. */
async function whenReady<T>(
  attempt: () => Promise<T>,
  notYet: string | undefined,
  signal?: AbortSignal,
): Promise<T> {
  for (;;) {
    signal?.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      if (notYet === undefined || codeOf(error) !== notYet) throw error;
    }
    await setTimeout(RETRY_MS);
  }
}

/** A reader that has seen enough and gone is no error. */
async function writeStream(
  { path, stats, standard }: Extract<Destination, { kind: 'stream' }>,
  chunks: Iterable<Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
  try {
    if (standard !== undefined) {
      const stream = standard === 1 ? process.stdout : process.stderr;
      for (const chunk of chunks) {
        const failure = await new Promise((resume) => stream.write(Buffer.from(chunk), resume));
        if (failure) throw failure;
      }
      return;
    }
    const flags = constants.O_WRONLY | constants.O_APPEND | constants.O_NONBLOCK;
    const file = await whenReady(() => open(path, flags), stats.isFIFO() ? 'ENXIO' : undefined, signal);
    try {
      for (const bytes of chunks) {
        for (let done = 0; done < bytes.length; )
          done += (await whenReady(() => file.write(bytes, done), 'EAGAIN', signal)).bytesWritten;
      }
    } finally {
      await file.close();
    }
  } catch (error) {
    if (codeOf(error) !== 'EPIPE') throw error;
  }
}
