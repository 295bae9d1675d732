// The charts of best play.
import type { GameResult, OptionResult } from '../../analysis/solve.js';
import { certain } from '../../sim/intervals.js';
import { plotOf } from '../charts/choose.js';
import type { Dimension, Point } from '../charts/plot.js';
import { stackedBars } from '../charts/stacks.js';
import { SERIES } from '../charts/theme.js';
import type { Chart } from '../document.js';
import type { Axis, Panel } from '../panel.js';
import { markOf } from '../panel.js';
import { chartOf } from '../source.js';
import { capital } from '../words.js';
import type { Side } from './best-play.js';
import { axesOf, byValue, lossOf, payoff, positionOn, sidesOf } from './best-play.js';

const LOSS_NOTE =
  'A loss is how far an option’s wins less its defeats fall below those of the best mix. Each side keeps to one of these options for the whole duel.';

function lossPoint(at: readonly number[], option: OptionResult, panel: Panel): Point {
  return {
    at,
    estimate: lossOf(option),
    label: payoff(option.loss, option.margin, false) + markOf(panel.cells),
    detail: payoff(option.loss, option.margin),
  };
}

function lossChart(
  panel: Panel,
  title: string,
  dimensions: readonly Dimension[],
  points: readonly Point[],
): Chart[] {
  const plot = plotOf({ dimensions, points, quantity: 'amount', hue: 'b' });
  const margin = points.reduce(
    (most, { estimate }) => Math.max(most, (estimate?.high ?? 0) - (estimate?.value ?? 0)),
    0,
  );
  return plot
    ? [
        chartOf(panel, title, plot, [
          LOSS_NOTE,
          margin > 0 ? `95% intervals are within ${payoff(0, margin).replace(/^.*±/, '±')}.` : '',
        ]),
      ]
    : [];
}

export function optionCharts(panel: Panel, game: GameResult, where = ''): Chart[] {
  return sidesOf(panel).flatMap((side) => {
    const axes = axesOf(panel, side);
    const points = game[side].map((option) =>
      lossPoint(
        axes.map((axis) => positionOn(axis, option)),
        option,
        panel,
      ),
    );
    return lossChart(
      panel,
      `What each of ${panel.names[side === 'a' ? 0 : 1]}’s options loses against best play${where}`,
      axes,
      points,
    );
  });
}

/** How best play shifts along the axes that are neither side's. */
export function shiftCharts(
  panel: Panel,
  games: readonly GameResult[],
  others: readonly Axis[],
  side: Side,
  axis: Axis,
): Chart[] {
  const at = (game: GameResult): number[] => others.map((other) => positionOn(other, game));
  const points = games.flatMap((game) =>
    byValue(axis, game[side]).map(({ position, best }) => lossPoint([position, ...at(game)], best, panel)),
  );
  const losses = lossChart(
    panel,
    `The least that each choice of ${axis.label} loses`,
    [axis, ...others],
    points,
  );
  if (axis.labels.length > SERIES.length || games.length > 40) return losses;
  const parts = axis.labels.map((label, position) => ({
    label,
    colour: SERIES[position] ?? '',
    pale: position > 1,
  }));
  const stacks = games.map((game) => ({
    at: at(game),
    shares: parts.map((_, position) => {
      const own = game[side].filter((option) => positionOn(axis, option) === position);
      return certain(Number(own.reduce((sum, { share }) => sum + share, 0).toFixed(9)));
    }),
    mark: markOf(panel.cells),
  }));
  return [
    chartOf(panel, `${capital(axis.label)} at best play`, stackedBars(others, parts, stacks), [
      'Each bar is one game’s mix.',
    ]),
    ...losses,
  ];
}
