// Several solved games side by side: of several levels, cases or editions.
import { groupBy } from '../../experiment/lists.js';
import { isStrategy } from '../../experiment/plan/expectations.js';
import type { CellResult } from '../../sim/results.js';
import type { Choice, Side, Solved } from '../claims/best-play.js';
import { axesOf, choicesOn, isTooClose, isUndecided, sidesOf, usedOf } from '../claims/best-play.js';
import type { Finding, Table } from '../document.js';
import { commonDecimals, measured } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { INTERVAL_NOTE, markOf, UNATTESTED_NOTE } from '../panel.js';
import { placeInWords } from '../study/places.js';
import { capital, someOf } from '../words.js';
import { mixInWords, ownLabel, ownSetting, sideInWords } from './best-play.js';

export interface Game extends Solved {
  /** Its case or edition, with all of that's games. */
  readonly whole: Panel;
}

export const otherAxes = ({ axes }: Panel): Axis[] => axes.filter(({ path }) => !isStrategy(path));

const cellOf = ({ panel }: Game): CellResult => panel.cells[0] as CellResult;

/** Within its case: `level = 3`. */
export const settingsOf = (game: Game): string => game.whole.nameOf(cellOf(game), otherAxes(game.whole));

export const nameOfGame = (game: Game): string =>
  [game.whole.heading.title, settingsOf(game)].filter(Boolean).join(', ');

function placeOf(chosen: readonly Game[], all: readonly Game[]): string {
  const [{ whole }] = all as [Game];
  if (chosen.length === all.length) return 'throughout';
  if (all.every((game) => game.whole === whole))
    return placeInWords(whole, otherAxes(whole), chosen.map(cellOf), all.map(cellOf), 'A');
  const names = [...groupBy(chosen, (game) => game.whole)].flatMap(([panel, own]) =>
    own.length === all.filter((game) => game.whole === panel).length
      ? [`“${panel.heading.title ?? ''}”`]
      : own.map((game) => `“${nameOfGame(game)}”`),
  );
  return `in ${someOf(names)}`;
}

/** Each axis that a side chooses on in some game. */
export function choosingAxes(games: readonly Game[]): { side: Side; axis: Axis; label: string }[] {
  const isMirrored = games.every(({ panel }) => panel.isMirrored());
  const all = games.flatMap(({ panel }) =>
    sidesOf(panel).flatMap((side) =>
      axesOf(panel, side).map((axis) => ({ side, axis, label: isMirrored ? ownLabel(axis) : axis.label })),
    ),
  );
  return [...new Map(all.map((each) => [each.axis.path, each])).values()];
}

/** `undefined` where the game has no such axis, or no winners. */
function choicesIn(game: Game, side: Side, path: string): (Choice & { readonly name: string })[] | undefined {
  const axis = game.panel.axes.find((each) => each.path === path);
  if (axis === undefined || isUndecided(game.game)) return undefined;
  return choicesOn(game, side, axis).map((choice) => ({
    ...choice,
    name: ownSetting(axis, choice.position),
  }));
}

const worthIt = (game: Game, side: Side, path: string): string[] | undefined =>
  choicesIn(game, side, path)
    ?.flatMap(({ verdict, name }) => (verdict === 'worthIt' ? [name] : []))
    .sort();

const MOST_GROUPS = 3;

export function gamesFindings(games: readonly Game[]): Finding[] {
  const undecided = games.filter(({ game }) => isUndecided(game));
  const decided = games.filter(({ game }) => !isUndecided(game));
  const nothing = {
    claim: `When both sides choose well, hardly any duel is won ${placeOf(undecided, games)}.`,
    evidence: 'No option can be called best there.',
  };
  const modes = choosingAxes(decided).flatMap(({ side, axis, label }) => {
    const known = games.filter((game) => worthIt(game, side, axis.path));
    const groups = [...groupBy(known, (game) => someOf(worthIt(game, side, axis.path) ?? []) || 'none')].sort(
      ([, left], [, right]) => right.length - left.length,
    );
    const [first, second] = groups;
    if (first === undefined) return [];
    const choices = known.flatMap((game) => choicesIn(game, side, axis.path) ?? []);
    const doubt = choices.some(isTooClose) ? 'Some are too close to call with this many duels.' : '';
    if (second === undefined) {
      const isAll = choices.every(({ verdict }) => verdict === 'worthIt');
      const count = worthIt(first[1][0] as Game, side, axis.path)?.length ?? 0;
      const which = isAll
        ? `Every choice of ${label} is worth using for a whole duel`
        : `${capital(first[0])} ${count > 1 ? 'are' : 'is'} worth using as ${label} for a whole duel`;
      return [{ claim: `${which}, ${placeOf(known, games)}.`, evidence: doubt }];
    }
    const told = groups
      .slice(0, MOST_GROUPS)
      .map(([names, own]) => `${capital(placeOf(own, games))}: ${names}.`);
    const [other, more] = games.every(({ whole }) => whole === games[0]?.whole)
      ? otherAxes((games[0] as Game).whole)
      : [];
    return [
      {
        claim: `For ${label}, the options worth using for a whole duel depend on ${other && !more ? other.label : 'the case'}.`,
        evidence: [...told, groups.length > MOST_GROUPS && 'The report’s table has the rest.', doubt]
          .filter(Boolean)
          .join(' '),
      },
    ];
  });
  return [...mixing(decided, games), ...modes, ...(undecided.length > 0 ? [nothing] : [])];
}

