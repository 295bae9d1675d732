// From the parser's tree to expressions.
import type { SyntaxNode } from '@lezer/common';
import { LIMITS } from '../limits.js';
import { grouped } from '../words.js';
import { hasFraction, withFractions } from './fractions.js';
import { perLevel, readDice } from './parse-dice.js';
import { parser } from './rules.grammar';
import type { Expression, Operator, Site, Source } from './syntax.js';
import { RuleError } from './syntax.js';
import { explain } from './syntax-errors.js';

const TYPOGRAPHY: Readonly<Record<string, string>> = {
  '−': '-',
  '–': '-',
  '×': '*',
  '“': '"',
  '”': '"',
  '\u00a0': ' ',
};

const TOO_DEEP = `this formula is nested or chained more than ${LIMITS.ruleDepth} deep; give a part of it a name`;

/** What books and word processors print, as the parser takes it. No character moves. */
export const plainly = (text: string): string => text.replace(/[−–×“”\u00a0]/g, (each) => TYPOGRAPHY[each]!);

export function treeOf(top: 'Procedure' | 'Formula', text: string, site: Site): SyntaxNode {
  try {
    return parser.configure({ top }).parse(text).topNode;
  } catch (error) {
    // The parser builds its tree by recursion, which thousands of open brackets can take past the stack.
    if (error instanceof RangeError) throw new RuleError(site, TOO_DEEP);
    throw error;
  }
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child !== null; child = child.nextSibling)
    if (/^[A-Z]|^usual$/.test(child.name) && child.name !== 'Comment') children.push(child);
  return children;
}

export function firstError(node: SyntaxNode): SyntaxNode | undefined {
  let found: SyntaxNode | undefined;
  node.cursor().iterate((each) => {
    if (each.type.isError) found ??= each.node;
    return found === undefined;
  });
  return found;
}

const MOST_DECIMALS = 6;

const NONE = { attack: 'attack', defense: 'defense', defence: 'defense', one: 'combatant' } as const;

/** Reads the expressions of one definition, and numbers its dice. */
export class ExpressionReader {
  /** `text` is the part of the source that was parsed, from `offset` on. */
  constructor(
    private readonly source: Source,
    private readonly text: string,
    private readonly offset = 0,
    private readonly dice = { read: 0 },
  ) {}

  siteOf({ from, to }: { readonly from: number; readonly to: number }): Site {
    return { source: this.source, from: this.offset + from, to: this.offset + to };
  }

  textOf({ from, to }: SyntaxNode): string {
    return this.text.slice(from, to);
  }

  /** Reads all of its text as one formula. */
  whole(): Expression {
    const topNode = treeOf('Formula', this.text.replace(/[\r\n]/g, ' '), this.siteOf({ from: 0, to: 0 }));
    const error = firstError(topNode);
    if (error) throw new RuleError(this.siteOf(error), explain(error, this.text));
    return this.read(childrenOf(topNode)[0]!);
  }

