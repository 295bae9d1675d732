// What is wrong with a step.

import { nearest, quote, unknownName } from '../suggest.js';
import { BUILT_INS, isTurnName, TURN_NAMES } from './built-ins.js';
import { checkCondition } from './check-conditions.js';
import type { Checks, Scope } from './check-context.js';
import { withLocal } from './check-context.js';
import type { FormulaChecks } from './check-formulas.js';
import { adviceOnInner, unknownValue } from './check-names.js';
import type { Defined } from './program.js';
import { ENGINE, isTurn } from './program.js';
import type { Block, Expression, ExpressionOf, Site, Statement, StatementOf } from './syntax.js';
import { statementsOf, textOf } from './syntax.js';
import type { Type } from './types.js';
import { COMBATANT, FLAG, isPlain, NUMBER, TEXT, UNKNOWN } from './types.js';

const choosing = (scope: Scope): Scope => ({ ...scope, diceless: 'what can be chosen must be known' });

export class StepChecks {
  constructor(
    private readonly checks: Checks,
    private readonly formulas: FormulaChecks,
  ) {}

  enter(step: Defined<'step'>, args: readonly Type[], site: Site, outer: Scope): void {
    this.checks.enter(step, args, site, outer, (scope) => {
      this.block(step.definition.body, scope);
      return UNKNOWN;
    });
  }

  announce(event: string, args: readonly Type[], site: Site, scope: Scope): void {
    for (const each of this.checks.program.events.answersTo(event))
      this.enter(each, args.slice(0, each.definition.parameters.length), site, scope);
  }

  private block(block: Block, outer: Scope): void {
    let scope = outer;
    for (const [index, statement] of block.entries()) {
      if (statement.kind === 'let') scope = this.declare(statement, block.slice(index + 1), scope);
      else this.checks.deeper(statement.site, 1, () => this.statement(statement, scope));
    }
  }

  private declare({ name, value, site }: StatementOf<'let'>, rest: Block, scope: Scope): Scope {
    const type = this.formulas.plain(value, scope);
    if (isTurnName(name))
      this.checks.complain(site, `${quote(name)} is part of the turn; give this another name`);
    if (type.kind === 'none')
      this.checks.complain(value.site, 'say what it will hold: `no attack`, `no defense` or `no one`');
    if (type.kind === 'text')
      this.checks.complain(value.site, 'a sentence cannot be kept; make it a formula');
    if (scope.within!.definition.parameters.includes(name))
      this.checks.complain(site, `${quote(name)} is a parameter already`);
    const isOpen =
      type.kind === 'word' &&
      [...statementsOf(rest)].some(
        (each) => each.kind === 'change' && each.subject.kind === 'name' && each.subject.name === name,
      );
    return withLocal(scope, name, { type: isOpen ? { kind: 'word' } : type, kept: true });
  }

