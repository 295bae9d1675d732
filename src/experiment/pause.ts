const BUSY_MS = 50;

/** Resolves once the event loop has run. */
export const nextTurn = (): Promise<unknown> => new Promise((resume) => setTimeout(resume));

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
    await nextTurn();
    this.signal?.throwIfAborted();
    this.last = performance.now();
  }
}

/** `map`, for lists that can be as long as an experiment's cells. */
export async function mapPaced<Item, Made>(
  items: readonly Item[],
  signal: AbortSignal | undefined,
  make: (item: Item, index: number) => Made,
): Promise<Made[]> {
  const pacer = new Pacer(signal);
  const made: Made[] = [];
  for (const item of items) {
    made.push(make(item, made.length));
    if (pacer.due()) await pacer.pause();
  }
  return made;
}
