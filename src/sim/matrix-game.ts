// Zero-sum games, by linear programming. The row player wants the payoff high.
import { InputError } from '../experiment/input/problems.js';

export type Matrix = readonly (readonly number[])[];

interface Highs {
  solve(
    problem: string,
    options: object,
  ): { Status: string; ObjectiveValue: number; Columns: Record<string, { Primal?: number }> };
}

let loading: Promise<Highs> | undefined;
let locate: (() => string) | undefined;

/** For a browser, which must be told where the solver's WebAssembly lies. */
export function findSolverAt(url: string): void {
  locate = () => url;
}

/** Tighter than the solver's own, since payoffs of a millionth decide some of these games. */
const OPTIONS = {
  output_flag: false,
  presolve: 'off',
  primal_feasibility_tolerance: 1e-10,
  dual_feasibility_tolerance: 1e-10,
};
/** A mix that concedes no more than this above the value still counts as best. */
const SLACK = 1e-9;
/** A column within this of the value may be part of such a mix. */
const TIED = 1e-7;

const terms = (weights: readonly number[]): string =>
  weights
    .map((weight, column) => `${weight < 0 ? '-' : '+'} ${Math.abs(weight).toFixed(14)} q${column}`)
    .join(' ');

export const dot = (left: readonly number[], right: readonly number[]): number =>
  left.reduce((sum, value, index) => sum + value * right[index]!, 0);

/** The same game as the column player sees it. */
export function flipped(payoffs: Matrix): Matrix {
  return payoffs[0]!.map((_, column) => payoffs.map((row) => -row[column]!));
}

/** What the row player can learn of a game. For the column player, flip it. */
export class RowGame {
  private constructor(
    private readonly highs: Highs,
    readonly payoffs: Matrix,
  ) {}

  static async of(payoffs: Matrix): Promise<RowGame> {
    loading ??= import('highs').then(({ default: load }) =>
      (load as unknown as (options: object) => Promise<Highs>)(locate ? { locateFile: locate } : {}),
    );
    const highs = await loading.catch(({ message }: Error) => {
      if (locate) throw new Error('The solver could not be loaded.');
      throw new InputError(`Finding the best mixes needs WebAssembly, which cannot start here (${message}).`);
    });
    return new RowGame(highs, payoffs);
  }

  /** A best mix of the column player's. */
  bestReply(): number[] {
    return this.mix(
      this.payoffs[0]!.length,
      'v',
      this.payoffs.map((row) => `${terms(row)} - v <= 0`),
      'v free',
    );
  }

  /** The most that any row gets against a mix. */
  bestAgainst(mix: readonly number[]): number {
    return Math.max(...this.payoffs.map((row) => dot(row, mix)));
  }

  /**
   * Of the column player's mixes that are as good as `best`, the one that is worst for a row. They can use only
   * the columns that do best against the row player's `own` best mix, which are usually few.
   */
  worstFor(row: number, best: readonly number[], own: readonly number[]): number[] {
    const value = this.bestAgainst(best);
    const conceded = (column: number): number =>
      own.reduce((sum, share, each) => sum + share * this.payoffs[each]![column]!, 0);
    const open = [...best.keys()].filter((column) => best[column]! > 0 || conceded(column) <= value + TIED);
    if (open.length === 1) return [...best];
    const narrowed = this.payoffs.map((each) => open.map((column) => each[column]!));
    const shares = this.mix(
      open.length,
      terms(narrowed[row]!),
      narrowed.map((each) => `${terms(each)} <= ${(value + SLACK).toFixed(14)}`),
    );
    return best.map((_, column) => shares[open.indexOf(column)] ?? 0);
  }

  private mix(columns: number, objective: string, limits: readonly string[], bounds = ''): number[] {
    const ones = Array.from({ length: columns }, () => 1);
    const rows = [...limits, `${terms(ones)} = 1`].map((limit, index) => ` r${index}: ${limit}`);
    const problem = `Minimize\n obj: ${objective}\nSubject To\n${rows.join('\n')}\nBounds\n ${bounds}\nEnd\n`;
    let solution = this.highs.solve(problem, OPTIONS);
    if (solution.Status !== 'Optimal') solution = this.highs.solve(problem, { output_flag: false });
    if (solution.Status !== 'Optimal')
      throw new Error(`The linear program for best play ended as ${solution.Status}`);
    const shares = ones
      .map((_, column) => solution.Columns[`q${column}`]?.Primal ?? 0)
      .map((share) => (share > 1e-11 ? share : 0));
    return shares.map((share) => share / dot(shares, ones));
  }
}
