// The pure functions that compiled rules call on, as a cell is loaded or as a duel is played.
import type { Ability } from '../abilities.js';
import { ABILITY_NAMES } from '../abilities.js';
import { bandsIn, bandsOf, nearestBand, OPEN_TOP } from '../bands.js';
import { DICE_PER_DRAW, hashOf } from '../dice/hash.js';
import type { Throw } from '../dice/notation.js';
import { readThrow, showThrow } from '../dice/notation.js';
import { meanOfPool } from '../dice/pool-odds.js';
import { distance, PER_FOOT, squareDistance } from '../groups/ground.js';
import { LIMITS } from '../limits.js';
import { fractionOf, scalePoints } from '../points.js';
import { minus, modeName, signed } from '../words.js';
import type { CellData } from './cell-data.js';
import { countedAsText, usesOf } from './uses.js';

/** In feet, so that a position fits 32 bits. */
export const FARTHEST = 2_000_000;

/** Rounding a position must not leave one that has closed in out of reach. */
export const SLACK = 0.003;

const throws = new Map<string, Throw | undefined>();

function throwOf(entry: unknown): Throw | undefined {
  if (typeof entry !== 'string') return undefined;
  if (throws.size > 10_000) throws.clear();
  if (!throws.has(entry)) throws.set(entry, readThrow(entry));
  return throws.get(entry);
}

/** What an entry's code depends on: nothing for a number; for dice, how many and how many to a draw; after `=`, a formula. */
function formOf(entry: unknown, words: readonly string[] = []): string {
  const dice = throwOf(entry);
  if (dice === undefined) return typeof entry === 'string' && !words.includes(entry) ? `=${entry}` : '';
  return dice.count === 0 ? '' : `${dice.count} ${Math.min(dice.count, DICE_PER_DRAW[dice.sides]!)}`;
}

const upperTops = (table: object): number[] => bandsIn(table).tops.slice(0, -1);

