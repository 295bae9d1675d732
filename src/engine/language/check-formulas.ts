// The type of a formula, and what is wrong with it.

import type { Field, ModeTable, Tree } from '../fields.js';
import { isModeTable } from '../fields.js';
import { toId } from '../names.js';
import { nearest, quote, unknownName } from '../suggest.js';
import { optionsOf, renamedTo } from '../tactics/options.js';
import type { BuiltIn } from './built-ins.js';
import { BUILT_INS, COMBATANT_BUILT_INS, isTurnName, OVER, TURN_NAMES } from './built-ins.js';
import {
  adviceOnCounting,
  adviceOnFraction,
  adviceOnRollingTwice,
  percentOfNothing,
  readTwice,
} from './check-arithmetic.js';
import { checkCondition } from './check-conditions.js';
import type { Checks, Scope } from './check-context.js';
import { OWN_SHEET, TOP, withLocal } from './check-context.js';
import { adviceOnInner, outsideTurn, unknownValue } from './check-names.js';
import { isWrittenFraction } from './fractions.js';
import { countPerLevel } from './parse-dice.js';
import type { Defined, State } from './program.js';
import { headingOf, keepsFractions, originOf } from './program.js';
import type { Expression, ExpressionOf, Site } from './syntax.js';
import { textOf, wordOf } from './syntax.js';
import type { Type } from './types.js';
import {
  COMBATANT,
  calculated,
  describeType,
  FLAG,
  fits,
  fractionIn,
  isPlain,
  listIn,
  modeOf,
  NUMBER,
  TEXT,
  typeOfField,
  UNKNOWN,
} from './types.js';

const NOTHING = { attack: modeOf('attacks'), defense: modeOf('defenses'), combatant: COMBATANT };

const childOf = (value: unknown, key: string): unknown =>
  typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? (value as Tree)[key] : undefined;

/** What any of some rows of a table holds, for where it is not yet known which is meant. */
function anyRow(rows: readonly unknown[]): unknown {
  const trees = rows.filter((row) => typeof row === 'object' && row !== null) as Tree[];
  const keys = [...new Set(trees.flatMap((tree) => Object.keys(tree)))];
  return trees.length === 0
    ? undefined
    : Object.fromEntries(keys.map((key) => [key, anyRow(trees.map((tree) => childOf(tree, key)))]));
}

export class FormulaChecks {
  private readonly anyRows = new Map<unknown, unknown>();

  constructor(private readonly checks: Checks) {}

  expect(expression: Expression, wanted: Type, scope: Scope, keepsFraction = false): Type {
    if ((wanted.kind === 'word' || wanted.kind === 'text') && this.lacksQuotes(expression, scope))
      return UNKNOWN;
    const type = this.typeOf(expression, scope, keepsFraction);
    const advice = wanted.kind === 'number' && adviceOnCounting(expression);
    if (advice) return this.checks.complain(expression.site, advice);
    if (!fits(type, wanted))
      this.checks.expect(expression.site, type, wanted, quote(textOf(expression.site)));
    return type;
  }

  /** For what is kept or handed on. */
  plain(expression: Expression, scope: Scope, keepsFraction = false): Type {
    const type = this.typeOf(expression, scope, keepsFraction);
    if (isPlain(type)) return type;
    return this.checks.complain(
      expression.site,
      `${quote(textOf(expression.site))} is ${describeType(type)}; name one entry of it`,
    );
  }

  typeOf(expression: Expression, scope: Scope, keepsFraction = false): Type {
    // Each loop lies within the last, and `max(x, y, z)` is `max(max(x, y), z)`.
    const parts = 'loops' in expression ? expression.loops : 'args' in expression ? expression.args : [];
    const type = this.checks.deeper(expression.site, Math.max(1, parts.length), () =>
      this.typeWithin(expression, scope),
    );
    const twice = !expression.site.source.shipped && readTwice(expression);
    if (twice && this.rolls(twice, scope)) this.checks.complain(expression.site, adviceOnRollingTwice(twice));
    if (keepsFraction || !fractionIn(type)) return type;
    return fractionIn(type) === 'worked'
      ? NUMBER
      : this.checks.complain(expression.site, adviceOnFraction(expression, type));
  }