  private statement(statement: Exclude<Statement, { kind: 'let' }>, scope: Scope): void {
    const { checks, formulas } = this;
    const { site } = statement;
    switch (statement.kind) {
      case 'change':
        this.change(statement, scope);
        break;
      case 'run':
        this.run(statement.step, scope);
        break;
      case 'becomes':
        checkCondition(checks, formulas, statement, scope);
        break;
      case 'announce': {
        const args = statement.args.map((each) => formulas.plain(each, scope));
        if (args.some(({ kind }) => kind === 'text'))
          checks.complain(site, 'an event cannot hand on a sentence');
        else this.announce(statement.event, args, site, scope);
        break;
      }
      case 'if':
        formulas.expect(statement.condition, FLAG, scope);
        this.block(statement.yes, scope);
        this.block(statement.no, scope);
        break;
      case 'for': {
        const looped = formulas.looping(statement.name, statement.list, site, {
          ...scope,
          loopsOver: statement.list?.site,
        });
        const inner = statement.name === 'target' ? { ...looped, inTurn: true } : looped;
        if (statement.where) formulas.expect(statement.where, FLAG, inner);
        this.block(statement.body, inner);
        break;
      }
      case 'at once':
      case 'in secret':
        this.block(statement.body, scope);
        break;
      case 'say':
        formulas.expect(statement.text, TEXT, scope);
        break;
      case 'choose':
        this.choose(statement, scope);
        break;
      case 'count': {
        const metrics = checks.program.counts.map(({ id }) => id);
        if (!metrics.includes(statement.metric))
          checks.complain(
            site,
            `${unknownName(statement.metric, 'a metric', metrics).replace(/\w$/, '$&.')} A new one is declared as \`metric ${statement.metric} "What reports call it"\``,
          );
        this.checks.counted.add(statement.metric);
        formulas.expect(statement.who, COMBATANT, scope);
        if (statement.amount) formulas.expect(statement.amount, NUMBER, scope);
        break;
      }
      default: {
        formulas.expect(statement.who, COMBATANT, scope);
        const way = formulas.expect(statement.way, { kind: 'word' }, scope);
        if (
          way.kind === 'word' &&
          !way.words?.every((word) => word.trim() !== '' && checks.program.ways.includes(word))
        )
          checks.complain(statement.way.site, 'name the way in quotes, as in `attacker wins by "coma"`');
        if (scope.diceless) checks.complain(site, 'the duel is over by then');
      }
    }
  }

  private choose({ name, who, where, by, site }: StatementOf<'choose'>, outer: Scope): void {
    const { checks, formulas } = this;
    const scope = who ? { ...outer, inTurn: true } : outer;
    if (name !== 'attack' && name !== 'defense')
      checks.complain(site, 'write `choose attack` or `choose defense`');
    else if (who && name === 'attack')
      checks.complain(
        site,
        'only a defense stays up; for another’s attack, run a step that has `attacker` as a parameter',
      );
    else if (!scope.inTurn || scope.diceless)
      checks.complain(
        site,
        `a mode is chosen within a turn${name === 'defense' && !scope.diceless ? '; for one that stays up, write `choose defense for who`' : ''}`,
      );
    else if (checks.expectModes(`${name}s`, site) && who) this.hold(who, site, outer);
    if (where) formulas.expect(where, FLAG, choosing(scope));
    if (by) formulas.expect(by, NUMBER, choosing(scope));
  }

  /** The defense is kept in the ruleset's `held`, where its attacks look for it. */
  private hold(who: Expression, site: Site, scope: Scope): void {
    const { checks, formulas } = this;
    formulas.expect(who, COMBATANT, scope);
    const [own, seen] = [ENGINE, site.source].map((from) => checks.program.fieldNamed('held', from));
    if (own?.kind !== 'state')
      checks.complain(site, 'these rules keep no defense up; their text needs `each has held = no defense`');
    else if (seen?.kind !== 'state' || seen.state !== own.state)
      checks.complain(
        site,
        'this sets the ruleset’s own `held`, which your `held` hides; take yours out, or rename it',
      );
    else checks.expect(site, formulas.typeOfState(own.state, site), TURN_NAMES.defense, '`held`');
  }

  private run(call: ExpressionOf<'name' | 'usual'>, scope: Scope): void {
    const { checks, formulas } = this;
    const { program } = checks;
    const { site } = call;
    const step =
      call.kind === 'usual'
        ? (scope.within!.usual as Defined<'step'> | undefined)
        : program.stepNamed(call.name, site.source);
    if (step === undefined) this.complainOfStep(call, scope);
    else if (typeof step === 'string') formulas.builtIn(BUILT_INS[step], call as ExpressionOf<'name'>, scope);
    else {
      const args = formulas.argumentsFor(step, call, scope);
      const sentence = call.args.find((_, index) => args?.[index]?.kind === 'text');
      if (sentence) checks.complain(sentence.site, 'a step cannot be handed a sentence');
      if (args) this.enter(step, args, site, scope);
      if (isTurn(step, call) && scope.inTurn)
        for (const event of ['a turn begins', 'a turn ends']) this.announce(event, [], site, scope);
    }
  }

