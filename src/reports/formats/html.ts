import { Pacer } from '../../experiment/pause.js';
import { bareSpec } from '../charts/spec.js';
import { toSvg } from '../charts/svg.js';
import type { Chart, Report, ReportPart } from '../document.js';
import { chartFiles } from '../document.js';
import { escapeXml, tag } from './escape.js';
import { tableHtml, tableStyle } from './html-table.js';
import { STYLE } from './style.js';

/** Two fit side by side on a desk, and one is still legible on a phone. */
const CHART_WIDTH = 430;

export async function toHtml(report: Report, signal?: AbortSignal): Promise<string> {
  const drawn = new Map<Chart, string>();
  const pacer = new Pacer(signal);
  for (const [chart, name] of chartFiles(report)) {
    drawn.set(chart, await toSvg(bareSpec(chart, { width: CHART_WIDTH }), name));
    if (pacer.due()) await pacer.pause();
  }
  const tables = report.sections.flatMap(({ blocks }) => blocks.filter((block) => block.kind === 'table'));
  return pageOf(report, STYLE + tableStyle(tables), drawn);
}

/** One page that needs no network and runs no script. `drawn` has the SVG of each chart. */
export function pageOf(report: Report, style: string, drawn: ReadonlyMap<Chart, string> = new Map()): string {
  const sections = report.sections.map(({ heading, blocks }, index) =>
    [
      `<section id="part-${index + 1}">`,
      tag('h2', heading),
      ...blocksHtml(blocks, drawn, index === 0),
      '</section>',
    ].join('\n'),
  );
  const links = report.sections.map(
    ({ heading }, index) => `<a href="#part-${index + 1}">${escapeXml(heading)}</a>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
${tag('title', report.title)}
<style>${style}</style>
</head>
<body>
<header>
${tag('h1', report.title)}
${report.lead.map((line) => tag('p', line)).join('\n')}
${links.length > 3 ? `<nav aria-label="Contents">${links.join(' ')}</nav>` : ''}
</header>
<main>
${sections.join('\n')}
</main>
${report.footer ? `${tag('footer', report.footer)}\n` : ''}</body>
</html>
`;
}

/** A report's answer stands beside the chart that shows it. */
function blocksHtml(
  blocks: readonly ReportPart[],
  drawn: ReadonlyMap<Chart, string>,
  isFirst: boolean,
): string[] {
  const [found, shown] = blocks;
  const parts = blocks.map((block) => blockHtml(block, drawn));
  const isAnswer =
    isFirst && found?.kind === 'findings' && shown?.kind === 'charts' && shown.charts.length === 1;
  return isAnswer
    ? [`<div class="answer">${parts[0]}\n<div>${parts[1]}</div></div>`, ...parts.slice(2)]
    : parts;
}

function blockHtml(block: ReportPart, drawn: ReadonlyMap<Chart, string>): string {
  switch (block.kind) {
    case 'text':
      return `<p>${block.opening ? `${tag('strong', block.opening)} ` : ''}${escapeXml(block.text)}</p>`;
    case 'aside':
    case 'warning':
      return tag('p', block.text, `class="${block.kind}"`);
    case 'subheading':
      return tag('h3', block.text);
    case 'code':
      return `${block.title && tag('p', block.title, 'class="code"')}<pre>${block.lines.map(escapeXml).join('\n')}</pre>`;
    case 'list':
      return listHtml(block.items, block.depths);
    case 'findings': {
      const items = block.findings.map(
        ({ claim, evidence }) => `<li>${tag('strong', claim)} ${escapeXml(evidence)}</li>`,
      );
      return `<ul class="findings">${items.join('\n')}</ul>`;
    }
    case 'charts':
      return `<div class="charts">${block.charts.map((chart) => figureHtml(chart, drawn.get(chart) ?? '')).join('\n')}</div>`;
    case 'table':
      return tableHtml(block);
  }
}

function listHtml(items: readonly string[], depths: readonly number[] = []): string {
  const lines = items.map((item, at) => {
    const rise = (depths[at] ?? 0) - (depths[at + 1] ?? 0);
    return `<li>${escapeXml(item)}${rise < 0 ? '<ul>' : `</li>${'</ul></li>'.repeat(rise)}`}`;
  });
  return `<ul>${lines.join('\n')}</ul>`;
}

function figureHtml({ title, caption, notes = [], source }: Chart, svg: string): string {
  const more =
    notes.length > 0
      ? `<details><summary>More about this chart</summary>${tag('small', notes.join(' '))}</details>`
      : '';
  const head = `<figcaption>${tag('strong', title)}${tag('span', caption.join(' '))}</figcaption>`;
  return `<figure>${head}<div>${svg}${tag('small', source)}${more}</div></figure>`;
}