  /** It does if it would be a mistake where no dice are allowed. */
  private rolls(expression: Expression, scope: Scope): boolean {
    const trial = this.checks.copy();
    new FormulaChecks(trial).typeOf(expression, { ...scope, diceless: 'a trial allows none' }, true);
    return trial.mistakes.size > this.checks.mistakes.size;
  }

  private typeWithin(expression: Expression, scope: Scope): Type {
    const { checks } = this;
    switch (expression.kind) {
      case 'number':
        return NUMBER;
      case 'fraction':
        return { kind: 'number', fraction: textOf(expression.site).endsWith('%') ? 'percent' : 'written' };
      case 'flag':
        return FLAG;
      case 'none':
        return expression.of ? NOTHING[expression.of] : { kind: 'none' };
      case 'text': {
        for (const part of expression.parts) if (typeof part !== 'string') this.plain(part, scope);
        const word = wordOf(expression);
        return word === undefined ? TEXT : { kind: 'word', words: [word] };
      }
      case 'dice':
        return this.dice(expression, scope);
      case 'name':
        return this.named(expression, scope);
      case 'usual':
        return this.usual(expression, scope);
      case 'field':
        return this.member(this.typeOf(expression.of, scope), expression.name, expression.site, scope);
      case 'index':
        return this.indexed(expression, scope);
      case 'unary': {
        const type = expression.operator === 'not' ? FLAG : NUMBER;
        const operand = this.expect(expression.operand, type, scope, type === NUMBER);
        return fractionIn(operand) ? operand : type;
      }
      case 'binary':
        return this.binary(expression, scope);
      case 'is':
        checkCondition(checks, this, expression, scope);
        return FLAG;
      case 'over':
        return this.over(expression, scope);
      case 'if': {
        this.expect(expression.condition, FLAG, scope);
        const [yes, no] = [this.plain(expression.yes, scope, true), this.plain(expression.no, scope, true)];
        if (fractionIn(yes) && fits(no, yes)) return yes;
        if (yes.kind === 'word' && no.kind === 'word')
          return { kind: 'word', words: yes.words && no.words && [...new Set([...yes.words, ...no.words])] };
        if (fits(yes, no) || fits(no, yes)) return fits(yes, no) && no.kind !== 'unknown' ? no : yes;
        return checks.complain(
          expression.no.site,
          `after \`then\` comes ${describeType(yes)}, but after \`else\` ${describeType(no)}`,
        );
      }
    }
  }

  /** The types of a call's arguments, if they are as many as it takes. */
  argumentsFor(
    defined: Defined,
    { args, site, kind }: ExpressionOf<'name' | 'usual'>,
    scope: Scope,
  ): Type[] | undefined {
    const { definition } = defined;
    if (kind === 'usual' && args.length === 0)
      return scope.within!.definition.parameters.map(
        (name) => scope.locals.get(name)?.type ?? TURN_NAMES[name as 'attacker'],
      );
    const wanted = site.source.shipped ? undefined : this.checks.signatures.get(originOf(defined).definition);
    const types = args.map((each, index) =>
      wanted?.[index]?.kind === 'word' && this.lacksQuotes(each, scope)
        ? UNKNOWN
        : this.plain(each, scope, keepsFractions(defined)),
    );
    if (types.length !== definition.parameters.length) {
      this.checks.complain(
        site,
        `${quote(definition.name)} is written ${quote(headingOf(definition).replace(/^(inner )?(step )?/, ''))}`,
      );
      return undefined;
    }
    if (wanted === undefined || types.every((type, index) => fits(type, wanted[index]!))) return types;
    for (const [index, type] of types.entries())
      this.checks.expect(
        args[index]!.site,
        type,
        wanted[index]!,
        `the ${definition.parameters[index]} of ${quote(definition.name)}`,
      );
    return undefined;
  }

