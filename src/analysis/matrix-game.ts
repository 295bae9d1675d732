// Zero-sum games, by linear programming. The row player wants the payoff high.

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
    return new RowGame(await loading, payoffs);
  }

  /** A best mix of the column player's. */
  bestReply(): number[] {
    return this.mix(
      'v',
      this.payoffs.map((row) => `${terms(row)} - v <= 0`),
      'v free',
    );
  }

  /** The most that any row gets against a mix. */
  bestAgainst(mix: readonly number[]): number {
    return Math.max(...this.payoffs.map((row) => dot(row, mix)));
  }

  /** Of the column player's mixes that are as good as `best`, the one that is worst for a row. */
  worstFor(row: number, best: readonly number[]): number[] {
    const ceiling = (this.bestAgainst(best) + SLACK).toFixed(14);
    return this.mix(
      terms(this.payoffs[row]!),
      this.payoffs.map((each) => `${terms(each)} <= ${ceiling}`),
    );
  }

  private mix(objective: string, limits: readonly string[], bounds = ''): number[] {
    const ones = this.payoffs[0]!.map(() => 1);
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
