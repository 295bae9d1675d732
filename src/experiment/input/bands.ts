import { bandsOf, readBand } from '../../engine/bands.js';

/**
 * A band as tables keep it (`1-25`, `126+`), from the ways that it is printed: `01–25`, `1 to 25`, `126 and up`, `91–00`.
 * `up to 25` begins where the table's `known` bands do, or at 0.
 */
export function bandKey(typed: string, known: readonly string[] = []): string | undefined {
  const top = /^(?:up to|≤|<=) ?(\d+)$|^(\d+) (?:or|and) (?:less|fewer|lower|below|under)$/i.exec(
    typed.trim(),
  );
  if (top) {
    const bottoms = known.flatMap((key) => readBand(key)?.[0] ?? []);
    const high = top[1] ?? top[2];
    return bandKey(`${bottoms.length > 0 ? Math.min(Number(high), ...bottoms) : 0}-${high}`);
  }
  const match =
    /^(\d{1,6}) ?(?:(?:[-‐-―−]|to|\.\.) ?(\d{1,6})|(\+|(?:and|&|or) (?:up|over|above|more|higher)))?$/i.exec(
      typed.trim(),
    );
  if (match === null) return undefined;
  const [, from, to, open] = match;
  // Percentile dice show 100 as 00.
  const high = (to ?? from) === '00' ? '100' : (to ?? from);
  const low = to === undefined && !open ? high : from;
  if (open) return `${Number(low)}+`;
  if (Number(high) < Number(low)) return undefined;
  return Number(high) === Number(low) ? `${Number(low)}` : `${Number(low)}-${Number(high)}`;
}

export function overlaps(one: string, other: string): boolean {
  const [left, right] = [readBand(one), readBand(other)];
  return left !== undefined && right !== undefined && left[0] <= right[1] && right[0] <= left[1];
}

/** What is wrong with a table's bands, if anything is. */
export function bandFault(table: object): string | undefined {
  const bands = bandsOf(table);
  for (const [index, band] of bands.slice(1).entries()) {
    const before = bands[index] ?? '';
    if (overlaps(before, band)) return `its bands ${before} and ${band} overlap`;
    if ((readBand(before)?.[1] ?? 0) + 1 !== readBand(band)?.[0])
      return `has a gap between its bands ${before} and ${band}`;
  }
  return undefined;
}
