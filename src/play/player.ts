// Answers the open decisions of an ordinary duel. It follows the duel in the game's own code, on the same dice, and so
// knows the position. The two codes meet the same decisions, and know them by their addresses.

import type { Asked, Game } from '../engine/compile/game/rows.js';
import { firstLegal, QUIET } from '../engine/compile/game/rows.js';
import type { Players } from '../engine/compile/general/runtime.js';
import { Fault } from '../engine/compile/general/runtime.js';
import { DRAW_BITS } from '../engine/dice/dice.js';
import { draw } from '../engine/dice/hash.js';
import type { Ending, Side } from '../engine/endings.js';
import { isSurvived, other, STALEMATE, signOf, TIMEOUT } from '../engine/endings.js';
import type { Choices } from './choices.js';
import { optionOf } from './choices.js';
import type { Mix } from './payoffs.js';
import { newMixes, Payoffs } from './payoffs.js';
import type { Chooser } from './policy.js';
import { Positions } from './positions.js';
import { drawChoice, SeededStage } from './walk.js';

interface Chosen {
  readonly choices: readonly [Choices, Choices];
  readonly mixes: readonly [Mix, Mix];
}

const MOST_REMEMBERED = 50_000;

/** A chooser that remembers the positions that it met first. Those are the ones that duels keep coming to. */
export class Remembering {
  private readonly positions: Positions;
  private readonly remembered: Chosen[] = [];
  private readonly payoffs = new Payoffs();
  private readonly mixes = newMixes();

  constructor(private readonly chooser: Chooser) {
    this.positions = new Positions(chooser.board.stage.width);
  }

  /** It lasts until the next call. */
  at(position: Int32Array): Chosen {
    const { chooser, mixes, positions, remembered } = this;
    const known = remembered[positions.find(position, 0)];
    if (known) return known;
    const { stage } = chooser.board;
    stage.expand(position);
    chooser.choose(this.payoffs, mixes);
    const [ofA, ofB] = stage.choices;
    if (remembered.length === MOST_REMEMBERED) return { choices: [ofA, ofB], mixes };
    positions.add(position, 0);
    const chosen: Chosen = {
      choices: [ofA, ofB],
      mixes: [mixes[0].slice(0, ofA.size), mixes[1].slice(0, ofB.size)],
    };
    remembered.push(chosen);
    return chosen;
  }

  /** What each of a side's choices is worth to it in net wins, once it has come to that decision. */
  worthsAt(position: Int32Array, side: Side): Float64Array {
    const { stage } = this.chooser.board;
    const [payoffs, mixes] = [new Payoffs(), newMixes()];
    const gains = (): Float64Array => {
      payoffs.costs[side].fill(0);
      payoffs.reply(side, mixes[other(side)], mixes[side]);
      return payoffs.gains.slice();
    };
    stage.expand(position);
    this.chooser.choose(payoffs, mixes);
    const weighed = gains();
    // Were every outcome a win, a choice would gain the chance of coming to it.
    payoffs.fill(stage, new Float64Array(stage.outcomes).fill(signOf(side)));
    const reached = gains();
    return weighed.map((gain, choice) => gain / reached[choice]!);
  }
}

/** One decision of the duel, as it was made. */
export interface Answer {
  readonly address: number;
  readonly asked: Asked;
  /** In the numbers of the duel's code. */
  readonly value: number;
  /** Its number in the stage, if best play had more than one option. */
  readonly choice?: number;
}

/** A legal answer to a decision. */
export interface Option extends Answer {
  /** That best play gives it. */
  readonly chance: number;
  /** To its side, in net wins, with best play from then on. */
  readonly worth: number;
}

/**
 * Is given the option that best play has drawn, and gives the one to take.
 * `secret` is the first of the foe's decisions that the side cannot see yet.
 */
export type Listener = (drawn: Option, options: readonly Option[], secret?: Answer) => Option;

/** So many quiet rounds before the limit show that neither side would ever have acted. */
const STALLED = 10;

/** Only the game of `safe` can part from the duel, since it gives the foe other modes than its tactic has. */
const LOST = { message: '`safe` cannot follow a duel whose rules ask what the foe’s tactic is; use `best`' };

/** A mode has different numbers in two codes. */
function translated(value: number, from: Asked, to: Asked): number {
  if (from.modes === undefined || to.options.length === 0) return value;
  for (const option of to.options) if (to.modes![option] === from.modes[value]) return option;
  return 0;
}

export class Player implements Players {
  listener?: Listener;
  private readonly stage: SeededStage;
  readonly position: Int32Array;
  private readonly keys = new Int32Array(4);
  private remembering!: Remembering;
  /** What the position does not hold yet, and how many of those the game has come past in this stage. */
  private readonly answers: Answer[] = [];
  private passed = 0;
  /** The decision that the duel is at, and what the game says of it. */
  private wanted: { readonly address: number; readonly side: Side } | undefined;
  private decision = 0;
  private legal = 0;
  private chosen: Chosen | undefined;
  private lastActiveRound = 0;
  private readonly follower = {
    waiting: false,
    choose: (decision: number, address: number, legal: number): number => {
      const asked = this.game.decisions[decision]!;
      const answered = this.answered(asked, address);
      if (answered !== undefined) return answered;
      this.follower.waiting = address === this.wanted?.address && asked.side === this.wanted.side;
      this.decision = decision;
      this.legal = legal;
      // The duel's code leaves out a number that its tactics can never come to read.
      return firstLegal(asked, legal);
    },
    hear: (decision: number, address: number, answer: number): number =>
      this.answered(this.game.decisions[decision]!, address) ?? answer,
  };

