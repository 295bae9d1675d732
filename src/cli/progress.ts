import { grouped } from '../engine/words.js';
import type { RunOptions } from '../node/experiment.js';
import type { Progress } from '../sim/schedule.js';
import { interrupted } from './exit.js';
import type { Flags } from './flags.js';
import { runOptions } from './flags.js';

/** The bar appears after this long, so a short run has none. */
const DELAY_MS = 200;

function timeLeft(seconds: number): string {
  if (!Number.isFinite(seconds)) return 'starting';
  if (seconds < 100) return `${Math.ceil(seconds)} s left`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min left` : `${(seconds / 3600).toFixed(1)} h left`;
}

/** Shows a bar on standard error while `work` runs with the flags' options, if that is a terminal. */
export async function withProgress<T>(
  flags: Flags,
  work: (options: RunOptions) => Promise<T>,
  unit = flags.engine === 'exact' ? 'cells' : 'duels',
): Promise<T> {
  const options = runOptions(flags);
  if (flags.quiet || !process.stderr.isTTY) return work(options);
  const { default: progress } = await import('cli-progress');
  const bar = new progress.SingleBar(
    {
      format: '{bar} {percentage}%  {count}  {left}',
      barsize: 24,
      clearOnComplete: true,
      linewrap: true,
      fps: 10,
    },
    progress.Presets.shades_classic,
  );
  const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
  const began = performance.now();
  // Timed from the first report, since starting the workers says nothing of their speed.
  let first: { time: number; done: number; searching?: boolean } | undefined;
  const stop = (): void => bar.stop();
  interrupted.addEventListener('abort', stop);
  try {
    const onProgress = ({ done, total, searching }: Progress): void => {
      const time = performance.now();
      if (first === undefined || done < first.done || searching !== first.searching)
        first = { time, done, searching };
      if (time - began < DELAY_MS || interrupted.aborted) return;
      const left = timeLeft((((total - done) / (done - first.done)) * (time - first.time)) / 1000);
      const count = searching
        ? 'working out how to play'
        : `${compact.format(done)} of ${compact.format(total)} ${unit}`;
      const labels = { count, left };
      if (!bar.isActive) bar.start(total, done, labels);
      bar.setTotal(total);
      bar.update(done, labels);
    };
    return await work({ ...options, onProgress });
  } finally {
    stop();
  }
}

const SHORTEST_GAP_MS = 5000;
const LONGEST_GAP_MS = 60_000;

/** Says now and then how far `work` is, and less often the longer it takes. */
export async function withProgressLog<T>(
  unit: string,
  say: (line: string) => void,
  work: (onProgress: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  let latest: Progress | undefined;
  let timer: NodeJS.Timeout | undefined;
  const schedule = (elapsed: number): void => {
    const gap = Math.min(LONGEST_GAP_MS, Math.max(SHORTEST_GAP_MS, elapsed / 4));
    timer = setTimeout(() => {
      const count = latest ? `${grouped(latest.done)} of ${grouped(latest.total)} ${unit}` : 'still starting';
      say(`Progress: ${count}, after ${Math.round((elapsed + gap) / 1000)} s.`);
      schedule(elapsed + gap);
    }, gap);
  };
  schedule(0);
  try {
    return await work((progress) => {
      latest = progress;
    });
  } finally {
    clearTimeout(timer);
  }
}
