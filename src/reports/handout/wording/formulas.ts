// A formula in words: a value as a noun, and a yes or no as a clause.
import type { Field, Tree } from '../../../engine/fields.js';
import { MODE_TABLES } from '../../../engine/fields.js';
import type { BuiltIn, BuiltInName } from '../../../engine/language/built-ins.js';
import { BUILT_INS, isTurnName } from '../../../engine/language/built-ins.js';
import type { Defined, Meaning, Program } from '../../../engine/language/program.js';
import type {
  Definition,
  Expression,
  ExpressionOf,
  Loop,
  Operator,
} from '../../../engine/language/syntax.js';
import { statementsIn, textOf, wordOf } from '../../../engine/language/syntax.js';
import { grouped, inWords, keyInWords, minus, modeName } from '../../../engine/words.js';
import { fieldAt, valueAt } from '../../../experiment/input/tree.js';
import { tableTitle } from '../../changes/names.js';
import { allOf, lower } from '../../words.js';
import { isNamed, isOwner, partsOf } from '../played.js';
import { BUILT_IN_WORDS, FIELD_WORDS, filled } from './built-ins.js';
import type { Phrase } from './phrase.js';
import { inner, LOOSE, last, loose, open, PRODUCT, SUM, WHOLE, whole } from './phrase.js';
import type { Predicate } from './terms.js';
import { being, isPlural, lookUp, possessive, predicateOf, QUESTIONS, quoted, termOf } from './terms.js';

const COMPARISONS: Partial<Record<Operator, Predicate>> = {
  '=': ['', 'not '],
  '!=': ['not ', ''],
  '<': ['less than ', 'at least '],
  '<=': ['at most ', 'more than '],
  '>': ['more than ', 'at most '],
  '>=': ['at least ', 'less than '],
  in: ['among ', 'not among '],
};

const SIGNS: Partial<Record<Operator, string>> = { '+': '+', '-': '−', '*': '×', '/': '÷' };
const CUTS = {
  kh: 'keeping the highest',
  kl: 'keeping the lowest',
  dh: 'dropping the highest',
  dl: 'dropping the lowest',
};
const SUPERLATIVES: Readonly<Record<string, string>> = { min: 'lowest', max: 'highest' };

const isNumber = (expression: Expression, value: number): boolean =>
  expression.kind === 'number' && expression.value === value;

export const isJoined = (expression: Expression): boolean =>
  expression.kind === 'binary' && ['and', 'or'].includes(expression.operator);

export const pick = ([yes, no]: Predicate, holds: boolean): string => (holds ? yes : no);

/** `a and b and c`, as its three parts. */
export const chainOf = (expression: Expression, operator: Operator): Expression[] =>
  expression.kind === 'binary' && expression.operator === operator
    ? [...chainOf(expression.left, operator), ...chainOf(expression.right, operator)]
    : [expression];

export class FormulaWords {
  constructor(
    readonly program: Program,
    private readonly tables: Tree,
    /** The definition that is being worded, where it is no table's entry. */
    readonly within?: Defined,
  ) {}

  /** A value that stands alone, or ends its sentence. */
  text(expression: Expression): string {
    return this.value(expression).text;
  }

  /** A value with more words after it. */
  noun(expression: Expression): string {
    return last(this.value(expression), SUM);
  }

  value(expression: Expression): Phrase {
    if (expression.kind !== 'flag' && expression.kind !== 'usual' && this.isYesOrNo(expression))
      return open(`whether ${this.clause(expression)}`);
    switch (expression.kind) {
      case 'number':
        return whole(minus(expression.value).replace(/\d{5,}/, (digits) => grouped(Number(digits))));
      case 'fraction':
        return whole(textOf(expression.site));
      case 'flag':
        return whole(expression.value ? 'yes' : 'no');
      case 'text':
        return whole(this.word(expression));
      case 'none':
        return whole(expression.of === 'combatant' ? 'nobody' : 'none');
      case 'dice':
        return this.dice(expression);
      case 'name':
        return this.named(expression);
      case 'usual':
        return this.within
          ? this.called(this.within.usual?.definition ?? this.within.definition, expression.args, 'usual ')
          : whole('the usual value');
      case 'field':
      case 'index':
        return this.entry(expression) ?? this.part(expression);
      case 'unary':
        return expression.operator === '-'
          ? whole(`−${inner(this.value(expression.operand), WHOLE)}`)
          : this.value(expression.operand);
      case 'binary':
        return this.calculation(expression);
      case 'if':
        return this.either(expression);
      case 'is':
        return open(`whether ${this.clause(expression)}`);
      case 'over':
        return this.over(expression);
    }
  }

