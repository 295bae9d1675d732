// A draft's results, rough at first and then more precise, ending on the very numbers that the command line gives.
import { comparePlans } from '../../analysis/compare.js';
import type { Tree } from '../../engine/fields.js';
import { counted } from '../../engine/words.js';
import { nodeOf } from '../../experiment/input/node.js';
import { InputError } from '../../experiment/input/problems.js';
import type { Cell } from '../../experiment/plan/cells.js';
import type { Plan } from '../../experiment/plan/plan.js';
import { planExperiment } from '../../experiment/plan/plan.js';
import { fingerprintOf } from '../../experiment/plan/reads.js';
import type { Played } from '../../sim/assemble.js';
import { resultsOf } from '../../sim/assemble.js';
import type { Results } from '../../sim/results.js';
import type { RunContext } from '../../sim/simulate.js';
import { duelsOf, playCells, resampled } from '../../sim/simulate.js';
import type { Draft } from './draft.js';

export interface Live {
  readonly plan: Plan;
  readonly results: Results;
  readonly done: boolean;
}

const MOST_CELLS = 2500;
const FIRST_DUELS = 40_000;
/** Enough for ±0.3% at any win rate. */
const SHARP = 110_000;
const CELLS_REMEMBERED = 6000;

async function planOf(experiment: Tree, { signal }: RunContext): Promise<Plan> {
  const plan = await planExperiment(nodeOf(experiment, { source: '' }), { signal });
  if (plan.cells.length <= MOST_CELLS) return plan;
  throw new InputError(
    `That makes ${counted(plan.cells.length, 'cell')}, and the studio plays ${MOST_CELLS}. Save the file, and run it from the command line.`,
  );
}

/** The duels for each cell in each pass. The last is the experiment's own. */
function passesOf({ cells }: Plan): number[] {
  const first = Math.max(64, Math.min(4000, Math.ceil(FIRST_DUELS / cells.length)));
  const early = [first, 8 * first, SHARP, 10 * SHARP, 100 * SHARP];
  return [
    ...early.filter((duels) =>
      cells.some((cell) => duels < (cell.settings.precision ? 10_000 : duelsOf(cell) / 1.5)),
    ),
    Number.POSITIVE_INFINITY,
  ];
}

const at = (cell: Cell, duels: number): Cell => (duels < duelsOf(cell) ? resampled(cell, duels) : cell);

/** An edit leaves most cells as they were, and those keep their precise figures. */
const remembered = new Map<string, Played & { readonly pass: number }>();

export async function* liveResults(
  { experiment, unedited, difference, tab }: Draft,
  context: RunContext,
): AsyncGenerator<Live> {
  const plan = await planOf(experiment, context);
  const before =
    difference && tab === 'charts' ? await planOf({ ...experiment, rules: unedited }, context) : undefined;
  if (remembered.size > CELLS_REMEMBERED) remembered.clear();
  const keys = plan.cells.map((cell) => JSON.stringify([cell.settings, cell.names]) + fingerprintOf(cell));

  for (const pass of passesOf(plan)) {
    const done = pass === Number.POSITIVE_INFINITY;
    if (before !== undefined) {
      const sampled = (each: Plan): Plan => ({ ...each, cells: each.cells.map((cell) => at(cell, pass)) });
      yield { plan, done, results: await comparePlans(sampled(before), sampled(plan), context) };
      continue;
    }
    const stale = plan.cells.flatMap((cell, index) =>
      (remembered.get(keys[index] ?? '')?.pass ?? 0) < pass ? [{ cell, key: keys[index] ?? '' }] : [],
    );
    if (!done && keys.every((key) => (remembered.get(key)?.pass ?? 0) > pass)) continue;
    const played = await playCells(
      stale.map(({ cell }) => at(cell, pass)),
      context,
    );
    for (const [index, { key }] of stale.entries())
      remembered.set(key, { ...(played[index] as Played), pass });
    yield {
      plan,
      done,
      results: await resultsOf(
        plan,
        keys.map((key) => remembered.get(key) as Played),
      ),
    };
  }
}
