import { gameKey } from '../../analysis/games.js';
import type { Solution } from '../../analysis/solve.js';
import { groupBy } from '../../experiment/lists.js';
import { VIABLE } from '../../experiment/plan/expectations.js';
import type { Results } from '../../sim/results.js';
import { sidesOf } from '../claims/best-play.js';
import type { Chart, Report, ReportPart, Section } from '../document.js';
import { aside, charts, findings, subheading, text, warning } from '../document.js';
import { scenarioPanels } from '../panels.js';
import { rulesSection } from '../rules-in-force.js';
import { headOf, LEADING_FINDINGS, MOST_PANELS, outsideItsCase } from '../study/report.js';
import { capital } from '../words.js';
import { gameFindings, optionsTable } from './best-play.js';
import type { Game } from './many-games.js';
import { gamesFindings, gamesTable, settingsOf } from './many-games.js';
import { chartsAcross, optionCharts, shiftCharts } from './solution-charts.js';

/** With more games than this in a case, only the table and the charts across them are given. */
const GAMES_TOLD = 4;
const ROWS_ON_A_PAGE = 400;
const MOST_UNFOLDED = 8;
const ROWS_IN_A_TERMINAL = 6;

const ONE_OPTION =
  'Each side keeps to one option for the whole duel, and only the options under `vary` were tried. A side that changes ' +
  'modes as the duel goes may do better, also with a mode that falls short here. To search for such tactics, give it `play: best`.';

function gamesOf(results: Results, solution: Solution): Game[] {
  const solved = new Map(solution.games.map((game) => [gameKey(game), game]));
  return scenarioPanels(results).flatMap((whole) =>
    [...groupBy(whole.cells, gameKey)].flatMap(([key, cells]) => {
      const game = solved.get(key);
      return game ? [{ whole, panel: whole.only(cells), game }] : [];
    }),
  );
}

const tablesOf = (game: Game, most: number): ReportPart[] =>
  sidesOf(game.panel).map((side) => ({
    ...optionsTable(game, side, most),
    folded: game.game[side].length > MOST_UNFOLDED,
  }));

function gameBlocks(game: Game): ReportPart[] {
  const name = settingsOf(game);
  return [
    ...(name ? [subheading(capital(name))] : []),
    ...findings(gameFindings(game)),
    ...charts(optionCharts(game, name && `, ${name}`)),
    ...tablesOf(game, ROWS_ON_A_PAGE),
  ];
}

/** The answer beside its chart, and then the rest. */
function opening(
  found: ReturnType<typeof gameFindings>,
  [first, ...rest]: readonly Chart[],
  tables: readonly ReportPart[],
): ReportPart[] {
  return [
    ...findings(found.slice(0, LEADING_FINDINGS)),
    ...charts(first ? [outsideItsCase(first)] : []),
    ...findings(found.slice(LEADING_FINDINGS)),
    text(ONE_OPTION),
    ...tables,
    ...charts(rest),
  ];
}

function sectionsOf(games: readonly Game[]): Section[] {
  const [first] = games as [Game];
  const heading = 'The best of the options tried';
  if (games.length === 1)
    return [
      { heading, blocks: opening(gameFindings(first), optionCharts(first), tablesOf(first, ROWS_ON_A_PAGE)) },
    ];
  const cases = [...groupBy(games, ({ whole }) => whole)];
  const drawn = cases.length > 1 ? chartsAcross(games) : shiftCharts(games);
  const details = cases.slice(0, MOST_PANELS).map(
    ([
      {
        heading: { title = 'One by one', description },
      },
      own,
    ]) => ({
      heading: title,
      blocks: [
        ...(description ? [text(description)] : []),
        ...charts(cases.length > 1 && own.length > 1 ? shiftCharts(own) : []),
        ...(own.length > GAMES_TOLD ? [] : own.flatMap(gameBlocks)),
      ],
    }),
  );
  return [
    { heading, blocks: opening(gamesFindings(games), drawn, [gamesTable(games)]) },
    ...details.filter(({ blocks }) => blocks.length > 0),
  ];
}

/** What the terminal prints: the answer, and a table if there is a short one. */
function summaryOf(games: readonly Game[]): ReportPart[] {
  const [first] = games as [Game];
  const isOne = games.length === 1;
  const tables = isOne
    ? tablesOf(first, ROWS_IN_A_TERMINAL).slice(0, 1)
    : games.length <= 2 * ROWS_IN_A_TERMINAL
      ? [gamesTable(games, true)]
      : [];
  return [
    ...findings((isOne ? gameFindings(first) : gamesFindings(games)).slice(0, LEADING_FINDINGS)),
    ...tables,
    aside('Each side keeps to one option for the whole duel. To let it change modes, give it `play: best`.'),
  ];
}

function methodOf(games: readonly Game[]): ReportPart[] {
  const most = games.reduce((found, { game }) => Math.max(found, game.exploitability), 0);
  return [
    subheading('How the best mix was found'),
    text(
      'Each side picks an option without seeing the other’s, and scores its wins less its defeats. The best mix is the equilibrium of that game. ' +
        `How far an option falls short is its loss against the foe’s best mix, and one that loses at most ${VIABLE} counts as worth using. ` +
        'An option is never better than another where that one dominates it, by doing at least as well against every option tried.',
    ),
    text(
      `Exploitability, what the sides could gain by leaving these mixes for other options tried, is ${most < 1e-9 ? 'below 1e-9' : most.toExponential(1)}.`,
    ),
  ];
}

/** `brief` is for a terminal. */
export function solutionReport(results: Results, solution: Solution, brief = false): Report {
  const games = gamesOf(results, solution);
  const head = headOf(results, 'Best play');
  if (brief) return { ...head, sections: [{ heading: '', blocks: summaryOf(games) }] };
  const rules = rulesSection(results, methodOf(games));
  const blocks = [...results.warnings.map(warning), ...results.notes.map(aside), ...rules.blocks];
  return { ...head, sections: [...sectionsOf(games), { ...rules, blocks }] };
}
