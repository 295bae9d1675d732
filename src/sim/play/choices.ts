// What a search may put in one side's tactics.
import type { Room } from '../../engine/compile/mix-data.js';
import type { Searched } from '../../engine/compile/search-code.js';
import type { Watchable } from '../../engine/compile/watchable.js';
import type { Side } from '../../engine/endings.js';
import type { FieldOf } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import type { Line, Strategy } from '../../engine/tactics/strategy.js';
import { NONE } from '../../engine/tactics/tactic.js';
import type { Cell } from '../../experiment/plan/cells.js';
import type { OpenChoices } from '../../experiment/plan/open-choices.js';

export interface Choice {
  readonly key: string;
  /** Its modes and `none`, or some of the numbers that it can be. */
  readonly picks: readonly Line['pick'][];
  readonly isAmount: boolean;
  /** The most lines that it may have. */
  readonly lines: number;
}

export interface Choices extends Searched {
  readonly all: readonly Choice[];
  readonly watchable: readonly Watchable[];
  /** Every way to keep to one pick of each choice. Of numbers, only the least, a middle one and the most. */
  readonly fixed: readonly Strategy[];
}

/** Few enough for a player to follow at the table. */
const LINES = { attacks: 4, defenses: 3, amount: 2 };
/** Above its least, the values that are tried of a number. Each further die costs time in every duel. */
const AMOUNT_STEPS = [0, 1, 2, 3, 4, 6, 9, 14];
/** Every term costs time in every line. */
const MOST_TERMS = 16;
const LATEST_ROUND = 20;

export function choicesOf(cell: Cell, side: Side, { places, modes, amounts }: OpenChoices): Choices {
  const { watchable: state, picks } = cell.compiled.engines.choicesOf(side, places[0]!);
  const { fields } = cell.rulebook.ruleset.combatantFields;
  const tactics = Object.keys(modes).map((key): Choice => {
    const { table } = fields[key] as FieldOf<'tactic'>;
    return { key, picks: [...picks[key]!.positions!.keys(), NONE], isAmount: false, lines: LINES[table] };
  });
  const numbers = amounts.map((key): Choice => {
    const { min } = fields[key] as FieldOf<'integer'>;
    const values = AMOUNT_STEPS.map((step) => Math.min(min + step, picks[key]!.limit!));
    return { key, picks: [...new Set(values)], isAmount: true, lines: LINES.amount };
  });
  const all = [...tactics, ...numbers];
  const round = { term: 'round', start: Math.min(LATEST_ROUND, cell.settings.maxRounds) };
  const watchable = [
    ...state
      .map(({ term, start }) => ({
        term,
        start: typeof start === 'number' ? Math.min(start, LIMITS.gameNumber) : start,
      }))
      .toSorted((left, right) => Number(right.start) - Number(left.start))
      .slice(0, MOST_TERMS - 1),
    ...(round.start > 1 ? [round] : []),
  ];
  const roomOf = ({ lines, picks, isAmount }: Choice): Room => ({
    lines: picks.length > 1 ? lines : 1,
    tests: picks.length > 1 ? watchable.map(({ term }) => term) : [],
    formulas: [],
    most: isAmount ? (picks.at(-1) as number) : undefined,
  });
  return {
    places,
    all,
    watchable,
    fixed: fixedStrategies(all),
    rooms: Object.fromEntries(all.map((each) => [each.key, roomOf(each)])),
  };
}

/** Without the lines that can never be followed, or that change nothing. */
export function tidied({ isAmount, lines: most }: Choice, given: readonly Line[]): readonly Line[] {
  const lines: Line[] = [];
  for (const line of given) {
    const isCovered = lines.some(
      ({ pick, test }) =>
        (test === undefined && (isAmount || pick === NONE || pick === line.pick)) ||
        (pick === line.pick && JSON.stringify(test) === JSON.stringify(line.test)),
    );
    if (!isCovered) lines.push(line);
  }
  lines.splice(most);
  if (!isAmount) return lines.slice(0, lines.findLastIndex(({ pick }) => pick !== NONE) + 1);
  const { pick } = lines.pop()!;
  return [...lines.filter((line) => line.pick !== pick), { pick }];
}

function fixedStrategies(all: readonly Choice[]): Strategy[] {
  return all.reduce<Strategy[]>(
    (strategies, choice) => {
      const { key, picks, isAmount } = choice;
      const tried = isAmount ? [...new Set([picks[0]!, picks[picks.length >> 1]!, picks.at(-1)!])] : picks;
      return strategies.flatMap((each) =>
        tried.map((pick) => ({ ...each, [key]: tidied(choice, [{ pick }]) })),
      );
    },
    [{}],
  );
}

/** Whether one that was found under other rules can be played under these. */
export function isAllowed(strategy: Strategy, { all, watchable }: Choices): boolean {
  return all.every(({ key, picks }) =>
    strategy[key]?.every(
      ({ pick, test }) => picks.includes(pick) && (!test || watchable.some(({ term }) => term === test.term)),
    ),
  );
}

export const keyOf = (strategy: Strategy): string => JSON.stringify(strategy);
