export const STYLE = `
:root { color-scheme: light; --text: #1c2128; --muted: #565e69; --rule: #e2e5e9; --link: #005f96; }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 2.5rem 1.5rem 4rem; max-width: 68rem; background: #fff; color: var(--text);
  font: 1rem/1.55 system-ui, -apple-system, "Segoe UI", Roboto, Helvetica, Arial, sans-serif; overflow-wrap: break-word; }
h1 { margin: 0 0 .6rem; font-size: clamp(1.5rem, 5vw, 2rem); line-height: 1.15; letter-spacing: -.015em; }
h2 { margin: 2.2rem 0 .8rem; padding-top: 1rem; border-top: 2px solid var(--text); font-size: 1.45rem; line-height: 1.25; }
h3 { margin: 1.7rem 0 .4rem; font-size: 1.1rem; }
p, ul { margin: .6rem 0; max-width: 48rem; }
header p { margin: .3rem 0; max-width: none; color: var(--muted); }
nav { display: flex; flex-wrap: wrap; gap: .2rem 1.2rem; margin-top: 1rem; font-size: .92rem; }
a { color: var(--link); }
.findings { padding-left: 1.1rem; color: #3a414b; }
.findings li { margin: .5rem 0; }
.findings strong { color: var(--text); }
.answer .findings { padding: 0; list-style: none; color: var(--muted); font-size: .92rem; }
.answer .findings li { margin: 0 0 1rem; }
.answer .findings strong { display: block; margin-bottom: .15rem; font-size: 1.08rem; line-height: 1.35; font-weight: 600; }
.aside { color: var(--muted); font-size: .88rem; }
.warning { padding: .5rem .8rem; border-left: 4px solid #e69f00; background: #fff8e8; }
.code { margin: 1.2rem 0 .3rem; font-size: .88rem; font-weight: 600; }
pre { margin: 0 0 1rem; padding: .7rem .9rem; white-space: pre-wrap; background: #f5f6f8; font-size: .84rem; line-height: 1.45; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 25rem), 1fr)); gap: 0 3rem; }
figure { display: grid; grid-row: span 2; grid-template-rows: subgrid; grid-template-columns: minmax(0, 1fr); margin: 1.4rem 0; }
figcaption strong { display: block; font-size: 1.08rem; line-height: 1.3; }
figcaption span { display: block; margin: .2rem 0 .7rem; color: var(--muted); font-size: .84rem; line-height: 1.4; }
figure svg { width: 100%; max-width: 32rem; height: auto; }
figure small { display: block; margin-top: .5rem; color: var(--muted); font-size: .74rem; line-height: 1.35; }
summary { padding: .5rem 0; color: var(--link); font-weight: 600; cursor: pointer; }
figure summary { padding: .3rem 0 0; font-size: .74rem; font-weight: normal; }
figure details small { margin-top: .1rem; }
.table { margin: .8rem 0 .4rem; overflow-x: auto; container-type: inline-size; font-size: .88rem; }
table { border-collapse: collapse; font-size: inherit; font-variant-numeric: tabular-nums; }
caption { padding-bottom: .3rem; font-weight: 600; text-align: left; }
th, td { padding: .3em .65em; border-bottom: 1px solid var(--rule); text-align: left; }
th:first-child { padding-left: 0; }
tr > :last-child { padding-right: 0; }
thead th { border-bottom-color: var(--text); line-height: 1.25; vertical-align: bottom; }
thead .figure { max-width: 7.5em; min-width: min-content; }
tbody th { font-weight: normal; }
td span { color: var(--muted); font-size: .88em; }
td, .figure { text-align: right; }
@media (min-width: 58rem) { .answer { display: grid; grid-template-columns: 1fr 1fr; gap: 0 2.5rem; } .answer figure { margin-top: .6rem; } }
@media (max-width: 30rem) { body { padding: 1.4rem .75rem 3rem; } }
@page { margin: 14mm; }
@media print {
  :root { font-size: 9.5pt; }
  body { padding: 0; max-width: none; }
  nav { display: none; }
  h2, h3, summary { break-after: avoid; }
  figure, tr, li, .table:not(:has(tr:nth-child(13))) { break-inside: avoid; }
  .charts { display: block; font-size: 0; }
  figure { display: inline-block; width: 50%; margin: .7rem 0; padding-right: 1.5rem; vertical-align: top; }
  .answer { display: grid; grid-template-columns: 1fr 1fr; gap: 0 1.5rem; }
  .answer figure { width: 100%; padding: 0; }
  .table { overflow: visible; font-size: .78rem; }
  th, td { padding-block: .15rem; }
  summary { color: inherit; list-style: none; }
  figure summary { display: none; }
  details::details-content { content-visibility: visible; }
}
`;
