// What is wrong with `who is stunned`, as a question or as a statement.
import { nearest, quote } from '../suggest.js';
import { isTurnName } from './built-ins.js';
import type { Checks, Scope } from './check-context.js';
import type { FormulaChecks } from './check-formulas.js';
import { conditionOf, subjectOf } from './conditions.js';
import type { Program, State } from './program.js';
import type { ExpressionOf, StatementOf } from './syntax.js';
import { counterOf, textOf } from './syntax.js';
import { describeType, NUMBER } from './types.js';

type About = ExpressionOf<'is'> | StatementOf<'becomes'>;

function unknownCondition(program: Program, { kind, who, name, words, site }: About, scope: Scope): string {
  if (isTurnName(name) || scope.locals.has(name) || name === 'a' || name === 'b')
    return 'write `=` to compare, not `is`';
  const whose = textOf(who.site);
  if (name === 'beaten')
    return `write ${quote(kind === 'is' ? `not ${whose}.stands` : `${whose} is beaten by "way"`)}`;
  const names = program.namesSeenFrom('fields', site.source).map((each) => each.replace(/For$/, ''));
  const guess = nearest(
    name,
    names.filter((each) => subjectOf(program, each, site.source)),
  );
  const advice = guess
    ? `did you mean ${quote(guess)}?`
    : `declare \`each can be ${words}\` for one that wears off, or \`each has ${name} = false\``;
  return `${quote(name)} is not a condition in these rules; ${advice}`;
}

export function checkCondition(checks: Checks, formulas: FormulaChecks, about: About, scope: Scope): void {
  if (about.kind === 'becomes' && about.amount) formulas.expect(about.amount, NUMBER, scope);
  const fault = faultOf(checks.program, formulas, about, scope);
  if (fault) checks.complain(about.site, fault);
}

function faultOf(program: Program, formulas: FormulaChecks, about: About, scope: Scope): string | undefined {
  const { who, name, words, site } = about;
  const whose = formulas.typeOf(who, scope);
  if (whose.kind !== 'combatant' && whose.kind !== 'unknown')
    return `only a combatant has conditions, and this is ${describeType(whose)}; write \`=\` to compare`;
  const subject = subjectOf(program, name, site.source);
  if (subject === undefined) return unknownCondition(program, about, scope);
  const { state, isCounter } = subject;
  const type = formulas.typeOfState(state, site);
  const declare = `declare \`each can be ${words}\``;
  if (type.kind !== 'unknown' && type.kind !== (isCounter ? 'number' : 'flag'))
    return `${quote(state.name)} is ${describeType(type)}, and no condition; for one that wears off, ${declare}`;
  if (about.kind === 'is' || !about.holds) return undefined;
  if (isCounter) return faultOfLength(program, about, state);
  return about.amount && `${quote(name)} is a yes or no, which does not wear off; ${declare} in its place`;
}

function faultOfLength(
  program: Program,
  { who, name, words, unit, site }: StatementOf<'becomes'>,
  state: State,
): string | undefined {
  const condition = conditionOf(program, state);
  if (unit === undefined)
    return `say for how long, as in ${quote(`${textOf(who.site)} is ${words} for 2 ${condition?.unit ?? 'rounds'}`)}`;
  if (condition === undefined)
    return site.source.shipped || program.isCountedDown(state)
      ? undefined
      : `nothing counts ${quote(counterOf(name))} down; declare \`each can be ${words}\` in its place`;
  return unit === condition.unit
    ? undefined
    : `${quote(name)} is counted in ${condition.unit} elsewhere in these rules, and so must be here`;
}