/** The one option that a side needs, where there is one. */
function mixing(decided: readonly Game[], games: readonly Game[]): Finding[] {
  const [first] = decided;
  const [side] = first ? sidesOf(first.panel) : [];
  if (first === undefined || side === undefined) return [];
  const who = decided.every(({ panel }) => panel.isMirrored())
    ? sideInWords(first.panel, side)
    : first.panel.names[side === 'a' ? 0 : 1];
  const alone = decided.filter(({ game }) => usedOf(game[side]).length === 1);
  const mixed = decided.filter((game) => !alone.includes(game));
  const best = [...groupBy(alone, (game) => mixInWords(game, side))];
  const parts = [
    ...(best.length > MOST_GROUPS
      ? [`a single one ${placeOf(alone, games)}`]
      : best.map(([name, own]) => `${name} ${placeOf(own, games)}`)),
    ...(mixed.length > 0 ? [`a mix of several ${placeOf(mixed, games)}`] : []),
  ];
  const isClose = ({ game }: Game): boolean =>
    game[side].some(({ share, loss, margin }) => share <= 1e-6 && loss <= margin + 1e-9);
  const close = alone.filter(isClose);
  return [
    {
      claim: `Of the options tried, the best for ${who} is ${parts.join(', and ')}.`,
      evidence: close.length > 0 ? `${capital(placeOf(close, games))} another does about as well.` : '',
    },
  ];
}

const MOST_ROWS = 400;

type Column = readonly [heading: string, read: (game: Game) => string];

/** `brief` is for a terminal. */
export function gamesTable(all: readonly Game[], brief = false): Table {
  const games = all.slice(0, MOST_ROWS);
  const [first] = games as [Game];
  const isOneCase = games.every(({ whole }) => whole === first.whole);
  const keys = isOneCase ? otherAxes(first.whole) : [];
  const isMirrored = games.every(({ panel }) => panel.isMirrored());
  const sides = (['a', 'b'] as const).filter((side) =>
    games.some(({ panel }) => sidesOf(panel).includes(side)),
  );
  const names = isOneCase ? first.whole.names : ['A', 'B'];
  const words: Column[] = [
    ...keys.map(
      (axis): Column => [capital(axis.label), (game) => axis.labels[axis.positionOf(cellOf(game))] ?? ''],
    ),
    ...(isOneCase ? [] : [['Case', nameOfGame] as Column]),
    ...sides.map(
      (side): Column => [
        isMirrored ? 'Best mix' : `${names[side === 'a' ? 0 : 1]}’s best mix`,
        (game) => (isUndecided(game.game) ? 'hardly any duel is won' : mixInWords(game, side)),
      ],
    ),
    ...(brief ? [] : choosingAxes(games)).map(
      ({ side, axis, label }): Column => [
        `${capital(label)}: worth using`,
        (game) => worthIt(game, side, axis.path)?.join(', ') || '–',
      ],
    ),
  ];
  const figures = (['winA', 'winB', 'draw'] as const).map((id, index): Column => {
    const decimals = commonDecimals(
      games.map(({ game }) => game.metrics[id]),
      'share',
    );
    return [
      id === 'draw' ? 'Draws' : `${names[index]} wins`,
      ({ game, panel }) =>
        measured(game.metrics[id], 'share', decimals) + (index === 0 ? markOf(panel.cells) : ''),
    ];
  });
  const columns = [...words, ...figures];
  const notes = [
    games.some(({ game }) => game.margin > 0) && INTERVAL_NOTE,
    games.some(({ panel }) => markOf(panel.cells)) && UNATTESTED_NOTE,
    all.length > MOST_ROWS && `These are the first ${MOST_ROWS}; solution.json has them all.`,
  ];
  return {
    kind: 'table',
    title: 'When both sides choose well',
    keys: words.length,
    columns: columns.map(([heading]) => heading),
    rows: games.map((game) => columns.map(([, read]) => read(game))),
    note: notes.filter(Boolean).join(' ') || undefined,
  };
}