  private complainOfStep(call: ExpressionOf<'name' | 'usual'>, scope: Scope): void {
    const { checks } = this;
    const { program } = checks;
    const { site } = call;
    const name = call.kind === 'usual' ? scope.within!.definition.name : call.name;
    const steps = program.namesSeenFrom('steps', site.source);
    if (call.kind === 'usual' && 'event' in scope.within!.definition)
      checks.complain(site, 'a `when` runs as well as the others, and so has no `usual`');
    else if (call.kind === 'usual') {
      const guess = nearest(
        name,
        steps.filter((other) => other !== name),
      );
      checks.complain(
        site,
        `${quote(name)} is a new step, so it has no \`usual\`${adviceOnInner(program, scope.within!.definition) || (guess ? `; did you mean ${quote(guess)}?` : '')}`,
      );
    } else if (program.meaningOf(name, site.source))
      checks.complain(site, `${quote(name)} is a value, and not a step that can be run`);
    else if (program.events.answersTo(name).length > 0)
      checks.complain(site, `${quote(name)} is an event; write ${quote(`announce ${textOf(site)}`)}`);
    else checks.complain(site, unknownName(name, 'a step', steps));
  }

  private change({ subject, operator, value }: StatementOf<'change'>, scope: Scope): void {
    if (subject.kind === 'name' && !this.formulas.isKnown(subject, scope)) {
      const advice = `begin with \`let ${subject.name} = …\`, or to keep it all duel, declare \`the duel has ${subject.name} = 0\``;
      this.checks.complain(
        subject.site,
        unknownValue(this.checks.program, subject.name, subject.site, scope, advice),
      );
      return;
    }
    const type = this.formulas.typeOf(subject, scope);
    const fault = type.kind === 'unknown' ? undefined : this.fixed(subject, type, scope);
    if (fault !== undefined) this.checks.complain(subject.site, `${quote(textOf(subject.site))} ${fault}`);
    if (operator !== '=') this.checks.expect(subject.site, type, NUMBER, quote(textOf(subject.site)));
    if (type.kind === 'mode' && value.kind === 'text') {
      const which = type.table === 'attacks' ? 'attack' : 'defense';
      const advice = `choose ${which} where ${which} = ${textOf(value.site)}`;
      this.checks.complain(value.site, `a mode comes from a tactic; write ${quote(advice)}`);
    }
    const given = this.formulas.expect(value, operator === '=' ? type : NUMBER, scope);
    const [stray] =
      type.kind === 'word' && given.kind === 'word'
        ? (given.words ?? []).filter((word) => type.words?.includes(word) === false)
        : [];
    if (stray !== undefined && type.kind === 'word')
      this.checks.complain(
        value.site,
        unknownName(stray, `something that ${quote(textOf(subject.site))} can be`, type.words!),
      );
  }

  /** Why something cannot be changed, if that is so. */
  private fixed(subject: Expression, type: Type, scope: Scope): string | undefined {
    const { program } = this.checks;
    if (subject.kind === 'name') {
      const { name, site } = subject;
      if (Object.hasOwn(TURN_NAMES, name) && scope.inTurn)
        return name === 'attacker'
          ? 'cannot be changed; run a step that has `attacker` as a parameter'
          : undefined;
      const local = scope.locals.get(name);
      if (local) return local.kept ? undefined : 'cannot be changed; copy it with `let`';
      const kind = program.meaningOf(name, site.source)?.kind;
      if (kind === 'state') return undefined;
      return kind === 'formula'
        ? 'is a formula; to change it, define it again outside any step'
        : 'cannot be changed in a duel';
    }
    const owner =
      subject.kind === 'field' || subject.kind === 'index'
        ? this.formulas.typeOf(subject.of, scope)
        : undefined;
    const builtIn =
      subject.kind === 'field' && program.fieldNamed(subject.name, subject.site.source)?.kind === 'built-in';
    return owner?.kind === 'combatant' && isPlain(type) && !builtIn
      ? undefined
      : 'cannot be changed in a duel; only a combatant’s fields and declared state can';
  }
}
