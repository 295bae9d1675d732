import type { DefaultTreeAdapterTypes } from 'parse5';
import { parse, parseFragment } from 'parse5';
import type { PagePart } from './page.js';
import type { Line } from './worksheet.js';
import { MOST_CELLS, refusal, tooLarge } from './worksheet.js';

type HtmlNode = DefaultTreeAdapterTypes.Node;
type Element = DefaultTreeAdapterTypes.Element;

/** A superscript is a footnote's mark, and what is struck out no longer holds. */
const UNREAD = ['head', 'script', 'style', 'sup', 'del', 's', 'strike'];
const BREAKS = ['br', 'p', 'div', 'li'];
const DEEPEST = 500;

const childrenOf = (node: HtmlNode): HtmlNode[] => ('childNodes' in node ? node.childNodes : []);
const elementsIn = (node: HtmlNode, ...names: string[]): Element[] =>
  childrenOf(node).filter((child): child is Element => names.includes(child.nodeName));
const attribute = (node: HtmlNode, name: string): string =>
  ('attrs' in node && node.attrs.find((each) => each.name === name)?.value) || '';
const lineOf = (node: HtmlNode): number | undefined =>
  'sourceCodeLocation' in node ? node.sourceCodeLocation?.startLine : undefined;

/** A wiki hides a sorting key in a cell, and puts an "edit" link in a heading. */
const isUnread = (node: HtmlNode): boolean =>
  UNREAD.includes(node.nodeName) ||
  (node.nodeName === 'span' &&
    /display: ?none|editsection/.test(attribute(node, 'style') + attribute(node, 'class')));

function wordsIn(node: HtmlNode): string {
  if ('value' in node) return node.value;
  const words = isUnread(node) ? '' : childrenOf(node).map(wordsIn).join('');
  return BREAKS.includes(node.nodeName) ? ` ${words} ` : words;
}

export function textOfHtml(html: string): string {
  return wordsIn(parseFragment(html));
}

/** A merged cell is repeated in each place that it covers, unless it is a row to itself, such as a title. */
function linesOf(table: HtmlNode, source: string): Line[] {
  let size = 0;
  return elementsIn(table, 'thead', 'tbody', 'tfoot').flatMap((section) => {
    const rows = elementsIn(section, 'tr');
    const lines = rows.map((row) => ({ line: lineOf(row) ?? 1, cells: [] as string[] }));
    for (const [index, row] of rows.entries()) {
      const own = lines[index]?.cells ?? [];
      const cells = elementsIn(row, 'td', 'th');
      const alone = cells.length === 1 && own.length === 0;
      let column = 0;
      for (const cell of cells) {
        const span = (name: string): number => Math.max(1, Number.parseInt(attribute(cell, name), 10) || 1);
        const [width, words] = [alone ? 1 : span('colspan'), wordsIn(cell)];
        while (own[column] !== undefined) column++;
        for (const covered of lines.slice(index, index + span('rowspan'))) {
          size += width;
          if (size > MOST_CELLS) throw tooLarge(source);
          for (let at = column; at < column + width; at++) covered.cells[at] = words;
        }
      }
    }
    return lines;
  });
}

export function partsOfHtml(html: string, source: string): PagePart[] {
  const partsIn = (node: HtmlNode, depth: number): PagePart[] => {
    if (depth > DEEPEST) throw refusal({ source }, `is nested more than ${DEEPEST} deep`);
    if (isUnread(node)) return [];
    const inner = childrenOf(node).flatMap((child) => partsIn(child, depth + 1));
    // A table with another in it only lays out the page.
    if (inner.some(({ kind }) => kind === 'table')) return inner;
    if (node.nodeName === 'table') {
      const caption = elementsIn(node, 'caption').map(wordsIn).join(' ');
      return [{ kind: 'table', lines: linesOf(node, source), caption }];
    }
    const kind = /^h\d$/.test(node.nodeName) ? 'heading' : 'text';
    if (kind === 'text' && inner.some((part) => part.kind === 'heading')) return inner;
    const text = wordsIn(node);
    return text.trim() === '' ? [] : [{ kind, text, line: lineOf(node) ?? 1 }];
  };
  return partsIn(parse(html, { sourceCodeLocationInfo: true }), 0);
}
