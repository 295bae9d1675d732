// A combatant's tactics as compiled rules read them. Their picks, terms and thresholds are numbers, so that a search
// can try others on the same code.
import type { Line } from '../tactics/tactic.js';
import { modesIn, NONE } from '../tactics/tactic.js';
import { drawnBy } from './weights.js';

export interface MixData {
  /** How many strategies it has room for. Most combatants have one. */
  readonly room: number;
  readonly weights: readonly number[];
  /** What its weights add up to at most. */
  readonly total: number;
  /** A choice that is no mode is here only if the sheet's one value will not do. */
  readonly choices: Readonly<Record<string, ChoiceData>>;
  /** For a replay. */
  readonly words?: readonly string[];
}

/** What a line's code must be able to do: pick among so many modes, in these ways. */
export interface LineRoom {
  readonly width: number;
  /** What its weights add up to at most. That is infinite unless they are whole. */
  readonly total?: number;
  readonly byMerit?: boolean;
}

/** What a choice's code must have room for. */
export interface Room {
  readonly lines: readonly LineRoom[];
  readonly tests: readonly string[];
  /** Terms that number some modes, and so are tested for being just `least`. */
  readonly matches?: readonly string[];
  readonly formulas: readonly string[];
  /** For a number, the most that it can be. */
  readonly most?: number;
}

/** The room as code is specialised to it, with positions in the cell's `terms` for its tests and formulas. */
export interface Layout extends Omit<Room, 'tests' | 'matches' | 'formulas'> {
  readonly tests: readonly number[];
  readonly matches: readonly number[];
  readonly formulas: readonly number[];
  /** The positions of its modes. */
  readonly modes: readonly number[];
  /** Its lines differ between strategies, so they are not built into the code. */
  readonly isDrawn: boolean;
}

export interface ChoiceData {
  /** As text, so that cells with the same layout give the same answer. */
  readonly layout: string;
  readonly modes: Layout['modes'];
  readonly isDrawn: boolean;
  /**
   * By part, line and slot, such as `pick 0 1`, a number for each strategy. What is absent is 0. An `option` is one
   * of a strategy's different modes, and `has` goes by a mode's position.
   */
  readonly numbers: Readonly<Record<string, readonly number[]>>;
}

/** What a choice can pick: modes, by their positions in the cell, or a number up to a limit. */
export interface Picks {
  readonly positions?: ReadonlyMap<string, number>;
  readonly limit?: number;
}

type Lines = readonly Line[];

/** JSON has `null` for infinity. */
export const readLayout = (text: string): Layout => JSON.parse(text, (_, value) => value ?? Infinity);

export const usesMerit = ({ layout }: ChoiceData): boolean => layout.includes('"byMerit"');

/** The least room that has all of these. */
export function widest(rooms: readonly (readonly LineRoom[])[]): LineRoom[] {
  const lines: LineRoom[] = [];
  for (const own of rooms)
    for (const [at, line] of own.entries()) {
      const { width, total = 0, byMerit } = lines[at] ?? line;
      lines[at] = {
        width: Math.max(width, line.width),
        total: Math.max(total, line.total ?? 0) || undefined,
        byMerit: byMerit || line.byMerit,
      };
    }
  return lines;
}

function roomOfLine({ pick }: Line): LineRoom {
  if (typeof pick !== 'object') return { width: 1 };
  const width = pick.modes.length;
  return pick.weights ? { width, total: drawnBy(pick.weights).total } : { width, byMerit: true };
}

/** Just enough for these lines. */
function roomFor(all: readonly Lines[], { limit }: Picks): Room {
  const lines = all.flat();
  const picks = limit === undefined ? [] : lines.map(({ pick }) => pick);
  const formulas = picks.filter((pick) => typeof pick === 'string');
  return {
    lines: widest(all.map((own) => own.map(roomOfLine))),
    tests: [...new Set(lines.flatMap(({ test }) => test?.term ?? []))],
    formulas: [...new Set(formulas)],
    most: limit && (formulas.length > 0 ? limit : Math.max(...(picks as number[]))),
  };
}

/** Without the modes that a ruleset has taken away, as from a non-psionic. */
function within(lines: Lines, { positions }: Picks): Lines {
  const isKept = (mode: string): boolean => mode === NONE || positions!.has(mode);
  if (positions === undefined || lines.every((line) => modesIn(line).every(isKept))) return lines;
  return lines.flatMap((line) => {
    const mode = modesIn(line).find((each) => positions.has(each));
    return line.pick === NONE ? line : mode === undefined ? [] : { ...line, pick: mode };
  });
}

/** `strategies` has the lines of each. Their terms are added to `terms`. A search gives a room that fits any lines. */
export function choiceData(
  strategies: readonly Lines[],
  picks: Picks,
  terms: string[],
  given?: Room,
): ChoiceData {
  const { positions } = picks;
  const isDrawn =
    given !== undefined ||
    strategies.some((own) => own !== strategies[0] && JSON.stringify(own) !== JSON.stringify(strategies[0]));
  const all = (isDrawn ? strategies : strategies.slice(0, 1)).map((own) => within(own, picks));
  const room = given ?? roomFor(all, picks);
  const placeOf = (text: string): number => {
    if (terms.length === 0) terms.push('');
    return terms.includes(text) ? terms.indexOf(text) : terms.push(text) - 1;
  };
  const layout: Layout = {
    ...room,
    tests: room.tests.map(placeOf),
    matches: (room.matches ?? []).map(placeOf),
    formulas: room.formulas.map(placeOf),
    modes: [...(positions?.values() ?? [])],
    isDrawn,
  };

  const numbers: Record<string, number[]> = {};
  for (const [strategy, lines] of all.entries()) {
    const set = (part: string, value: number | boolean | undefined): void => {
      if (!value) return;
      numbers[part] ??= all.map(() => 0);
      numbers[part][strategy] = Number(value);
    };
    let at = 0;
    for (const line of lines) {
      const { pick, test } = line;
      // A line that is too wide for its place moves down, past lines that never hold.
      while (room.lines[at]!.width < modesIn(line).length) set(`not ${at++}`, true);
      if (test) {
        set(`term ${at}`, placeOf(test.term));
        set(`least ${at}`, test.least);
        set(`not ${at}`, test.not);
      }
      if (positions) {
        const weights = typeof pick === 'object' ? pick.weights && drawnBy(pick.weights).weights : [1];
        set(`by merit ${at}`, weights === undefined);
        for (const [slot, mode] of modesIn(line).entries()) {
          set(`pick ${at} ${slot}`, positions.get(mode));
          set(`weight ${at} ${slot}`, weights?.[slot]);
        }
      } else if (typeof pick === 'string') set(`formula ${at}`, placeOf(pick));
      else set(`pick ${at} 0`, pick as number);
      at++;
    }
    if (!isDrawn || !positions) continue;
    const options = [...new Set(lines.flatMap(modesIn))].flatMap((mode) => positions.get(mode) ?? []);
    for (const [index, position] of options.entries()) {
      set(`option ${index}`, position);
      set(`has ${position}`, true);
    }
  }
  return {
    layout: JSON.stringify(layout),
    modes: layout.modes,
    isDrawn,
    numbers,
  };
}