export const NATIVES = {
  /** What is absent, or is a word such as `never`, counts as 0. */
  number: (value: unknown): number => (typeof value === 'number' ? value : 0),
  flag: (value: unknown): boolean => value === true,
  same: (left: unknown, right: unknown): boolean => left === right,
  includes: (list: readonly unknown[] | undefined, item: unknown): boolean => list?.includes(item) === true,
  knows: (known: readonly string[] | 'all' = 'all', mode = ''): boolean =>
    known === 'all' || known.includes(mode),
  scaled: (points: number, scale = 1): number =>
    Math.max(-LIMITS.ruleNumber, Math.min(LIMITS.ruleNumber, scalePoints(points, scale))),
  partOfFraction: (scale = 1, part = 0): number => fractionOf(scale)[part]!,
  /** Marks a throw that is taken at its mean. */
  mean: (value: number): number => value,
  poolMean: (...asked: Parameters<typeof meanOfPool>): number => Math.floor(meanOfPool(...asked) + 1e-9),
  otherwise: (value: unknown, fallback: unknown): unknown => value ?? fallback,
  call: (find: ((...args: unknown[]) => unknown) | undefined, ...args: unknown[]): unknown =>
    find?.(...args) ?? 0,
  onScale: (numberOf: (value: unknown) => number, value: unknown): number =>
    value === undefined ? 0 : numberOf(value),
  unlessNone: (word: string | undefined): string | undefined => (word === 'none' ? undefined : word),
  keysOf: (table: object | undefined): string => JSON.stringify(bandsOf(table ?? {})),
  wordIn: (entry: unknown): string => (typeof entry === 'string' ? entry : ''),
  numberFor: (words: readonly (readonly [string | null, number])[], word: string | undefined): number =>
    words.find(([each]) => each === (word ?? null))![1],
  /** For the vector back end, which loads such a number into 32 bits. */
  wide: (value: number): number => value,
  /** Small enough for a lane. */
  hash: (...keys: unknown[]): number => 1 + (hashOf(keys.join('.')) >>> 18),

  countedUses: (cell: CellData, first: number): string => countedAsText(usesOf(cell, first)),

  power: (base: number, exponent: number): number => base ** exponent,
  formOf,
  /** 1 for an entry of another form. */
  sidesOf: (entry: unknown, form: string): number => (formOf(entry) === form ? throwOf(entry)!.sides : 1),
  /** And the number that is left. */
  bonusOf: (entry: unknown): number => (typeof entry === 'number' ? entry : (throwOf(entry)?.bonus ?? 0)),

  bandOf: (table: object | undefined, value: number): string | undefined =>
    table && nearestBand(table, value),
  bands: (table: object | undefined): readonly string[] => bandsOf(table ?? {}),
  lengthOf: (list: readonly unknown[] | undefined): number => list?.length ?? 0,
  topsOf: (table: object | undefined): string | undefined => table && upperTops(table).join(),
  topOf: (table: object | undefined, band: number): number => upperTops(table ?? {})[band] ?? OPEN_TOP,
  /** The lowest or highest number of a band, which is counted from the last if below 0. */
  endOfBand: (table: object | undefined, band: number, ends: 'bottoms' | 'tops'): number =>
    (table && bandsIn(table)[ends].at(band)) ?? OPEN_TOP,
  rowsOf: (table: object | undefined): number => Object.keys(table ?? {}).length,
  positionOf: (table: object, key: string | undefined): number =>
    Math.max(0, Object.keys(table).indexOf(key ?? '')),

  distance,
  near: (away: number, reach: number, move: number): boolean => away - reach <= move + SLACK,
  squareDistance,
  /** One coordinate after a move of `feet` toward one that is `away`. `forward` is the way to go from the same spot. */
  moved: (from: number, to: number, feet: number, away: number, forward: number): number => {
    const stride = away === 0 ? feet * forward * PER_FOOT : (feet / away) * (to - from);
    return Math.max(-PER_FOOT * FARTHEST, Math.min(PER_FOOT * FARTHEST, from + Math.round(stride)));
  },
  isWhole: (value: number): boolean => Number.isInteger(value),

  join: (...parts: string[]): string => parts.join(''),
  joinList: (...parts: string[]): string => [...new Set(parts)].filter((part) => part !== '').join(', '),
  showNumber: (value: number): string => minus(Math.round(value)),
  showFraction: (top: number, bottom: number): string => minus(Number((top / bottom).toFixed(3))),
  showSigned: signed,
  showEntry: (entry: unknown): string => String(entry ?? 'none'),
  showFlag: (value: boolean): string => String(value),
  showWord: (word: string | undefined): string =>
    word !== undefined && Object.hasOwn(ABILITY_NAMES, word)
      ? ABILITY_NAMES[word as Ability]
      : (word ?? 'none'),
  showMode: (id: string | undefined, row: { name?: string } | undefined): string =>
    id === undefined ? 'none' : modeName(id, row),
  showFudge: (faces: readonly number[]): string =>
    faces.map((face) => '−0+'.charAt(face - 1)).join(' ') || 'no dice',
  showThrow: (entry: unknown, faces: readonly number[] = []): string => {
    const dice = throwOf(String(entry));
    return dice === undefined ? String(entry ?? 'no dice') : showThrow(dice, faces);
  },
};

export type NativeName = keyof typeof NATIVES;

const squareOf = (number: string): string => `(part = ${number}, part * part)`;

/** Some of those as JavaScript, which works in the variable `part`. A call would put each fraction on the heap. */
export const NATIVES_IN_CODE: Partial<Record<NativeName, (...args: string[]) => string>> = {
  distance: (x, y, toX, toY) =>
    `(Math.round(Math.sqrt(${squareOf(`${toX} - ${x}`)} + ${squareOf(`${toY} - ${y}`)})) / ${PER_FOOT})`,
  near: (away, reach, move) => `(${away} - ${reach} <= ${move} + ${SLACK})`,
};
