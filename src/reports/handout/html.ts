import { escapeXml } from '../formats/escape.js';
import type { Handout, HandoutMechanic } from './handout.js';
import { HEADINGS } from './handout.js';
import type { Entry, HandoutTable } from './tables.js';
import { marked } from './tables.js';

const STYLE = `
:root { color-scheme: light; --ink: #1d1a17; --muted: #5b544c; --accent: #6b1d16; }
* { box-sizing: border-box; print-color-adjust: exact; }
body { margin: 0 auto; padding: 2.5rem 1.5rem; max-width: 52rem; background: #fff; color: var(--ink);
  font: 1rem/1.45 Charter, "Bitstream Charter", Cambria, Georgia, serif; overflow-wrap: break-word; }
h1, h2, h3 { color: var(--accent); line-height: 1.2; break-after: avoid; }
h1 { margin: 0; font-size: clamp(1.6rem, 6vw, 2.2rem); }
h2 { margin: 1.4rem 0 .5rem; border-bottom: 1px solid; font-size: 1.25rem; font-variant: small-caps; }
h3 { margin: 0 0 .2rem; font-size: 1rem; }
p, ul { margin: .4rem 0; }
ul { padding-left: 1.2rem; }
header p { color: var(--muted); font-style: italic; }
pre { margin: .2rem 0 .6rem; padding-left: .8rem; border-left: 2px solid #d9d1c3; font-size: .78rem; white-space: pre-wrap; }
.tables { display: flex; flex-wrap: wrap; gap: 1rem 2rem; }
.table { flex: 1 1 auto; min-width: min(100%, 14rem); max-width: 100%; break-inside: avoid; }
.table.narrow { max-width: min(100%, 24rem); }
.table div { overflow-x: auto; }
.table p { contain: inline-size; }
table { width: 100%; border-collapse: collapse; font-size: .9rem; line-height: 1.25; font-variant-numeric: lining-nums tabular-nums; }
th, td { padding: .2rem .45rem; text-align: center; }
thead th { border-bottom: 1px solid var(--ink); vertical-align: bottom; }
tbody th, .key { text-align: left; }
tbody th { font-weight: normal; }
.wide tbody th { min-width: 7.5em; }
tbody tr:nth-child(even) { background: #f3efe7; }
tbody tr.block { border-top: 1px solid #a79e90; }
tbody .changed { background: #ffe7a0; font-weight: bold; }
.table p, footer { color: var(--muted); font-size: .8rem; }
footer { margin-top: 1.2rem; padding-top: .4rem; border-top: 1px solid #d9d1c3; }
@media screen and (max-width: 36rem) {
  body { padding: 1.2rem .6rem; }
  table { font-size: .72rem; }
  .wide tbody th { min-width: 0; }
  th, td { padding: .25rem .15rem; }
  .wide thead th:not(.key) span { display: inline-block; max-height: 6.5rem; writing-mode: vertical-rl; rotate: 180deg; text-align: left; }
}
@page { margin: 14mm; }
@media print {
  :root { font-size: 10pt; }
  body { padding: 0; max-width: none; }
  .table div { overflow: visible; }
  th, td { padding: .1rem .4rem; }
  p:has(+ pre) { break-after: avoid; }
  tr, li, pre { break-inside: avoid; }
}
`;

/** With more columns than this, a phone has room only if their headings stand upright. */
const MOST_LEVEL_HEADINGS = 5;

function tag(name: string, words: string, attributes = ''): string {
  return `<${name}${attributes}>${escapeXml(words)}</${name}>`;
}

/** One page that needs no network and runs no script. */
export function handoutHtml({ title, lead, changes, mechanics, tables, footnotes }: Handout): string {
  const section = (heading: string, parts: readonly string[], open = '', close = ''): string =>
    parts.length === 0
      ? ''
      : `<section>\n${tag('h2', heading)}\n${open}${parts.join('\n')}${close}\n</section>\n`;
  const sections = [
    section(
      HEADINGS.changes,
      changes.map((each) => tag('li', each)),
      '<ul>',
      '</ul>',
    ),
    section(HEADINGS.mechanics, mechanics.map(mechanicHtml)),
    section(HEADINGS.tables, tables.map(tableHtml), '<div class="tables">', '</div>'),
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
${tag('title', title)}
<style>${STYLE}</style>
</head>
<body>
<header>${tag('h1', title)}${lead && tag('p', lead)}</header>
<main>
${sections.join('')}</main>
${tag('footer', footnotes.join(' '))}
</body>
</html>
`;
}

function mechanicHtml({ heading, comment = '', text, showsText }: HandoutMechanic): string {
  const opening = heading === undefined ? '' : `${tag('strong', `${heading}.`)} `;
  const lines = text.replaceAll('\t', '    ').split('\n').map(escapeXml);
  return `<p>${opening}${escapeXml(comment)}</p>${showsText ? `<pre>${lines.join('\n')}</pre>` : ''}`;
}

function tableHtml({ title, note, columns, keys, rows }: HandoutTable): string {
  const head = columns.map(
    (column, index) => `<th scope="col"${index < keys ? ' class="key"' : ''}>${tag('span', column)}</th>`,
  );
  const cell = (entry: Entry, index: number): string =>
    tag(
      index < keys ? 'th' : 'td',
      marked(entry),
      `${index < keys ? ' scope="row"' : ''}${entry.changed ? ' class="changed"' : ''}`,
    );
  const body = rows.map(
    (row) => `<tr${keys > 1 && row[0]?.text ? ' class="block"' : ''}>${row.map(cell).join('')}</tr>`,
  );
  return `<div class="table${columns.length > MOST_LEVEL_HEADINGS ? ' wide' : columns.length <= 3 ? ' narrow' : ''}">${tag('h3', title)}<div><table>
<thead><tr>${head.join('')}</tr></thead>
<tbody>${body.join('\n')}</tbody></table></div>${note ? tag('p', note) : ''}</div>`;
}
