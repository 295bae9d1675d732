import { parse, parseFragment } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import type { Element, HtmlNode, Look } from './styles.js';
import { looksUnder } from './styles.js';
import type { Line, PagePart, Written } from './worksheet.js';
import { MOST_CELLS, refusal, tooLarge } from './worksheet.js';

const NO_TEXT = ['head', 'script', 'style'];
const BREAKS = ['br', 'p', 'div', 'li'];
const DEEPEST = 500;

const nameOf = (node: HtmlNode): string => ('attribs' in node ? node.name : '');
const childrenOf = (node: HtmlNode): HtmlNode[] => ('children' in node ? node.children : []);
const elementsIn = (node: HtmlNode, ...names: string[]): Element[] =>
  childrenOf(node).filter((child): child is Element => names.includes(nameOf(child)));
const lineOf = (node: HtmlNode): number => node.sourceCodeLocation?.startLine ?? 1;

type Looks = (node: HtmlNode) => Look | undefined;

function looksOn(page: HtmlNode, source: string): Looks {
  const stylesIn = (node: HtmlNode, depth: number): string[] => {
    if (depth > DEEPEST) throw refusal({ source }, `is nested more than ${DEEPEST} deep`);
    return nameOf(node) === 'style' && !/^print$/i.test((node as Element).attribs.media ?? '')
      ? childrenOf(node).map((text) => wordsIn(text))
      : childrenOf(node).flatMap((child) => stylesIn(child, depth + 1));
  };
  const lookOf = looksUnder(stylesIn(page, 0).join('\n'));
  const known = new Map<HtmlNode, Look | undefined>();
  return (node) => {
    if (!known.has(node)) {
      const look = 'attribs' in node ? lookOf(node) : undefined;
      // Superscript is ignored on a table's own elements.
      known.set(node, look === 'raised' && /^t([dhr]|body|head|foot)$/.test(nameOf(node)) ? undefined : look);
    }
    return known.get(node);
  };
}

/** Without what has one of `looks`: a raised mark is a footnote's, and what is struck out no longer holds. */
function wordsIn(node: HtmlNode, looks?: Looks): string {
  if (adapter.isTextNode(node)) return node.data;
  const isRead = !NO_TEXT.includes(nameOf(node)) && !looks?.(node);
  const words = isRead ? childrenOf(node).reduce((all, child) => all + wordsIn(child, looks), '') : '';
  return BREAKS.includes(nameOf(node)) ? ` ${words} ` : words;
}

export function writtenInHtml(html: string, source: string): Exclude<Written, string> {
  const fragment = parseFragment(html, { treeAdapter: adapter });
  return { text: wordsIn(fragment, looksOn(fragment, source)), unseen: wordsIn(fragment) };
}

/** A merged cell is repeated in each place that it covers, unless it is a row to itself, such as a title. */
function linesOf(table: HtmlNode, looks: Looks, source: string): Line[] {
  let size = 0;
  const sections = elementsIn(table, 'thead', 'tbody', 'tfoot');
  // A wiki folds a table away by hiding every row but the first.
  const isFolded = sections
    .flatMap((section) => elementsIn(section, 'tr'))
    .every((row, index) => index === 0 || looks(row) === 'absent');
  return sections.flatMap((section) => {
    const rows = elementsIn(section, 'tr');
    const lines = rows.map((row) => ({ line: lineOf(row), cells: [] as Written[] }));
    for (const [index, row] of rows.entries()) {
      const own = lines[index]?.cells ?? [];
      const isAbsent = (cell: Element): number => Number(looks(cell) === 'absent');
      const cells = elementsIn(row, 'td', 'th').sort((left, right) => isAbsent(left) - isAbsent(right));
      const alone = cells.length === 1 && own.length === 0;
      let column = 0;
      for (const cell of cells) {
        const span = (name: string): number => Number.parseInt(cell.attribs[name] ?? '', 10);
        const width = alone ? 1 : Math.max(1, span('colspan') || 1);
        const height = span('rowspan') === 0 ? rows.length : Math.max(1, span('rowspan') || 1);
        const text = looks(row) && !isFolded ? '' : wordsIn(cell, looks);
        while (own[column] !== undefined) column++;
        for (const covered of lines.slice(index, index + height)) {
          size += width;
          if (size > MOST_CELLS) throw tooLarge(source);
          for (let at = column; at < column + width; at++)
            covered.cells[at] = { text, unseen: wordsIn(cell) };
        }
      }
    }
    return lines;
  });
}

export function partsOfHtml(html: string, source: string): PagePart[] {
  const page = parse(html, { sourceCodeLocationInfo: true, treeAdapter: adapter });
  const looks = looksOn(page, source);
  const partsIn = (node: HtmlNode): PagePart[] => {
    if (NO_TEXT.includes(nameOf(node))) return [];
    const inner = childrenOf(node).flatMap(partsIn);
    // A table with another in it only lays out the page. One that is hidden whole is in a closed tab.
    if (inner.some(({ kind }) => kind === 'table')) return inner;
    if (nameOf(node) === 'table') {
      const caption = elementsIn(node, 'caption').map((each) => wordsIn(each, looks));
      return [{ kind: 'table', lines: linesOf(node, looks, source), caption: caption.join(' ') }];
    }
    const kind = /^h\d$/.test(nameOf(node)) ? 'heading' : 'text';
    if (kind === 'text' && inner.some((part) => part.kind === 'heading')) return inner;
    const text = wordsIn(node, looks);
    return text.trim() === '' ? [] : [{ kind, text, line: lineOf(node) }];
  };
  return partsIn(page);
}
