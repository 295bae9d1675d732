// How a day of fights goes: how many get through each, and the points that are left.
import { counted } from '../../engine/words.js';
import { maxBy } from '../../experiment/lists.js';
import { ofFight } from '../../experiment/plan/fight-names.js';
import type { CellResult } from '../../sim/results.js';
import { isDrawable } from '../charts/choose.js';
import type { Chart, Finding } from '../document.js';
import { rounded } from '../numbers.js';
import type { Panel } from '../panel.js';
import { averagedNote } from '../panel.js';
import { chartOf } from '../source.js';
import { drawMetric, spreadOf } from './spread.js';

const MOST_LINES = 6;

/** From 1. There are none unless every cell is a day. */
function fightsOf({ cells }: Panel): number[] {
  const fights: number[] = [];
  const has = ({ metrics }: CellResult): boolean => ofFight(fights.length + 1, 'through') in metrics;
  while (cells.every(({ metrics }) => ofFight(1, 'through') in metrics) && cells.some(has))
    fights.push(fights.length + 1);
  return fights;
}

export function dayCharts(panel: Panel): Chart[] {
  const fights = fightsOf(panel);
  if (fights.length < 2) return [];
  const axes = panel.axes.filter(({ labels }) => labels.length <= MOST_LINES).slice(0, 1);
  const along = { label: 'fight', labels: fights.map(String), numbers: fights };
  const dimensions = [...axes, along];
  const [name] = panel.names;
  const chart = (metric: string, title: string, note: string): Chart[] => {
    if (!isDrawable(dimensions) || !panel.has(ofFight(1, metric))) return [];
    const entries = spreadOf(panel, axes).entries.flatMap(({ at, panel: part }) =>
      fights.map((fight) => ({ at: [...at, fight - 1], panel: part })),
    );
    const { plot, notes } = drawMetric(
      { dimensions, entries },
      panel.metric(ofFight(1, metric)),
      (part, at) => part.mean(ofFight((at.at(-1) ?? 0) + 1, metric)),
    );
    return [chartOf(panel, title, plot, [note, averagedNote([panel], axes), ...notes])];
  };
  return [
    ...chart(
      'through',
      `How often ${name} gets through each fight`,
      'Shares of all days. A fight that is drawn counts as got through.',
    ),
    ...chart(
      'pointsLeftA',
      `${name}’s points left after each fight`,
      'Means over the days that came to that fight, won or lost.',
    ),
  ];
}

export function dayFindings(panel: Panel): Finding[] {
  const fights = fightsOf(panel);
  if (fights.length === 0) return [];
  const [name] = panel.names;
  const share = (id: string): string => rounded(panel.mean(id), 'share');
  const meanIn = (fight: number, id: string): number => panel.mean(ofFight(fight, id))?.value ?? 0;
  const lostIn = (fight: number): number => meanIn(fight, 'reached') - meanIn(fight, 'through');
  const worst = maxBy(fights, lostIn) as number;
  const isAlike = panel.cells.every(({ metrics }) => ofFight(fights.length, 'through') in metrics);
  const wins = {
    claim: `${name} wins every fight on ${share('winA')} of days, and is beaten on ${share('winB')}.`,
    evidence: [
      `It wins ${rounded(panel.mean('fightsWonA'), 'amount')}${isAlike ? ` of ${counted(fights.length, 'fight')}` : ' fights'} on average.`,
      averagedNote([panel]),
      'Each duel that this report counts is a whole day.',
    ]
      .filter(Boolean)
      .join(' '),
  };
  if (fights.length < 2 || !isAlike || lostIn(worst) === 0) return [wins];
  const before = worst > 1 && panel.mean(ofFight(worst - 1, 'pointsLeftA'));
  const hardest = {
    claim: `Fight ${worst} stops ${name} most often.`,
    evidence: `${name} comes to it on ${share(ofFight(worst, 'reached'))} of days, and gets through it on ${share(ofFight(worst, 'through'))}.${before ? ` Fight ${worst - 1} leaves it ${rounded(before, 'amount')} points on average.` : ''}`,
  };
  return [wins, hardest];
}
