import { Fault } from '../engine/compile/general/runtime.js';
import { seedWords } from '../engine/dice/hash.js';
import { SeededDice } from '../engine/dice/seeded.js';
import type { Narrator } from '../engine/duel.js';
import { Referee } from '../engine/duel.js';
import type { Ending } from '../engine/endings.js';
import {
  endingName,
  MUTUAL,
  other,
  SIDE_NAMES,
  SIDES,
  STALEMATE,
  wayInWords,
  wayOf,
  winner,
} from '../engine/endings.js';
import type { Ruleset } from '../engine/ruleset.js';
import { counted } from '../engine/words.js';
import type { Problem } from '../experiment/input/problems.js';
import { InputError } from '../experiment/input/problems.js';
import type { Cell } from '../experiment/plan/cells.js';
import { unlessFault } from './faults.js';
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

/** A duel in which a rule could not be worked out. */
export class StoppedDuel extends InputError {
  constructor(
    problem: Problem,
    /** The story up to there. */
    readonly told: Pick<Replay, 'axes' | 'seed' | 'duel' | 'lines'>,
  ) {
    super([problem]);
  }
}

/** Plays a cell's duel again, on the same dice as any run. Duels are numbered from 1. */
export function replayCell(cell: Cell, number: number): Replay {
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

  const faces: number[] = [];
  let indent = '';
  const narrator: Narrator = {
    faces: () => faces.splice(0),
    say: (line) => lines.push(indent + line),
    round: (round) => {
      lines.push(...(lines.at(-1) === '' ? [] : ['']), `Round ${round}`);
      indent = '  ';
    },
  };
  const referee = new Referee(cell.compiled.engines.duel(narrator), maxRounds, narrator);
  const ending = unlessFault(() => referee.play(new SeededDice(seedWords(seed), faces).openDuel(number)));
  if (ending instanceof Fault)
    throw new StoppedDuel(ending.problem, { axes: cell.axes, seed, duel: number, lines });
  const { rounds } = referee;
  lines.push('', verdict(ending, rounds, names, ruleset));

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
    lines,
  };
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
    : ': neither has an attack left';
  return `A draw by stalemate after ${after}${why}.`;
}
