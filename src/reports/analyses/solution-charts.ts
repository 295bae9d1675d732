// The charts of best play.
import type { OptionResult } from '../../analysis/solve.js';
import { synonyms } from '../../engine/names.js';
import { groupBy } from '../../experiment/lists.js';
import { certain } from '../../sim/intervals.js';
import { isDrawable, plotOf } from '../charts/choose.js';
import type { Dimension, Plot } from '../charts/layout.js';
import { seriesParts, stackedBars } from '../charts/stacks.js';
import { COLOURS, SERIES } from '../charts/theme.js';
import type { Side, Solved } from '../claims/best-play.js';
import { axesOf, choicesOn, isUndecided, positionOn, sidesOf, usedOf } from '../claims/best-play.js';
import { isUnusable } from '../claims/usable.js';
import type { Chart } from '../document.js';
import { chartAcross } from '../editions/charts.js';
import { joined, sideBySide } from '../editions/editions.js';
import { widestInterval, withoutMargin } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { markOf } from '../panel.js';
import { chartOf } from '../source.js';
import { outcomeParts } from '../study/spread.js';
import { capital } from '../words.js';
import { ownSetting, SHORTFALL_NOTE, shortfallDecimals, shortfallInWords, shortfallOf } from './best-play.js';
import type { Game } from './many-games.js';
import { choosingAxes, nameOfGame, otherAxes } from './many-games.js';

const MOST_STACKS = 40;
const ONE_OPTION = 'Each side keeps to one option for a whole duel.';

function shortfallChart(
  panel: Panel,
  title: string,
  dimensions: readonly Dimension[],
  placed: readonly { readonly at: readonly number[]; readonly option: OptionResult }[],
): Chart[] {
  if (!isDrawable(dimensions)) return [];
  const decimals = shortfallDecimals(placed.map(({ option }) => option));
  const points = placed.map(({ at, option }) => {
    const estimate = shortfallOf(option);
    const detail = shortfallInWords(option, decimals);
    return { at, estimate, label: withoutMargin(detail) + markOf(panel.cells), detail };
  });
  const plot = plotOf({ dimensions, points, quantity: 'amount', hue: 'b' });
  const interval = widestInterval(
    points.map(({ estimate }) => estimate),
    'amount',
  );
  return [chartOf(panel, title, plot, [SHORTFALL_NOTE, ONE_OPTION, interval])];
}

export function optionCharts({ panel, game }: Solved, where = ''): Chart[] {
  return sidesOf(panel).flatMap((side) => {
    const axes = axesOf(panel, side);
    const placed = game[side].map((option) => ({ at: axes.map((axis) => positionOn(axis, option)), option }));
    const title = `How far each of ${panel.names[side === 'a' ? 0 : 1]}’s options falls short${where}`;
    return shortfallChart(panel, title, axes, placed).map((chart) => ({
      ...chart,
      name: chart.name.replace('each of', 'each of the'),
    }));
  });
}

/** Each game's mix on one axis. A mode stands with its other editions' names. */
function mixPlot(
  games: readonly Game[],
  side: Side,
  path: string,
  rows: readonly Dimension[],
  at: (game: Game) => number[],
): Plot | undefined {
  const uses = games.flatMap((game) => {
    const axis = game.panel.axes.find((each) => each.path === path);
    if (axis === undefined) return [];
    const cells = game.panel.along(axis);
    return usedOf(game.game[side]).map((option) => {
      const [value, position] = [option.axes[path], positionOn(axis, option)];
      const isNone = cells[position]?.every((cell) => isUnusable(game.panel, cell, path));
      const label = isUndecided(game.game)
        ? 'hardly any duel is won'
        : isNone
          ? 'none'
          : ownSetting(axis, position);
      const isMode =
        axis.kind === 'tactic' && typeof value === 'string' && !isNone && !isUndecided(game.game);
      return { game, label, key: isMode ? (synonyms(value)[0] ?? value) : label, share: option.share };
    });
  });
  const groups = [...groupBy(uses, ({ key }) => key).values()];
  if (groups.length === 0 || groups.length > SERIES.length || games.length > MOST_STACKS) return undefined;
  const parts = seriesParts(
    groups.map((own) => capital(joined([...new Set(own.map(({ label }) => label))]))),
  ).map((part, index) =>
    groups[index]?.every(({ game }) => isUndecided(game.game))
      ? { ...part, colour: COLOURS.draw, bare: true }
      : part,
  );
  const stacks = [...new Set(uses.map(({ game }) => game))].map((game) => ({
    at: at(game),
    shares: groups.map((own) => {
      const share = own.reduce((sum, each) => sum + (each.game === game ? each.share : 0), 0);
      return certain(Number(share.toFixed(9)));
    }),
    mark: markOf(game.panel.cells),
  }));
  return stackedBars(rows, parts, stacks, 0);
}

const MIX_NOTE = 'Each bar is the best mix of the options tried.';

/** How best play shifts along one case's axes that are neither side's. */
export function shiftCharts(games: readonly Game[]): Chart[] {
  const [{ whole }] = games as [Game];
  const others = otherAxes(whole);
  const at = ({ game }: Game): number[] => others.map((other) => positionOn(other, game));
  return sidesOf(whole).flatMap((side) =>
    axesOf(whole, side).flatMap((axis: Axis) => {
      const placed = games.flatMap((game) =>
        choicesOn({ ...game, panel: whole }, side, axis).map(({ position, best }) => ({
          at: [position, ...at(game)],
          option: best,
        })),
      );
      const mix = mixPlot(games, side, axis.path, others, at);
      return [
        ...(mix ? [chartOf(whole, `${capital(axis.label)} at best play`, mix, [MIX_NOTE, ONE_OPTION])] : []),
        ...shortfallChart(
          whole,
          `How far each choice of ${axis.label} falls short`,
          [axis, ...others],
          placed,
        ),
      ];
    }),
  );
}

/** A bar for each game of several cases or editions. */
export function chartsAcross(games: readonly Game[]): Chart[] {
  if (games.length > MOST_STACKS) return [];
  const wholes = [...new Set(games.map(({ whole }) => whole))];
  const editions = sideBySide(wholes);
  const dimensions = [{ label: '', labels: games.map(nameOfGame), standalone: true }];
  const spread = { dimensions, entries: games.map(({ panel }, row) => ({ at: [row], panel })) };
  const chart = (title: string, plot: Plot, notes: readonly string[]): Chart =>
    chartAcross(editions, title, spread, { plot, notes });
  const mixes = choosingAxes(games).flatMap(({ side, axis, label }) => {
    const plot = mixPlot(games, side, axis.path, dimensions, (game) => [games.indexOf(game)]);
    return plot ? [chart(`${capital(label)} at best play, side by side`, plot, [MIX_NOTE, ONE_OPTION])] : [];
  });
  const parts = outcomeParts(editions.names);
  const stacks = games.map(({ game, panel }, row) => ({
    at: [row],
    shares: parts.map(({ id }) => game.metrics[id]),
    mark: markOf(panel.cells),
  }));
  const interval = widestInterval(
    stacks.flatMap(({ shares }) => shares),
    'share',
  );
  return [
    ...mixes,
    chart('How duels end at best play', stackedBars(dimensions, parts, stacks), [ONE_OPTION, interval]),
  ];
}
