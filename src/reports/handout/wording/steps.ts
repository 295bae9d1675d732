// The statements of a step in words, as a list of things to do.
import type { BuiltInName } from '../../../engine/language/built-ins.js';
import type { Defined } from '../../../engine/language/program.js';
import type { Block, Expression, Statement, StatementOf } from '../../../engine/language/syntax.js';
import { expressionsOf, wordOf } from '../../../engine/language/syntax.js';
import { counted, inWords } from '../../../engine/words.js';
import { isNamed } from '../played.js';
import { filled } from './built-ins.js';
import type { FormulaWords } from './formulas.js';
import { isJoined } from './formulas.js';
import type { Line } from './phrase.js';
import { governing } from './phrase.js';
import { eventTitle, isPlural, quoted, stepWordsOf, termOf, titleOf } from './terms.js';

/** The lines of a step that is to be told where it is run, and not under a heading of its own. */
export type TellInPlace = (step: Defined, isUsual: boolean) => readonly Line[] | undefined;

export class StepWords {
  constructor(
    private readonly words: FormulaWords,
    private readonly inPlace: TellInPlace,
  ) {}

  block(block: Block): Line[] {
    return block.flatMap((each) => this.statement(each));
  }

  private statement(statement: Statement): Line | readonly Line[] {
    const { words } = this;
    switch (statement.kind) {
      case 'say':
      case 'count':
        return [];
      case 'let': {
        const { name, value } = statement;
        if (words.isYesOrNo(value))
          return {
            text: `check whether ${words.clause(value)}. If so, ${quoted(termOf(name))} applies below`,
          };
        const rolls = [...expressionsOf(value)].some(({ kind }) => kind === 'dice');
        const opening = !rolls
          ? `work out the ${termOf(name)}:`
          : name === 'roll'
            ? 'roll'
            : `roll for the ${termOf(name)}:`;
        return { text: `${opening} ${words.text(value)}` };
      }
      case 'change':
        return { text: this.change(statement) };
      case 'wins':
        return { text: `${words.noun(statement.who)} wins the duel${this.way(statement.way)}` };
      case 'beaten':
        return { text: `${words.noun(statement.who)} is beaten${this.way(statement.way)}` };
      case 'becomes': {
        const verb = statement.holds ? 'is now' : 'is no longer';
        return {
          text: `${words.noun(statement.who)} ${verb} ${termOf(statement.words)}${this.length(statement)}`,
        };
      }
      case 'announce': {
        const [answer] = words.program.events
          .answersTo(statement.event)
          .toSorted((left, right) => right.definition.parameters.length - left.definition.parameters.length);
        const args = statement.args.slice(0, answer?.definition.parameters.length);
        return {
          text: `follow ${quoted(eventTitle(statement.event))}${words.given(answer?.definition, args)}`,
        };
      }
      case 'run':
        return this.run(statement);
      case 'if':
        return this.branches(statement, 'if');
      case 'for': {
        const { name, where, body, site } = statement;
        const each = `for each ${words.member(statement)}`;
        return where && isJoined(where)
          ? governing(each, this.block([{ site, kind: 'if', condition: where, yes: body, no: [] }]))
          : governing(each + words.narrowed(name, where), this.block(body));
      }
      case 'at once':
        return {
          text: 'all of this happens at once, so nobody’s defeat cuts it short',
          under: this.block(statement.body),
        };
      case 'in secret':
        return {
          text: 'make these choices in secret, and then reveal them',
          under: this.block(statement.body),
        };
      case 'choose':
        return { text: this.choice(statement) };
    }
  }

  private branches({ condition, yes, no }: StatementOf<'if'>, opening: string): Line[] {
    const [only, ...more] = yes;
    if (only?.kind === 'if' && more.length + no.length + only.no.length === 0) {
      const both: Expression = {
        site: only.site,
        kind: 'binary',
        operator: 'and',
        left: condition,
        right: only.condition,
      };
      return this.branches({ ...only, condition: both }, opening);
    }
    const lead = (holds: boolean): string => `${opening} ${this.words.clause(condition, holds)}`;
    if (yes.length === 0) return [governing(lead(false), this.block(no))];
    const [next] = no;
    const otherwise =
      no.length === 1 && next?.kind === 'if'
        ? this.branches(next, 'otherwise, if')
        : no.length > 0
          ? [governing('otherwise', this.block(no))]
          : [];
    return [governing(lead(true), this.block(yes)), ...otherwise];
  }

  private way(way: Expression): string {
    const word = wordOf(way);
    return ` (${word === undefined ? this.words.text(way) : inWords(word)})`;
  }

  private length({ amount, unit, countsThis }: StatementOf<'becomes'>): string {
    if (amount === undefined) return '';
    const counting = countsThis ? ', counting this one' : '';
    if (amount.kind !== 'number')
      return ` for as many ${unit === 'turns' ? 'of its turns' : `rounds${counting && `${counting},`}`} as ${this.words.text(amount)}`;
    if (unit !== 'turns') return ` for ${counted(amount.value, 'round')}${counting}`;
    return amount.value === 1 ? ' until the end of its next turn' : ` for its next ${amount.value} turns`;
  }

