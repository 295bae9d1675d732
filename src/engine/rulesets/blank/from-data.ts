// A ruleset that is a house rule over `blank`, as a user could have written it, with what a user's file has no
// place for: its sources, its monsters, and words and bounds for its fields.

import { columnsOf, mapped, sheetFieldsOf, tableOf } from '../../declared-fields.js';
import type { Field, FieldOf, Tree } from '../../fields.js';
import { dice, distance, group, orFormula } from '../../fields.js';
import { GROUP_FIELDS } from '../../groups/roster.js';
import type { RuleFile } from '../../language/shipped.js';
import { monstersOf } from '../../monsters.js';
import type { Monster, Monsters, Ruleset } from '../../ruleset.js';
import { ABILITY_SCORES } from '../common.js';
import { fromText } from '../from-text.js';
import { BLANK } from './index.js';

type Trees = Readonly<Record<string, Tree>>;

/** What the build makes of a folder's `about.yaml` and the files that it names. */
export interface RulesetData {
  readonly about: Pick<Ruleset, 'provenance'> & {
    readonly monsters?: readonly Monster[];
    readonly leftOut?: Monsters['leftOut'];
    readonly facts: Omit<Ruleset['facts'], 'counts'>;
    readonly damageUnit: string;
    /** By path, with the keys of tables left out: what to lay over the field that the house rule declares. */
    readonly fields: Trees;
  };
  readonly houseRule: Trees & { readonly columns: Trees; readonly tables: Trees };
  readonly procedure: readonly RuleFile[];
  readonly starter: string;
}

export function fromData({ about, houseRule, procedure, starter }: RulesetData): Ruleset {
  const { sheet = {}, columns, tables, attacks, defenses, chart } = houseRule;
  const described = (field: Field, path: string): Field => {
    const { kind, ...own } = about.fields[path] ?? {};
    const inner = (child: Field, key: string): Field => described(child, `${path}.${key}`);
    if (path === 'sheet.abilities') return abilitiesLike(field as FieldOf<'group'>);
    if (field.kind === 'table') return { ...field, ...own, row: rowOf(field.row, inner) } as Field;
    if (field.kind === 'group') return { ...field, ...own, fields: mapped(field.fields, inner) } as Field;
    return {
      ...(kind === 'distance' ? distance('') : kind === 'dice' ? orFormula(dice('')) : field),
      ...own,
    } as Field;
  };

  const modes = mapped(BLANK.ruleFields.fields, (field, key) => {
    if (field.kind !== 'table' || field.row.kind !== 'group') return field;
    // A new mode must give each of its numbers.
    const added = mapped(columnsOf(columns[key] ?? {}), (column) =>
      column.kind === 'flag' ? column : { ...column, optional: false, default: undefined },
    );
    return { ...field, row: group(field.row.doc, { ...field.row.fields, ...added }) };
  });
  // A table by name has just the entries that the text reads.
  const own = mapped(tables, (table) => tableOf([table]));
  const alone = Object.entries(BLANK.combatantFields.fields).filter(
    ([key]) => !Object.hasOwn(GROUP_FIELDS, key),
  );
  const combatant = group('A combatant', sheetFieldsOf(Object.fromEntries(alone), sheet));

  return fromText({
    ...BLANK,
    facts: { ...about.facts, counts: BLANK.facts.counts },
    ruleFields: group('The rules', mapped({ ...modes, ...own }, described)) as typeof BLANK.ruleFields,
    rules: { attacks, defenses, chart, ...tables } as typeof BLANK.rules,
    combatantFields: described(combatant, 'sheet') as typeof BLANK.combatantFields & FieldOf<'group'>,
    provenance: about.provenance,
    monsters: about.monsters && monstersOf(about.monsters, about.leftOut),
    starter,
    procedure: [...BLANK.procedure, ...procedure],
    describe: (...args) => ({ ...BLANK.describe(...args), damageUnit: about.damageUnit }),
  });
}

const rowOf = (row: Field, describe: (field: Field, key: string) => Field): Field =>
  row.kind === 'group' ? { ...row, fields: mapped(row.fields, describe) } : row;

/** With the words that the other rulesets have for them. */
const abilitiesLike = ({ fields }: FieldOf<'group'>): Field =>
  group(
    ABILITY_SCORES.doc,
    mapped(fields, (field, key) => ({ ...ABILITY_SCORES.fields[key]!, default: field.default })),
  );
