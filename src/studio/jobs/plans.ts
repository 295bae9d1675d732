import { counted, grouped } from '../../engine/words.js';
import { InputError } from '../../experiment/input/problems.js';
import type { Plan } from '../../experiment/plan/plan.js';
import type { Study } from '../model/study.js';
import { planOf } from '../model/study.js';

export const MOST_CELLS = 20_000;

export function refuseTooMany(cells: number): void {
  if (cells > MOST_CELLS)
    throw new InputError(
      `That makes ${counted(cells, 'match-up')}, and the studio plays ${grouped(MOST_CELLS)}. Vary fewer things, or over fewer values.`,
    );
}

let last: { readonly key: string; readonly plan: Plan } | undefined;

/** One study is asked about many times, as for each move of a duel. */
export async function planned(study: Study, signal?: AbortSignal): Promise<Plan> {
  const key = JSON.stringify(study);
  if (last?.key !== key) last = { key, plan: await planOf(study, { signal, onSize: refuseTooMany }) };
  return last.plan;
}
