import { COMBAT_COUNTS } from '../../engine/counts.js';
import { SIDE_NAMES } from '../../engine/endings.js';
import { standsForSeveral } from '../../experiment/plan/use-names.js';
import { meantIn } from '../../sim/results.js';
import type { Panel } from '../panel.js';

/** The rounds that all of its cells report wins by. */
export function deadlinesOf(panel: Panel): number[] {
  return Object.keys(panel.cells[0]?.metrics ?? {})
    .filter((id) => id.startsWith('winA@') && panel.cells.every(({ metrics }) => id in metrics))
    .map((id) => Number(id.slice('winA@'.length)))
    .sort((left, right) => left - right);
}

/** The metrics that the experiment asks to see and its cells have, with each mode of a name such as `useA`. */
export function shownMetrics(panel: Panel, names = panel.heading.show): string[] | undefined {
  const ids = names?.flatMap((name) => meantIn(panel.cells, name));
  return ids && [...new Set(ids)].filter((id) => panel.cells.some(({ metrics }) => id in metrics));
}

/** The metrics worth a chart: those that the experiment asks to see, or else those that say something. */
export function leadingMetrics(panel: Panel): string[] {
  const { show } = panel.heading;
  // A side's modes share one chart.
  if (show !== undefined)
    return (
      shownMetrics(
        panel,
        show.filter((name) => !standsForSeveral(name)),
      ) ?? []
    );

  const sides = panel.isMirrored() ? ['A'] : SIDE_NAMES;
  const winners = sides.filter((side) => panel.has(`win${side}`));
  const wins = (winners.length > 0 ? winners : ['A']).flatMap((side) => [
    ...deadlinesOf(panel)
      .slice(-2)
      .map((round) => `win${side}@${round}`),
    `win${side}`,
  ]);
  const hasDamage = panel.rulebook.ruleset.counts.some(({ id }) => id === 'damage');
  const own = panel.rulebook.ruleset.counts.filter(
    ({ id, minor }) => !minor && !COMBAT_COUNTS.some((count) => count.id === id),
  );
  const stems = [
    ...(hasDamage ? ['damagePerAttack', 'damagePerPoint'] : ['hitRate']),
    ...own.map(({ id }) => id),
  ];
  const sided = sides.flatMap((side) => stems.map((stem) => stem + side));
  return [...wins, ...sided.filter((id) => panel.has(id) && panel.byUnit(panel.metric(id)).length > 0)];
}
