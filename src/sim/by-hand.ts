// A duel in which a person makes one side's decisions. It is played from its start for each move, on the same dice.

import { Fault } from '../engine/compile/general/runtime.js';
import { resultOf } from '../engine/duel.js';
import type { Side } from '../engine/endings.js';
import { rowFor } from '../engine/tactics/options.js';
import { choicesIn } from '../engine/tactics/strategy.js';
import { PLAY_WORDS } from '../engine/tactics/words.js';
import { keyInWords } from '../engine/words.js';
import { InputError } from '../experiment/input/problems.js';
import { own } from '../experiment/input/tree.js';
import type { Cell } from '../experiment/plan/cells.js';
import type { Option } from '../play/player.js';
import type { PlayContext, PlayedCell } from './play/best-play.js';
import { withBestPlay } from './play/best-play.js';
import { hasGroup, withFreeSides } from './play/related.js';
import type { Teller } from './play/retelling.js';
import { optionInWords, placeOf } from './play/retelling.js';
import { storyOf } from './replay.js';

export interface Choice extends Pick<Option, 'chance' | 'worth'> {
  /** What a list of moves calls it, whatever its name. */
  readonly id: string;
  readonly name: string;
  readonly cost?: number;
}

export interface Decision {
  /** Such as `attack`. */
  readonly about: string;
  readonly choices: readonly Choice[];
  /** The foe has just chosen in secret. */
  readonly isBlind: boolean;
}

export interface Move extends Decision {
  readonly taken: Choice;
  /** What happened next, up to the following decision. */
  readonly lines: readonly string[];
}

export interface ByHand {
  readonly opening: readonly string[];
  /** Fewer than were given, if one of those is not legal. */
  readonly moves: readonly Move[];
  /** Absent once the duel is over. */
  readonly next?: Decision;
}

const NO_CHOICE = 'These rules leave that side nothing to choose.';

/** The cell whose best play says what each choice of `side` is worth. Its foe plays its best too, or as it was typed. */
export async function cellByHand(
  cell: Cell,
  side: Side,
  isFoeFree: boolean,
  signal?: AbortSignal,
): Promise<Cell> {
  if (hasGroup(cell)) throw new InputError('You can fight one against one, and this match-up has a group.');
  if (choicesIn(cell.rulebook.ruleset.combatantFields.fields).length === 0) throw new InputError(NO_CHOICE);
  const free = await withFreeSides(cell, 'best', (each) => each === side || isFoeFree, signal);
  const { modes, amounts } = free.open![side]!;
  if ([...Object.values(modes).flat(), ...amounts].length === 0) throw new InputError(NO_CHOICE);
  return {
    ...free,
    named: [],
    settings: { ...free.settings, show: undefined },
    alone: { isAppraised: false },
  };
}

export async function readyByHand(cell: Cell, context: PlayContext): Promise<PlayedCell> {
  const [played] = (await withBestPlay([cell], context)) as [PlayedCell];
  if (played.policy === undefined)
    throw new InputError('A turn of this match-up can go too many ways to say what each choice is worth.');
  return played;
}

function choiceOf(cell: Cell, option: Option): Choice {
  const { ruleset, tables } = cell.rulebook;
  const { asked, value, chance, worth } = option;
  const [field, mode] = [ruleset.combatantFields.fields[asked.key]!, asked.modes?.[value]];
  const name = optionInWords(cell, option);
  const cost = mode && field.kind === 'tactic' ? own(rowFor(tables, field.table, mode), 'cost') : undefined;
  return { id: mode ?? name, name, chance, worth, ...(typeof cost === 'number' && { cost }) };
}

/** Stands among the story's lines where a move was made. */
const MOVE = '\0';

export function duelByHand(cell: PlayedCell, duel: number, side: Side, ids: readonly string[]): ByHand {
  const made: Omit<Move, 'lines'>[] = [];
  const wait = new Fault({ message: 'It is the player’s move' });
  let next: Decision | undefined;
  /** For each decision that is yet to be told, the places where that is due. */
  const due: (readonly string[])[] = [];
  const teller: Teller = {
    decide: (drawn, options, secret) => {
      if (drawn.asked.side !== side) return drawn;
      const choices = options.map((option) => choiceOf(cell, option));
      const decision = { about: keyInWords(drawn.asked.key), choices, isBlind: secret !== undefined };
      // What is said after the foe's secret choice could give that away, so the decision comes first.
      due.push([secret ?? drawn, drawn].map(placeOf));
      const at = choices.findIndex(({ id }) => id === ids[made.length]);
      if (at < 0) {
        next = decision;
        throw wait;
      }
      made.push({ ...decision, taken: choices[at]! });
      return options[at]!;
    },
    tell: (at, _, narrator) => {
      while (due[0]?.includes(placeOf(at))) {
        due.shift();
        if (next && due.length === 0) throw wait;
        narrator.say(MOVE);
      }
    },
  };
  const parts: string[][] = [[]];
  try {
    resultOf(storyOf(cell, duel, teller), (lines) => {
      for (const line of lines) line.trim() === MOVE ? parts.push([]) : parts.at(-1)!.push(line);
    });
  } catch (error) {
    if (!(error instanceof InputError && error.problems[0] === wait.problem)) throw error;
  }
  return {
    opening: parts[0]!.map((line) =>
      line.startsWith(`${cell.names[side][0]}: `) ? line.replace(PLAY_WORDS.best, 'played by you') : line,
    ),
    moves: made.map((move, at) => ({ ...move, lines: parts[at + 1] ?? [] })),
    next,
  };
}