  read(node: SyntaxNode, depth = 0): Expression {
    const site = this.siteOf(node);
    if (depth > LIMITS.ruleDepth) throw new RuleError(site, TOO_DEEP);
    const children = childrenOf(node);
    const part = (index: number): Expression => this.read(children[index]!, depth + 1);
    const word = (index: number): string => this.textOf(children[index]!);
    switch (node.name) {
      case 'Number':
        return this.numberOf(node, site);
      case 'Flag':
        return { site, kind: 'flag', value: this.textOf(node) === 'true' };
      case 'Text':
        return { site, kind: 'text', parts: this.partsOf(node) };
      case 'None':
        if (children.length === 0) return { site, kind: 'none' };
        if (Object.hasOwn(NONE, word(0)))
          return { site, kind: 'none', of: NONE[word(0) as keyof typeof NONE] };
        throw new RuleError(site, 'write `no attack`, `no defense` or `no one`');
      case 'Throw': {
        const at = children.findIndex(({ name }) => name === 'Dice');
        const count = at > 0 ? part(0) : undefined;
        const after = children[at + 1]?.name;
        const many = after === 'Group' ? part(at + 1) : undefined;
        return readDice(
          word(at) + (after === 'Explodes' ? '!' : ''),
          { count, many },
          site,
          this.dice.read++,
        );
      }
      case 'Group':
        return part(0);
      case 'Name':
        return { site, kind: 'name', name: this.textOf(node), args: [] };
      case 'usual':
        return { site, kind: 'usual', args: [] };
      case 'Call': {
        const args = children.slice(1).map((_, index) => part(index + 1));
        return word(0) === 'usual'
          ? { site, kind: 'usual', args }
          : { site, kind: 'name', name: word(0), args };
      }
      case 'Over': {
        const value = part(1);
        const loops = node.getChildren('Loop').map((loop) => {
          const [name, list] = childrenOf(loop) as [SyntaxNode, SyntaxNode];
          return { name: this.textOf(name), list: this.read(list, depth + 1) };
        });
        return {
          site,
          kind: 'over',
          name: word(0),
          value,
          loops,
          where: this.clause(node, 'Where', depth + 1),
          by: this.clause(node, 'By', depth + 1),
        };
      }
      case 'Field':
        return { site, kind: 'field', of: part(0), name: word(1) };
      case 'Index':
        return { site, kind: 'index', of: part(0), key: part(1) };
      case 'Choice': {
        const [condition, yes, no] = [part(0), part(1), part(2)];
        return { site, kind: 'if', condition, yes, no, isFraction: [yes, no].some(hasFraction) || undefined };
      }
      case 'Is': {
        const operand: Expression = { site, kind: 'is', who: part(0), ...this.suchIn(node) };
        return node.getChild('Not') ? { site, kind: 'unary', operator: 'not', operand } : operand;
      }
      case 'Unary':
        return { site, kind: 'unary', operator: word(0) as '-' | '+' | 'not', operand: part(1) };
      default: {
        const left = part(0);
        return (
          perLevel(left, site.to) ??
          withFractions({ site, kind: 'binary', left, operator: word(1) as Operator, right: part(2) })
        );
      }
    }
  }

  /** The condition that follows `is` or `can be`. */
  suchIn(node: SyntaxNode): { readonly name: string; readonly words: string } {
    const such = node.getChild('Such')!;
    const name = this.textOf(such.getChild('Name')!);
    return { name, words: such.getChild('in') ? `in ${name}` : name };
  }

  /** What follows `where`, `by` or `for`. */
  clause(node: SyntaxNode, name: 'Where' | 'By' | 'For' | 'Length', depth = 0): Expression | undefined {
    const clause = node.getChild(name);
    return clause === null ? undefined : this.read(childrenOf(clause)[0]!, depth);
  }

  private numberOf(node: SyntaxNode, site: Site): Expression {
    const [, whole = '', decimals = '', percent] = /^(\d+)\.?(\d*)(%?)/.exec(this.textOf(node))!;
    const [top, places] = [Number(whole + decimals), decimals.length + (percent ? 2 : 0)];
    if (places > MOST_DECIMALS)
      throw new RuleError(site, `a number has at most ${MOST_DECIMALS} decimals; for a third, write \`1/3\``);
    if (top > LIMITS.ruleNumber)
      throw new RuleError(site, `this number is past the limit of ${grouped(LIMITS.ruleNumber)}`);
    return places === 0
      ? { site, kind: 'number', value: top }
      : { site, kind: 'fraction', top, bottom: 10 ** places };
  }

  private partsOf(node: SyntaxNode): (string | Expression)[] {
    let at = node.from + 1;
    return this.textOf(node)
      .slice(1, -1)
      .split(/(\{[^{}]*\})/)
      .map((part, index) => {
        const from = at;
        at += part.length;
        // From the source, since a sentence keeps its dashes.
        if (index % 2 === 0) return this.source.text.slice(this.offset + from, this.offset + at);
        // Dice in a sentence are numbered apart, so that wording a rule moves none of its dice.
        return new ExpressionReader(this.source, part.slice(1, -1), this.offset + from + 1, {
          read: -1000,
        }).whole();
      });
  }
}
