// What is on show of a study. It goes into a link and the browser's history, and is no step to undo.
import { LIMITS } from '../../engine/limits.js';
import { readWhole } from '../../experiment/input/numbers.js';
import { own } from '../../experiment/input/tree.js';

export const PAGES = ['rules', 'procedure', 'sides', 'vary', 'settings', 'file'] as const;
const TABS = ['charts', 'best-play', 'duel'] as const;
const BASELINES = ['book', 'opened'] as const;

export interface View {
  readonly page: (typeof PAGES)[number];
  /** What the forms show: 0 for the whole study, and from 1 a case. */
  readonly part?: number;
  /** Which of that part's sets of rules, where it varies them. */
  readonly variant?: number;
  readonly tab: (typeof TABS)[number];
  /** The rules that the charts show the difference from. */
  readonly against?: (typeof BASELINES)[number];
  /** The match-up whose duel is told, by its axes as JSON, and that duel's number. */
  readonly cell?: string;
  readonly duel: number;
}

/** `undefined` for a text that is no duel's number. */
export function duelIn(text: string): number | undefined {
  const duel = readWhole(text);
  return viewOf({ duel }).duel === duel ? duel : undefined;
}

/** From anything, with a default for whatever makes no sense. */
export function viewOf(value: unknown): View {
  const oneOf = <Word>(key: string, words: readonly Word[]): Word | undefined =>
    words.find((word) => word === own(value, key));
  const whole = (key: string, least: number): number | undefined => {
    const number = own(value, key) as number;
    return Number.isInteger(number) && number >= least && number <= LIMITS.duels ? number : undefined;
  };
  const cell = own(value, 'cell');
  return {
    page: oneOf('page', PAGES) ?? 'rules',
    part: whole('part', 0),
    variant: whole('variant', 0),
    tab: oneOf('tab', TABS) ?? 'charts',
    against: oneOf('against', BASELINES),
    cell: typeof cell === 'string' ? cell : undefined,
    duel: whole('duel', 1) ?? 1,
  };
}
