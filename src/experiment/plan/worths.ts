import type { Cell } from './cells.js';
import type { UseMetric } from './use-names.js';
import { asWorth, readUse, spellingsOf, useMetricsOf } from './use-names.js';

/** The worths that a cell is asked for, of the modes that its sides may choose among. */
export function worthMetricsOf({
  named,
  rulebook,
  open,
}: Pick<Cell, 'named' | 'rulebook' | 'open'>): UseMetric[] {
  const asked = named.flatMap((name) => {
    const use = readUse(name);
    return use?.isWorth ? [{ ...use, ids: spellingsOf(name) }] : [];
  });
  if (asked.length === 0) return [];
  return [...useMetricsOf(rulebook).values()]
    .map((metric) => ({ ...metric, id: asWorth(metric.id) }))
    .filter(({ side, table, mode }) =>
      open?.[side]?.modes[table === 'attacks' ? 'attack' : 'defense']?.includes(mode),
    )
    .filter(({ id, side, table }) =>
      asked.some((each) =>
        each.mode === undefined ? each.side === side && each.tables.includes(table) : each.ids.includes(id),
      ),
    );
}
