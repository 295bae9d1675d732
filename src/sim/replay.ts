import { Fault } from '../engine/compile/general/runtime.js';
import { seedWords } from '../engine/dice/hash.js';
import { SeededDice } from '../engine/dice/seeded.js';
import type { Duel, Narrator } from '../engine/duel.js';
import { Referee, resultOf } from '../engine/duel.js';
import type { Ending } from '../engine/endings.js';
import {
  endingName,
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
import { unlessFault } from './faults.js';
import type { PlayedCell } from './play/best-play.js';
import type { Retelling } from './play/retelling.js';
import { retelling } from './play/retelling.js';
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
export function* storyOf(cell: PlayedCell, number: number): Story {
  const { ruleset } = cell.rulebook;
  const { seed, maxRounds } = cell.settings;
  const names = SIDES.map((side) =>
    cell.names[side].length > 1 ? `side ${SIDE_NAMES[side]}` : (cell.names[side][0] ?? ''),
  );
  const lines = SIDES.flatMap((side) =>
    cell.compiled.descriptions[side].map(
      ({ traits }, place) => `${cell.names[side][place]}: ${traits.join(', ')}.`,
    ),
  );
  lines.push('');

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
  const retold = cell.policy && retelling(cell, cell.policy, number, narrator);
  const referee = new Referee(
    narratedDuel(cell, narrator, retold?.playersOf),
    retold?.stalledAfter ?? maxRounds,
    narrator,
  );
  const steps = referee.steps(new SeededDice(seedWords(seed)).openDuel(number));
  let ending: Ending | undefined;
  while (ending === undefined) {
    const step = unlessFault(() => steps.next());
    yield lines.splice(0);
    if (step instanceof Fault) throw new InputError([step.problem]);
    ending = step.value;
  }
  if (retold?.stalledAfter !== undefined && ending === TIMEOUT) ending = STALEMATE;
  const { rounds } = referee;
  yield ['', verdict(ending, rounds, names, ruleset)];

  const side = winner(ending);
  const counts = ruleset.facts.counts.flatMap(({ id }, index) =>
    SIDES.map((each) => [id + SIDE_NAMES[each], referee.duel.counts[2 * index + each]]),
  );
  return {
    axes: cell.axes,
    seed,
    duel: number,
    outcome: side === undefined ? 'draw' : `win${SIDE_NAMES[side]}`,
    ending: endingName(ending, ruleset.facts.ways),
    rounds,
    counts: Object.fromEntries(counts),
  };
}

/** Only a replay compiles the sentences of the rules, so a mistake in one can first show here. */
function narratedDuel(cell: Cell, narrator: Narrator, playersOf?: Retelling['playersOf']): Duel {
  try {
    return cell.compiled.engines.duel(narrator, playersOf);
  } catch (error) {
    throw error instanceof RuleError ? new InputError([problemOf(error)]) : error;
  }
}

function verdict(ending: Ending, rounds: number, names: readonly string[], { facts, text }: Ruleset): string {
  const side = winner(ending);
  const when = rounds === 0 ? 'before round 1' : `in round ${rounds}`;
  if (side !== undefined) {
    const loser = names[other(side)]?.replace(/^side (?=[AB]$)/, 'the last of side ');
    return `${names[side]?.replace(/^side (?=[AB]$)/, 'Side ')} wins ${when}: ${loser} is ${wayInWords(facts, facts.ways[wayOf(ending)] ?? '')}.`;
  }
  if (ending === MUTUAL) return `A draw: both are beaten ${when}.`;
  const after = counted(rounds, 'round');
  if (ending !== STALEMATE) return `A draw by timeout after ${after}.`;
  const why = text.program().isChanged('stalemate')
    ? ', as the house rule has it'
    : ': neither will attack again';
  return `A draw by stalemate after ${after}${why}.`;
}
