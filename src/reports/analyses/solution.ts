import { axesWhere, keyOf } from '../../analysis/games.js';
import type { GameResult, OptionResult, Solution } from '../../analysis/solve.js';
import { certain } from '../../sim/intervals.js';
import { isStrategy } from '../../sim/plan/expectations.js';
import type { CellResult, Results } from '../../sim/results.js';
import { plotOf } from '../charts/choose.js';
import type { Dimension, Point } from '../charts/plot.js';
import { stackedBars } from '../charts/stacks.js';
import { SERIES } from '../charts/theme.js';
import type { Block, Chart, Report, Section, Table } from '../document.js';
import { aside, charts, findings, subheading, text } from '../document.js';
import { measured } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { markOf, scenarioPanels } from '../panel.js';
import { rulesSection } from '../rules-in-force.js';
import { chartOf } from '../source.js';
import { headOf, MOST_PANELS, remarksOf } from '../study/report.js';
import { capital } from '../words.js';
import type { Side } from './best-play.js';
import {
  axesOf,
  byValue,
  gameFindings,
  lossOf,
  mixInWords,
  optionsTable,
  payoff,
  positionOn,
  sidesOf,
} from './best-play.js';

/** With more games than this, only the table and the charts across them are given. */
const GAMES_TOLD = 4;
const LOSS_NOTE = 'A loss is how far an option’s wins less its defeats fall below those of best play.';

export const gameKey = ({ axes }: Pick<CellResult, 'axes'>): string =>
  keyOf(axesWhere(axes, (path) => !isStrategy(path)));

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
function shiftCharts(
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

function gamesTable(panel: Panel, games: readonly GameResult[], others: readonly Axis[]): Table {
  return {
    kind: 'table',
    keys: others.length + sidesOf(panel).length,
    columns: [
      ...others.map(({ label }) => capital(label)),
      ...sidesOf(panel).map((side) => (panel.isMirrored() ? 'Best play' : `${side.toUpperCase()} plays`)),
      'Draws',
      'Value',
      'Rounds',
    ],
    rows: games
      .slice(0, 400)
      .map((game) => [
        ...others.map((axis) => axis.labels[positionOn(axis, game)] ?? ''),
        ...sidesOf(panel).map((side) => mixInWords(panel, side, game[side])),
        measured(game.metrics.draw, 'share'),
        payoff(game.value, game.margin),
        measured(game.metrics.rounds, 'amount'),
      ]),
  };
}

function sectionOf(panel: Panel, solved: ReadonlyMap<string, GameResult>, brief: boolean): Section {
  const games = [...new Set(panel.cells.map(gameKey))].flatMap((key) => solved.get(key) ?? []);
  const others = panel.axes.filter(({ path }) => !isStrategy(path));
  const told = (games.length > GAMES_TOLD ? [] : games).flatMap((game): Block[] => {
    const own = panel.only(panel.cells.filter((cell) => gameKey(cell) === gameKey(game)));
    const name = panel.nameOf(own.cells[0] as CellResult, others);
    const tables = sidesOf(own).map((side) => ({
      ...optionsTable(own, side, game[side], brief ? 8 : 400),
      folded: !brief,
    }));
    return [
      ...(name ? [subheading(capital(name))] : []),
      ...findings(gameFindings(own, game)),
      ...charts(optionCharts(own, game, name && `, ${name}`)),
      ...tables,
    ];
  });
  const across =
    games.length > 1
      ? [
          gamesTable(panel, games, others),
          ...charts(
            sidesOf(panel).flatMap((side) =>
              axesOf(panel, side).flatMap((axis) => shiftCharts(panel, games, others, side, axis)),
            ),
          ),
        ]
      : [];
  const exploitability = games.reduce((most, game) => Math.max(most, game.exploitability), 0);
  const { title = 'Best play', description } = panel.heading;
  return {
    heading: title,
    blocks: [
      ...(description ? [text(description)] : []),
      ...across,
      ...told,
      aside(
        `Exploitability, what the sides could gain by leaving these mixes, is ${exploitability < 1e-9 ? 'below 1e-9' : exploitability.toExponential(1)}.${panel.cells[0]?.engine === 'exact' ? '' : ' ± gives 95% intervals.'}`,
      ),
    ],
  };
}

/** `brief` is for a terminal. */
export function solutionReport(results: Results, { games }: Solution, brief = false): Report {
  const solved = new Map(games.map((game) => [gameKey(game), game]));
  const sections = scenarioPanels(results)
    .slice(0, MOST_PANELS)
    .map((panel) => sectionOf(panel, solved, brief));
  const rules = rulesSection(results);
  return {
    ...headOf(results, 'Best play'),
    sections: brief
      ? sections
      : [...sections, { ...rules, blocks: [...remarksOf(results), ...rules.blocks] }],
  };
}