  /** That a yes or no holds, or that it does not. */
  clause(expression: Expression, holds = true): string {
    switch (expression.kind) {
      case 'flag':
        return expression.value === holds ? 'anything is the case' : 'nothing is the case';
      case 'unary':
        return this.clause(expression.operand, !holds);
      case 'is':
        return `${this.noun(expression.who)} ${pick(being(termOf(expression.words)), holds)}`;
      case 'binary':
        return expression.operator === 'and' || expression.operator === 'or'
          ? this.joined(expression, holds)
          : this.comparison(expression, holds);
      case 'if': {
        const { condition, yes, no } = expression;
        const side = (branch: Expression, when: boolean): Expression[] => {
          const asked: Expression = when
            ? condition
            : { ...yes, kind: 'unary', operator: 'not', operand: condition };
          if (branch.kind === 'flag') return branch.value ? [asked] : [];
          return [{ site: branch.site, kind: 'binary', operator: 'and', left: asked, right: branch }];
        };
        const [left = no, right] = [...side(yes, true), ...side(no, false)];
        return this.clause(
          right ? { site: left.site, kind: 'binary', operator: 'or', left, right } : left,
          holds,
        );
      }
      case 'over': {
        const { name, value } = expression;
        const members = this.members(expression);
        const isSome = (name === 'all') !== holds;
        if (value.kind === 'flag' && name === 'any' && value.value)
          return `there is ${isSome ? 'some' : 'no'} ${members}`;
        const which = name === 'any' || name === 'all' ? (isSome ? 'at least one' : 'every') : 'the first';
        const best = expression.by ? ` with the highest value of ${this.noun(expression.by)}` : '';
        return `${this.subclause(value, holds)} for ${which} ${members}${best}`;
      }
      case 'usual':
        return `the usual conditions ${holds ? 'are' : 'are not'} met${this.given(this.within?.usual?.definition, expression.args)}`;
      case 'name':
        return this.asked(expression, holds);
      case 'field':
        if (!this.entry(expression))
          return `${this.noun(expression.of)} ${pick(this.predicate(expression), holds)}`;
        return `${this.entry(expression)?.text} is ${holds ? 'yes' : 'no'}`;
      case 'index':
        return `${(this.entry(expression) ?? this.part(expression)).text} is ${holds ? 'yes' : 'no'}`;
      case 'number':
      case 'fraction':
      case 'text':
      case 'none':
      case 'dice':
        return this.noun(expression);
    }
  }

  isYesOrNo(expression: Expression, within = this.within, depth = 0): boolean {
    const of = (defined: Defined | undefined): boolean =>
      defined !== undefined &&
      'value' in defined.definition &&
      depth < 20 &&
      this.isYesOrNo(defined.definition.value, defined, depth + 1);
    switch (expression.kind) {
      case 'flag':
      case 'is':
        return true;
      case 'unary':
        return expression.operator === 'not';
      case 'binary':
        return ['and', 'or'].includes(expression.operator) || expression.operator in COMPARISONS;
      case 'if':
        return this.isYesOrNo(expression.yes, within, depth);
      case 'over':
        return expression.name === 'any' || expression.name === 'all';
      case 'usual':
        return of(within?.usual);
      case 'name': {
        const meaning = this.meaningOf(expression, within);
        if (meaning?.kind === 'built-in') return typeof BUILT_IN_WORDS[meaning.name] !== 'string';
        return of(
          meaning?.kind === 'formula'
            ? meaning.formula
            : meaning?.kind === 'state'
              ? meaning.state.start
              : undefined,
        );
      }
      case 'field': {
        const column = this.columnOf(expression);
        const field = column ? undefined : this.program.fieldNamed(expression.name, expression.site.source);
        if (field?.kind === 'built-in') return typeof FIELD_WORDS[field.name] !== 'string';
        return (column ?? field?.state.sheet?.field)?.kind === 'flag' || of(field?.state.start);
      }
      default:
        return false;
    }
  }