  builtIn(
    { takes, more, binds, gives, fractions, ofTurn }: BuiltIn,
    { name, args, site }: ExpressionOf<'name'>,
    scope: Scope,
  ): Type {
    if (args.length < takes.length || (args.length > takes.length && !more)) {
      if (name === 'round')
        return this.checks.complain(
          site,
          '`round` is the round of the duel; to round x, write `roundUp(x)`, `roundDown(x)`, or to the nearest, `roundDown(x + 0.5)`',
        );
      const wanted = takes.length === 0 ? 'nothing in brackets' : takes.map(describeType).join(' and ');
      return this.checks.complain(
        site,
        `${quote(name)} takes ${more ? `${takes.length > 1 ? 'two numbers' : 'a number'} or more` : wanted}`,
      );
    }
    if (ofTurn && !scope.inTurn)
      return this.checks.complain(
        site,
        `${quote(name)} goes by the attacker; use it within a turn, or in \`for each attacker:\``,
      );
    if (name === 'inCone' && scope.loopsOver !== site)
      return this.checks.complain(site, 'a cone is aimed by a loop, as in `for each who in inCone(…):`');
    const inner = binds ? withLocal(scope, binds, { type: COMBATANT }) : scope;
    const rolled = name === 'reroll' || name === 'throws' ? args.at(-1)! : undefined;
    if (rolled?.kind === 'name' && scope.locals.has(rolled.name))
      this.checks.complain(
        rolled.site,
        `${quote(rolled.name)} has been rolled already; name the formula or the entry that it came from`,
      );
    if (name === 'die') this.rolled(site, NUMBER, scope);
    if (name === 'reroll') return this.plain(rolled!, scope);
    if (name === 'unchanged') return FLAG;
    const types = args.map((each, index) =>
      this.expect(each, takes[index] ?? takes.at(-1)!, inner, !!fractions),
    );
    return fractions === 'kept' ? calculated(types) : (gives ?? UNKNOWN);
  }

  /** The type of the items of a list, and the scope in which `name` is one of them. */
  looping(name: string, list: Expression | undefined, site: Site, scope: Scope): Scope {
    const type =
      list === undefined ? { kind: 'list' as const, of: COMBATANT } : listIn(this.typeOf(list, scope));
    const table =
      list?.kind === 'name' && type.kind === 'table' && isModeTable(list.name) ? list.name : undefined;
    if (table === undefined && type.kind !== 'list' && type.kind !== 'unknown')
      this.checks.complain(
        list!.site,
        `${quote(textOf(list!.site))} is not a list, as \`everyone\` and \`attacker.foes\` are`,
      );
    const item = table ? modeOf(table) : type.kind === 'list' ? type.of : UNKNOWN;
    if (isTurnName(name)) this.checks.expect(site, item, TURN_NAMES[name], quote(name));
    return withLocal(scope, name, { type: item });
  }

  typeOfState({ start, sheet, each }: State, site: Site): Type {
    const given = sheet && typeOfField(sheet.field);
    if (start === undefined) return given!;
    const type = this.start(start, site, each ? OWN_SHEET : TOP, given);
    return given ?? (type.kind === 'word' ? { kind: 'word' } : type);
  }

  private start(defined: Defined<'each' | 'duel'>, site: Site, outer: Scope, given?: Type): Type {
    return this.checks.enter(defined, [], site, outer, (scope) => {
      const { value, name, lasts } = defined.definition;
      const diceless =
        lasts && lasts !== 'day'
          ? `state goes back to the same value; to roll anew, set it \`when a ${lasts} begins:\``
          : undefined;
      const type = this.plain(value, { ...scope, locals: outer.locals, diceless });
      const before = defined.usual
        ? this.checks.aside(() => this.start(defined.usual!, site, outer, given))
        : given;
      if (before) this.checks.expect(value.site, type, before, quote(name));
      if (lasts === 'day' && !['number', 'flag', 'unknown'].includes(type.kind))
        this.checks.complain(value.site, 'only a number, or a yes or no, can last `this day`');
      if (type.kind === 'none' && !before)
        return this.checks.complain(
          value.site,
          'say what it will hold: `no attack`, `no defense` or `no one`',
        );
      return type.kind === 'text'
        ? this.checks.complain(value.site, 'state cannot hold a sentence')
        : (before ?? type);
    });
  }

