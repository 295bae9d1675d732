// What a report says, apart from how it is shown. All of its strings are plain text, which each format escapes.

import { grouped } from '../engine/words.js';
import type { Plot } from './charts/layout.js';
import { headed, printable } from './words.js';

export interface Report {
  readonly title: string;
  readonly lead: readonly string[];
  readonly sections: readonly Section[];
  readonly footer?: string;
}

export interface Section {
  readonly heading: string;
  readonly blocks: readonly ReportPart[];
}

export type ReportPart =
  /** An `opening` is set in bold before the text. */
  | { readonly kind: 'text'; readonly text: string; readonly opening?: string }
  | { readonly kind: 'aside' | 'warning' | 'subheading'; readonly text: string }
  | { readonly kind: 'code'; readonly title: string; readonly lines: readonly string[] }
  /** `depths` says of each item how many others it stands under. */
  | { readonly kind: 'list'; readonly items: readonly string[]; readonly depths?: readonly number[] }
  | { readonly kind: 'findings'; readonly findings: readonly Finding[] }
  | { readonly kind: 'charts'; readonly charts: readonly Chart[] }
  | Table;

export interface Finding {
  /** One short sentence that could be quoted alone. */
  readonly claim: string;
  /** The figures behind it. */
  readonly evidence: string;
}

export interface Chart {
  /** What its files are named after. It is made safe and unique when they are. */
  readonly name: string;
  readonly title: string;
  /** The case that it is of, which a page says in a heading. */
  readonly part?: string;
  /** Who fights, what was held fixed, and how to read it, in two lines. */
  readonly caption: readonly string[];
  /** What the caption has no room for. */
  readonly notes?: readonly string[];
  /** Whose rules these are, the sample and any caveat, in one line. */
  readonly source: string;
  readonly plot: Plot;
}

export const fullTitle = ({ part, title }: Chart): string => headed(part, title);

export interface Table {
  readonly kind: 'table';
  readonly title?: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** How many columns name the row. The rest hold figures, the most important first. */
  readonly keys: number;
  readonly note?: string;
  /** By row and column, the entries that stand out. */
  readonly stressed?: readonly (readonly boolean[])[];
  /** A page shows it only when asked. */
  readonly folded?: boolean;
}

export const text = (words: string): ReportPart => ({ kind: 'text', text: words });
export const aside = (words: string): ReportPart => ({ kind: 'aside', text: words });
export const warning = (words: string): ReportPart => ({ kind: 'warning', text: words });
export const subheading = (words: string): ReportPart => ({ kind: 'subheading', text: words });
export const code = (title: string, source: string): ReportPart => ({
  kind: 'code',
  title,
  lines: source.trimEnd().replaceAll('\t', '    ').split('\n').map(printable),
});

/** A block for each of these kinds, or none where it would be empty. */
export const list = (items: readonly string[]): ReportPart[] =>
  items.length > 0 ? [{ kind: 'list', items }] : [];
export const findings = (found: readonly Finding[]): ReportPart[] =>
  found.length > 0 ? [{ kind: 'findings', findings: found }] : [];
export const charts = (drawn: readonly Chart[]): ReportPart[] =>
  drawn.length > 0 ? [{ kind: 'charts', charts: drawn }] : [];

const LONGEST_NAME = 80;

/** A file's name without its extension. It is never a path, whatever the user called things. */
export function stemOf(title: string): string {
  const words = title
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[’']s\b|[’']/g, '')
    // As players type them: `adnd`, `dnd`.
    .replace(/(?<=\w)&(?=\w)/g, 'n')
    .replaceAll('&', ' and ')
    .match(/[a-z0-9]+/g);
  const stem = (words ?? ['untitled']).join('-');
  return stem.length <= LONGEST_NAME ? stem : stem.slice(0, LONGEST_NAME + 1).replace(/-[^-]*$|.$/, '');
}

/** Each chart with a stem of its own, which is none of those that are `reserved`. */
export function chartFiles({ sections }: Report, reserved: Iterable<string> = []): Map<Chart, string> {
  const all = sections.flatMap(({ blocks }) =>
    blocks.flatMap((block) => (block.kind === 'charts' ? block.charts : [])),
  );
  const taken = new Set(reserved);
  return new Map(
    all.map((chart) => {
      const stem = stemOf(chart.name);
      let name = stem;
      for (let copy = 2; taken.has(name); copy++) name = `${stem}-${copy}`;
      taken.add(name);
      return [chart, name];
    }),
  );
}

export function firstOf(sentences: readonly string[], most: number): string[] {
  // "And 1 more" would take as much room as the sentence that it replaces.
  return sentences.length <= most + 1
    ? [...sentences]
    : [...sentences.slice(0, most), `And ${grouped(sentences.length - most)} more.`];
}

export function firstRows(table: Table, most: number): Table {
  const more = table.rows.length - most;
  return more > 0
    ? {
        ...table,
        rows: table.rows.slice(0, most),
        note: `${table.note ?? ''} And ${grouped(more)} more.`.trim(),
      }
    : table;
}
