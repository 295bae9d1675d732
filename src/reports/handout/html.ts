import { pageOf } from '../formats/html.js';
import type { Handout } from './handout.js';

/** A handout looks like a page of a rulebook. On a phone, a table of six columns or more has its headings upright. */
const STYLE = `
:root { color-scheme: light; --ink: #1d1a17; --muted: #5b544c; --accent: #6b1d16; }
* { box-sizing: border-box; print-color-adjust: exact; }
body { margin: 0 auto; padding: 2.5rem 1.5rem; max-width: 52rem; background: #fff; color: var(--ink);
  font: 1rem/1.45 Charter, "Bitstream Charter", Cambria, Georgia, serif; overflow-wrap: break-word; }
h1, h2, caption { color: var(--accent); line-height: 1.2; break-after: avoid; }
h1 { margin: 0; font-size: clamp(1.6rem, 6vw, 2.2rem); }
h2 { flex-basis: 100%; margin: 1.4rem 0 .5rem; border-bottom: 1px solid; font-size: 1.25rem; font-variant: small-caps; }
caption { padding-bottom: .2rem; font-size: 1rem; font-weight: bold; text-align: left; }
p, ul { margin: .4rem 0; }
ul { padding-left: 1.2rem; }
ul ul { margin: 0; }
p:has(+ ul) { margin-bottom: 0; break-after: avoid; }
p + ul { margin-top: .1rem; }
nav { display: none; }
header p { color: var(--muted); font-style: italic; }
section:has(.table) { display: flex; flex-wrap: wrap; gap: 0 2rem; }
.table { flex: 1 1 auto; min-width: min(100%, 14rem); max-width: 100%; margin-bottom: 1rem; overflow-x: auto; break-inside: avoid; }
.table:not(:has(thead th:nth-child(4))) { max-width: min(100%, 24rem); }
.table p { contain: inline-size; }
table { width: 100%; border-collapse: collapse; font-size: .9rem; line-height: 1.25; font-variant-numeric: lining-nums tabular-nums; }
th, td { padding: .2rem .45rem; text-align: center; }
thead th { border-bottom: 1px solid var(--ink); vertical-align: bottom; }
th:not(.figure) { text-align: left; }
tbody th { font-weight: normal; }
.table:has(thead th:nth-child(6)) tbody th { min-width: 7.5em; }
tbody tr:nth-child(even) { background: #f3efe7; }
tbody tr:has(th:not(:empty) + th) { border-top: 1px solid #a79e90; }
tbody .stressed { background: #ffe7a0; font-weight: bold; }
.table p, footer { color: var(--muted); font-size: .8rem; }
footer { margin-top: 1.2rem; padding-top: .4rem; border-top: 1px solid #d9d1c3; }
@media screen and (max-width: 36rem) {
  body { padding: 1.2rem .6rem; }
  table { font-size: .72rem; }
  .table:has(thead th:nth-child(6)) tbody th { min-width: 0; }
  th, td { padding: .25rem .15rem; }
  .table:has(thead th:nth-child(6)) .figure { height: 5.5rem; vertical-align: middle; writing-mode: vertical-rl; text-align: right; }
}
@page { margin: 12mm; }
@media print {
  :root { font-size: 9.5pt; }
  body { padding: 0; max-width: none; line-height: 1.3; }
  h2 { margin: .8rem 0 .3rem; }
  .table { margin-bottom: .6rem; overflow: visible; }
  th, td { padding: .1rem .4rem; }
  tr, li { break-inside: avoid; }
}
`;

export const handoutHtml = ({ report }: Handout): string => pageOf(report, STYLE);