  private dice(expression: ExpressionOf<'dice'>, scope: Scope): Type {
    const { site, count, many, perLevel } = expression;
    for (const part of [count, many]) if (typeof part === 'object') this.expect(part, NUMBER, scope);
    if (perLevel) {
      const isOwn = this.isKnown({ site, kind: 'name', name: 'level', args: [] }, scope);
      const owner = isOwn
        ? undefined
        : scope.inTurn
          ? 'attacker'
          : ['me', 'who'].find((name) => scope.locals.has(name));
      if (!isOwn && !(owner && this.checks.program.fieldNamed('level', site.source)))
        return this.checks.complain(
          site,
          owner
            ? `${quote(textOf(site))} needs a level, and these combatants have none; declare it under \`sheet\``
            : `${quote(textOf(site))} does not say whose level, since no turn is under way; write it as in \`(a.level)d6\``,
        );
      this.expect(countPerLevel(expression, owner), NUMBER, scope);
    }
    return this.rolled(site, NUMBER, scope);
  }

  private rolled(site: Site, type: Type, { diceless }: Scope): Type {
    return diceless === undefined
      ? type
      : this.checks.complain(site, `${quote(textOf(site))} rolls dice, and ${diceless}`);
  }

  private named(expression: ExpressionOf<'name'>, scope: Scope): Type {
    const { checks } = this;
    const { name, args, site } = expression;
    const bare = (type: Type): Type =>
      args.length === 0 ? type : checks.complain(site, `${quote(name)} takes nothing in brackets`);
    const local = scope.locals.get(name);
    if (local && !(isTurnName(name) && scope.inTurn)) return bare(local.type);
    if (isTurnName(name))
      return scope.inTurn ? bare(TURN_NAMES[name]) : checks.complain(site, outsideTurn(name, site, scope));
    const meaning = checks.program.meaningOf(name, site.source);
    switch (meaning?.kind) {
      case 'formula':
        return this.formula(meaning.formula, expression, scope);
      case 'state':
        return bare(this.typeOfState(meaning.state, site));
      case 'rules':
        return bare(this.entry(meaning.field, meaning.path.reduce(childOf, checks.rules), site, scope));
      case 'built-in':
        return this.builtIn(BUILT_INS[meaning.name], expression, scope);
      default:
        return checks.complain(site, unknownValue(checks.program, name, site, scope));
    }
  }

  /** Whether a name stands for anything here. */
  isKnown({ name, site }: ExpressionOf<'name'>, scope: Scope): boolean {
    return scope.locals.has(name) || isTurnName(name) || !!this.checks.program.meaningOf(name, site.source);
  }

  /** Complains of `wis` or `ego-whip` where a word is wanted, and says whether it did. */
  private lacksQuotes(expression: Expression, scope: Scope): boolean {
    const isBare = (part: Expression): boolean =>
      part.kind === 'binary'
        ? part.operator === '-' && isBare(part.left)
        : part.kind === 'name' && part.args.length === 0 && !this.isKnown(part, scope);
    const { site } = expression;
    const text = textOf(site);
    const own = [...scope.locals.keys(), ...Object.keys(TURN_NAMES)];
    if (!isBare(expression) || nearest(text, own)) return false;
    this.checks.complain(
      site,
      `${quote(text)} is not a name in these rules; if it is a word, write ${quote(`"${text}"`)}`,
    );
    return true;
  }

