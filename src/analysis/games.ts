// A grid of cells as a matrix game: A picks among the `a.*` axes and B among the `b.*` axes, and the payoff is winA − winB.

import { InputError } from '../experiment/input/problems.js';
import { groupBy } from '../experiment/lists.js';
import { isStrategy } from '../experiment/plan/expectations.js';
import { nameCell } from '../experiment/plan/warnings.js';
import type { Estimate } from '../sim/intervals.js';
import { halfWidth } from '../sim/intervals.js';
import type { Matrix } from '../sim/matrix-game.js';
import { dot, flipped, RowGame } from '../sim/matrix-game.js';
import type { CellResult } from '../sim/results.js';

export type Axes = CellResult['axes'];
export type Measured = Pick<CellResult, 'axes' | 'metrics'>;

export function axesWhere(axes: Axes, keep: (path: string) => boolean): Axes {
  return Object.fromEntries(Object.entries(axes).filter(([path]) => keep(path)));
}

export const keyOf = (axes: Axes): string =>
  JSON.stringify(Object.entries(axes).sort(([left], [right]) => (left < right ? -1 : 1)));

/** The matrix game that a cell belongs to, and its row in the matrix. */
interface Position {
  readonly game: string;
  readonly row: string;
}

/** A search asks this of the same cells thousands of times. */
const positions = new WeakMap<Axes, Position>();

const optionOf = (axes: Axes, side: 'a' | 'b'): Axes =>
  axesWhere(axes, (path) => isStrategy(path) && path.startsWith(side));
const conditionsOf = (axes: Axes): Axes => axesWhere(axes, (path) => !isStrategy(path));

function positionOf(axes: Axes): Position {
  const position = positions.get(axes) ?? {
    game: keyOf(conditionsOf(axes)),
    row: keyOf(optionOf(axes, 'a')),
  };
  positions.set(axes, position);
  return position;
}

export const gameKey = ({ axes }: Pick<Measured, 'axes'>): string => positionOf(axes).game;

/** The half-width of a payoff. A's and B's wins exclude each other, which makes their difference the more variable. */
function marginOf({ metrics: { winA, winB } }: Measured): number {
  const [a, b] = [winA!, winB!];
  const correlation = Math.sqrt((a.value * b.value) / ((1 - a.value) * (1 - b.value))) || 0;
  return Math.sqrt(
    halfWidth(a) ** 2 + halfWidth(b) ** 2 + 2 * Math.min(1, correlation) * halfWidth(a) * halfWidth(b),
  );
}

/** One side of a game, with the payoffs as it sees them. */
export class Player {
  /** Its own best mix, and the foe's. */
  mix: readonly number[] = [];
  readonly reply: readonly number[];
  /** The most that it can get against that. */
  readonly ceiling: number;
  private readonly losses = new Map<number, Estimate>();

  constructor(
    readonly options: readonly Axes[],
    readonly game: RowGame,
    readonly margins: Matrix,
  ) {
    this.reply = game.bestReply();
    this.ceiling = game.bestAgainst(this.reply);
  }

  /** Bounds are averaged, which holds however the cells' errors are correlated. */
  marginAgainst(mix: readonly number[]): number {
    return dot(
      this.margins.map((row) => dot(row, mix)),
      this.mix,
    );
  }

  /** A lower bound on its loss: the loss against the one best mix that was found. */
  leastLoss(option: number): number {
    return this.ceiling - dot(this.game.payoffs[option]!, this.reply);
  }

  /** How far an option falls below the game's value, against whichever of the foe's best mixes is worst for it. */
  loss(option: number): Estimate {
    const known = this.losses.get(option);
    if (known !== undefined) return known;
    const used = this.mix[option]! > 1e-6;
    const mix = used ? this.reply : this.game.worstFor(option, this.reply, this.mix);
    const gap = this.ceiling - dot(this.game.payoffs[option]!, mix);
    const value = used || gap < 1e-8 ? 0 : gap;
    // An option that is the whole mix is compared with itself.
    const margin = this.mix[option] === 1 ? 0 : dot(this.margins[option]!, mix) + this.marginAgainst(mix);
    const loss = { value, low: Math.max(0, value - margin), high: value + margin };
    this.losses.set(option, loss);
    return loss;
  }

  /** The least loss among some options. */
  bestLoss(options: readonly number[]): Estimate {
    let best: Estimate | undefined;
    for (const option of options.toSorted((left, right) => this.leastLoss(left) - this.leastLoss(right))) {
      if (best !== undefined && this.leastLoss(option) >= best.value - 1e-9) break;
      if (best === undefined || this.loss(option).value < best.value) best = this.loss(option);
    }
    return best!;
  }
}

export class Game<Cell extends Measured = Measured> {
  private constructor(
    readonly axes: Axes,
    readonly grid: readonly (readonly Cell[])[],
    readonly a: Player,
    readonly b: Player,
  ) {
    a.mix = b.reply;
    b.mix = a.reply;
  }

  static async of<Cell extends Measured>(cells: readonly Cell[]): Promise<Game<Cell>> {
    const axes = conditionsOf(cells[0]!.axes);
    const grid = [...groupBy(cells, (cell) => positionOf(cell.axes).row).values()];
    if (grid.length > MOST_OPTIONS || grid[0]!.length > MOST_OPTIONS)
      throw new InputError(
        `The game${nameCell(axes) && ` at ${nameCell(axes)}`} gives a side more than the limit of ${MOST_OPTIONS} options.`,
      );
    const payoffs = grid.map((row) => row.map(({ metrics }) => metrics.winA!.value - metrics.winB!.value));
    const margins = grid.map((row) => row.map(marginOf));
    return new Game(
      axes,
      grid,
      new Player(
        grid.map(([cell]) => optionOf(cell!.axes, 'a')),
        await RowGame.of(payoffs),
        margins,
      ),
      new Player(
        grid[0]!.map((cell) => optionOf(cell.axes, 'b')),
        await RowGame.of(flipped(payoffs)),
        flipped(margins).map((row) => row.map(Math.abs)),
      ),
    );
  }

  get value(): number {
    const value = dot(
      this.a.game.payoffs.map((row) => dot(row, this.b.mix)),
      this.a.mix,
    );
    // Exact chances that should be equal can differ in their last bits.
    return Math.abs(value) < 1e-12 ? 0 : value;
  }

  /** What the two sides could gain in all by leaving their mixes. At an equilibrium it is 0. */
  get exploitability(): number {
    return Math.max(0, this.a.ceiling + this.b.ceiling);
  }

  /** A metric under the two mixes. A ratio is averaged over the pairs that have it. */
  atBestPlay(metric: string): Estimate | null {
    const sums = { value: 0, low: 0, high: 0 };
    let weight = 0;
    for (const [row, cells] of this.grid.entries()) {
      for (const [column, { metrics }] of cells.entries()) {
        const share = metrics[metric] ? this.a.mix[row]! * this.b.mix[column]! : 0;
        if (share === 0) continue;
        weight += share;
        for (const key of ['value', 'low', 'high'] as const) sums[key] += share * metrics[metric]![key];
      }
    }
    return weight === 0
      ? null
      : { value: sums.value / weight, low: sums.low / weight, high: sums.high / weight };
  }
}

/** Each option's loss takes a linear program over the whole game. */
const MOST_OPTIONS = 400;

/** The cells of each game: one for each combination of the axes that are neither side's. */
export function cellsByGame<Cell extends Pick<Measured, 'axes'>>(cells: readonly Cell[]): Cell[][] {
  return [...groupBy(cells, gameKey).values()];
}
