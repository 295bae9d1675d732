import { code } from '../document.js';
import { escapeMarkdown } from '../formats/escape.js';
import { blockMarkdown } from '../formats/markdown.js';
import type { Handout, HandoutMechanic } from './handout.js';
import { HEADINGS } from './handout.js';
import type { Entry, HandoutTable } from './tables.js';
import { marked } from './tables.js';

export function handoutMarkdown({ title, lead, changes, mechanics, tables, footnotes }: Handout): string {
  const section = (heading: string, parts: readonly string[]): string[] =>
    parts.some(Boolean) ? [`## ${heading}`, ...parts] : [];
  const parts = [
    `# ${escapeMarkdown(title)}`,
    escapeMarkdown(lead),
    ...section(HEADINGS.changes, [changes.map((each) => `- ${escapeMarkdown(each)}`).join('\n')]),
    ...section(HEADINGS.mechanics, mechanics.flatMap(mechanicMarkdown)),
    ...section(HEADINGS.tables, tables.flatMap(tableMarkdown)),
    '---',
    escapeMarkdown(footnotes.join(' ')),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function mechanicMarkdown({ heading, comment = '', text, showsText }: HandoutMechanic): string[] {
  const opening = heading === undefined ? '' : `**${escapeMarkdown(heading)}.** `;
  return [
    `${opening}${escapeMarkdown(comment)}`.trimEnd(),
    showsText ? blockMarkdown(code('', text), new Map()) : '',
  ];
}

function tableMarkdown({ title, note = '', columns, keys, rows }: HandoutTable): string[] {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const shown = (entry: Entry): string =>
    entry.changed ? `**${escapeMarkdown(marked(entry))}**` : escapeMarkdown(marked(entry));
  const lines = [
    line(columns.map(escapeMarkdown)),
    line(columns.map((_, index) => (index < keys ? '---' : ':-:'))),
    ...rows.map((row) => line(row.map(shown))),
  ];
  return [`### ${escapeMarkdown(title)}`, lines.join('\n'), escapeMarkdown(note)];
}