  formula(defined: Defined<'formula'>, call: ExpressionOf<'name' | 'usual'>, scope: Scope): Type {
    const args = this.argumentsFor(defined, call, scope);
    return args === undefined ? UNKNOWN : this.enter(defined, args, call.site, scope);
  }

  private enter(defined: Defined<'formula'>, args: readonly Type[], site: Site, outer: Scope): Type {
    return this.checks.enter(defined, args, site, outer, (scope) => {
      const { value, name } = defined.definition;
      const type = this.plain(value, scope, keepsFractions(defined));
      if (defined.usual === undefined) return type;
      const before = this.checks.aside(() => this.enter(defined.usual!, args, site, outer));
      const advice = before.kind === 'number' && adviceOnCounting(value);
      if (advice) return this.checks.complain(value.site, advice);
      this.checks.expect(value.site, type, before, quote(name));
      return fits(type, before) ? type : before;
    });
  }

  private usual(expression: ExpressionOf<'usual'>, scope: Scope): Type {
    const { checks } = this;
    const { site } = expression;
    const { definition, usual } = scope.within ?? {};
    if (definition?.kind === 'step')
      return checks.complain(site, 'in a step, `usual` stands on a line of its own');
    if (definition?.kind === 'formula' && usual)
      return this.formula(usual as Defined<'formula'>, expression, scope);
    if (usual)
      return this.start(usual as Defined<'each'>, site, definition!.kind === 'each' ? OWN_SHEET : TOP);
    const field =
      definition?.kind === 'each' ? checks.program.fieldNamed(definition.name, site.source) : undefined;
    if (field?.kind === 'state' && field.state.sheet) return typeOfField(field.state.sheet.field);
    return checks.complain(
      site,
      definition
        ? `${quote(definition.name)} is new, so it has no \`usual\`${adviceOnInner(checks.program, definition)}`
        : '`usual` is for a procedure, where a name is defined again',
    );
  }

  private entry(field: Field, value: unknown, site: Site, scope: Scope): Type {
    const type = typeOfField(field, value);
    return field.kind === 'dice' ? this.rolled(site, type, scope) : type;
  }

  /** What follows a dot, or a word in square brackets. */
  member(of: Type, name: string, site: Site, scope: Scope): Type {
    const { checks } = this;
    const { program } = checks;
    if (of.kind === 'unknown') return UNKNOWN;
    if (of.kind === 'combatant' || of.kind === 'sheet') {
      const field = program.fieldNamed(name, site.source);
      if (field?.kind === 'state') return this.typeOfState(field.state, site);
      if (field && of.kind === 'sheet')
        return checks.complain(site, `${quote(name)} is not on a sheet; leave out \`.sheet\``);
      if (field?.name === 'given') return typeOfField(program.vocabulary.combatantFields);
      if (field) {
        const { gives } = COMBATANT_BUILT_INS[field.name];
        const isModes = gives.kind === 'list' && gives.of.kind === 'mode';
        return isModes && !checks.expectModes(gives.of.table, site) ? UNKNOWN : gives;
      }
      const names = program.namesSeenFrom('fields', site.source);
      const advice = nearest(name, names)
        ? unknownName(name, 'a combatant’s field', names)
        : `a combatant has no ${quote(name)}; declare it under \`sheet\`, or with \`each has ${name} = 0\``;
      return checks.complain(site, advice);
    }
    if (of.kind === 'mode' && !checks.expectModes(of.table, site)) return UNKNOWN;
    const table =
      of.kind === 'mode'
        ? (program.vocabulary.ruleFields.fields[of.table] as Field & { row: Field }).row
        : of.kind === 'table'
          ? of.field
          : undefined;
    const value = of.kind === 'table' ? of.value : undefined;
    if (table?.kind === 'table' && !table.banded) {
      const { from = [], extra = [] } = table.keys ?? {};
      const sources = [value, ...from.map((key) => childOf(checks.rules, key))];
      const keys = [...new Set([...sources.flatMap((each) => Object.keys(each ?? {})), ...extra])];
      // A table keeps its keys as ids, so `perLevel` is there as `perlevel`.
      if (value !== undefined && !keys.includes(toId(name)))
        return checks.complain(site, unknownName(name, 'in this table', keys));
      return this.entry(table.row, childOf(value, toId(name)), site, scope);
    }
    if (table?.kind !== 'group') return checks.complain(site, `${describeType(of)} has no ${quote(name)}`);
    const field = childOf(table.fields, name) as Field | undefined;
    if (field) return this.entry(field, childOf(value, name), site, scope);
    const known = Object.keys(table.fields);
    const declare =
      of.kind === 'mode' && !nearest(name, known) ? '; a new one is declared under `columns`' : '';
    return checks.complain(
      site,
      unknownName(name, of.kind === 'mode' ? `a column of ${of.table}` : 'in this table', known) + declare,
    );
  }

