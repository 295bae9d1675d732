import { Pacer } from '../experiment/pause.js';
import type { Estimate } from '../sim/intervals.js';
import type { Results } from '../sim/results.js';
import type { Axes, Player } from './games.js';
import { cellsByGame, Game } from './games.js';

export interface OptionResult {
  readonly axes: Axes;
  /** How often best play uses it. */
  readonly share: number;
  /** How far it falls below the game's value against the foe's best play, and the half-width of that. */
  readonly loss: number;
  readonly margin: number;
  /** An option that does at least as well against everything, and better against something. */
  readonly dominatedBy?: Axes;
  /** It is dominated only by the estimates: the sample cannot rule out that it is the better somewhere. */
  readonly dominatedWithinNoise?: boolean;
}

export interface GameResult {
  /** The axes that are neither side's. */
  readonly axes: Axes;
  /** winA − winB at best play, and the half-width of that. */
  readonly value: number;
  readonly margin: number;
  /** What the two sides could gain in all by leaving their mixes. */
  readonly exploitability: number;
  /** Under the two mixes. */
  readonly metrics: Readonly<Record<'winA' | 'winB' | 'draw' | 'rounds', Estimate>>;
  readonly a: readonly OptionResult[];
  readonly b: readonly OptionResult[];
}

export interface Solution {
  readonly games: readonly GameResult[];
}

const TINY = 1e-12;

function dominance(
  { options, game: { payoffs }, margins }: Player,
  option: number,
): Pick<OptionResult, 'dominatedBy' | 'dominatedWithinNoise'> {
  const gaps = (other: number): number[] =>
    payoffs[other]!.map((payoff, column) => payoff - payoffs[option]![column]!);
  const better = [...options.keys()].filter(
    (other) => gaps(other).every((gap) => gap > -TINY) && gaps(other).some((gap) => gap > TINY),
  );
  const clear = better.find((other) =>
    gaps(other).every((gap, column) => gap + TINY >= margins[other]![column]! + margins[option]![column]!),
  );
  const other = clear ?? better[0];
  return other === undefined
    ? {}
    : { dominatedBy: options[other], dominatedWithinNoise: clear === undefined };
}

/** Best play in each of the results' games. */
export async function solveResults(
  { cells }: Pick<Results, 'cells'>,
  signal?: AbortSignal,
): Promise<Solution> {
  const pacer = new Pacer(signal);
  const optionsOf = async (player: Player): Promise<OptionResult[]> => {
    const found: OptionResult[] = [];
    for (const [option, axes] of player.options.entries()) {
      const { value, high } = player.loss(option);
      found.push({
        axes,
        share: player.mix[option]!,
        loss: value,
        margin: high - value,
        ...dominance(player, option),
      });
      if (pacer.due()) await pacer.pause();
    }
    return found;
  };

  const games: GameResult[] = [];
  for (const own of cellsByGame(cells)) {
    const game = await Game.of(own);
    const at = (metric: string): Estimate => game.atBestPlay(metric)!;
    games.push({
      axes: game.axes,
      value: game.value,
      margin: game.a.marginAgainst(game.b.mix),
      exploitability: game.exploitability,
      metrics: { winA: at('winA'), winB: at('winB'), draw: at('draw'), rounds: at('rounds') },
      a: await optionsOf(game.a),
      b: await optionsOf(game.b),
    });
  }
  return { games };
}
