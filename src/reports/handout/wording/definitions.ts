// A formula, or a piece of state, as a rule in words.
import { lastingIn } from '../../../engine/language/conditions.js';
import type { DefinitionOf, Expression } from '../../../engine/language/syntax.js';
import { isNamed, isOwner, partsOf } from '../played.js';
import type { FormulaWords } from './formulas.js';
import { chainOf } from './formulas.js';
import type { Line } from './phrase.js';
import { governing } from './phrase.js';
import { isPlural, quoted, termOf } from './terms.js';

export const isUsual = (expression: Expression): boolean =>
  expression.kind === 'usual' && expression.args.length === 0;

/** A line for each branch of `if … then … else …`, but for a last one that changes nothing. */
function branches(
  value: Expression,
  words: FormulaWords,
  lineOf: (branch: Expression) => Line,
  opening = 'if',
): Line[] {
  if (value.kind !== 'if') return [lineOf(value)];
  const { condition, yes, no } = value;
  const under = (branch: Expression): Line[] => branches(branch, words, lineOf);
  if (isUsual(yes)) return [governing(`${opening} ${words.clause(condition, false)}`, under(no))];
  const first = governing(`${opening} ${words.clause(condition)}`, under(yes));
  if (no.kind === 'if') return [first, ...branches(no, words, lineOf, 'otherwise, if')];
  return isUsual(no) ? [first] : [first, governing('otherwise', under(no))];
}

/** `isEarlier` is for one that a later definition builds on. */
export function formulaLines(
  definition: DefinitionOf<'formula'>,
  words: FormulaWords,
  isEarlier: boolean,
): Line[] {
  const { value, site, parameters } = definition;
  const args = parameters.map((name): Expression => ({ site, kind: 'name', name, args: [] }));
  const anyone = (text: string): string => text.replace(/^the combatant/, 'a combatant');
  if (words.isYesOrNo(value)) {
    const says = (holds: boolean): string =>
      isEarlier
        ? `the usual conditions are ${holds ? '' : 'not '}met`
        : anyone(words.answer(definition, args, holds));
    return branches(value, words, (branch) => conditionLine(branch, words, says));
  }
  const owns = parameters.length === 0 || isOwner(definition, parameters[0] ?? '');
  const term = words.called(definition, owns ? args : [], isEarlier ? 'usual ' : '').text;
  const isOwn = parameters.length === 0 && partsOf(definition).some((part) => isNamed(part, 'me'));
  const subject = isOwn ? term.replace('the', 'a combatant’s') : value.kind === 'if' ? term : anyone(term);
  return branches(value, words, (branch) => {
    const [first, ...added] = chainOf(branch, '+');
    if (first && isUsual(first) && added.length > 0) {
      const sum = added.reduce((left, right) => ({ site, kind: 'binary', operator: '+', left, right }));
      return { text: `add ${words.noun(sum)} to ${subject}` };
    }
    if (branch.kind === 'binary' && branch.operator === '-' && isUsual(branch.left))
      return { text: `subtract ${words.noun(branch.right)} from ${subject}` };
    return { text: `${subject} ${isPlural(subject) ? 'are' : 'is'} ${words.text(branch)}` };
  });
}

function conditionLine(value: Expression, words: FormulaWords, says: (holds: boolean) => string): Line {
  if (value.kind === 'flag') return { text: says(value.value) };
  const operator = value.kind === 'binary' && value.operator === 'or' ? 'or' : 'and';
  const parts = chainOf(value, operator);
  if (parts.length < 3) return { text: `${says(true)} if ${words.clause(value)}` };
  return {
    text: `${says(true)} if ${operator === 'and' ? 'all' : 'any'} of these are true`,
    under: parts.map((each) => ({ text: words.clause(each) })),
  };
}

const LIFETIMES = {
  round: '. This is reset at the end of each round',
  turn: '. This is reset at the end of anyone’s turn',
  day: '. This carries over from one fight of a day to the next',
};

export function stateLines(definition: DefinitionOf<'each' | 'duel'>, words: FormulaWords): Line[] {
  const { kind, name, value, lasts, condition, costsTurns, site } = definition;
  if (condition !== undefined) {
    const { unit } = lastingIn(words.program).find(({ state }) => state.name === name) ?? {};
    const sentences = [
      costsTurns
        ? `a combatant that is ${termOf(condition)} loses its turns`
        : `a combatant can be ${termOf(condition)} for a time`,
      'If it happens again, the longer time holds',
      ...(unit === 'rounds'
        ? ['The round under way counts, unless the combatant has begun a turn in it']
        : []),
    ];
    return [{ text: sentences.join('. ') }];
  }
  const after = lasts ? LIFETIMES[lasts] : '';
  if (words.isYesOrNo(value)) {
    const state = kind === 'duel' ? `${quoted(termOf(name))}` : words.predicateNamed(name)[0];
    const holds = value.kind !== 'flag' || value.value;
    const said =
      kind === 'duel'
        ? `${state} ${holds ? 'applies' : 'does not apply'}`
        : `${holds ? 'each combatant' : 'nobody'} ${state}`;
    return [
      { text: `${said} at the start${value.kind === 'flag' ? '' : ` if ${words.clause(value)}`}${after}` },
    ];
  }
  const subject = kind === 'duel' ? `the ${termOf(name)}` : `each combatant’s ${words.fieldTerm(name, site)}`;
  return [
    { text: `${subject} ${isPlural(subject) ? 'are' : 'is'} ${words.noun(value)} at the start${after}` },
  ];
}
