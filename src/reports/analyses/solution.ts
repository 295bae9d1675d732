import { gameKey } from '../../analysis/games.js';
import type { GameResult, Solution } from '../../analysis/solve.js';
import { isStrategy } from '../../experiment/plan/expectations.js';
import type { CellResult, Results } from '../../sim/results.js';
import type { Report, ReportPart, Section, Table } from '../document.js';
import { aside, charts, findings, subheading, text } from '../document.js';
import { measured } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { scenarioPanels } from '../panels.js';
import { rulesSection } from '../rules-in-force.js';
import { headOf, MOST_PANELS, messagesOf } from '../study/report.js';
import { capital } from '../words.js';
import { axesOf, gameFindings, mixInWords, optionsTable, payoff, positionOn, sidesOf } from './best-play.js';
import { optionCharts, shiftCharts } from './solution-charts.js';

/** With more games than this, only the table and the charts across them are given. */
const GAMES_TOLD = 4;

const ONE_OPTION =
  'Each side keeps to one option for the whole duel, and only the options on the axes were tried. A side that changes ' +
  'modes as the duel goes may do better, also with a mode that loses here. To search for such tactics, give it `play: best`.';

function gamesTable(panel: Panel, games: readonly GameResult[], others: readonly Axis[]): Table {
  return {
    kind: 'table',
    keys: others.length + sidesOf(panel).length,
    columns: [
      ...others.map(({ label }) => capital(label)),
      ...sidesOf(panel).map((side) => (panel.isMirrored() ? 'Best mix' : `${side.toUpperCase()} plays`)),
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
  const told = (games.length > GAMES_TOLD ? [] : games).flatMap((game): ReportPart[] => {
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
  const { title = 'The best of the options tried', description } = panel.heading;
  return {
    heading: title,
    blocks: [
      ...(description ? [text(description)] : []),
      ...across,
      ...told,
      aside(
        `Exploitability, what the sides could gain by leaving these mixes for other options tried, is ${exploitability < 1e-9 ? 'below 1e-9' : exploitability.toExponential(1)}.${panel.cells[0]?.engine === 'exact' ? '' : ' ± gives 95% intervals.'}`,
      ),
      text(ONE_OPTION),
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
      : [...sections, { ...rules, blocks: [...messagesOf(results), ...rules.blocks] }],
  };
}