  private change({ subject, operator, value }: StatementOf<'change'>): string {
    const { words } = this;
    if (value.kind === 'flag' && subject.kind === 'field') {
      const [yes] = words.predicate(subject);
      const turned = value.value ? 'now' : 'no longer';
      return `${words.noun(subject.of)} ${/^(is|can) /.test(yes) ? yes.replace(' ', ` ${turned} `) : `${turned} ${yes}`}`;
    }
    if (value.kind === 'flag') return `from now on, ${words.clause(subject, value.value)}`;
    if (words.isYesOrNo(value) || words.isYesOrNo(subject))
      return `check whether ${words.clause(value)}. If so, ${words.clause(subject)} from now on. If not, ${words.clause(subject, false)}`;
    const [changed, amount] = [words.noun(subject), words.noun(value)];
    switch (operator) {
      case '=':
        if (value.kind === 'none' && isNamed(subject, 'attack')) return 'this is a new attack, with no mode';
        if (value.kind === 'none' && isNamed(subject, 'defense'))
          return 'the target has no defense against this attack';
        if (isNamed(subject, 'defense')) return `the attack meets ${amount}`;
        return `set ${changed} to ${words.text(value)}`;
      case '+=':
        return `add ${amount} to ${changed}`;
      case '-=':
        return `subtract ${amount} from ${changed}`;
      case 'loses': {
        const term = subject.kind === 'field' ? words.fieldTerm(subject.name, subject.site) : '';
        if (subject.kind !== 'field' || / count$|^time left /.test(term))
          return `reduce ${changed} by ${amount}, to no less than 0`;
        const isCounted = value.kind === 'number' || (value.kind === 'dice' && /^\d+d\d+$/.test(amount));
        const unit = amount === '1' && isPlural(term) ? term.replace(/s$/, '') : term;
        return `${words.noun(subject.of)} loses ${isCounted ? `${amount} ${unit}` : `${term} equal to ${amount}`}`;
      }
    }
  }

  private choice({ name, who, where }: StatementOf<'choose'>): string {
    const { words } = this;
    const chooser = who ? words.noun(who) : `the ${name === 'attack' ? 'attacker' : 'target'}`;
    const mode = name === 'attack' ? 'an attack' : who ? 'a standing defense' : 'a defense';
    const limit = where && where.kind !== 'flag' ? words.clause(where) : undefined;
    const role = who && limit?.includes('the target') && !isNamed(who, 'target') ? ' (as the target)' : '';
    const subject = `the ${name} `;
    const isOfMode = limit?.startsWith(subject) && where?.kind === 'name';
    const which = isOfMode
      ? ` that ${limit?.slice(subject.length)}`
      : limit
        ? `, provided that ${limit}`
        : '';
    const stays = who
      ? '. That defense meets every attack on it, at no further cost, until it picks again'
      : '';
    if (where?.kind === 'flag' && !where.value) return `${chooser} has no ${name}`;
    return `${chooser}${role} may pick ${mode}${which}${stays}`;
  }

  private run({ step }: StatementOf<'run'>): Line | readonly Line[] {
    const { words } = this;
    const isUsual = step.kind === 'usual';
    const meant = isUsual ? words.within?.usual : words.program.stepNamed(step.name, step.site.source);
    if (typeof meant !== 'object') return meant ? { text: this.builtIn(meant, step.args) } : [];
    const told = this.inPlace(meant, isUsual && step.args.length === 0);
    if (told) return told;
    const { definition } = meant;
    const form = stepWordsOf(definition)?.[1];
    const given = words.given(definition, step.args);
    if (isUsual) {
      const args = (words.within?.definition.parameters ?? []).map((name) => `the ${termOf(name)}`);
      return {
        text:
          form && !given
            ? `${filled(form, args)} as usual`.replace(/ hits as usual$/, ' has its usual effect')
            : `follow the usual rule${given}`,
      };
    }
    const args = step.args.map((each) => words.noun(each));
    return { text: form ? filled(form, args) : `follow ${quoted(titleOf(definition))}${given}` };
  }

  private builtIn(name: BuiltInName, args: readonly Expression[]): string {
    const { words } = this;
    const [who, other, feet] = args;
    if (name === 'move' && who && other && feet?.kind === 'unary' && feet.operator === '-')
      return `${words.noun(who)} moves ${words.noun(feet.operand)} feet straight away from ${words.noun(other)}`;
    const text = words.builtIn(name, args);
    if (name === 'move' && feet?.kind === 'number') return text.replace(/ \([^(]*\)$/, '');
    if (name !== 'orderTurns' && name !== 'orderSides') return text;
    const ties = [...args.slice(1).map((each) => `by the higher of ${words.noun(each)}`), 'at random'];
    return `${text.replaceAll('the combatant’s', 'each combatant’s')}. Break a tie ${ties.join(', and then ')}`;
  }
}