  /** What a field that is a yes or no says of its owner. */
  predicate(expression: ExpressionOf<'field'>): Predicate {
    const { name, site } = expression;
    const field = this.columnOf(expression) ? undefined : this.program.fieldNamed(name, site.source);
    const builtIn = field?.kind === 'built-in' ? FIELD_WORDS[field.name] : undefined;
    if (typeof builtIn === 'object') return builtIn;
    if (field?.kind === 'state' && field.state.sheet?.field.formula === 'choice')
      return [`chooses ${quoted(termOf(name))}`, `does not choose ${quoted(termOf(name))}`];
    return this.predicateNamed(name);
  }

  predicateNamed(name: string): Predicate {
    const { definitions } = this.program;
    const followsIs = [...definitions.flatMap(partsOf), ...statementsIn(definitions)].some(
      (each) => (each.kind === 'is' || each.kind === 'becomes') && each.name === name,
    );
    return followsIs ? being(termOf(name)) : (predicateOf(name) ?? being(`marked ${quoted(termOf(name))}`));
  }

  /** A field's name, as it follows `the target’s`. */
  fieldTerm(name: string, site: Expression['site']): string {
    const field = this.program.fieldNamed(name, site.source);
    if (field?.kind === 'built-in') return String(FIELD_WORDS[field.name]);
    const counted = /^(.+)For$/.exec(name)?.[1];
    if (counted) return `time left ${termOf(counted)}`;
    const label = field?.state.sheet?.field.label;
    if (field?.state.start?.definition.value.kind === 'none') return termOf(name);
    return label && termOf(name) === keyInWords(name)
      ? lower(label)
      : termOf(name).replace(/^\S*[^e]ed$/, '$& count');
  }

  /** `, with the foe as the target`, for each parameter that is not given its own name. */
  given(definition: Definition | undefined, args: readonly Expression[], from = 0): string {
    const pairs = args.slice(from).flatMap((each, at) => {
      const name = definition?.parameters[at + from] ?? '';
      return isNamed(each, name) ? [] : `${this.noun(each)} as the ${termOf(name)}`;
    });
    return pairs.length === 0 ? '' : ` (with ${allOf(pairs)})`;
  }

  /** What a definition is called in a sentence: `the DC`, `the attacker’s modifier`. */
  called(definition: Definition, args: readonly Expression[], usual = ''): Phrase {
    const [first] = args;
    const term = usual + termOf(definition.name);
    if (first && isOwner(definition, definition.parameters[0] ?? ''))
      return whole(`${possessive(this.noun(first))} ${term}${this.given(definition, args, 1)}`);
    if (first && args.length === 1) return open(`the ${term} for ${last(this.value(first), WHOLE)}`);
    return whole(`the ${term}${this.given(definition, args)}`);
  }

  /** What a formula that is a yes or no says. */
  answer(definition: Definition, args: readonly Expression[], holds: boolean): string {
    const { name, parameters } = definition;
    const known = args.length === 0 ? lookUp(QUESTIONS, name) : undefined;
    if (known) return `${known[0]} ${holds ? known[1] : known[2]}`;
    const [first] = args;
    const predicate = predicateOf(name) ?? [`counts as ${termOf(name)}`, `does not count as ${termOf(name)}`];
    if (first && isOwner(definition, parameters[0] ?? ''))
      return `${this.noun(first)} ${pick(predicate, holds)}${this.given(definition, args, 1)}`;
    return `${quoted(termOf(name))} ${holds ? 'applies' : 'does not apply'}${this.given(definition, args)}`;
  }

  /** `foe of the attacker`, to follow `each` or `every`. */
  member({ name, list }: Pick<Loop, 'name'> & { readonly list?: Expression }): string {
    const term = termOf(name);
    const role = name === 'who' ? '' : ` (as the ${term})`;
    if (list === undefined || isNamed(list, 'everyone')) return `combatant${role}`;
    if (isNamed(list, 'order')) return `combatant${role} in the order of turns`;
    if (list.kind === 'field' && list.name === 'foes')
      return `foe of ${this.noun(list.of)}${name === 'foe' ? '' : ` (as the ${term})`}`;
    if (list.kind === 'field' && list.name === 'side') return `${term} on ${this.noun(list)}`;
    return `${term} ${this.meaningOf(list)?.kind === 'rules' ? 'in' : 'among'} ${this.noun(list)}`;
  }

