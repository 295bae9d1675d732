// A ruleset's own text, which the build has parsed if the ruleset is shipped.
import { parseFormula, parseProcedure } from './parse.js';
import type { Definition, Expression, Site, Source } from './syntax.js';

/** A list begins with 0. An object begins with its layout's position from 1, and has its values and then any site. */
type Packed = readonly [number, ...unknown[]];

/** JSON that gives each kind and its keys once. Plain JSON is five times as long, and every run would have to load it. */
export function pack(parsed: readonly Definition[] | Expression): string {
  const layouts: string[] = [];
  const packed = (part: unknown): unknown => {
    if (typeof part !== 'object' || part === null) return part;
    if (Array.isArray(part)) return [0, ...part.map(packed)];
    const { kind = '', site, ...rest } = part as { kind?: string; site?: Site };
    const entries = Object.entries(rest).filter(([, value]) => value !== undefined);
    const layout = [kind, ...entries.map(([key]) => key)].join();
    if (!layouts.includes(layout)) layouts.push(layout);
    const values = entries.map(([, value]) => packed(value));
    return [1 + layouts.indexOf(layout), ...values, ...(site ? [site.from, site.to] : [])];
  };
  const root = packed(parsed);
  return JSON.stringify([layouts, root]);
}

function unpack<Parsed>(source: Source, json: string): Parsed {
  const [written, root] = JSON.parse(json) as [string[], Packed];
  const layouts = written.map((layout) => layout.split(','));
  const unpacked = (value: unknown): unknown => {
    if (typeof value !== 'object') return value;
    const part = value as Packed;
    if (part[0] === 0) return part.slice(1).map(unpacked);
    const keys = layouts[part[0] - 1]!;
    const { length } = keys;
    // Only a loop has no kind, and it has no site.
    const made: Record<string, unknown> = keys[0]
      ? { site: { source, from: part[length], to: part[length + 1] }, kind: keys[0] }
      : {};
    for (let at = 1; at < length; at++) made[keys[at]!] = unpacked(part[at]);
    return made;
  };
  return unpacked(root) as Parsed;
}

export const definitionsOf = (source: Source): readonly Definition[] =>
  source.parsed === undefined ? parseProcedure(source).definitions : unpack(source, source.parsed);

export const expressionOf = (source: Source): Expression =>
  source.parsed === undefined ? parseFormula(source) : unpack(source, source.parsed);
