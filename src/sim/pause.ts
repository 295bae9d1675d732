const BUSY_MS = 50;

/**
 * For long loops: `if (pacer.due()) await pacer.pause()`. It lets the event loop run now and then, so
 * that Ctrl-C, a cancelled edit and the progress bar are not kept waiting.
 */
export class Pacer {
  private last = performance.now();

  constructor(private readonly signal?: AbortSignal) {}

  due(): boolean {
    return performance.now() - this.last > BUSY_MS;
  }

  async pause(): Promise<void> {
    await new Promise((resume) => setTimeout(resume));
    this.signal?.throwIfAborted();
    this.last = performance.now();
  }
}
