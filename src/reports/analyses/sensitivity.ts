import type { Influence, Sensitivity, Step } from '../../analysis/sensitivity.js';
import { isUnattested } from '../../engine/provenance.js';
import { maxBy } from '../../experiment/lists.js';
import { nameCell } from '../../experiment/plan/warnings.js';
import type { Results } from '../../sim/results.js';
import { tornado } from '../charts/tornado.js';
import type { Finding, Report, Table } from '../document.js';
import { charts, findings } from '../document.js';
import { measuredChange } from '../numbers.js';
import type { Panel } from '../panel.js';
import { scenarioPanels } from '../panels.js';
import { rulesSection } from '../rules-in-force.js';
import { chartOf } from '../source.js';
import { headOf } from '../study/report.js';
import { valueInWords } from '../words.js';

const BARS = 20;

const unattested = ({ status }: Influence): boolean => isUnattested({ status, source: '' });
const labelOf = (number: Influence): string =>
  number.path.replaceAll('.', ' › ') + (unattested(number) ? '*' : '');
const stepsOf = ({ down, up }: Influence): Step[] => [down, up].filter((step) => step !== undefined);

/** `results` are the experiment's own, and `brief` is for a terminal. */
export function sensitivityReport(
  results: Results,
  { metric: id, numbers }: Sensitivity,
  brief = false,
): Report {
  const [first] = scenarioPanels(results) as [Panel];
  const panel = first.only(results.cells);
  const metric = panel.metric(id);
  const unit = metric.quantity === 'share' ? ' percentage points' : '';
  const several = results.cells.length > 1;
  const shift = (step: Step | undefined): string =>
    step
      ? measuredChange(step.shift, metric.quantity) + (step.real || step.shift.value === 0 ? '' : '?')
      : '–';
  const told = (claim: string, number: Influence): Finding => {
    const step = maxBy(stepsOf(number), (each) => Math.abs(each.shift.value)) as Step;
    const evidence = `From ${valueInWords(number.value)} to ${valueInWords(step.to)} it moves ${metric.noun} by ${measuredChange(step.shift, metric.quantity)}${unit}`;
    return { claim, evidence: `${evidence}${several ? ` (${nameCell(step.axes)})` : ''}.` };
  };
  const real = numbers.filter((number) => stepsOf(number).some((step) => step.real));
  const doubtful = real.find(unattested);
  const found = [
    real[0]
      ? told(`The number that matters most is ${real[0].path}.`, real[0])
      : { claim: `No small change to one number clearly moves ${metric.noun}.`, evidence: '' },
  ];
  if (doubtful)
    found.push(told(`Of the numbers that no source confirms, ${doubtful.path} matters most.`, doubtful));
  else if (numbers.some(unattested))
    found.push({ claim: 'The numbers that no source confirms make no clear difference.', evidence: '' });

  const listed = numbers.slice(0, brief ? BARS : undefined);
  const notes = [
    `Each number is moved by 1, dice by 1 on their total and a range by 5 ft${several ? '; shown is the match-up where that matters most' : ''}.`,
    metric.quantity === 'share' ? 'Changes are in percentage points.' : '',
    numbers.some(unattested) ? '*\u00a0No source confirms this number.' : '',
  ];
  const table: Table = {
    kind: 'table',
    title: `Change in ${metric.noun}`,
    keys: 1,
    columns: ['Number', 'Is', 'One step down', 'One step up'],
    rows: listed.map((number) => [
      number.path + (unattested(number) ? '*' : ''),
      valueInWords(number.value),
      shift(number.down),
      shift(number.up),
    ]),
    note: [
      ...notes,
      '± gives paired 95% intervals, and ? marks a shift that may be noise, given how many were looked at.',
    ]
      .filter(Boolean)
      .join(' '),
  };
  const top = numbers.slice(0, BARS);
  const plot = tornado(
    top.map(labelOf),
    top.map(({ down, up }) => [down?.shift, up?.shift]),
    metric.quantity,
  );
  const chart = chartOf(panel, `What moves ${metric.noun}`, plot, [
    ...notes.toReversed(),
    'Lines are paired 95% intervals.',
  ]);
  const section = {
    heading: 'What was found',
    blocks: [...findings(found), ...charts(top.length > 0 ? [chart] : []), table],
  };
  return {
    title: 'Which numbers matter?',
    lead: headOf({ ...results, description: results.name }).lead,
    sections: brief ? [section] : [section, rulesSection(results)],
  };
}
