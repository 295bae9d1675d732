import type { Tuning } from '../../analysis/tune.js';
import { counted } from '../../engine/words.js';
import type { Report, ReportPart, Table } from '../document.js';
import { findings, list, text } from '../document.js';
import { changeBlocks, rulesSection } from '../rules-in-force.js';
import { sampleOf } from '../source.js';
import { changeSections, shiftBlocks } from './comparison.js';
import { figureOf, outcomeOf, requestOf, subjectOf, verdictInWords } from './verdicts.js';

const MOST_LISTED = 10;

/** `brief` is for a terminal. */
export function tuningReport(
  { met, changes, before, after, tried, triedAll, comparison }: Tuning,
  brief = false,
): Report {
  const rows = after
    .map((verdict, index) => ({ verdict, was: before[index] }))
    .sort((left, right) => Number(left.verdict.met) - Number(right.verdict.met));
  const most = brief ? 30 : 400;
  const table: Table = {
    kind: 'table',
    title: 'Before and after',
    keys: 1,
    columns: ['Goal', 'Verdict', 'Before', 'After', 'Wanted'],
    rows: rows
      .slice(0, most)
      .map(({ verdict, was }) => [
        subjectOf(verdict),
        outcomeOf(verdict),
        figureOf(verdict.metric, was?.estimate ?? null),
        figureOf(verdict.metric, verdict.estimate),
        requestOf(verdict),
      ]),
    note: `± gives 95% intervals.${rows.length > most ? ` These are ${most} of ${rows.length}.` : ''}`,
  };
  const unmet = (title: string, wasMet: boolean): ReportPart[] => {
    const own = rows.filter(({ verdict, was }) => !verdict.met && (was?.met ?? false) === wasMet);
    const items = [...new Set(own.map(({ verdict }) => verdictInWords(verdict)))];
    const more = items.length > MOST_LISTED ? [`And ${items.length - MOST_LISTED} more.`] : [];
    return own.length > 0 ? [text(title), ...list([...items.slice(0, MOST_LISTED), ...more])] : [];
  };
  const advice = triedAll
    ? 'they were all that `tune` allows, so only wider ranges'
    : 'wider ranges or a larger budget';
  const finding = {
    claim: !met
      ? 'No house rule was found that meets every goal.'
      : changes.length === 0
        ? 'The rules meet every goal as they are.'
        : `Changing ${counted(changes.length, 'number')} meets every goal.`,
    evidence: `${counted(tried, 'candidate')} ${tried === 1 ? 'was' : 'were'} tried, and the figures are from dice that the search had not seen.${met ? '' : ` ${changes.length === 0 ? 'None did better than the rules as they are' : 'This is the best of them'}; ${advice} may do better.`}`,
  };
  const found = {
    heading: 'What was found',
    blocks: [
      ...findings([finding]),
      ...unmet('Met before, and broken by these changes:', true),
      ...unmet('Still unmet:', false),
      ...changeBlocks(changes, 'The house rule'),
      table,
    ],
  };
  return {
    title: comparison.name ?? 'Tuning',
    lead: [
      comparison.description ?? '',
      `${counted(comparison.cells.length, 'match-up')}: ${sampleOf(comparison.cells)}.`,
    ].filter(Boolean),
    sections: brief
      ? [found]
      : [
          found,
          { heading: 'What it moves', blocks: shiftBlocks(comparison, 20) },
          ...changeSections(comparison),
          rulesSection(comparison),
        ],
  };
}
