// Best play in a replay. The duel is first played as a run plays it, and its decisions are then told with their chances.

import type { Asked } from '../../engine/compile/game/rows.js';
import { firstLegal } from '../../engine/compile/game/rows.js';
import type { Players } from '../../engine/compile/general/runtime.js';
import { Fault } from '../../engine/compile/general/runtime.js';
import { seedWords } from '../../engine/dice/hash.js';
import type { Narrator } from '../../engine/duel.js';
import { STALEMATE } from '../../engine/endings.js';
import { answersOf } from '../../engine/tactics/strategy.js';
import { keyInWords, modeName } from '../../engine/words.js';
import { treeAt } from '../../experiment/input/tree.js';
import type { Cell } from '../../experiment/plan/cells.js';
import type { Policy } from '../../play/policy.js';
import { policySampler } from '../../play/sampler.js';
import { unlessFault } from '../faults.js';

export interface Retelling {
  playersOf(decisions: readonly Asked[]): Players;
  /** The round after which both sides would only wait. */
  readonly stalledAfter?: number;
}

function optionInWords(
  { rulebook: { ruleset, tables } }: Cell,
  { key, modes }: Asked,
  value: number,
): string {
  const field = ruleset.combatantFields.fields[key]!;
  const id = modes?.[value];
  if (field.kind === 'tactic')
    return id ? modeName(id, treeAt(tables, field.table)[id] as { name?: string }) : 'none';
  const answer = answersOf(field)?.[value] ?? value;
  return typeof answer === 'boolean' ? (answer ? 'yes' : 'no') : String(answer);
}

const percent = (chance: number): string => (chance < 0.005 ? 'under 1%' : `${Math.round(100 * chance)}%`);

export function retelling(cell: Cell, policy: Policy, duel: number, narrator: Narrator): Retelling {
  const { seed, maxRounds } = cell.settings;
  const made = new Map<string, { readonly value: number; readonly told: string }>();
  const sampler = policySampler(
    policy,
    cell.compiled.engines.sampled,
    maxRounds,
    seedWords(seed),
    ({ address, asked, value }, chances) => {
      const likely = [...chances]
        .filter(([option, chance]) => chance > 1e-4 || option === value)
        .sort(([, left], [, right]) => right - left);
      const listed = likely.map(
        ([option, chance]) => `${optionInWords(cell, asked, option)} (${percent(chance)})`,
      );
      made.set(`${address} ${asked.side}`, {
        value,
        told: `[${cell.names[asked.side][0]}’s ${keyInWords(asked.key)}: ${listed.join(', ')}]`,
      });
    },
  );
  // The story comes to the same fault, and tells it.
  const batch = unlessFault(() => sampler.play(duel, 1));
  return {
    stalledAfter: batch instanceof Fault || batch.endings[0] !== STALEMATE ? undefined : batch.rounds[0],
    playersOf: (decisions) => ({
      hear: (_decision, _address, answer) => answer,
      choose: (decision, address, legal) => {
        const asked = decisions[decision]!;
        const known = made.get(`${address} ${asked.side}`);
        if (known) narrator.say(known.told);
        return known?.value ?? firstLegal(asked, legal);
      },
    }),
  };
}
