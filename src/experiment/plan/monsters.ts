// What the field `monster` makes of a combatant.

import { SIDE_NAMES } from '../../engine/endings.js';
import type { ModeTable, Tree } from '../../engine/fields.js';
import type { Combatant, Teams } from '../../engine/groups/roster.js';
import type { CellInput, CompiledCell, Description, Monster, Ruleset } from '../../engine/ruleset.js';
import { eachCombatant } from '../../engine/ruleset.js';
import { either } from '../../engine/suggest.js';
import { ALL, speltOut } from '../../engine/tactics/tactic.js';
import { counted } from '../../engine/words.js';
import { own, treeAt } from '../input/tree.js';
import { shippedOf } from './declared.js';
import type { Rulebook } from './house-rules.js';
import type { Entry } from './teams.js';

export function monsterOf({ monsters }: Ruleset, id: unknown): Monster | undefined {
  return typeof id === 'string' ? (own(monsters?.byId, id) as Monster | undefined) : undefined;
}

/** The modes that a combatant's tactics may hold, in the order of their table. */
export function modesKnown({ ruleset, tables }: Rulebook, sheet: Tree, table: ModeTable): string[] {
  const known = monsterOf(ruleset, sheet.monster)?.[table] ?? 'all';
  return Object.keys(treeAt(tables, table)).filter((mode) => known === 'all' || known.includes(mode));
}

/** It has tactics of its own, so that those under `both` never ask it for a mode that it does not know. */
export function monsterSheet(
  rulebook: Rulebook,
  id: unknown,
  warn: (message: string) => void,
): Tree | undefined {
  const monster = monsterOf(rulebook.ruleset, id);
  if (monster === undefined) return undefined;
  const { fields } = rulebook.ruleset.combatantFields;
  const shipped = shippedOf(rulebook.ruleset).combatantFields.fields;
  const tactics = Object.entries(fields).flatMap(([key, field]) => {
    if (field.kind !== 'tactic') return [];
    const known = modesKnown(rulebook, { monster: id }, field.table);
    const listed = monster[field.table];
    const lost = listed === 'all' ? [] : listed.filter((mode) => !known.includes(mode));
    if (lost.length > 0) warn(`${monster.name} goes without ${either(lost, 'and')}, which these rules lack`);
    return [[key, speltOut(ALL, known)]];
  });
  return {
    name: monster.name,
    ...('psionic' in fields && { psionic: true }),
    ...Object.fromEntries(tactics),
    // A house rule may have taken the name of an `inner` field for something else.
    ...Object.fromEntries(
      Object.entries(monster.fields).filter(([key]) => fields[key]?.inner === shipped[key]?.inner),
    ),
  };
}

/** The fields that the `layers` set under `both`, and that every entry has from a monster. */
export function setByEveryMonster(
  rulebook: Rulebook,
  entries: readonly Entry[],
  layers: readonly Tree[],
): string[] {
  if (entries.some(({ sheet }) => sheet.monster === undefined)) return [];
  const sheets = entries.map(({ sheet }) => monsterSheet(rulebook, sheet.monster, () => {}));
  const keys = new Set(layers.flatMap((layer) => Object.keys(treeAt(layer, 'both'))));
  return [...keys].filter((key) => sheets.every((sheet) => own(sheet, key) !== undefined));
}

const hasMonsters = (teams: Teams<Combatant<Tree>>): boolean =>
  teams.some((team) => team.some(({ sheet }) => sheet.monster !== undefined));

/** Two monsters of a kind are `Blue (A)` and `Blue (B)`. */
export function toldApart(teams: Teams<Combatant<Tree>>): Teams<Combatant<Tree>> {
  if (!hasMonsters(teams)) return teams;
  const everyone = teams.flat();
  const named = (combatant: Combatant<Tree>): Combatant<Tree> => {
    const { sheet, name, side, place } = combatant;
    if (sheet.monster === undefined || everyone.every((each) => each === combatant || each.name !== name))
      return combatant;
    return { ...combatant, name: `${name} (${SIDE_NAMES[side]}${teams[side].length > 1 ? place + 1 : ''})` };
  };
  return [teams[0].map(named), teams[1].map(named)];
}

export function withMonsterTraits(compiled: CompiledCell, input: CellInput, ruleset: Ruleset): CompiledCell {
  if (!hasMonsters(input.teams)) return compiled;
  const descriptions = eachCombatant(input, ({ sheet, side, place }) => {
    const description = compiled.descriptions[side][place] as Description;
    const monster = monsterOf(ruleset, sheet.monster);
    if (monster === undefined) return description;
    const kind = sheet.name === monster.name ? 'monster' : monster.name;
    return {
      ...description,
      traits: [`${kind} (${counted(monster.sources, 'source')})`, ...description.traits],
    };
  });
  return { ...compiled, descriptions };
}
