// Candidate house rules, each scored against `expect` on the same dice.

import type { Tree } from '../engine/fields.js';
import { InputError } from '../experiment/input/problems.js';
import { merge, nest } from '../experiment/input/tree.js';
import type { Cell } from '../experiment/plan/cells.js';
import { remade } from '../experiment/plan/cells.js';
import { isShare } from '../experiment/plan/metric-names.js';
import type { Plan } from '../experiment/plan/plan.js';
import { fingerprintOf, reads } from '../experiment/plan/reads.js';
import { withBestPlay } from '../sim/play/best-play.js';
import { listsFound, playing, searchOf } from '../sim/play/lists.js';
import type { Found } from '../sim/play/simple/search.js';
import type { Measures } from '../sim/results.js';
import type { RunContext } from '../sim/simulate.js';
import { playCells, resampled } from '../sim/simulate.js';
import type { Verdict } from './judge.js';
import { excess, judge, withoutCells } from './judge.js';

/** For each knob, the position of its value. */
export type Candidate = readonly number[];

export interface Trial {
  readonly candidate: Candidate;
  /** How far it is from meeting every expectation with some room for noise; 0 if it does. */
  readonly shortfall: number;
  /** How far it moves the wins of all cells together from where the search began. */
  readonly disruption: number;
  readonly verdicts: readonly Verdict[];
  readonly cells: readonly Cell[];
  readonly metrics: readonly Measures['metrics'][];
}

/** In half-widths. A search that aimed at the bound itself would end on whichever side the dice happened to favour. */
const CAUTION = 0.4;
const CELLS_REMEMBERED = 20_000;
/** More would be lost in the luck of rough learning. */
const DUELS_OF_BEST_PLAY = 8000;

/** The short lists that searches have found, or the cell whose best play is known. */
export type Start = { readonly pool: Found['pool'] } | { readonly from: Cell };

function shortfallOf(verdicts: readonly Verdict[], caution = CAUTION): number {
  const scale = ({ metric, min, max }: Verdict): number =>
    metric === 'loss' || isShare(metric) ? 1 : Math.max(1, Math.abs(min ?? max ?? 1));
  return verdicts.reduce((total, verdict) => total + excess(verdict, caution) / scale(verdict), 0);
}

/** Whether `verdicts` meet every goal, or come nearer to that than `others` by more than noise. */
export const isBetter = (verdicts: readonly Verdict[], others: readonly Verdict[]): boolean =>
  verdicts.every(({ met }) => met) || shortfallOf(verdicts) < shortfallOf(others, -CAUTION);

/** The rules that a candidate lays over the plan's: all of its knobs, or only those that it has moved. */
export function rulesOf({ knobs, scenarios }: Plan, candidate: Candidate, which: 'all' | 'moved'): Tree {
  const { ruleFields } = scenarios[0]!.rulebook.ruleset;
  return knobs.reduce<Tree>(
    (rules, { path, values, start }, knob) =>
      which === 'moved' && candidate[knob] === start
        ? rules
        : (merge(ruleFields, rules, nest(path.split('.'), values[candidate[knob]!])) as Tree),
    {},
  );
}

export class Trials {
  private readonly remembered = new Map<string, Measures['metrics']>();
  private first: Trial['metrics'] | undefined;
  /** The cells that some expectation is about. */
  private readonly watched: ReadonlySet<number>;

  constructor(
    private readonly plan: Plan,
    private readonly duels: number,
    private readonly context: RunContext,
    /** By position, where the cells with open choices start from. */
    private readonly starts: ReadonlyMap<number, Start>,
  ) {
    this.watched = new Set(plan.expect.flatMap(({ cells }) => cells));
  }

  /** Only the cells that read a knob which differs from `near`'s are played again. */
  async of(candidate: Candidate, near?: Trial): Promise<Trial> {
    const { plan } = this;
    const moved = plan.knobs.filter((_, knob) => candidate[knob] !== near?.candidate[knob]);
    const stale = [...this.watched].filter(
      (position) => near === undefined || moved.some(({ path }) => reads(near.cells[position]!, path)),
    );
    const cells = [...(near?.cells ?? plan.cells)];
    const metrics = [...(near?.metrics ?? [])];
    let fresh: Cell[];
    try {
      fresh = await remade(
        stale.map((position) => resampled(plan.cells[position]!, this.duels)),
        { rules: rulesOf(plan, candidate, 'moved') },
        this.context.signal,
      );
    } catch (error) {
      // A knob can make the experiment itself wrong, as a lower maxStack does.
      if (error instanceof InputError)
        return {
          candidate,
          shortfall: Number.POSITIVE_INFINITY,
          disruption: 0,
          verdicts: [],
          cells,
          metrics,
        };
      throw error;
    }

    if (this.remembered.size > CELLS_REMEMBERED) this.remembered.clear();
    const keys = fresh.map((cell) => `${cell.settings.seed} ${cell.settings.byRound} ${fingerprintOf(cell)}`);
    const found = new Map(keys.map((key) => [key, this.remembered.get(key)]));
    const unknown = new Map(keys.flatMap((key, index) => (found.get(key) ? [] : [[key, index] as const])));
    const ready = await Promise.all(
      [...unknown.values()].map((index) => this.withTactics(fresh[index]!, stale[index]!)),
    );
    const played = await playCells(ready, { ...this.context, onProgress: undefined });
    for (const [index, key] of [...unknown.keys()].entries()) {
      found.set(key, played[index]!.measures.metrics);
      this.remembered.set(key, played[index]!.measures.metrics);
    }
    for (const [index, position] of stale.entries()) {
      cells[position] = fresh[index]!;
      metrics[position] = found.get(keys[index]!)!;
    }
    const measured = cells.map(({ axes }, position) => ({ axes, metrics: metrics[position] ?? {} }));
    this.first ??= metrics;
    const shift = (position: number, id: string): number =>
      Math.abs(metrics[position]![id]!.value - this.first![position]![id]!.value);
    const disruption = [...this.watched].reduce(
      (sum, position) => sum + shift(position, 'winA') + shift(position, 'winB'),
      0,
    );
    const verdicts = (await judge(plan.expect, measured)).map(withoutCells);
    return {
      candidate,
      shortfall: shortfallOf(verdicts),
      disruption,
      verdicts,
      cells,
      metrics,
    };
  }

  private async withTactics(cell: Cell, position: number): Promise<Cell> {
    const start = this.starts.get(position);
    if (start === undefined) return cell;
    const { runner, signal } = this.context;
    if ('pool' in start)
      return playing(cell, listsFound(await searchOf(cell, { runner, signal, ...start })), signal);
    const fewer = resampled(cell, Math.min(this.duels, DUELS_OF_BEST_PLAY));
    return (await withBestPlay([fewer], { runner, signal, ...start }))[0]!;
  }
}
