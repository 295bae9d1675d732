// What a combatant's class and level give it.

import { startingPoints } from '../combatant.js';
import { unwatched } from '../compile/reading.js';
import { bandHolding, nearestBand } from '../grid.js';
import type { Fighter } from '../groups/roster.js';
import type { Remarks } from '../ruleset.js';
import { modesOf } from '../tactics.js';
import type { Combatant, Rules } from './fields.js';
import { NATURAL_DEFENSE } from './fields.js';

export interface Character {
  readonly mthac0: number;
  readonly mac: number;
  readonly points: number;
  readonly attacksInTwoRounds: number;
  /** Looked up when it is asked for, since most duels have no use for it. */
  readonly saveVsSpell: () => number;
}

/** Which of the numbers that have no general default this fight will ask for. */
export interface Needs {
  readonly save: boolean;
  readonly hp: boolean;
}

export function makeCharacter(
  fighter: Fighter<Combatant>,
  rules: Rules,
  needs: Needs,
  remarks: Remarks,
): Character {
  const { who, path } = fighter;
  const { defaults } = rules;
  const psionicist = who.psionic && who.class === 'psionicist';
  const missing = (field: string, why: string): number => {
    remarks.error(`${path}.${field}`, `is missing: ${why}`);
    return 0;
  };
  const untrained = (field: string): number =>
    who.psionic ? missing(field, 'a wild talent must give its own') : 0;
  const byLevel = (table: 'psionicist' | 'wildTalent' | 'saves'): string => {
    const band = bandHolding(rules[table], who.level);
    if (band === undefined) remarks.error(`${path}.level`, `the table ${table} has no level ${who.level}`);
    return band ?? '';
  };

  const rate = (): number => {
    const table = psionicist ? 'psionicist' : 'wildTalent';
    const row = rules[table][byLevel(table)];
    // These give only a warning, and so bear on no result.
    const { attackModes = 0, defenseModes = 0 } = unwatched(row) ?? {};
    const learnt = modesOf(who.defense).filter((mode) => mode !== NATURAL_DEFENSE);
    if (modesOf(who.attack).length > attackModes || learnt.length > defenseModes)
      remarks.warn(`${path}.level`, 'A tactic has more modes than its class and level could know');
    return row?.attacksInTwoRounds ?? 2;
  };

  const points =
    who.points ?? (psionicist ? defaults.points + defaults.pointsPerLevel * who.level : untrained('points'));
  const character = {
    mthac0: who.mthac0 ?? (psionicist ? defaults.mthac0 - who.level : untrained('mthac0')),
    mac: who.mac ?? defaults.mac,
    points: startingPoints(points, fighter, remarks),
  };
  if (needs.hp && who.hp === undefined)
    missing('hp', 'under `victory: death` a mind that is attacked needs hit points');
  if (needs.save && who.saveVsSpell === undefined) {
    if (psionicist) byLevel('saves');
    else
      missing(
        'saveVsSpell',
        'it may have to notice a subtle attack or reseal, and only a psionicist’s is known',
      );
  }
  return {
    ...character,
    attacksInTwoRounds: who.psionic ? rate() : 0,
    saveVsSpell: () =>
      who.saveVsSpell ?? (psionicist ? rules.saves[nearestBand(rules.saves, who.level)]! : 0),
  };
}