  private indexed({ of: inner, key: typed, site }: ExpressionOf<'index'>, scope: Scope): Type {
    const of = this.typeOf(inner, scope);
    const isByWord = of.kind === 'combatant' || of.kind === 'sheet';
    const key = isByWord && this.lacksQuotes(typed, scope) ? UNKNOWN : this.typeOf(typed, scope);
    if (of.kind === 'unknown' || key.kind === 'unknown') return UNKNOWN;
    if (
      of.kind === 'table' &&
      of.field.kind === 'table' &&
      !(key.kind === 'word' && key.words && !of.field.banded)
    ) {
      if (of.field.banded)
        this.checks.expect(typed.site, key, NUMBER, 'what is looked up in a table by bands');
      else if (key.kind !== 'mode')
        this.checks.expect(typed.site, key, { kind: 'word' }, 'what is looked up in a table by name');
      if (key.kind === 'mode' && !of.field.keys) this.expectRowsOf(key.table, of.value, inner);
      if (!this.anyRows.has(of.value)) this.anyRows.set(of.value, anyRow(Object.values(of.value ?? {})));
      return this.entry(of.field.row, this.anyRows.get(of.value), site, scope);
    }
    if (key.kind !== 'word')
      return this.checks.complain(
        typed.site,
        `${describeType(of)} cannot be looked up by ${describeType(key)}`,
      );
    const [first = NUMBER, ...rest] = (key.words ?? []).map((word) => this.member(of, word, site, scope));
    return rest.every((type) => fits(type, first))
      ? first
      : this.checks.complain(site, 'this could be values of different kinds');
  }

  private binary(expression: ExpressionOf<'binary'>, scope: Scope): Type {
    const { operator, left, right, site } = expression;
    let types: Type[] = [];
    if (operator === '=' || operator === '!=') {
      // Whether an entry is given can be asked without rolling it.
      const inner =
        right.kind === 'none' && left.kind === 'field' ? { ...scope, diceless: undefined } : scope;
      const one = this.plain(left, inner, true);
      if (!((one.kind === 'word' || one.kind === 'mode') && this.lacksQuotes(right, scope))) {
        types = [one, this.plain(right, scope, true)];
        this.compare(one, types[1]!, site, [left, right]);
      }
    } else if (operator === 'in') {
      const list = listIn(this.typeOf(right, scope));
      if (list.kind === 'list') this.compare(this.plain(left, scope), list.of, site, [left, right]);
      else this.checks.expect(right.site, list, { kind: 'list', of: COMBATANT }, 'what follows `in`');
    } else if ('<=>='.includes(operator) && left.kind === 'binary' && '<=>='.includes(left.operator)) {
      this.checks.complain(site, 'compare two at a time, as in `1 < x and x < 5`');
    } else if (operator === 'or' && right.kind === 'number') {
      this.checks.complain(right.site, 'write each comparison out, as in `x = 19 or x = 20`');
    } else {
      const wanted = operator === 'and' || operator === 'or' ? FLAG : NUMBER;
      types = [left, right].map((side) =>
        this.expect(side, wanted, scope, wanted === NUMBER && operator !== 'mod'),
      );
    }
    const advice = percentOfNothing(expression, types);
    if (advice) this.checks.complain(site, advice);
    if (expression.isFraction)
      return { kind: 'number', fraction: isWrittenFraction(expression) ? 'written' : 'worked' };
    return operator === 'mod' || '+-*/'.includes(operator) ? calculated(types) : FLAG;
  }

