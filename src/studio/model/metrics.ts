import { metricsOf } from '../../experiment/plan/metric-names.js';
import { useMetricsOf } from '../../experiment/plan/use-names.js';
import { metricOf } from '../../reports/metrics.js';
import type { Scope } from './scope.js';

/** The metrics that a form suggests, each with its name in reports. */
export function metricsOffered({ ruleset, tables }: Scope): (readonly [id: string, label: string])[] {
  const ids = [...metricsOf(ruleset.facts), ...useMetricsOf({ ruleset, tables }).keys()];
  return ids.map((id) => [id, metricOf(id, ruleset.facts, undefined, tables).label]);
}