  /** ` whose nerve is 0`, to follow a member of a list. */
  narrowed(name: string | undefined, where: Expression | undefined): string {
    if (where === undefined || (where.kind === 'flag' && where.value)) return '';
    const [clause, member] = [this.clause(where), `the ${termOf(name ?? '')}`];
    const rest =
      name !== undefined && !isJoined(where) && clause.startsWith(member) ? clause.slice(member.length) : '';
    if (rest.startsWith('’s ')) return ` whose${rest.slice(2)}`;
    return /^ (is|has|can|cannot|does) /.test(rest) ? ` that${rest}` : ` for which ${clause}`;
  }

  builtIn(name: BuiltInName, args: readonly Expression[], holds = true): string {
    const form = BUILT_IN_WORDS[name];
    const { takes }: BuiltIn = BUILT_INS[name];
    const given = args.map((each, at) => (takes[at]?.kind === 'flag' ? this.clause(each) : this.noun(each)));
    return filled(typeof form === 'string' ? form : pick(form, holds), given);
  }

  private meaningOf(expression: Expression, within = this.within): Meaning | undefined {
    if (expression.kind !== 'name' || isTurnName(expression.name)) return undefined;
    const { name, site } = expression;
    const definitions = within ? [within.definition] : [];
    const isLocal =
      within?.definition.parameters.includes(name) ||
      statementsIn(definitions).some(
        (each) =>
          (each.kind === 'for' || each.kind === 'let') && each.name === name && each.site.from < site.from,
      );
    return isLocal && expression.args.length === 0 ? undefined : this.program.meaningOf(name, site.source);
  }

  /** The column that `attack.cost` reads, unless the field is a combatant's. */
  private columnOf({ of, name }: ExpressionOf<'field'>): Field | undefined {
    const isMode = /^(attack|defense|mode|held|lastAttack|lastDefense)$/.test('name' in of ? of.name : '');
    const rows = isMode ? MODE_TABLES.map((table) => fieldAt(this.program.vocabulary.ruleFields, table)) : [];
    return rows
      .map((table) =>
        table?.kind === 'table' && table.row.kind === 'group' ? lookUp(table.row.fields, name) : undefined,
      )
      .find(Boolean);
  }

  private word(expression: ExpressionOf<'text'>): string {
    const word = wordOf(expression);
    if (word === undefined)
      return quoted(
        expression.parts.map((part) => (typeof part === 'string' ? part : this.noun(part))).join(''),
      );
    const mode = [...MODE_TABLES, 'powers'].map((table) => valueAt(this.tables, [table, word])).find(Boolean);
    if (mode) return modeName(word, mode as { name?: string });
    if (word === '') return 'blank';
    return termOf(word) === inWords(word) ? quoted(inWords(word)) : termOf(word);
  }

  private dice({ count, sides, style = {}, many, perLevel }: ExpressionOf<'dice'>): Phrase {
    const number = typeof count === 'number' ? count : count.kind === 'number' ? count.value : undefined;
    const thrown =
      typeof count === 'number' || number !== undefined
        ? whole(`${number}d${sides}`)
        : open(`as many d${sides} as ${last(this.value(count), WHOLE)}`);
    const ways = [
      ...(perLevel ? ['per level'] : []),
      ...(style.rerolls
        ? [`rerolling each ${style.rerolls}${style.rerolls > 1 ? ' or less' : ''} once`]
        : []),
      ...(style.explodes ? [`rolling each ${sides} again and adding it`] : []),
      ...(style.cut ? [`${CUTS[style.cut]}${!many || isNumber(many, 1) ? '' : ` ${this.noun(many)}`}`] : []),
    ];
    if (ways.length === 0) return thrown;
    if (thrown.closed) return loose(`${thrown.text}, ${ways.join(', ')}`);
    return whole(`${thrown.text} ${perLevel && ways.length === 1 ? ways[0] : `(${ways.join(', ')})`}`);
  }

  private named(expression: ExpressionOf<'name'>): Phrase {
    const { name, args } = expression;
    const meaning = this.meaningOf(expression);
    if (meaning?.kind === 'formula') return this.called(meaning.formula.definition, args);
    if (meaning?.kind === 'rules') return whole(this.table(meaning.path));
    if (meaning?.kind !== 'built-in') return whole(name === 'me' ? 'it' : `the ${termOf(name)}`);
    if (name === 'min' || name === 'max') return this.extreme(name, args);
    const [only] = args;
    if (name === 'abs' && only?.kind === 'binary' && only.operator === '-')
      return open(`the difference between ${this.noun(only.left)} and ${this.noun(only.right)}`);
    const text = this.builtIn(meaning.name, args);
    return args.length === 0 ? whole(text) : text.includes(', ') ? loose(text) : open(text);
  }

