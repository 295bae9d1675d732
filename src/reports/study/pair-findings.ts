// What an average along one axis would hide.
import { groupBy, maxBy } from '../../experiment/lists.js';
import type { CellResult } from '../../sim/results.js';
import type { Finding } from '../document.js';
import type { Metric } from '../metrics.js';
import { measured } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { capital } from '../words.js';
import { highestFirst, levelWithFirst, meansAlong, namesOf } from './axis-findings.js';

const MOST_ANSWERED = 8;

function rankedWithin(
  panel: Panel,
  cells: readonly CellResult[],
  axis: Axis,
  id: string,
): ReturnType<typeof meansAlong> {
  const part = panel.only(cells);
  const own = part.axes.find(({ path }) => path === axis.path);
  return own ? highestFirst(meansAlong(part, own, id)) : [];
}

/** Where no one mode is best against all of the foe's. */
export function bestAnswers(panel: Panel, axis: Axis, foe: Axis, { id }: Metric): Finding | undefined {
  if (!axis.standalone || !foe.standalone || foe.labels.length > MOST_ANSWERED) return undefined;
  const answers = panel.along(foe).map((cells, position) => ({
    label: foe.labels[position] ?? '',
    leaders: levelWithFirst(rankedWithin(panel, cells, axis, id)).map(({ label }) => label),
  }));
  if (axis.labels.some((label) => answers.every(({ leaders }) => leaders.includes(label)))) return undefined;
  const pairs = [...groupBy(answers, ({ leaders }) => leaders.join(' or '))].map(
    ([best, foes]) => `${best} against ${namesOf(foes)}`,
  );
  return {
    claim: `The best choice of ${axis.label} depends on ${foe.label}.`,
    evidence: `For wins in the end it is ${pairs.join('; ')}.`,
  };
}

/** Where the best mode changes along a line of numbers. */
export function leadChanges(
  panel: Panel,
  axis: Axis,
  along: Axis,
  metric: Metric,
  lowest: boolean,
): Finding | undefined {
  const { numbers } = along;
  if (!axis.standalone || numbers === undefined || panel.axes.length !== 2 || panel.byUnit(metric).length > 1)
    return undefined;
  const steps = panel.along(along).map((cells, position) => {
    const ranked = rankedWithin(panel, cells, axis, metric.id);
    return { position, leaders: levelWithFirst(lowest ? ranked.reverse() : ranked) };
  });
  steps.sort((left, right) => (numbers[left.position] ?? 0) - (numbers[right.position] ?? 0));
  const [first, last] = [steps[0], steps.at(-1)];
  const [winner, tied] = last?.leaders ?? [];
  const leads = ({ leaders }: (typeof steps)[number]): boolean =>
    leaders.length === 1 && leaders[0]?.label === winner?.label;
  if (
    first === undefined ||
    winner === undefined ||
    tied !== undefined ||
    first.leaders.some(({ label }) => label === winner.label)
  )
    return undefined;
  const from = steps[steps.findLastIndex((step) => !leads(step)) + 1];
  const best = lowest ? 'lowest' : 'highest';
  return {
    claim: `${capital(winner.label)} gives the ${best} figure for ${metric.noun} once ${along.label} reaches ${along.labels[from?.position ?? 0]}.`,
    evidence: `There it is ${measured(from?.leaders[0]?.estimate, metric.quantity)}. At ${along.labels[first.position]} the ${best} is ${namesOf(first.leaders)}, with ${measured(first.leaders[0]?.estimate, metric.quantity)}.`,
  };
}

const NEGLIGIBLE = 0.01;
const LARGE = 0.1;

/** Where one axis matters much, until another has come far enough. */
export function fadesOut(panel: Panel, axis: Axis, along: Axis, metric: Metric): Finding | undefined {
  const { numbers } = along;
  if (numbers === undefined || numbers.length < 4 || metric.quantity !== 'share' || panel.axes.length !== 2)
    return undefined;
  const steps = panel
    .along(along)
    .map((cells, position) => {
      const ranked = rankedWithin(panel, cells, axis, metric.id);
      const [top, bottom] = [ranked[0]?.estimate, ranked.at(-1)?.estimate];
      return { position, top, bottom, gap: (top?.high ?? 0) - (bottom?.low ?? 0) };
    })
    .sort((left, right) => (numbers[left.position] ?? 0) - (numbers[right.position] ?? 0));
  const from = steps[steps.findLastIndex(({ gap }) => gap > NEGLIGIBLE) + 1];
  const widest = maxBy(steps, ({ top, bottom }) => (top?.low ?? 0) - (bottom?.high ?? 0));
  if (
    from === undefined ||
    from === steps.at(-1) ||
    (widest?.top?.low ?? 0) - (widest?.bottom?.high ?? 0) < LARGE
  )
    return undefined;
  return {
    claim: `${capital(axis.label)} stops mattering once ${along.label} reaches ${along.labels[from.position]}.`,
    evidence:
      `From there on it moves ${metric.noun} by less than one percentage point. At ${along.labels[widest?.position ?? 0]} ` +
      `it moves it from ${measured(widest?.bottom, 'share')} to ${measured(widest?.top, 'share')}.`,
  };
}

/** Where damage is in the very points that attacks cost, whether attacking drains the attacker more than its target. */
export function drain(panel: Panel): Finding | undefined {
  const { pointsUnit } = panel.rulebook.ruleset;
  const cells = panel.cells.filter(
    ({ a, metrics }) => a.damageUnit === pointsUnit && metrics.damagePerPointA,
  );
  if (pointsUnit === undefined || cells.length === 0) return undefined;
  const yieldOf = (cell: CellResult): number => cell.metrics.damagePerPointA?.value ?? 0;
  const losing = cells.filter(({ metrics }) => (metrics.damagePerPointA?.high ?? 1) < 1);
  const [a, b] = panel.names;
  const at = (cell: CellResult | undefined): string =>
    measured(cell?.metrics.damagePerPointA, 'amount') +
    (cell && cells.length > 1 ? ` (${panel.nameOf(cell)})` : '');
  const [worst, best] = [maxBy(cells, (cell) => -yieldOf(cell)), maxBy(cells, yieldOf)];
  const often = losing.length === cells.length ? '' : ` in ${losing.length} of ${cells.length} cells`;
  return {
    claim:
      losing.length === 0
        ? `Attacking never clearly drains ${a} more than ${b}.`
        : `Attacking drains ${a} more than ${b}${often}.`,
    evidence: `For each ${pointsUnit} that ${a} spends, ${b} loses ${worst === best ? at(best) : `from ${at(worst)} to ${at(best)}`}.`,
  };
}
