import type { Progress } from '../sim/schedule.js';
import { interrupted } from './exit.js';

/** A run that is over by then needs no bar. */
const DELAY_MS = 200;

function timeLeft(seconds: number): string {
  if (!Number.isFinite(seconds)) return 'starting';
  if (seconds < 100) return `${Math.ceil(seconds)} s left`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min left` : `${(seconds / 3600).toFixed(1)} h left`;
}

/** Shows a bar on standard error while `work` runs, if that is a terminal. `unit` names what is counted. */
export async function withProgress<T>(
  { quiet }: { readonly quiet?: boolean },
  unit: string,
  work: (onProgress?: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  if (quiet || !process.stderr.isTTY) return work();
  const { default: progress } = await import('cli-progress');
  const bar = new progress.SingleBar(
    {
      format: `{bar} {percentage}%  {count} ${unit}  {left}`,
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
  let first: { time: number; done: number } | undefined;
  const stop = (): void => bar.stop();
  interrupted.addEventListener('abort', stop);
  try {
    return await work(({ done, total }) => {
      const time = performance.now();
      if (first === undefined || done < first.done) first = { time, done };
      if (time - began < DELAY_MS || interrupted.aborted) return;
      const left = timeLeft((((total - done) / (done - first.done)) * (time - first.time)) / 1000);
      const labels = { count: `${compact.format(done)} of ${compact.format(total)}`, left };
      if (!bar.isActive) bar.start(total, done, labels);
      bar.setTotal(total);
      bar.update(done, labels);
    });
  } finally {
    stop();
  }
}
