// What a combatant's class and level give it.
import { startingPoints } from '../combatant.js';
import { bandHolding } from '../grid.js';
import type { Fighter } from '../groups/roster.js';
import type { Remarks } from '../ruleset.js';
import { modesOf } from '../tactics.js';
import type { Combatant, Rules } from './fields.js';
import { NATURAL_DEFENSE } from './fields.js';
import type { Sheet } from './setup.js';

export type Character = Pick<
  Sheet,
  'mthac0' | 'mac' | 'points' | 'hp' | 'save' | 'notice' | 'attacksInTwoRounds'
>;

/** Which of the numbers that have no general default this fight will ask for. */
export interface Needs {
  readonly save: boolean;
  readonly hp: boolean;
}

/** Adds the rules that it looks up to `reads`. */
export function makeCharacter(
  fighter: Fighter<Combatant>,
  rules: Rules,
  needs: Needs,
  reads: string[],
  remarks: Remarks,
): Character {
  const { who, path } = fighter;
  const { defaults, modifiers } = rules;
  const psionicist = who.psionic && who.class === 'psionicist';
  const read = (value: number, ...paths: string[]): number => {
    reads.push(...paths);
    return value;
  };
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
    const band = byLevel(table);
    const { attacksInTwoRounds = 2, attackModes = 0, defenseModes = 0 } = rules[table][band] ?? {};
    const learnt = modesOf(who.defense).filter((mode) => mode !== NATURAL_DEFENSE);
    if (modesOf(who.attack).length > attackModes || learnt.length > defenseModes)
      remarks.warn(`${path}.level`, 'A tactic has more modes than its class and level could know');
    return read(attacksInTwoRounds, `${table}.${band}.attacksInTwoRounds`);
  };
  const save = (): number => {
    if (!psionicist)
      return missing(
        'saveVsSpell',
        'it may have to notice a subtle attack or reseal, and only a psionicist’s is known',
      );
    const band = byLevel('saves');
    return read(rules.saves[band] ?? 0, `saves.${band}`);
  };
  const points =
    who.points ??
    (psionicist
      ? read(
          defaults.points + defaults.pointsPerLevel * who.level,
          'defaults.points',
          'defaults.pointsPerLevel',
        )
      : untrained('points'));
  const notice = psionicist ? 'psionicistNotice' : 'notice';
  return {
    mthac0:
      who.mthac0 ?? (psionicist ? read(defaults.mthac0 - who.level, 'defaults.mthac0') : untrained('mthac0')),
    mac: who.mac ?? read(defaults.mac, 'defaults.mac'),
    points: startingPoints(points, fighter, remarks),
    hp: needs.hp
      ? (who.hp ?? missing('hp', 'under `victory: death` a mind that is attacked needs hit points'))
      : 0,
    save: needs.save ? (who.saveVsSpell ?? save()) : 0,
    notice: needs.save ? read(modifiers[notice], `modifiers.${notice}`) : 0,
    attacksInTwoRounds: who.psionic ? rate() : 0,
  };
}
