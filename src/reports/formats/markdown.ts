import type { Chart, Finding, Report, ReportPart, Table } from '../document.js';
import { chartFiles } from '../document.js';
import { printable } from '../words.js';
import { escapeMarkdown } from './escape.js';

/** Charts are linked as `charts/<name>.svg`. */
export function toMarkdown(report: Report, files = chartFiles(report)): string {
  const parts = [
    `# ${escapeMarkdown(report.title)}`,
    ...report.lead.map(escapeMarkdown),
    ...report.sections.flatMap(({ heading, blocks }) => [
      ...(heading === '' ? [] : [`## ${escapeMarkdown(heading)}`]),
      ...blocks.map((block) => blockMarkdown(block, files)),
    ]),
    ...(report.footer ? ['---', escapeMarkdown(report.footer)] : []),
  ];
  return `${parts.join('\n\n')}\n`;
}

const bold = (words: string): string => `**${escapeMarkdown(words)}**`;

function blockMarkdown(block: ReportPart, files: ReadonlyMap<Chart, string>): string {
  switch (block.kind) {
    case 'text':
      return `${block.opening ? bold(block.opening) : ''} ${escapeMarkdown(block.text)}`.trim();
    case 'aside':
      return escapeMarkdown(block.text);
    case 'warning':
      return `> ${escapeMarkdown(block.text)}`;
    case 'subheading':
      return `### ${escapeMarkdown(block.text)}`;
    case 'code': {
      const text = block.lines.map(printable).join('\n');
      const fence = (text.match(/`+/g) ?? []).reduce(
        (most, run) => (run.length < most.length ? most : `${run}\``),
        '```',
      );
      return `${block.title && `${bold(block.title)}\n\n`}${fence}text\n${text}\n${fence}`;
    }
    case 'list':
      return block.items
        .map((item, at) => `${'  '.repeat(block.depths?.[at] ?? 0)}- ${escapeMarkdown(item)}`)
        .join('\n');
    case 'findings':
      return findingsMarkdown(block.findings);
    case 'charts':
      return block.charts
        .flatMap((chart) => [
          `![${escapeMarkdown(chart.title)}](charts/${files.get(chart)}.svg)`,
          escapeMarkdown(chart.notes?.join(' ') ?? ''),
        ])
        .filter(Boolean)
        .join('\n\n');
    case 'table':
      return tableMarkdown(block);
  }
}

export function findingsMarkdown(findings: readonly Finding[]): string {
  return findings
    .map(({ claim, evidence }) => `- ${bold(claim)} ${escapeMarkdown(evidence)}`.trimEnd())
    .join('\n');
}

function tableMarkdown({ title, columns, rows, keys, note, stressed }: Table): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const table = [
    line(columns.map(escapeMarkdown)),
    line(columns.map((_, index) => (index < keys ? '---' : '--:'))),
    ...rows.map((row, down) =>
      line(row.map((entry, index) => (stressed?.[down]?.[index] ? bold : escapeMarkdown)(entry))),
    ),
  ];
  return [title && bold(title), table.join('\n'), note && escapeMarkdown(note)].filter(Boolean).join('\n\n');
}
