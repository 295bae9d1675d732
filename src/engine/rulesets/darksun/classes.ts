// What a combatant's class and level give it.

import { bandHolding, nearestBand } from '../../bands.js';
import { unwatched } from '../../compile/reading.js';
import type { Combatant } from '../../groups/roster.js';
import type { Diagnostics } from '../../ruleset.js';
import { modesOf } from '../../tactics/tactic.js';
import { startingPoints } from '../common.js';
import type { Rules, Sheet } from './fields.js';
import { NATURAL_DEFENSE } from './fields.js';

export interface ClassValues {
  readonly mthac0: number;
  readonly mac: number;
  readonly points: number | string;
  readonly attacksInTwoRounds: number;
  /** Looked up when it is asked for, since most duels have no use for it. */
  readonly saveVsSpell: () => number;
}

/** Which of the numbers that have no general default this fight will ask for. */
export interface Needs {
  readonly save: boolean;
  readonly hp: boolean;
}

export function classValuesOf(
  combatant: Combatant<Sheet>,
  rules: Rules,
  needs: Needs,
  diagnostics: Diagnostics,
): ClassValues {
  const { sheet, path } = combatant;
  const { defaults } = rules;
  const psionicist = sheet.psionic && sheet.class === 'psionicist';
  const missing = (field: string, why: string): number => {
    diagnostics.error(`${path}.${field}`, `is missing: ${why}`);
    return 0;
  };
  const untrained = (field: string): number =>
    sheet.psionic ? missing(field, 'a wild talent must give its own') : 0;
  const byLevel = (table: 'psionicist' | 'wildTalent' | 'saves'): string => {
    const band = bandHolding(rules[table], sheet.level);
    if (band === undefined)
      diagnostics.error(`${path}.level`, `the table ${table} has no level ${sheet.level}`);
    return band ?? '';
  };

  const rate = (): number => {
    const table = psionicist ? 'psionicist' : 'wildTalent';
    const row = rules[table][byLevel(table)];
    // These give only a warning, and so bear on no result.
    const { attackModes = 0, defenseModes = 0 } = unwatched(row) ?? {};
    const learnt = modesOf(sheet.defense).filter((mode) => mode !== NATURAL_DEFENSE);
    if (modesOf(sheet.attack).length > attackModes || learnt.length > defenseModes)
      diagnostics.warn(`${path}.level`, 'A tactic has more modes than its class and level could know');
    return row?.attacksInTwoRounds ?? 2;
  };

  const points =
    sheet.points ??
    (psionicist ? defaults.points + defaults.pointsPerLevel * sheet.level : untrained('points'));
  const byClass = {
    mthac0: sheet.mthac0 ?? (psionicist ? defaults.mthac0 - sheet.level : untrained('mthac0')),
    mac: sheet.mac ?? defaults.mac,
    points: startingPoints(points, combatant, diagnostics),
  };
  if (needs.hp && sheet.hp === undefined)
    missing('hp', 'under `victory: death` a mind that is attacked needs hit points');
  if (needs.save && sheet.saveVsSpell === undefined) {
    if (psionicist) byLevel('saves');
    else
      missing(
        'saveVsSpell',
        'it may have to notice a subtle attack or reseal, and only a psionicist’s is known',
      );
  }
  return {
    ...byClass,
    attacksInTwoRounds: sheet.psionic ? rate() : 0,
    saveVsSpell: () =>
      sheet.saveVsSpell ?? (psionicist ? rules.saves[nearestBand(rules.saves, sheet.level)]! : 0),
  };
}
