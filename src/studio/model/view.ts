// What is on show of a study. It goes into a link and the browser's history, and is no step to undo.
import { SIDE_KEYS } from '../../engine/endings.js';
import { LIMITS } from '../../engine/limits.js';
import { readWhole } from '../../experiment/input/numbers.js';
import { own } from '../../experiment/input/tree.js';

export const PAGES = ['rules', 'procedure', 'sides', 'vary', 'goals', 'settings', 'file'] as const;
const TABS = ['charts', 'review', 'tuning', 'best-play', 'duel', 'fight'] as const;
const BASELINES = ['book', 'opened'] as const;

const EXACT = ['duels', 'attack'] as const;
const FOES = ['best', 'typed'] as const;

/** A duel that the user fights. */
export interface Fight extends Pick<View, 'cell' | 'duel'> {
  readonly side: (typeof SIDE_KEYS)[number];
  readonly foe: (typeof FOES)[number];
  /** The user's choices so far. */
  readonly moves: readonly string[];
}

export interface View {
  readonly page: (typeof PAGES)[number];
  /** What the forms show: 0 for the whole study, and from 1 a case. */
  readonly part?: number;
  /** Which of that part's sets of rules, where it varies them. */
  readonly variant?: number;
  readonly tab: (typeof TABS)[number];
  /** The rules that the charts show the difference from. */
  readonly against?: (typeof BASELINES)[number];
  /** The charts have exact figures: of whole duels, or of one attack. */
  readonly exact?: (typeof EXACT)[number];
  /** The match-up whose duel is told, by its axes as JSON, and that duel's number. */
  readonly cell?: string;
  readonly duel: number;
  readonly fight?: Fight;
}

/** `undefined` for a text that is no duel's number. */
export function duelIn(text: string): number | undefined {
  const duel = readWhole(text);
  return viewOf({ duel }).duel === duel ? duel : undefined;
}

/** From anything, with a default for whatever makes no sense. */
export function viewOf(value: unknown): View {
  const oneOf = <Word>(key: string, words: readonly Word[], within = value): Word | undefined =>
    words.find((word) => word === own(within, key));
  const whole = (key: string, least: number, within = value): number | undefined => {
    const number = own(within, key) as number;
    return Number.isInteger(number) && number >= least && number <= LIMITS.duels ? number : undefined;
  };
  const duelOf = (within: unknown): Pick<View, 'cell' | 'duel'> => {
    const cell = own(within, 'cell');
    return { cell: typeof cell === 'string' ? cell : undefined, duel: whole('duel', 1, within) ?? 1 };
  };
  const fight = own(value, 'fight');
  const moves = own(fight, 'moves');
  return {
    page: oneOf('page', PAGES) ?? 'rules',
    part: whole('part', 0),
    variant: whole('variant', 0),
    tab: oneOf('tab', TABS) ?? 'charts',
    against: oneOf('against', BASELINES),
    exact: oneOf('exact', EXACT),
    ...duelOf(value),
    fight: Array.isArray(moves)
      ? {
          ...duelOf(fight),
          side: oneOf('side', SIDE_KEYS, fight) ?? 'a',
          foe: oneOf('foe', FOES, fight) ?? 'best',
          moves: moves.map(String),
        }
      : undefined,
  };
}
