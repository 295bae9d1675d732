// The `counter` tactic. A combatant knows the rules, its own sheet, and the mode that a foe used last. It does
// not know the foe's sheet, so it weighs the modes as if the foe's were like its own at the start.
import type { ModeTable, Tree } from '../fields.js';
import type { Combatant, Spot } from '../groups/roster.js';
import { feetBetween } from '../groups/roster.js';
import type { CellData, CombatantData, FilledSheet, Supposed } from './cell-data.js';
import { cellData, meaning } from './cell-data.js';
import type { Compiler } from './compiler.js';

/** Merits are sums of fractions, so equal ones can differ in their last bits. */
const SAME = 1e-12;

/** Ranks are whole numbers, which lanes can compare. `reads` hears of the rules that they come from. */
export function ranksFor(
  compiler: Compiler,
  cell: CellData,
  own: Combatant<FilledSheet>,
  foes: readonly Spot[],
  reads: Set<string>,
): NonNullable<CombatantData['rank']> {
  const modesIn = (table: ModeTable): string[] =>
    [
      ...new Set(
        cell.everyone.flatMap((each) => each?.used[table] ?? []).map((at) => cell.modes[table][at]!),
      ),
    ].filter((id) => Object.hasOwn(cell.rules[table] as Tree, id));
  const defenses = [undefined, ...modesIn('defenses')];

  const rankAll = (supposed: Supposed, against: readonly (string | undefined)[]): Map<string, number> => {
    const psionic = supposed !== 'non-psionic';
    const sheet = { ...own.sheet, fields: { ...own.sheet.fields, psionic } };
    const distances = supposed === 'at range' ? new Set(foes.map((foe) => feetBetween(own, foe))) : [0];
    const mirrors = [...distances].map((feet) =>
      cellData(compiler.program, cell.rules, [[own], [{ ...own, sheet, x: own.x + feet }]]),
    );
    const merits = modesIn('attacks').flatMap((attack) =>
      (psionic ? against : [undefined]).map((defense) => ({
        key: `${attack} ${defense}`,
        merit: Math.max(
          ...mirrors.map((mirror) => compiler.average('merit', meaning(mirror, attack, defense), reads)),
        ),
      })),
    );
    merits.sort((left, right) => left.merit - right.merit);
    let rank = 0;
    return new Map(
      merits.map(({ key, merit }, index) => [
        key,
        merit > (merits[index - 1]?.merit ?? merit) + SAME ? ++rank : rank,
      ]),
    );
  };

  const known = new Map<string, Map<string, number>>();
  return (foe, attack, defense) => {
    // A defense that a rule gives, and no tactic has, is ranked by itself when it is met.
    const isListed = defenses.includes(defense);
    const key = isListed ? foe : `${foe} ${defense}`;
    if (!known.has(key)) known.set(key, rankAll(foe, isListed ? defenses : [defense]));
    return known.get(key)!.get(`${attack} ${defense}`) ?? 0;
  };
}
