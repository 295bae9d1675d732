// The double oracle's restricted game: the tactics that each side has found so far, and their equilibrium mixes.
import type { BySide } from '../../../engine/compile/search-code.js';
import type { Side } from '../../../engine/endings.js';
import { A, B } from '../../../engine/endings.js';
import type { Mix, Strategy } from '../../../engine/tactics/strategy.js';
import type { Matrix } from '../../matrix-game.js';
import { dot, flipped, RowGame } from '../../matrix-game.js';
import { keyOf } from './choices.js';
import type { Score, TrialDuels } from './trial-duels.js';
import { alone, LARGEST_MIX } from './trial-duels.js';

/** The standard error for every pair of tactics, and for the pairs that the mixes use or nearly do. */
const ROUGHLY = 0.025;
const CLOSELY = 0.006;

type Pair = readonly [row: number, column: number];

const pairsOf = (rows: readonly number[], columns: readonly number[]): Pair[] =>
  rows.flatMap((row) => columns.map((column): Pair => [row, column]));

/** The rows that a mix uses, and those that are so near its value that noise could have kept them out. */
function standing(payoffs: Matrix, own: readonly number[], foe: readonly number[]): [number[], number[]] {
  const values = payoffs.map((row) => dot(row, foe));
  const rows = [...values.keys()];
  return [
    rows.filter((row) => own[row]! > 0),
    rows.filter((row) => values[row]! > Math.max(...values) - 1.5 * ROUGHLY),
  ];
}

/** The column player's equilibrium. While it has too many columns, or tiny shares, the least used is dropped. */
async function bestMix(payoffs: Matrix): Promise<number[]> {
  for (let open = [...payoffs[0]!.keys()]; ; ) {
    const shares = (await RowGame.of(payoffs.map((row) => open.map((column) => row[column]!)))).bestReply();
    const used = shares.filter((share) => share > 0);
    const least = Math.min(...used);
    if (used.length <= LARGEST_MIX && least >= 0.005)
      return payoffs[0]!.map((_, column) => shares[open.indexOf(column)] ?? 0);
    open = open.toSpliced(shares.indexOf(least), 1);
  }
}

/** A side whose tactics are the experiment's own has one entry, which is absent. */
type Entries = (Strategy | undefined)[];

export class Pool {
  private readonly entries: readonly [Entries, Entries];
  private readonly nets = new Map<string, Score & { readonly error: number }>();

  /** Where the sides are `alike`, they share their tactics, and a pair is played only one way round. */
  constructor(
    private readonly duels: TrialDuels,
    first: BySide<readonly Strategy[]>,
    private readonly alike: boolean,
  ) {
    const [a, b] = first.map((each): Entries => (each ? [...each] : [undefined])) as [Entries, Entries];
    this.entries = [a, alike ? a : b];
  }

  of(side: Side): Strategy[] {
    return this.entries[side].filter((each) => each !== undefined);
  }

  has(side: Side, strategy: Strategy): boolean {
    return this.of(side).some((each) => keyOf(each) === keyOf(strategy));
  }

  add(side: Side, strategy: Strategy): void {
    if (!this.has(side, strategy)) this.entries[side].push(strategy);
  }

  async solve(): Promise<BySide<Mix>> {
    const [rows, columns] = this.entries.map((each) => [...each.keys()]) as [number[], number[]];
    await this.measure(pairsOf(rows, columns), ROUGHLY);
    for (;;) {
      const payoffs = rows.map((row) => columns.map((column) => this.netOf(row, column)));
      const ofB = await bestMix(payoffs);
      const ofA = this.alike ? ofB : await bestMix(flipped(payoffs));
      const [usedByA, nearOfA] = standing(payoffs, ofA, ofB);
      const [usedByB, nearOfB] = standing(flipped(payoffs), ofB, ofA);
      const wanted = [...pairsOf(nearOfA, usedByB), ...pairsOf(usedByA, nearOfB)];
      if (!(await this.measure(wanted, CLOSELY))) return [this.mixOf(A, ofA), this.mixOf(B, ofB)];
    }
  }

  private netOf(row: number, column: number): number {
    if (this.alike && row >= column) return row === column ? 0 : -this.netOf(column, row);
    return this.nets.get(`${row} ${column}`)!.net;
  }

  /** Gives whether any pair was known less well. */
  private async measure(given: readonly Pair[], errorSought: number): Promise<boolean> {
    const wanted = [...new Map(given.map((pair) => [pair.join(' '), pair]))]
      .filter(([, [row, column]]) => !this.alike || row < column)
      .filter(([key]) => (this.nets.get(key)?.error ?? Infinity) > errorSought);
    const play = async ([key, pair]: (typeof wanted)[number]): Promise<void> => {
      const [a, b] = pair.map((at, side) => this.entries[side as Side][at]);
      const won = Math.min(1, (this.nets.get(key)?.won ?? 1) + 0.02);
      const duels = Math.ceil(won / errorSought ** 2);
      const [score] = await this.duels.play([[a && alone(a), b && alone(b)]], duels, 'pool');
      this.nets.set(key, { ...score!, error: errorSought });
    };
    await Promise.all(wanted.map(play));
    return wanted.length > 0;
  }

  /** In whole percent, the largest first. */
  private mixOf(side: Side, shares: readonly number[]): Mix | undefined {
    if (this.entries[side][0] === undefined) return undefined;
    const largest = this.of(side)
      .map((strategy, at) => ({ strategy, share: shares[at]! }))
      .filter(({ share }) => share > 0)
      .sort((left, right) => right.share - left.share);
    const percents = largest.map(({ share }) => Math.max(1, Math.round(100 * share)));
    // What rounding leaves over is spread from the largest down.
    const over = percents.reduce((sum, percent) => sum + percent) - 100;
    for (let at = 0; at < Math.abs(over); at++) percents[at % percents.length]! -= Math.sign(over);
    return largest.map(({ strategy }, at) => ({ strategy, share: percents[at]! / 100 }));
  }
}
