// Which of a page's text its styles hide, strike out, or raise as a footnote's mark.
import { compile } from 'css-select';
import type { Block, DeclarationList, Raw, StyleSheet } from 'css-tree';
import parse from 'css-tree/parser';
import type { Htmlparser2TreeAdapterMap } from 'parse5-htmlparser2-tree-adapter';

export type HtmlNode = Htmlparser2TreeAdapterMap['node'];
export type Element = Htmlparser2TreeAdapterMap['element'];

/** What is `absent` takes no room, and what is `hidden` leaves a gap. */
export type Look = 'absent' | 'hidden' | 'struck' | 'raised';

/** For each property, the values that give text a look. */
const LOOKS: ReadonlyMap<string, readonly [RegExp, Look]> = new Map([
  ['display', [/^none/, 'absent']],
  ['visibility', [/^(hidden|collapse)/, 'hidden']],
  ['opacity', [/^0(?![.\d]*[1-9])/, 'hidden']],
  ['text-decoration', [/line-through/, 'struck']],
  ['vertical-align', [/^(super|sub)/, 'raised']],
]);

/** What tags and well-known classes mean where a page is saved without its styles. */
const USUAL = `
  sup, sub { vertical-align: super }
  del, s, strike { text-decoration: line-through }
  [hidden], .sortkey, .sr-only, .visually-hidden, [class*=editsection] { display: none }`;

interface Declared {
  readonly property: string;
  readonly value: string;
  /** Of two declarations of one property, the heavier wins, or else the later, as in the CSS cascade. */
  readonly weight: number;
}

const INLINE = 1e6;
const IMPORTANT = 1e7;
const AS_TEXT = { parseValue: false, parseRulePrelude: false, parseAtrulePrelude: false };

function declaredIn({ children }: Block | DeclarationList, weight: number): Declared[] {
  return children.toArray().flatMap((node) => {
    if (node.type !== 'Declaration') return [];
    const property = node.property.toLowerCase().replace(/-line$/, '');
    const value = (node.value as Raw).value.trim().toLowerCase();
    return LOOKS.has(property)
      ? [{ property, value, weight: weight + (node.important ? IMPORTANT : 0) }]
      : [];
  });
}

function specificityOf(selector: string): number {
  const count = (pattern: RegExp): number => selector.match(pattern)?.length ?? 0;
  return count(/#/g) * 10_000 + count(/[.[:]/g) * 100 + count(/(^|[\s>+~])[a-z]/gi);
}

interface Rule {
  matches(node: HtmlNode): boolean;
  readonly declared: readonly Declared[];
}

/** Those under `@media` and the like hold only for some readers. */
function rulesIn(css: string, weightOf: (selector: string) => number): Rule[] {
  return (parse(css, AS_TEXT) as StyleSheet).children.toArray().flatMap((rule) =>
    rule.type !== 'Rule'
      ? []
      : (rule.prelude as Raw).value.split(/,(?![^(]*\))/).flatMap((selector) => {
          const declared = declaredIn(rule.block, weightOf(selector));
          try {
            return declared.length > 0 ? [{ matches: compile<HtmlNode, Element>(selector), declared }] : [];
          } catch {
            // A pseudo-element such as `td::before` matches no element.
            return [];
          }
        }),
  );
}

const USUAL_RULES = rulesIn(USUAL, () => -1);

export function looksUnder(css: string): (element: Element) => Look | undefined {
  const rules = [...USUAL_RULES, ...rulesIn(css, specificityOf)];
  return (element) => {
    const { style } = element.attribs;
    const declared = [
      ...rules.flatMap((rule) => (rule.matches(element) ? rule.declared : [])),
      ...(style
        ? declaredIn(parse(style, { ...AS_TEXT, context: 'declarationList' }) as DeclarationList, INLINE)
        : []),
    ].sort((left, right) => left.weight - right.weight);
    const values = new Map(declared.map(({ property, value }) => [property, value]));
    return [...LOOKS].find(([property, [pattern]]) => pattern.test(values.get(property) ?? ''))?.[1][1];
  };
}
