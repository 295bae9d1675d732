// Progress as lines, for a pipe or a log, where a bar cannot redraw itself.
import { grouped } from '../engine/words.js';
import type { Progress } from '../sim/schedule.js';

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
