// Writing to a pipe or a device.
import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import type { Destination } from './destination.js';
import { codeOf } from './faults.js';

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
export async function writeStream(
  { path, stats, standard }: Extract<Destination, { kind: 'stream' }>,
  chunks: Iterable<string | Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
  try {
    if (standard !== undefined) {
      const stream = standard === 1 ? process.stdout : process.stderr;
      for (const chunk of chunks) {
        const failure = await new Promise((resume) => stream.write(chunk, resume));
        if (failure) throw failure;
      }
      return;
    }
    const flags = constants.O_WRONLY | constants.O_APPEND | constants.O_NONBLOCK;
    const file = await whenReady(() => open(path, flags), stats.isFIFO() ? 'ENXIO' : undefined, signal);
    try {
      for (const chunk of chunks) {
        const bytes = Buffer.from(chunk);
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
