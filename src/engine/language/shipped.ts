// A ruleset's own text, which the build has parsed if the ruleset is shipped.
import { parseFormula, parseProcedure } from './parse.js';
import type { Definition, Expression, Source } from './syntax.js';

function revived<Parsed>(source: Source, json: string): Parsed {
  const place = (part: Record<string, unknown>): void => {
    for (const key in part) {
      const inner = part[key];
      if (key === 'site') (inner as { source: Source }).source = source;
      else if (typeof inner === 'object') place(inner as Record<string, unknown>);
    }
  };
  const parsed = JSON.parse(json);
  place(parsed);
  return parsed;
}

export const definitionsOf = (source: Source): readonly Definition[] =>
  source.parsed === undefined ? parseProcedure(source).definitions : revived(source, source.parsed);

export const expressionOf = (source: Source): Expression =>
  source.parsed === undefined ? parseFormula(source) : revived(source, source.parsed);