  private compare(left: Type, right: Type, site: Site, sides: readonly [Expression, Expression]): void {
    if (left.kind === 'none' || right.kind === 'none') return;
    const [word, other] = right.kind === 'word' ? [right, left] : [left, right];
    const known =
      other.kind === 'mode' ? this.modesOf(other.table) : 'words' in other ? other.words : undefined;
    if (word.kind === 'word' && known?.length) {
      const [typed, options] =
        word.words?.length === 1 || !word.words ? [word.words, known] : [known, word.words];
      const [asked, given] = sides[0].kind === 'text' ? [sides[1], sides[0]] : sides;
      const typo = (stray: string): string => {
        const renamed = renamedTo(this.checks.rules, stray, options);
        if (renamed)
          return `for ${quote(stray)} write \`"${renamed}"\`, which stays the same whatever the mode is called`;
        return stray === 'none'
          ? 'write `none` without quotes'
          : unknownName(stray, `something that ${quote(textOf(asked.site))} can be`, options);
      };
      const canHold = !typed || typed.some((each) => options.includes(each));
      this.checks.compared(given.site, canHold ? undefined : typo(typed[0]!));
    } else if (!fits(left, right) || left.kind === 'text')
      this.checks.complain(site, `${describeType(left)} cannot be compared with ${describeType(right)}`);
  }

  /** A mode that a table leaves out reads as 0, and so would one that it misspells. */
  private expectRowsOf(table: ModeTable, rows: unknown, { site }: Expression): void {
    const modes = this.modesOf(table);
    const keys = Object.keys(rows ?? {});
    for (const key of keys.filter((each) => !modes.includes(each))) {
      const guess = nearest(
        key,
        modes.filter((mode) => !keys.includes(mode)),
      );
      if (guess)
        this.checks.complain(
          site,
          `${quote(textOf(site))} has a row ${quote(key)}, which is no mode; did you mean ${quote(guess)}?`,
        );
    }
  }

  private modesOf(table: ModeTable): string[] {
    const { fields } = this.checks.program.vocabulary.combatantFields;
    const tactic = Object.values(fields).find((field) => field.kind === 'tactic' && field.table === table);
    return optionsOf({ ...tactic, table }, this.checks.rules);
  }

  private over({ name, value, loops, where, by, site }: ExpressionOf<'over'>, outer: Scope): Type {
    const known: readonly string[] = OVER;
    if (!known.includes(name))
      return this.checks.complain(site, unknownName(name, 'something to ask of a list', known));
    const mayRoll = loops.every(({ list }) => list.kind === 'name' && list.name === 'upTo');
    let scope: Scope = mayRoll
      ? outer
      : { ...outer, diceless: `${name}(… for …) cannot; roll them in a step, with \`for each\`` };
    for (const loop of loops) scope = this.looping(loop.name, loop.list, site, scope);
    if (where) this.expect(where, FLAG, scope);
    if ((name === 'best') !== (by !== undefined))
      return this.checks.complain(
        site,
        '`best` and `by` go together, as in `best(foe for foe in attacker.foes by foe.points)`',
      );
    if (by) this.expect(by, NUMBER, scope, true);
    if (name === 'first' || name === 'best') {
      const type = this.plain(value, scope);
      return type.kind === 'text'
        ? this.checks.complain(value.site, `${quote(name)} gives a number, a word, a combatant or a mode`)
        : type;
    }
    const type = name === 'any' || name === 'all' ? FLAG : name === 'list' ? TEXT : NUMBER;
    this.expect(value, type, scope);
    return type;
  }
}
