import type { Results } from '../sim/results.js';
import { comparisonReport } from './analyses/comparison.js';
import { oddsReport } from './analyses/odds.js';
import type { Report } from './document.js';
import { studyReport, studySummary } from './study/report.js';

/** The report for results of any kind. `brief` is for a terminal. */
export function reportOf(results: Results, brief = false): Report {
  if (results.kind === 'comparison') return comparisonReport(results, brief);
  if (results.kind !== 'odds') return brief ? studySummary(results) : studyReport(results);
  const report = oddsReport(results);
  return brief ? { ...report, sections: report.sections.slice(0, -1) } : report;
}
