// What a search may put in one side's tactics.
import { CLOCK } from '../../../engine/compile/game/rows.js';
import type { Room } from '../../../engine/compile/mix-data.js';
import type { Searched } from '../../../engine/compile/search-code.js';
import type { Watchable } from '../../../engine/compile/watchable.js';
import { drawnBy, SMALL_TOTAL } from '../../../engine/compile/weights.js';
import type { Side } from '../../../engine/endings.js';
import type { FieldOf } from '../../../engine/fields.js';
import { LIMITS } from '../../../engine/limits.js';
import type { Mix, Strategy } from '../../../engine/tactics/strategy.js';
import { answersOf } from '../../../engine/tactics/strategy.js';
import type { Line } from '../../../engine/tactics/tactic.js';
import { modesIn, NONE } from '../../../engine/tactics/tactic.js';
import type { Cell } from '../../../experiment/plan/cells.js';
import type { OpenChoices } from '../../../experiment/plan/open-choices.js';

export interface Choice {
  readonly key: string;
  /** Its modes and `none`, or some of the numbers that it can be. */
  readonly picks: readonly (string | number)[];
  readonly isAmount: boolean;
  /** For a yes or no, or words: what each number stands for. */
  readonly answers?: readonly (string | boolean)[];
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
/** The most modes in a weighted line. Only the last line may be one, since each costs time in every turn. */
const MOST_WEIGHTED = 3;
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
    const answers = answersOf(fields[key]!);
    if (answers) return { key, picks: [...answers.keys()], isAmount: true, answers, lines: LINES.amount };
    const { min } = fields[key] as FieldOf<'integer'>;
    const values = AMOUNT_STEPS.map((step) => Math.min(min + step, picks[key]!.limit!));
    return { key, picks: [...new Set(values)], isAmount: true, lines: LINES.amount };
  });
  const all = [...tactics, ...numbers];
  const round = { term: 'round', variable: CLOCK, start: Math.min(LATEST_ROUND, cell.settings.maxRounds) };
  const watchable: Watchable[] = [
    ...state
      .filter(({ last }) => !last)
      .map(({ start, ...rest }) => ({
        ...rest,
        start: typeof start === 'number' ? Math.min(start, LIMITS.gameNumber) : start,
      }))
      .toSorted((left, right) => Number(right.start) - Number(left.start))
      .slice(0, MOST_TERMS - 1),
    ...state.filter(({ last }) => last),
    ...(round.start > 1 ? [round] : []),
  ];
  const roomOf = ({ lines, picks, isAmount }: Choice): Room => ({
    lines:
      picks.length > 1
        ? [
            ...Array(lines - 1).fill({ width: 1 }),
            isAmount ? { width: 1 } : { width: Math.min(MOST_WEIGHTED, picks.length), total: SMALL_TOTAL },
          ]
        : [{ width: 1 }],
    tests: picks.length > 1 ? watchable.flatMap(({ term, last }) => (last ? [] : term)) : [],
    matches: picks.length > 1 ? watchable.flatMap(({ term, last }) => (last ? term : [])) : [],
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
        (test === undefined &&
          (isAmount || typeof pick === 'object' || pick === NONE || pick === line.pick)) ||
        (pick === line.pick && JSON.stringify(test) === JSON.stringify(line.test)),
    );
    if (!isCovered) lines.push(line);
  }
  lines.splice(most);
  for (const [at, line] of lines.slice(0, -1).entries())
    if (typeof line.pick === 'object') lines[at] = { ...line, pick: line.pick.modes[0]! };
  if (!isAmount) return lines.slice(0, lines.findLastIndex(({ pick }) => pick !== NONE) + 1);
  const { pick } = lines.pop()!;
  return [...lines.filter((line) => line.pick !== pick), { pick }];
}

const MOST_WEIGHT = 9;

/** The heaviest few of these modes, in the choice's order, with small whole weights. One mode needs no weight. */
export function weighted({ picks }: Choice, shares: ReadonlyMap<string, number>): Line['pick'] {
  const heaviest = [...shares].sort(([, left], [, right]) => right - left).slice(0, MOST_WEIGHTED);
  const most = heaviest[0]![1];
  const scale =
    heaviest.every(([, share]) => Number.isInteger(share)) && most <= MOST_WEIGHT ? 1 : MOST_WEIGHT / most;
  const whole = new Map(heaviest.map(([mode, share]) => [mode, Math.round(scale * share)]));
  const modes = picks.filter((mode) => whole.get(mode as string)) as string[];
  if (modes.length < 2) return heaviest[0]![0];
  return { modes, weights: drawnBy(modes.map((mode) => whole.get(mode)!)).weights };
}

/** A line's modes, each with its weight. */
export function weightsOf(line: Line = { pick: NONE }): Map<string, number> {
  const weights = typeof line.pick === 'object' ? line.pick.weights! : [1];
  return new Map(modesIn(line).map((mode, at) => [mode, weights[at]!]));
}

/**
 * A mix's first strategy, with last lines that pick each turn as often as the whole mix does for a duel. A foe that
 * reacts to the last mode gains nothing on it.
 */
export function blended(mix: Mix, { all }: Choices): Strategy {
  const linesOf = (choice: Choice): readonly Line[] => {
    const own = mix[0]!.strategy[choice.key]!;
    if (choice.isAmount) return own;
    const shares = new Map<string, number>();
    for (const { share, strategy } of mix) {
      const weights = weightsOf(strategy[choice.key]!.at(-1));
      const total = [...weights.values()].reduce((sum, weight) => sum + weight);
      for (const [mode, weight] of weights)
        shares.set(mode, (shares.get(mode) ?? 0) + (share * weight) / total);
    }
    return tidied(choice, [...own.slice(0, -1), { ...own.at(-1), pick: weighted(choice, shares) }]);
  };
  return Object.fromEntries(all.map((choice) => [choice.key, linesOf(choice)]));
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
      (line) =>
        modesIn(line).every((pick) => picks.includes(pick)) &&
        (!line.test || watchable.some(({ term }) => term === line.test!.term)),
    ),
  );
}

export const keyOf = (strategy: Strategy): string => JSON.stringify(strategy);
