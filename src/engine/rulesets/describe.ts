// What reports say of a combatant, and the warning of one that can never attack.

import type { FilledSheet } from '../compile/cell-data.js';
import type { Fields, Tree } from '../fields.js';
import type { Combatant } from '../groups/roster.js';
import type { Program } from '../language/program.js';
import { isSameList, listSharer } from '../memo.js';
import type { Description, Diagnostics } from '../ruleset.js';
import { isPlay, playsOf } from '../tactics/strategy.js';
import type { Tactic } from '../tactics/tactic.js';
import { modesOf, NONE } from '../tactics/tactic.js';
import { amountChosenInWords, choicesInWords, PLAY_WORDS } from '../tactics/words.js';
import type { Answers } from './questions.js';

export type Describer = (
  combatant: Pick<Combatant<Tree>, 'path' | 'name'>,
  answers: Answers,
  diagnostics: Diagnostics,
) => Description;

/** For one sheet, whose answers are the same in most of the cells that it is in. */
export function describer(
  { vocabulary, hasHouseRules }: Program,
  rules: Tree,
  sheet: Tree,
  filled: FilledSheet,
): Describer {
  const { fields } = vocabulary.combatantFields;
  const [hasTactics, isPsionic] = ['attack' in fields, sheet.psionic !== false];
  const hasAttack = hasTactics ? modesOf(filled.fields.attack as Tactic).length > 0 : isPsionic;
  // A house rule's procedure, or a cost that is a formula, could bring anything about later in the duel.
  const isByTheBook =
    !hasHouseRules && Object.values(rules.attacks ?? {}).every(({ cost }: Tree) => typeof cost !== 'string');
  let last: { readonly from: readonly unknown[]; readonly description: Description } | undefined;

  return ({ path, name }, answers, diagnostics) => {
    const { traits, habits, damageUnit, restingDefense, warning, hindrance, canReact } = answers;
    if (warning !== '') diagnostics.warn(path, `${name} ${warning}`);
    if (!hasAttack && isPsionic && !filled.waits)
      diagnostics.warn(
        path,
        `${name} can never attack: it has no attack tactic (write \`attack: none\` if you mean that)`,
      );
    if (hasAttack && isByTheBook && hindrance !== '') diagnostics.warn(path, `${name} ${hindrance}`);

    const idle = isByTheBook && !canReact && (!hasAttack || hindrance !== '');
    const from = [traits, habits, damageUnit, restingDefense, idle];
    if (last && isSameList(last.from, from)) return last.description;
    const { attack = NONE, defense } = filled.fields;
    const tactics = { attack, defense: defense === NONE && restingDefense !== '' ? restingDefense : defense };
    const all = [
      ...traits.split(', '),
      ...(hasTactics && isPsionic ? tacticTraits(fields, sheet, tactics, rules) : []),
      ...habits.split(', '),
    ];
    const description = {
      traits: sharedTraits(all.filter(Boolean)),
      damageUnit: damageUnit || undefined,
      idle,
    };
    last = { from, description };
    return description;
  };
}

const sharedTraits = listSharer<string>();

function tacticTraits(fields: Fields, sheet: Tree, tactics: Tree, rules: Tree): string[] {
  const [only, ...more] = playsOf(sheet);
  if (more.length > 0) return [`draws one of ${more.length + 1} tactics for each duel`];
  if (only) return choicesInWords({ ...tactics, ...only }, rules);
  const traits = isPlay(sheet.play) ? [PLAY_WORDS[sheet.play]] : choicesInWords(tactics, rules);
  for (const key in fields) {
    const field = fields[key]!;
    if (field.kind === 'integer' && field.trait && sheet[key] !== field.default)
      traits.push(field.trait.replace('…', amountChosenInWords(sheet[key])));
  }
  return traits;
}
