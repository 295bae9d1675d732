import { lowestBit } from './bits.js';
import type { Dice, Odds } from './dice/dice.js';
import { oddsOf } from './dice/dice.js';
import { modeName } from './names.js';

/**
 * As the experiment file has it: `none`, one mode, modes in order of preference, modes by weight, or modes to
 * counter with. A bare `counter` has been spelt out as every mode by the time that a ruleset sees it.
 */
export type Tactic = string | readonly string[] | Readonly<Record<string, number>> | Counter;

export interface Counter {
  readonly counter: readonly string[];
}

/** A tactic as the engines take it. Without weights, the first option that can be used is. */
export interface Menu<Option> {
  readonly options: readonly Option[];
  readonly weights?: readonly number[];
  /** It answers the mode that the foe used last, once there is one. */
  readonly counters?: boolean;
}

export const NOTHING = -1;

export function isInOrder(tactic: Tactic): tactic is readonly string[] {
  return Array.isArray(tactic);
}

export function isCounter(tactic: Tactic | undefined): tactic is Counter {
  return typeof tactic === 'object' && 'counter' in tactic;
}

/** The modes that a tactic can ever choose. */
export function modesOf(tactic: Tactic = 'none'): readonly string[] {
  if (typeof tactic === 'string') return tactic === 'none' ? [] : [tactic];
  if (isInOrder(tactic)) return tactic;
  if (isCounter(tactic)) return tactic.counter;
  return Object.keys(tactic).filter((mode) => tactic[mode] !== 0);
}

/** A tactic as it stands in a sentence. `modes` is the table that its modes come from. */
export function tacticInWords(
  tactic: Tactic,
  modes: Readonly<Record<string, { readonly name?: string }>>,
): string {
  const ids = modesOf(tactic);
  const names = ids.map((id) => modeName(id, Object.hasOwn(modes, id) ? modes[id] : undefined));
  if (tactic === 'counter' || (isCounter(tactic) && ids.length === Object.keys(modes).length))
    return 'counter';
  if (isCounter(tactic)) return `counter (${names.join(' or ')})`;
  if (typeof tactic === 'string' || isInOrder(tactic) || ids.length === 1)
    return names.join(' then ') || 'none';
  const weights = ids.map((id) => tactic[id]);
  if (new Set(weights).size > 1) return `${names.join(' or ')} (${weights.join(':')})`;
  return ids.length === Object.keys(modes).length ? 'any mode at random' : `${names.join(' or ')} at random`;
}

/** Looks up a tactic's modes. `find` gives `undefined` for one that this duel can never use. */
export function menuOf<Option>(
  tactic: Tactic | undefined,
  find: (mode: string) => Option | undefined,
): Menu<Option> {
  const weighted = typeof tactic === 'object' && !isInOrder(tactic) && !isCounter(tactic);
  const options: Option[] = [];
  const weights: number[] = [];
  for (const mode of modesOf(tactic)) {
    const option = find(mode);
    if (option === undefined) continue;
    options.push(option);
    if (weighted) weights.push(tactic[mode]!);
  }
  if (isCounter(tactic) && options.length > 1) return { options, counters: true };
  return weights.length > 1 ? { options, weights } : { options };
}

/** The odds of each option when only those in the bit set `usable` can be drawn. */
export function oddsAmong(weights: readonly number[], usable: number): Odds {
  return oddsOf(weights.map((weight, option) => ((usable >> option) & 1) * weight));
}

export interface Priced {
  readonly cost: number;
}

/** The options that cost no more than `points`, as a bit set. */
export function affordable(options: readonly Priced[], points: number): number {
  let usable = 0;
  for (let option = 0; option < options.length; option++) {
    if (options[option]!.cost <= points) usable |= 1 << option;
  }
  return usable;
}

/** For `counter`: by what a foe was last seen to use, the merit of each option. Other tactics have none. */
export interface Counters {
  readonly attacks: readonly ArrayLike<number>[];
  readonly defenses: readonly ArrayLike<number>[];
}

/** Follows a tactic through a duel. */
export class Chooser {
  /** The least that pays for some option. */
  readonly cheapest: number;
  /** With this many points the first option is taken, and no die or counter has a say. */
  private readonly settled: number;
  private readonly odds = new Map<number, Odds>();

  constructor(
    private readonly menu: Menu<Priced>,
    private readonly merits: readonly ArrayLike<number>[] = [],
  ) {
    const costs = menu.options.map(({ cost }) => cost);
    this.cheapest = Math.min(OUT_OF_REACH, ...costs) | 0;
    this.settled = menu.weights || menu.counters ? OUT_OF_REACH : (costs[0] ?? OUT_OF_REACH);
  }

  /** The option to use with `points` to spend, or `NOTHING`. It is short so that V8 inlines the common case. */
  choose(points: number, dice: Dice, slot: number, seen = NOTHING): number {
    if (points >= this.settled) return 0;
    return points < this.cheapest
      ? NOTHING
      : this.among(affordable(this.menu.options, points), dice, slot, seen);
  }

  /** The option to use among those in the bit set `usable`, or `NOTHING`. */
  among(usable: number, dice: Dice, slot: number, seen = NOTHING): number {
    const merits = seen === NOTHING ? undefined : this.merits[seen];
    if (merits !== undefined) return bestOf(usable, merits);
    // No die is rolled where there is nothing to decide.
    if (this.menu.weights === undefined || (usable & (usable - 1)) === 0) return lowestBit(usable);
    let odds = this.odds.get(usable);
    if (odds === undefined) {
      odds = oddsAmong(this.menu.weights, usable);
      this.odds.set(usable, odds);
    }
    return dice.pick(slot, odds);
  }
}

/** The `counter` tactic: of the options in the bit set `usable`, the one of most merit, and of equals the first. */
function bestOf(usable: number, merits: ArrayLike<number>): number {
  let best = NOTHING;
  for (let left = usable; left !== 0; left &= left - 1) {
    const option = lowestBit(left);
    // Merits are sums of fractions, so equal ones can differ in their last bits.
    if (best === NOTHING || merits[option]! > merits[best]! + 1e-12) best = option;
  }
  return best;
}

const OUT_OF_REACH = 2 ** 30 - 1;
