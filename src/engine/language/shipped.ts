// A ruleset's own text, which the build has parsed.
import { parseProcedure } from './parse.js';
import type { Definition, Source } from './syntax.js';

export interface RuleFile {
  readonly name: string;
  readonly text: string;
  /** Its definitions as JSON, with the source left out of each site. */
  readonly parsed: string;
}

export function definitionsOf(source: Source & Partial<RuleFile>): readonly Definition[] {
  if (source.parsed === undefined) return parseProcedure(source).definitions;
  const place = (part: Record<string, unknown>): void => {
    for (const key in part) {
      const inner = part[key];
      if (key === 'site') (inner as { source: Source }).source = source;
      else if (typeof inner === 'object') place(inner as Record<string, unknown>);
    }
  };
  const definitions = JSON.parse(source.parsed);
  place(definitions);
  return definitions;
}
