// What each mode is worth to a side: the wins that it would lose without it.
import { either } from '../../engine/suggest.js';
import { groupBy } from '../../experiment/lists.js';
import { readUse, spellingsOf, standsForSeveral } from '../../experiment/plan/use-names.js';
import { meantIn } from '../../sim/results.js';
import { isDrawable, plotOf } from '../charts/choose.js';
import type { Chart, Finding } from '../document.js';
import { modeInWords } from '../metrics.js';
import { rounded } from '../numbers.js';
import type { Panel } from '../panel.js';
import { averagedNote, labelsOf } from '../panel.js';
import { chartOf } from '../source.js';
import { allOf, capital } from '../words.js';
import type { Drawn, Spread } from './spread.js';
import { drawReadings, spreadOf } from './spread.js';

/** Less than a duel in 200. */
const NOTHING = 0.005;

export const worthTitle = ({ names }: Panel, name: string): string =>
  `What each mode is worth to ${names[readUse(name)!.side]}`;

/** `name` stands for several modes. Nothing is drawn if no cell has them, or if they would not fit. */
export function drawWorths({ dimensions, entries }: Spread, name: string): Drawn | undefined {
  const all = entries.flatMap(({ panel }) => meantIn(panel.cells, name).map((id) => ({ id, panel })));
  const modes = [...groupBy(all, ({ id }) => spellingsOf(id).sort()[0]).values()].map(([first]) => first!);
  const labels = modes.map(({ id, panel }) => capital(modeInWords(id, panel.rulebook.tables)));
  const wider = [{ label: 'Mode', labels, standalone: true }, ...dimensions];
  if (modes.length === 0 || !isDrawable(wider)) return undefined;
  const readings = entries.flatMap(({ at, panel }) =>
    modes.map((mode, position) => {
      const [id = mode.id] = meantIn(panel.cells, mode.id);
      return { at: [position, ...at], id, estimate: panel.mean(id), cells: panel.cells };
    }),
  );
  const { plot, notes } = drawReadings(wider, readings, modes[0]!.panel.metric(modes[0]!.id), plotOf);
  return {
    plot,
    notes: [
      'In 100 duels, the wins less defeats that it loses when both sides know that it lacks the mode.',
      ...notes,
    ],
  };
}

const shownWorths = ({ heading }: Panel): string[] =>
  (heading.show ?? []).filter((name) => standsForSeveral(name) && readUse(name)!.isWorth);

export function worthCharts(panel: Panel): Chart[] {
  return shownWorths(panel).flatMap((name) => {
    for (const axes of [panel.axes, panel.axes.slice(0, 1), []]) {
      const drawn = drawWorths(spreadOf(panel, axes), name);
      if (drawn)
        return chartOf(panel, worthTitle(panel, name), drawn.plot, [
          averagedNote([panel], axes),
          ...drawn.notes,
        ]);
    }
    return [];
  });
}

export function worthFindings(panel: Panel): Finding[] {
  return shownWorths(panel).flatMap((name) => {
    const modes = meantIn(panel.cells, name)
      .flatMap((id) =>
        panel.mean(id) ? { mode: modeInWords(id, panel.rulebook.tables), worth: panel.mean(id)! } : [],
      )
      .sort((left, right) => right.worth.value - left.worth.value);
    if (modes.length === 0) return [];
    const who = panel.names[readUse(name)!.side];
    const over = allOf(labelsOf(panel.axes));
    const missed = modes.filter(({ worth }) => worth.low > 0 && worth.value >= NOTHING);
    const losses = missed.map(
      ({ mode, worth }) => `${rounded(worth, 'netIn100').replace('+', '')} without ${mode}`,
    );
    const spare = modes.filter((each) => !missed.includes(each)).map(({ mode }) => mode);
    return {
      claim:
        missed.length > 0
          ? `${who} does worse without ${either(missed.map(({ mode }) => mode))}${over && `, on average over ${over}`}.`
          : `${who} would not clearly miss any one mode, since the others make up for it.`,
      evidence:
        missed.length > 0
          ? `In 100 duels, its wins minus its defeats fall by ${allOf(losses)}.${spare.length > 0 ? ` It would not clearly miss ${either(spare)}.` : ''}`
          : '',
    };
  });
}
