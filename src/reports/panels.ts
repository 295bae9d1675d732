// Results, divided into the panels that are drawn.
import { groupBy } from '../experiment/lists.js';
import type { Results, RulebookResult, ScenarioResult } from '../sim/results.js';
import { Panel, rulebookName } from './panel.js';

const CASE_AXIS = { path: 'case', label: 'case', kind: 'text' };

/** A panel for each case and ruleset. */
export function scenarioPanels({ scenarios, rulebooks, cells, labels }: Results): Panel[] {
  return [...groupBy(cells, (cell) => cell.scenario)].map(([position, own]) => {
    const scenario = scenarios[position] as ScenarioResult;
    const rulebook = rulebooks[scenario.rulebook] as RulebookResult;
    const varied = own[0] !== undefined && 'ruleset' in own[0].axes;
    const title = [scenario.case, varied && rulebookName(rulebook)].filter(Boolean).join(': ') || undefined;
    const { show } = scenario.experiment;
    const heading = {
      title,
      labels,
      description: scenario.description,
      show: Array.isArray(show) ? show.map(String) : undefined,
    };
    return new Panel(heading, rulebook, own, scenario.axes);
  });
}

/** As `scenarioPanels`, except that cases of one cell each, under one edition, are drawn as an axis. */
export function panelsOf(results: Results): Panel[] {
  const panels = scenarioPanels(results);
  const [first] = panels;
  const alike = panels.every(
    ({ cells, rulebook }) =>
      cells.length === 1 &&
      rulebook.ruleset.id === first?.rulebook.ruleset.id &&
      !('ruleset' in (cells[0]?.axes ?? {})),
  );
  if (first === undefined || panels.length === 1 || !alike) return panels;
  const house = results.rulebooks.length > 1 ? { name: 'rules by case' } : {};
  return [
    new Panel(
      { show: first.heading.show, labels: results.labels },
      { ...first.rulebook, ...house },
      results.cells,
      [CASE_AXIS],
    ),
  ];
}