  /** `decisions` are those of the duel's code. */
  constructor(
    private readonly game: Game,
    private readonly decisions: readonly Asked[],
    /** The cut at which the day's next fight begins. */
    private readonly nextFight = Infinity,
  ) {
    this.stage = new SeededStage(game, this.follower);
    this.position = new Int32Array(this.stage.width);
  }

  /** `position` is where the day's last fight left the game, or all 0. */
  begin(remembering: Remembering, key0: number, key1: number, position: Int32Array): void {
    this.remembering = remembering;
    this.position.set(position);
    this.stage.keys[4] = 0;
    this.keys[0] = key0;
    this.keys[1] = key1;
    this.keys[2] = this.keys[3] = this.answers.length = this.lastActiveRound = 0;
    this.chosen = undefined;
  }

  hear(decision: number, address: number, value: number): number {
    this.answers.push({ address, asked: this.decisions[decision]!, value });
    return value;
  }

  choose(decision: number, address: number, legal: number): number {
    const asked = this.decisions[decision]!;
    if ((legal & (legal - 1)) === 0) return this.hear(decision, address, firstLegal(asked, legal));
    const { side } = asked;
    this.wanted = { address, side };
    if (!this.follow()) throw new Fault(LOST);
    this.chosen ??= this.remembering.at(this.position);
    let after = 0;
    for (const each of this.answers) if (each.asked.side === side) after = each.choice ?? after;
    const own = this.chosen.choices[side].find(after, this.decision, this.legal);
    if (own === undefined) throw new Fault(LOST);
    const mix = this.chosen.mixes[side];
    const choice = drawChoice(own, mix, draw(this.keys[0]!, this.keys[1]!, address + side) / 2 ** DRAW_BITS);
    const inGame = this.game.decisions[this.decision]!;
    const answerOf = (taken: number): Answer => ({
      address,
      asked,
      choice: taken,
      value: translated(inGame.options[optionOf(own, taken)]!, inGame, asked),
    });
    let answer = answerOf(choice);
    if (this.listener) {
      const worths = this.remembering.worthsAt(this.position, side);
      const options = Array.from({ length: own.size - own.first }, (_, at) => ({
        ...answerOf(own.first + at),
        // A side that has left best play can come to a decision that best play never does.
        chance: mix[own.first + at]! / mix[after]! || 0,
        worth: worths[own.first + at]!,
      }));
      const secret = this.answers.find((each) => each.asked.side !== side);
      answer = this.listener(options[choice - own.first]!, options, secret);
    }
    this.answers.push(answer);
    return answer.value;
  }

  /** Of a duel that ran to its limit: the last round in which anything happened, if both then waited to the end. */
  stalledAfter(rounds: number): number | undefined {
    this.wanted = undefined;
    this.follow(rounds);
    return rounds - this.lastActiveRound >= STALLED ? this.lastActiveRound : undefined;
  }

  /** Throws unless the game has come to the same end. Otherwise best play would have been of another duel. */
  confirm(ending: Ending): void {
    this.wanted = undefined;
    this.follow();
    if (this.position[0] !== ~ending) throw new Fault(LOST);
  }

  /** Plays the game to the end of a fight of a day. Throws unless A goes on in both, or in neither. */
  endFight(ending: Ending, rounds: number): void {
    this.wanted = undefined;
    if (ending === STALEMATE || ending === TIMEOUT) this.stage.keys[4] = rounds + 1;
    this.follow(rounds + 2);
    const cut = this.position[0]!;
    if (!isSurvived(ending) ? cut !== ~ending : cut < 0 ? !isSurvived(~cut) : cut !== this.nextFight)
      throw new Fault(LOST);
  }

  private answered(asked: Asked, address: number): number | undefined {
    const { answers } = this;
    for (let at = this.passed; at < answers.length; at++) {
      const each = answers[at]!;
      if (each.address !== address || each.asked.side !== asked.side) continue;
      this.passed = at + 1;
      return translated(each.value, each.asked, asked);
    }
    return undefined;
  }

  /** Plays the game on, and says whether it has come to the decision that is wanted. */
  private follow(lastRound = this.game.maxRounds + 1): boolean {
    const { stage, position, keys, answers, follower } = this;
    while (position[0]! >= 0 && position[0]! < this.nextFight && keys[3]! < lastRound) {
      for (let at = 0; at < 4; at++) stage.keys[at] = keys[at]!;
      this.passed = 0;
      follower.waiting = false;
      stage.play(position);
      if (follower.waiting) return true;
      if (stage.keys[3] !== keys[3] && stage.outcome[position.length + QUIET] === 0)
        this.lastActiveRound = stage.keys[3]! - 1;
      keys[2] = stage.keys[2]!;
      keys[3] = stage.keys[3]!;
      for (let at = 0; at < position.length; at++) position[at] = stage.outcome[at]!;
      if (this.passed === answers.length) answers.length = 0;
      else answers.splice(0, this.passed);
      this.chosen = undefined;
    }
    return false;
  }
}
