// What one solved game shows.
import type { GameResult, OptionResult } from '../../analysis/solve.js';
import { groupBy, maxBy } from '../../experiment/lists.js';
import { isStrategy, VIABLE } from '../../experiment/plan/expectations.js';
import type { CellResult } from '../../sim/results.js';
import type { Axis, Panel } from '../panel.js';
import { HARDLY_ANY } from './figures.js';
import { isUnusable } from './usable.js';

export type Side = 'a' | 'b';

/** A game with its own cells. */
export interface Solved {
  readonly panel: Panel;
  readonly game: GameResult;
}

export const axesOf = ({ axes }: Panel, side: Side): Axis[] =>
  axes.filter(({ path }) => path.startsWith(side) && isStrategy(path));

/** B's side need not be told where it is A's over again. */
export const sidesOf = (panel: Panel): Side[] =>
  panel.isMirrored() ? ['a'] : (['a', 'b'] as const).filter((side) => axesOf(panel, side).length > 0);

export const positionOn = (axis: Axis, { axes }: Pick<OptionResult, 'axes'>): number =>
  axis.positionOf({ axes } as CellResult);

/** Shares that differ only by the solver's rounding keep their order. */
export const byShare = (left: OptionResult, right: OptionResult): number =>
  Math.round(1e9 * right.share) - Math.round(1e9 * left.share);

export const usedOf = (options: readonly OptionResult[]): OptionResult[] =>
  options.filter(({ share }) => share > 1e-6).sort(byShare);

/** Where hardly any duel is won, an option can match the best by doing nothing. */
export const isUndecided = ({ metrics }: GameResult): boolean =>
  metrics.winA.value + metrics.winB.value < HARDLY_ANY;

/** One value of an axis. */
export interface Choice {
  readonly position: number;
  readonly options: readonly OptionResult[];
  /** The one of them that falls least short of the best mix. */
  readonly best: OptionResult;
  readonly verdict: 'worthIt' | 'fallsShort' | 'unusable' | 'untested';
}

export const isTooClose = ({ best, verdict }: Choice): boolean =>
  verdict !== 'unusable' && Math.abs(best.loss - VIABLE) < best.margin;

/** The best first. */
export function choicesOn({ panel, game }: Solved, side: Side, axis: Axis): Choice[] {
  const cells = panel.along(axis);
  const choices = [...groupBy(game[side], (option) => positionOn(axis, option))].map(
    ([position, options]): Choice => {
      const best = maxBy(options, ({ loss }) => -loss) as OptionResult;
      const isNeverUsed = cells[position]?.every((cell) => isUnusable(panel, cell, axis.path));
      const verdict = best.loss > VIABLE ? 'fallsShort' : isUndecided(game) ? 'untested' : 'worthIt';
      return { position, options, best, verdict: isNeverUsed ? 'unusable' : verdict };
    },
  );
  return choices.sort((left, right) => left.best.loss - right.best.loss);
}
