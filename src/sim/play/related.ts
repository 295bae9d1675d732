// The other games that one cell's play rests on: the whole game of `safe`, and a neighbour to start learning from.

import type { Side } from '../../engine/endings.js';
import { SIDES } from '../../engine/endings.js';
import type { Tree } from '../../engine/fields.js';
import type { Play } from '../../engine/tactics/strategy.js';
import { choicesIn } from '../../engine/tactics/strategy.js';
import type { Tactic } from '../../engine/tactics/tactic.js';
import { modesOf, NONE } from '../../engine/tactics/tactic.js';
import type { Cell } from '../../experiment/plan/cells.js';
import { modesKnown } from '../../experiment/plan/monsters.js';
import type { Span } from '../../play/net.js';
import type { Known } from '../../play/policy.js';
import type { GameOptions } from './game-play.js';
import { GamePlay } from './game-play.js';
import { withFields } from './lists.js';

export const awaitsSearch = ({ open }: Cell): boolean => open !== undefined;

export const sideWith = ({ open }: Cell, play: Play): Side | undefined =>
  SIDES.find((side) => open?.[side]?.play === play);

export const hasGroup = (cell: Cell): boolean =>
  (cell.fights ?? [cell]).some(({ names }) => names.flat().length > 2);

/** Whether it is played by short lists alone, as far as can be told without trying. */
export const usesLists = (cell: Cell): boolean =>
  hasGroup(cell) || cell.open!.every((each) => each === undefined || each.play === 'simple');

/** The cell whose game gives this one's play. `safe` takes a foe with a typed tactic for one that may do anything. */
export async function wholeOf(cell: Cell, signal?: AbortSignal): Promise<Cell> {
  const isWhole = ({ open }: Cell): boolean => open?.every(Boolean) === true;
  if (sideWith(cell, 'safe') === undefined || (cell.fights ?? [cell]).every(isWhole)) return cell;
  return withFreeSides(cell, 'safe', (side, { open }) => !open?.[side], signal);
}

/** The cell, with every choice of some sides left to `play`: all the modes that they know, and all their amounts. */
export async function withFreeSides(
  cell: Cell,
  play: Play,
  isFreed: (side: Side, fight: Cell) => boolean,
  signal?: AbortSignal,
): Promise<Cell> {
  const freed = (sheet: Tree): Tree => {
    const typed = [sheet, ...(Array.isArray(sheet.play) ? (sheet.play as Tree[]) : [])];
    const choices = choicesIn(cell.rulebook.ruleset.combatantFields.fields).map(([key, field]) => {
      if (field.kind !== 'tactic') return [key, undefined];
      const used = typed.flatMap((each) => modesOf(each[key] as Tactic | undefined));
      const modes = [...new Set([...modesKnown(cell.rulebook, sheet, field.table), ...used])];
      return [key, modes.length > 0 ? modes : NONE];
    });
    return { play, ...Object.fromEntries(choices.filter(([, modes]) => modes)) };
  };
  const whole = await withFields(
    cell,
    (side, fight) => (isFreed(side, fight) ? freed(fight.sides[side]) : undefined),
    signal,
  );
  const amounts = choicesIn(cell.rulebook.ruleset.combatantFields.fields).flatMap(([key, { kind }]) =>
    kind === 'tactic' ? [] : [key],
  );
  const opened = (made: Cell, typed: Cell): Cell => {
    const [a, b] = SIDES.map((side) =>
      isFreed(side, typed) ? { ...made.open![side]!, amounts } : typed.open?.[side],
    );
    return { ...made, open: [a, b] };
  };
  return { ...opened(whole, cell), fights: whole.fights?.map((each, at) => opened(each, cell.fights![at]!)) };
}

const isNear = (one: Span, other: Span): boolean =>
  Math.abs(one.low - other.low) + Math.abs(one.high - other.high) <= (one.high - one.low) / 4;

/** What the first of some cells has learned whose positions are like this game's. */
export async function neighbourOf(
  play: GamePlay,
  earlier: readonly Cell[],
  context: GameOptions & { readonly from?: Cell },
): Promise<readonly Known[] | undefined> {
  const layoutOf = ({ game, cell }: GamePlay): string =>
    JSON.stringify([
      game.variables,
      game.cuts,
      cell.open!.map(Boolean),
      context.from ? 0 : [cell.settings.seed, cell.settings.searchEffort],
    ]);
  const { spans } = await play.survey();
  const plain = { runner: context.runner, signal: context.signal };
  for (const [at, cell] of earlier.entries()) {
    if (!awaitsSearch(cell) || usesLists(cell)) continue;
    const other = await new GamePlay(await wholeOf(cell, context.signal), plain).simplest();
    if (other.key === play.key) return undefined;
    if (layoutOf(other) !== layoutOf(play)) continue;
    if ((await other.survey()).spans.every((span, word) => isNear(span, spans[word]!)))
      return other.known(() => neighbourOf(other, earlier.slice(0, at), plain));
  }
  return undefined;
}
