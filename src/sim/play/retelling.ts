// Best play in a replay. The duel is first played as a run plays it, and its decisions are then told with their chances.

import type { Batch } from '../../engine/batch.js';
import type { Asked } from '../../engine/compile/game/rows.js';
import { firstLegal } from '../../engine/compile/game/rows.js';
import type { Players } from '../../engine/compile/general/runtime.js';
import { Fault } from '../../engine/compile/general/runtime.js';
import type { Narrator } from '../../engine/duel.js';
import { STALEMATE } from '../../engine/endings.js';
import { rowFor } from '../../engine/tactics/options.js';
import { answersOf } from '../../engine/tactics/strategy.js';
import { keyInWords, modeName } from '../../engine/words.js';
import type { Cell } from '../../experiment/plan/cells.js';
import type { Answer, Listener, Option } from '../../play/player.js';
import { codeOf } from '../code.js';
import { unlessFault } from '../faults.js';
import { samplerFor } from '../work.js';
import type { PlayedCell } from './best-play.js';

export interface Retelling {
  playersOf(decisions: readonly Asked[]): Players;
  /** For each fight, the round after which both sides would only wait. */
  readonly stalledAfter: readonly (number | undefined)[];
}

/** Has a say in a duel's decisions, and in how they are told. */
export interface Teller {
  readonly decide: Listener;
  /** Hears of each decision as the story comes to it. `made` is absent unless best play had a choice there. */
  tell(at: Pick<Answer, 'address' | 'asked'>, made: Made | undefined, narrator: Narrator): void;
}

export interface Made {
  readonly taken: Option;
  readonly options: readonly Option[];
  readonly fight: Cell;
}

export function optionInWords({ rulebook: { ruleset, tables } }: Cell, { asked, value }: Answer): string {
  const field = ruleset.combatantFields.fields[asked.key]!;
  const id = asked.modes?.[value];
  if (field.kind === 'tactic') return id ? modeName(id, rowFor(tables, field.table, id)) : 'none';
  const answer = answersOf(field)?.[value] ?? value;
  return typeof answer === 'boolean' ? (answer ? 'yes' : 'no') : String(answer);
}

const percent = (chance: number): string => (chance < 0.005 ? 'under 1%' : `${Math.round(100 * chance)}%`);

/** Leaves best play to itself, and tells the chances that it gave. */
export const WITH_CHANCES: Teller = {
  decide: (drawn) => drawn,
  tell: ({ asked }, made, narrator) => {
    if (made === undefined) return;
    const listed = made.options
      .filter((option) => option.chance > 1e-4 || option === made.taken)
      .sort((left, right) => right.chance - left.chance)
      .map((option) => `${optionInWords(made.fight, option)} (${percent(option.chance)})`);
    narrator.say(`[${made.fight.names[asked.side][0]}’s ${keyInWords(asked.key)}: ${listed.join(', ')}]`);
  },
};

export const placeOf = ({ address, asked }: Pick<Answer, 'address' | 'asked'>): string =>
  `${address} ${asked.side}`;

export function retelling(cell: PlayedCell, duel: number, narrator: Narrator, teller: Teller): Retelling {
  const made = new Map<string, Made>();
  const stalledAfter: (number | undefined)[] = [];
  const note = ({ endings, rounds }: Batch): void =>
    void stalledAfter.push(endings[0] === STALEMATE ? rounds[0] : undefined);
  const fights = cell.fights ?? [cell];
  const sampler = samplerFor(
    codeOf(cell),
    (_, batch) => note(batch),
    (drawn, options, secret) => {
      const taken = teller.decide(drawn, options, secret);
      made.set(placeOf(taken), { taken, options, fight: fights[stalledAfter.length]! });
      return taken;
    },
  );
  // The story comes to the same fault, and tells it.
  const batch = unlessFault(() => sampler.play(duel, 1));
  if (!cell.fights && !(batch instanceof Fault)) note(batch);
  return {
    stalledAfter,
    playersOf: (decisions) => ({
      hear: (decision, address, answer) => {
        teller.tell({ address, asked: decisions[decision]! }, undefined, narrator);
        return answer;
      },
      choose: (decision, address, legal) => {
        const at = { address, asked: decisions[decision]! };
        const known = made.get(placeOf(at));
        teller.tell(at, known, narrator);
        return known?.taken.value ?? firstLegal(at.asked, legal);
      },
    }),
  };
}
