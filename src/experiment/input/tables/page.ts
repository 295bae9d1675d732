// A page in Markdown or HTML, as its tables and what is written around each.
import type { Line, Sheet } from './worksheet.js';
import { cellOf, gridOf } from './worksheet.js';

export type PagePart =
  | { readonly kind: 'heading' | 'text'; readonly text: string; readonly line: number }
  | { readonly kind: 'table'; readonly lines: readonly Line[]; readonly caption?: string };

/** A table's prose runs from the heading or table before it to the next. */
export function sheetsOfPage(parts: readonly PagePart[], source: string): Sheet[] {
  const breaks = parts.flatMap(({ kind }, index) => (kind === 'text' ? [] : [index]));
  return breaks.flatMap((index, position) => {
    const part = parts[index];
    if (part?.kind !== 'table' || part.lines.length === 0) return [];
    const near = parts.slice(breaks[position - 1] ?? 0, breaks[position + 1]);
    const prose = near.flatMap((each) =>
      each.kind === 'table' ? [] : [cellOf(each.text, { source, line: each.line })],
    );
    const caption = part.caption ? [cellOf(part.caption, { source, line: part.lines[0]?.line })] : [];
    const name = caption[0] ?? (near[0]?.kind === 'heading' ? prose[0] : undefined);
    return [
      {
        name: name?.text,
        read: async () => ({ source, ...gridOf(part.lines, source), prose: [...caption, ...prose] }),
      },
    ];
  });
}
