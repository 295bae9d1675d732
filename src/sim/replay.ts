import { Fault } from '../engine/compile/general/runtime.js';
import { FIGHTS_WON } from '../engine/counts.js';
import { dayEnding, movesOf, NO_FIGHT_YET } from '../engine/day.js';
import { seedWords } from '../engine/dice/hash.js';
import { SeededDice } from '../engine/dice/seeded.js';
import type { Duel, Narrator } from '../engine/duel.js';
import { Referee, resultOf } from '../engine/duel.js';
import type { Ending, Side } from '../engine/endings.js';
import {
  A,
  B,
  endingName,
  escapeOf,
  isSurvived,
  MUTUAL,
  other,
  SIDE_NAMES,
  SIDES,
  STALEMATE,
  TIMEOUT,
  wayInWords,
  wayOf,
  winner,
} from '../engine/endings.js';
import { RuleError } from '../engine/language/syntax.js';
import type { Ruleset } from '../engine/ruleset.js';
import { counted } from '../engine/words.js';
import { InputError } from '../experiment/input/problems.js';
import { problemOf } from '../experiment/input/rule-text.js';
import type { Cell } from '../experiment/plan/cells.js';
import { restInWords } from '../experiment/plan/day.js';
import { unlessFault } from './faults.js';
import type { PlayedCell } from './play/best-play.js';
import type { Retelling } from './play/retelling.js';
import { retelling, WITH_CHANCES } from './play/retelling.js';
import type { Outcome } from './results.js';

/** One duel, told. */
export interface Replay {
  readonly axes: Readonly<Record<string, unknown>>;
  readonly seed: number | string;
  readonly duel: number;
  readonly outcome: Outcome;
  /** As in a cell's `endings`. */
  readonly ending: string;
  readonly rounds: number;
  /** What this duel added to each metric's total: `damageA`, `spentB`, … */
  readonly counts: Readonly<Record<string, number>>;
  readonly lines: readonly string[];
}

export type Summary = Omit<Replay, 'lines'>;

/** A duel's lines, a turn's worth at a time, and then its summary. */
export type Story = Generator<readonly string[], Summary>;

/** The whole story at once, for a duel that is known to be short. It cannot be aborted. */
export function replayCell(cell: Cell, number: number): Replay {
  const lines: string[] = [];
  return { ...resultOf(storyOf(cell, number), (told) => lines.push(...told)), lines };
}

/**
 * Plays a cell's duel again, on the same dice as any run. Duels are numbered from 1.
 * If a rule cannot be worked out, it tells the duel up to there and throws an `InputError`.
 */
