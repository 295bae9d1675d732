// The metrics and ways to win that a house rule's procedure adds.
import type { Mistake } from '../../engine/language/syntax.js';
import { statementsOf, wordOf } from '../../engine/language/syntax.js';
import { findName } from '../../engine/names.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { quote } from '../../engine/suggest.js';
import { shippedOf } from './declared.js';
import { isTaken } from './metric-names.js';

const MOST_METRICS = 20;
const MOST_WAYS = 50;

export function metricMistakes(ruleset: Ruleset): Mistake[] {
  const mistakes: Mistake[] = [];
  const { facts } = shippedOf(ruleset);
  const metrics = new Set<string>();
  const ways = new Set<string>();
  for (const definition of ruleset.text.program().definitions) {
    const { kind, name, site } = definition;
    if (site.source.shipped) continue;
    if (kind === 'metric' && !metrics.has(name)) {
      if (isTaken(name, facts) || findName(name, [...metrics]))
        mistakes.push({ site, message: `${quote(name)} is a metric already; choose another name` });
      if (metrics.add(name).size === MOST_METRICS + 1)
        mistakes.push({ site, message: `house rules can add no more than ${MOST_METRICS} metrics` });
    }
    for (const statement of kind === 'step' ? statementsOf(definition.body) : []) {
      const way = 'way' in statement ? wordOf(statement.way) : undefined;
      if (way === undefined || facts.ways.includes(way) || ways.has(way)) continue;
      if (ways.add(way).size === MOST_WAYS + 1)
        mistakes.push({
          site: statement.site,
          message: `house rules can add no more than ${MOST_WAYS} ways to win`,
        });
    }
  }
  return mistakes;
}