  private extreme(name: 'min' | 'max', args: readonly Expression[]): Phrase {
    const limit = args.find(({ kind }) => kind === 'number');
    const [other, ...more] = args.filter((each) => each !== limit);
    if (limit && other && more.length === 0)
      return loose(`${this.noun(other)}, but at ${name === 'min' ? 'most' : 'least'} ${this.text(limit)}`);
    if (args.length === 2) return open(this.builtIn(name, args));
    return open(`the ${SUPERLATIVES[name]} of ${allOf(args.map((each) => inner(this.value(each), SUM)))}`);
  }

  private table(path: readonly string[]): string {
    const rules = { fields: this.program.vocabulary.ruleFields, tables: this.tables };
    return `the table ${quoted(tableTitle(rules, path.join('.')))}`;
  }

  /** `levels[who.level].die`, or any other look into a table. */
  private entry(expression: ExpressionOf<'field' | 'index'>): Phrase | undefined {
    const [keys, columns]: [string[], string[]] = [[], []];
    let root: Expression = expression;
    for (; root.kind === 'field' || root.kind === 'index'; root = root.of) {
      if (root.kind === 'field') columns.unshift(termOf(root.name));
      else keys.unshift(last(this.value(root.key), WHOLE));
    }
    const meaning = this.meaningOf(root);
    if (meaning?.kind !== 'rules') return undefined;
    const row =
      keys.length === 0 ? '' : ` for ${keys.join(meaning.path[0] === 'chart' ? ' against ' : ' and ')}`;
    const column = columns.length === 0 ? '' : `${quoted(columns.join(', '))} `;
    return whole(`the ${column}entry${row} in ${this.table(meaning.path)}`);
  }

  private part(expression: ExpressionOf<'field' | 'index'>): Phrase {
    const { of } = expression;
    const isOfSheet = of.kind === 'field' && (of.name === 'sheet' || of.name === 'given');
    const owner = possessive(inner(this.value(isOfSheet ? of.of : of), WHOLE));
    const word = expression.kind === 'field' ? expression.name : wordOf(expression.key);
    const column = expression.kind === 'field' ? this.columnOf(expression) : undefined;
    const term =
      expression.kind === 'index' && word === undefined
        ? `score in ${this.noun(expression.key)}`
        : column
          ? lower(column.label ?? termOf(word ?? ''))
          : this.fieldTerm(word ?? '', expression.site);
    return whole(`${owner} ${isOfSheet ? 'starting ' : ''}${term}`);
  }

  private calculation({ operator, left, right, isFraction }: ExpressionOf<'binary'>): Phrase {
    const [first, second] = [this.value(left), this.value(right)];
    if (operator === 'mod') {
      const isDifference = left.kind === 'binary' && left.operator === '-';
      const upward = isDifference ? ` (first add ${second.text} for as long as it is below 0)` : '';
      return open(`the remainder when ${inner(first, WHOLE)} is divided by ${last(second, WHOLE)}${upward}`);
    }
    if (isFraction && left.kind === 'number' && right.kind === 'number')
      return whole(`${first.text}/${second.text}`);
    const hold = operator === '+' || operator === '-' ? SUM : PRODUCT;
    const join = (end: string): string =>
      `${inner(first, hold)} ${SIGNS[operator]} ${end}${isFraction ? ' (not rounded)' : ''}`;
    // `2 × half the level` would not say which is rounded.
    const least = operator === '+' ? SUM : hold + 1;
    const closed = join(
      second.closed?.includes('÷') && hold === PRODUCT ? `(${second.text})` : inner(second, least),
    );
    if (operator === '/' && isNumber(right, 2) && first.hold === WHOLE && !first.closed && !isFraction)
      return { text: `half ${/^(the|its) /.test(first.text) ? '' : 'of '}${first.text}`, hold, closed };
    return second.closed && hold === SUM
      ? { text: join(last(second, least)), hold, closed }
      : { text: closed, hold };
  }

  private either({ condition, yes, no }: ExpressionOf<'if'>): Phrase {
    const [when, otherwise] = [this.subclause(condition, true), this.value(no)];
    const isHalved =
      yes.kind === 'binary' &&
      yes.operator === '/' &&
      isNumber(yes.right, 2) &&
      this.text(yes.left) === otherwise.text;
    if (isHalved) return loose(`${last(otherwise, WHOLE)}, halved if ${when}`);
    return loose(
      `${this.noun(yes)} if ${when}, and otherwise ${last(otherwise, no.kind === 'if' ? LOOSE : SUM)}`,
    );
  }

