// How the process ends.

export const EXIT = { done: 0, unmet: 1, badInput: 2, failed: 3, interrupted: 130 } as const;

/** Time to remove temporary files, and no more: a worker deep in one cell is not waited for. */
const GRACE_MS = 400;

const controller = new AbortController();
export const interrupted = controller.signal;

let lastWork: Promise<unknown> | undefined;

/** Has an interrupted process wait for something short, however busy the machine is. */
export function finishBeforeExit(work: Promise<unknown>): void {
  lastWork = work;
}

/** Has a signal, or an output that cannot be written, end the process with its status. */
export function handleEndings(): void {
  for (const [signal, status] of [
    ['SIGINT', EXIT.interrupted],
    ['SIGTERM', 143],
  ] as const) {
    process.on(signal, () => {
      if (interrupted.aborted) return;
      controller.abort();
      console.error('Interrupted.');
      process.on('exit', () => {
        process.exitCode = status;
      });
      setTimeout(() => Promise.allSettled([lastWork]).then(() => process.exit()), GRACE_MS).unref();
    });
  }

  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      // A reader that has seen enough, such as `head`, is no reason to stop writing the files.
      if (error.code === 'EPIPE') return;
      if (stream === process.stdout)
        console.error(`The run failed: its output could not be written (${error.code}).`);
      process.exit(EXIT.failed);
    });
  }
}
