// A combatant's mix as compiled rules read it. Its picks, terms and thresholds are numbers, so that a search can try
// others on the same code.
import type { Line, Mix } from '../tactics/strategy.js';
import { NONE } from '../tactics/tactic.js';
import { drawnBy } from './weights.js';

export interface MixData {
  /** How many strategies it has room for. With 1, its lines are built into the code. */
  readonly room: number;
  readonly weights: readonly number[];
  /** What its weights add up to at most. */
  readonly total: number;
  readonly choices: Readonly<Record<string, ChoiceData>>;
  /** For a replay. */
  readonly words?: readonly string[];
}

export interface ChoiceData {
  readonly lines: number;
  /** With commas, the positions in the cell's `terms` that its tests can have, and that its picks can. */
  readonly tests: string;
  readonly formulas: string;
  /** For a number, the most that it can be. */
  readonly most?: number;
  /** By part and line, such as `least 0`, a number for each strategy. An `option` is one of its different modes, and `has` goes by a mode's position. */
  readonly numbers: Readonly<Record<string, readonly number[]>>;
}

/** What a choice's code must have room for. */
export interface Room {
  readonly lines: number;
  readonly tests: readonly string[];
  readonly formulas: readonly string[];
  readonly most?: number;
}

/** What a choice can pick: modes, by their positions in the cell, or a number up to a limit. */
export interface Picks {
  readonly positions?: ReadonlyMap<string, number>;
  readonly limit?: number;
}

/** Just enough for these lines. */
function roomFor(all: readonly (readonly Line[])[], { limit }: Picks): Room {
  const lines = all.flat();
  const picks = limit === undefined ? [] : lines.map(({ pick }) => pick);
  const formulas = picks.filter((pick) => typeof pick === 'string');
  return {
    lines: Math.max(1, ...all.map(({ length }) => length)),
    tests: [...new Set(lines.flatMap(({ test }) => test?.term ?? []))],
    formulas: [...new Set(formulas)],
    most: limit && (formulas.length > 0 ? limit : Math.max(...(picks as number[]))),
  };
}

function choiceData(
  all: readonly (readonly Line[])[],
  { lines, tests, formulas, most }: Room,
  { positions }: Picks,
  terms: string[],
): ChoiceData {
  const placeOf = (text: string): number =>
    terms.includes(text) ? terms.indexOf(text) : terms.push(text) - 1;
  const listed = { tests: tests.map(placeOf).join(), formulas: formulas.map(placeOf).join() };
  const modeOf = ({ pick }: Line): number => positions!.get(pick as string) ?? 0;
  const options = positions ? all.map((own) => [...new Set(own.map(modeOf))].filter(Boolean)) : [];
  const numbers: Record<string, number[]> = {};
  for (const position of positions?.values() ?? [])
    numbers[`has ${position}`] = options.map((own) => Number(own.includes(position)));
  for (let at = 0; at < lines; at++) {
    const column = (read: (line: Line) => number): number[] =>
      all.map((own) => (own[at] ? read(own[at]!) : 0));
    numbers[`term ${at}`] = column(({ test }) => (test ? placeOf(test.term) : 0));
    numbers[`least ${at}`] = column(({ test }) => test?.least ?? 0);
    numbers[`below ${at}`] = column(({ test }) => Number(test?.below ?? false));
    numbers[`pick ${at}`] = column(positions ? modeOf : ({ pick }) => (typeof pick === 'number' ? pick : 0));
    if (positions) numbers[`option ${at}`] = options.map((own) => own[at] ?? 0);
    else numbers[`formula ${at}`] = column(({ pick }) => (typeof pick === 'string' ? placeOf(pick) : 0));
  }
  return { lines, ...listed, most, numbers };
}

/** Adds its terms to `terms`. A search gives the room for strategies and for each choice, the same for every mix. */
export function mixData(
  mix: Mix,
  choices: Readonly<Record<string, Picks>>,
  terms: string[],
  words?: readonly string[],
  {
    rooms,
    room = mix.length,
  }: { readonly rooms?: Readonly<Record<string, Room>>; readonly room?: number } = {},
): MixData {
  if (terms.length === 0) terms.push('');
  const dataOf = (key: string): ChoiceData => {
    const picks = choices[key]!;
    // Its ruleset may have taken a mode away, as from a non-psionic.
    const isOpen = ({ pick }: Line): boolean =>
      pick === NONE || (picks.positions?.has(pick as string) ?? true);
    const all = mix.map(({ strategy }) => strategy[key]!.filter(isOpen));
    return choiceData(all, rooms?.[key] ?? roomFor(all, picks), picks, terms);
  };
  return {
    room,
    ...drawnBy(mix.map(({ share }) => share)),
    choices: Object.fromEntries(Object.keys(mix[0]!.strategy).map((key) => [key, dataOf(key)])),
    words,
  };
}