  private members({ loops, where }: ExpressionOf<'over'>): string {
    return (
      loops.map((loop) => this.member(loop)).join(' and ') +
      this.narrowed(loops.length === 1 ? loops[0]?.name : undefined, where)
    );
  }

  private over(expression: ExpressionOf<'over'>): Phrase {
    const { name, value, loops, by } = expression;
    const members = this.members(expression);
    if (name === 'first' || name === 'best') {
      const isLeast = by?.kind === 'unary' && by.operator === '-';
      const rank = by
        ? ` with the ${isLeast ? 'lowest' : 'highest'} value of ${this.noun(isLeast ? by.operand : by)}`
        : '';
      const one = `the ${by ? '' : 'first '}${members}${rank}`;
      return loose(loops.some((loop) => isNamed(value, loop.name)) ? one : `${this.noun(value)} for ${one}`);
    }
    if (name === 'total' && isNumber(value, 1)) return open(`1 for each ${members}`);
    const extreme = lookUp(SUPERLATIVES, name);
    return open(`the ${extreme ? `${extreme} value` : name} of ${this.noun(value)} over every ${members}`);
  }

  /** A clause among others, in brackets if it has parts of its own. */
  private subclause(expression: Expression, holds: boolean): string {
    if (expression.kind === 'unary') return this.subclause(expression.operand, !holds);
    const hasParts = isJoined(expression) && !(expression.kind === 'binary' && this.range(expression));
    const text = this.clause(expression, holds);
    return hasParts || expression.kind === 'if' || expression.kind === 'over' ? `(${text})` : text;
  }

  /** `x >= 1 and x <= 3`. */
  private range({ operator, left, right }: ExpressionOf<'binary'>): readonly [string, string] | undefined {
    if (operator !== 'and' || left.kind !== 'binary' || right.kind !== 'binary') return undefined;
    const isRange =
      left.operator === '>=' &&
      right.operator === '<=' &&
      left.left.kind !== 'dice' &&
      this.text(left.left) === this.text(right.left);
    return isRange
      ? [this.noun(left.left), `from ${this.noun(left.right)} to ${this.noun(right.right)}`]
      : undefined;
  }

  private joined(expression: ExpressionOf<'binary'>, holds: boolean): string {
    const range = this.range(expression);
    if (range) return `${range[0]} ${pick(being(range[1]), holds)}`;
    const parts = chainOf(expression, expression.operator).map((each) => this.subclause(each, holds));
    const word = (expression.operator === 'and') === holds ? 'and' : 'or';
    return parts.join(` ${word} `);
  }

  private comparison({ operator, left, right }: ExpressionOf<'binary'>, holds: boolean): string {
    const isEqual = (operator === '=') === holds;
    const isEquation = operator === '=' || operator === '!=';
    if (isEquation && right.kind === 'flag') return this.clause(left, isEqual === right.value);
    if (isEquation && right.kind === 'none') {
      const some = isEqual ? 'no' : 'some';
      const article = (term: string): string =>
        isEqual ? `no ${term}` : `${/^[aeiou]/.test(term) ? 'an' : 'a'} ${term}`;
      if (left.kind === 'name' && isTurnName(left.name)) return `there is ${article(left.name)}`;
      if (left.kind === 'field' && !this.entry(left)) {
        const term = this.columnOf(left) ? termOf(left.name) : this.fieldTerm(left.name, left.site);
        return `${this.noun(left.of)} has ${isPlural(term) ? `${some} ${term}` : article(term)}`;
      }
    }
    const subject = this.noun(left);
    const relation = pick(COMPARISONS[operator] ?? ['', 'not '], holds);
    return `${subject} ${isPlural(subject) ? 'are' : 'is'} ${relation}${this.noun(right)}`;
  }

  private asked(expression: ExpressionOf<'name'>, holds: boolean): string {
    const meaning = this.meaningOf(expression);
    if (meaning?.kind === 'built-in') return this.builtIn(meaning.name, expression.args, holds);
    if (meaning?.kind === 'formula') return this.answer(meaning.formula.definition, expression.args, holds);
    return `${quoted(termOf(expression.name))} ${holds ? 'applies' : 'does not apply'}`;
  }
}