export function* storyOf(cell: PlayedCell, number: number, teller = WITH_CHANCES): Story {
  const { ruleset } = cell.rulebook;
  const { seed, maxRounds } = cell.settings;
  const lines: string[] = [];
  let indent = '';
  let afterGap = true;
  const say = (line: string): void => {
    lines.push(line);
    afterGap = line === '';
  };
  const narrator: Narrator = {
    say: (line) => say(indent + line),
    round: (round) => {
      if (!afterGap) say('');
      say(`Round ${round}`);
      indent = '  ';
    },
  };
  const introduce = ({ compiled, names }: Cell, side: Side): void => {
    for (const [place, { traits }] of compiled.descriptions[side].entries())
      say(`${names[side][place]}: ${traits.join(', ')}.`);
  };
  const retold = cell.policy && retelling(cell, number, narrator, teller);
  const duels = narratedDuels(cell, narrator, retold?.playersOf);
  const dice = new SeededDice(seedWords(seed)).openDuel(number);
  const { counts } = cell.compiled;
  const totals = Array<number>(2 * counts.length).fill(0);
  const fights = cell.fights ?? [cell];
  const wins = [0, 0];
  let [ending, rounds] = [NO_FIGHT_YET, 0];

  introduce(fights[0]!, A);
  for (const [at, fight] of fights.entries()) {
    const duel = duels[at]!;
    indent = '';
    if (cell.fights) for (const line of ['', headingOf(fight, at, fights.length)]) say(line);
    introduce(fight, B);
    say('');
    if (at > 0) duel.carried.set(duels[at - 1]!.carried);
    const stalledAfter = retold?.stalledAfter[at];
    const referee = new Referee(duel, stalledAfter ?? maxRounds, narrator);
    const steps = referee.steps(dice);
    let own: Ending | undefined;
    while (own === undefined) {
      const step = unlessFault(() => steps.next());
      yield lines.splice(0);
      if (step instanceof Fault) throw new InputError([step.problem]);
      own = step.value;
    }
    if (stalledAfter !== undefined && own === TIMEOUT) own = STALEMATE;
    yield ['', verdict(own, referee.rounds, namesOf(fight), ruleset)];

    [ending, rounds] = [dayEnding(ending, own), rounds + referee.rounds];
    if (winner(own) !== undefined) wins[winner(own)!]!++;
    const columns = { counts: fight.compiled.counts, uses: [] };
    for (const { from, to, replaces } of movesOf(columns, columns, 0))
      totals[to] = (replaces ? 0 : totals[to]!) + duel.counts[from]!;
    if (!isSurvived(own)) break;
  }
  if (cell.fights) {
    if (counts.at(-1) === FIGHTS_WON) totals.splice(-2, 2, ...wins);
    const [who] = namesOf(cell);
    const end = isSurvived(ending) ? 'gets through the day' : 'is beaten, and the day is over';
    yield ['', `${capitalised(who!)} ${end}, with ${wins[A]} of ${counted(fights.length, 'fight')} won.`];
  }

  const side = winner(ending);
  return {
    axes: cell.axes,
    seed,
    duel: number,
    outcome: side === undefined ? 'draw' : `win${SIDE_NAMES[side]}`,
    ending: endingName(ending, ruleset.facts.ways),
    rounds,
    counts: Object.fromEntries(
      counts.flatMap(({ id }, index) =>
        SIDES.map((each) => [id + SIDE_NAMES[each], totals[2 * index + each]!]),
      ),
    ),
  };
}

const namesOf = ({ names }: Cell): string[] =>
  SIDES.map((side) => (names[side].length > 1 ? `side ${SIDE_NAMES[side]}` : (names[side][0] ?? '')));

const capitalised = (name: string): string => name.replace(/^side (?=[AB]$)/, 'Side ');

const headingOf = ({ rest }: Cell, at: number, all: number): string =>
  `Fight ${at + 1} of ${all}${rest ? `, after ${restInWords(rest)}` : ''}`;

/** Only a replay compiles the sentences of the rules, so a mistake in one can first show here. */
function narratedDuels(cell: Cell, narrator: Narrator, playersOf?: Retelling['playersOf']): Duel[] {
  try {
    return cell.compiled.engines.told(narrator, playersOf);
  } catch (error) {
    throw error instanceof RuleError ? new InputError([problemOf(error)]) : error;
  }
}

function verdict(ending: Ending, rounds: number, names: readonly string[], { facts, text }: Ruleset): string {
  const side = winner(ending);
  const when = rounds === 0 ? 'before round 1' : `in round ${rounds}`;
  if (side !== undefined) {
    const loser = names[other(side)]?.replace(/^side (?=[AB]$)/, 'the last of side ');
    return `${capitalised(names[side]!)} wins ${when}: ${loser} is ${wayInWords(facts, facts.ways[wayOf(ending)] ?? '')}.`;
  }
  if (ending === MUTUAL) return `A draw: both are beaten ${when}.`;
  const gone = SIDES.find((each) => ending === escapeOf(each));
  if (gone !== undefined) return `A draw: ${names[gone]} escapes ${when}.`;
  const after = counted(rounds, 'round');
  if (ending !== STALEMATE) return `A draw by timeout after ${after}.`;
  const why = text.program().isChanged('stalemate')
    ? ', as the house rule has it'
    : ': neither will attack again';
  return `A draw by stalemate after ${after}${why}.`;
}
