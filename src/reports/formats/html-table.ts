// A table that is never cut off. As its room shrinks, each ± goes under its figure, and at last each row becomes a block.
import { textWidth } from '../charts/lettering.js';
import type { Table } from '../document.js';
import { escapeXml, tag } from './escape.js';

const PADDING = 1.3;
/** In ems, the least that a column of phrases can be read in. */
const PHRASES = 6;
/** A page's own font may run wider than the one that the estimates are for. */
const SPARE = 1.12;
const MARGIN = /\u00a0(?=±)/;

const ems = (words: string): number => (SPARE * textWidth(words, 100)) / 100;

/** The ems that a table needs, in steps of two: with each ± beside its figure, and with it below. */
function widthsOf({ columns, rows }: Table): [beside: number, below: number] {
  const widthWith = (breaks: RegExp): number => {
    const longest = (words: string): number => Math.max(...words.split(breaks).map(ems));
    const least = (entry: string): number =>
      Math.max(longest(entry), entry.includes(' ') ? Math.min(ems(entry), PHRASES) : 0);
    const widths = columns.map((column, index) =>
      rows.reduce((width, row) => Math.max(width, least(row[index] ?? '')), SPARE * longest(column)),
    );
    return 2 * Math.ceil(widths.reduce((sum, width) => sum + width + PADDING, -PADDING) / 2);
  };
  return [widthWith(/ /), widthWith(new RegExp(` |${MARGIN.source}`))];
}

export function tableHtml(block: Table): string {
  const { title, columns, rows, keys, note, stressed, folded } = block;
  const head = columns.map((column, index) =>
    tag('th', column, `scope="col"${index < keys ? '' : ' class="figure"'}`),
  );
  const entry = (words: string, down: number, index: number): string => {
    const label = `data-label="${escapeXml(columns[index] ?? '')}"${stressed?.[down]?.[index] ? ' class="stressed"' : ''}`;
    if (index < keys) return tag('th', words, `scope="row" ${label}`);
    const at = words.search(MARGIN);
    return at < 0
      ? tag('td', words, label)
      : `<td ${label}>${escapeXml(words.slice(0, at))}${tag('span', words.slice(at))}</td>`;
  };
  const body = rows.map(
    (row, down) => `<tr>${row.map((words, index) => entry(words, down, index)).join('')}</tr>`,
  );
  const table = `<div class="table ${classOf(block)}"><table>${title && !folded ? tag('caption', title) : ''}
<thead><tr>${head.join('')}</tr></thead>
<tbody>${body.join('\n')}</tbody></table>${note ? tag('p', note, 'class="aside"') : ''}</div>`;
  return folded ? `<details>${tag('summary', title ?? 'Table')}${table}</details>` : table;
}

const classOf = (table: Table): string => `needs-${widthsOf(table).join('-')}`;

const AS_BLOCKS = [
  ':is(table, caption, tbody) { display: block; }',
  'thead { display: none; }',
  'tr { display: grid; grid-template-columns: repeat(auto-fill, minmax(7em, 1fr)); gap: .3em .8em; padding: .6em 0; border-top: 1px solid var(--rule); }',
  ':is(th, td) { padding: 0; border: 0; text-align: left; overflow-wrap: anywhere; }',
  'th { grid-column: 1 / -1; }',
  'th:first-child { font-weight: 600; }',
  'td { align-self: end; }',
  ':is(th, td):empty { display: none; }',
  '[data-label]::before { content: attr(data-label); color: var(--muted); font-size: .85em; font-weight: normal; line-height: 1.25; }',
  'th::before { margin-right: .5em; }',
  'td::before { display: block; }',
];

/** The style that these tables need, since a query cannot take its width from the table. */
export function tableStyle(tables: readonly Table[]): string {
  const styles = tables.map((table) => {
    const [beside, below] = widthsOf(table);
    const name = `.${classOf(table)}`;
    return `@container (${below}em <= width < ${beside}em) { ${name} td span { display: block; line-height: 1.1; } }
@container (width < ${below}em) { ${AS_BLOCKS.map((rule) => `${name} ${rule}`).join(' ')} }
`;
  });
  return [...new Set(styles)].join('');
}
