import stringWidth from 'string-width';
import type { Report, ReportPart, Table } from '../document.js';
import { printable } from '../words.js';

export interface Terminal {
  readonly columns: number;
  readonly bold: (words: string) => string;
}

const GAP = '  ';
/** Longer lines of prose are hard to follow. */
const PROSE_WIDTH = 100;
const WIDEST_COLUMN = 64;

export function toTerminal({ title, lead, sections }: Report, terminal: Terminal): string {
  const head = [terminal.bold(printable(title)), ...lead.map((line) => paragraph(line, terminal))].join('\n');
  const parts = sections.flatMap(({ heading, blocks }) => [
    heading && terminal.bold(printable(heading)),
    ...blocks.map((block) => blockText(block, terminal)),
  ]);
  // A no-break space kept a figure with its interval; a plain one is kinder to grep.
  return `${[head, ...parts].filter(Boolean).join('\n\n').replaceAll('\u00a0', ' ')}\n`;
}

function blockText(block: ReportPart, terminal: Terminal): string {
  switch (block.kind) {
    case 'text':
      return paragraph(`${block.opening ?? ''} ${block.text}`, terminal);
    case 'aside':
    case 'warning':
      return paragraph(block.text, terminal);
    case 'subheading':
      return terminal.bold(printable(block.text));
    case 'code':
      return [
        ...(block.title ? [terminal.bold(printable(block.title))] : []),
        ...block.lines.map((line) => line && `  ${printable(line)}`),
      ].join('\n');
    case 'list':
      return block.items.map((item) => paragraph(item, terminal, '- ')).join('\n');
    case 'findings':
      return block.findings
        .map(({ claim, evidence }) => paragraph(`${claim} ${evidence}`, terminal, '- '))
        .join('\n');
    case 'charts':
      return '';
    case 'table':
      return tableText(block, terminal);
  }
}

function breakLines(words: string, width: number): string[] {
  const lines: string[] = [];
  let used = 0;
  for (const word of printable(words).trim().split(' ')) {
    const own = stringWidth(word);
    const fits = lines.length > 0 && used + 1 + own <= width;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
    used = fits ? used + 1 + own : own;
  }
  return lines;
}

function paragraph(words: string, { columns }: Terminal, bullet = ''): string {
  return (
    bullet +
    breakLines(words, Math.min(columns, PROSE_WIDTH) - bullet.length).join(`\n${' '.repeat(bullet.length)}`)
  );
}

/** Columns of figures that do not fit are left off from the right. A table of words wraps its last column. */
function tableText({ title, columns, rows, keys, note }: Table, terminal: Terminal): string {
  const body = rows.map((row) => row.map(printable));
  const natural = columns.map((column, index) =>
    body.reduce(
      (width, row) =>
        Math.max(
          width,
          Math.min(stringWidth(row[index] ?? ''), index < columns.length - 1 ? WIDEST_COLUMN : Infinity),
        ),
      Math.max(
        ...printable(column)
          .split(' ')
          .map((word) => stringWidth(word)),
      ),
    ),
  );
  const start = (index: number): number =>
    natural.slice(0, index).reduce((used, width) => used + width + GAP.length, 0);
  const fitting = natural.filter((width, index) => index <= keys || start(index) + width <= terminal.columns);
  const last = columns.length - 1;
  const widths =
    keys > last
      ? fitting.with(last, Math.min(fitting[last] ?? 0, Math.max(30, terminal.columns - start(last))))
      : fitting;

  const linesOf = (cells: readonly string[], fromBelow: boolean): string[] => {
    const broken = widths.map((width, index) => breakLines(cells[index] ?? '', width));
    const height = Math.max(...broken.map(({ length }) => length));
    return Array.from({ length: height }, (_, line) =>
      broken
        .map((lines, index) => {
          const words = lines[fromBelow ? line - height + lines.length : line] ?? '';
          const padding = ' '.repeat(Math.max(0, (widths[index] ?? 0) - stringWidth(words)));
          return index < keys ? words + padding : padding + words;
        })
        .join(GAP)
        .trimEnd(),
    );
  };
  const cut = widths.length < columns.length ? 'The report has more columns.' : '';
  return [
    title && terminal.bold(printable(title)),
    ...linesOf(columns, true),
    widths.map((width) => '─'.repeat(width)).join(GAP),
    ...body.flatMap((row) => linesOf(row, false)),
    paragraph([note, cut].filter(Boolean).join(' '), terminal),
  ]
    .filter(Boolean)
    .join('\n');
}
