// Only shares, rounds and time are drawn together: each edition's damage is in a unit of its own.
import type { Estimate } from '../../sim/intervals.js';
import { bars } from '../charts/bars.js';
import { plotOf } from '../charts/choose.js';
import type { Dimension, Grid, Plot, Point } from '../charts/plot.js';
import { stackedBars } from '../charts/stacks.js';
import type { Chart } from '../document.js';
import type { Quantity } from '../numbers.js';
import { figure, measured, widestInterval } from '../numbers.js';
import type { Panel } from '../panel.js';
import { markOf } from '../panel.js';
import { sampleOf, unattestedNote } from '../source.js';
import { endingParts } from '../study/outcomes.js';
import { allOf } from '../words.js';
import type { Edition, Editions, SharedAxis } from './editions.js';
import { edgeValues, secondsOf } from './editions.js';
import { evenNote } from './findings.js';

function pointOf(at: readonly number[], panel: Panel, estimate: Estimate | null, quantity: Quantity): Point {
  return {
    at,
    estimate,
    label: figure(estimate, quantity) + markOf(estimate ? panel.cells : []),
    detail: measured(estimate, quantity),
  };
}

/** What the editions' tactics have in common, which is often all of them. */
function tacticsOf(all: readonly Edition[]): string {
  const tactics = all.map(({ even }) =>
    (['a', 'b'] as const).map((side) =>
      even
        .traits(side)
        .filter((trait) => /attacks|defen/.test(trait))
        .join(' and '),
    ),
  );
  const words = ([a = '', b = '']: readonly string[]): string =>
    a === b ? a && `each side ${a}` : [a && `A ${a}`, b && `B ${b}`].filter(Boolean).join('; ');
  const said = tactics.map(words);
  if (new Set(said).size === 1) return said[0] ? `Throughout, ${said[0]}.` : '';
  return said.flatMap((each, index) => (each ? [`In ${all[index]?.name}, ${each}.`] : [])).join(' ');
}

export function editionCharts(editions: Editions): Chart[] {
  const { all, axes } = editions;
  const rows: Dimension = { label: '', labels: all.map(({ name }) => name), standalone: true };
  const rulesets = [
    ...new Map(all.map(({ panel: { rulebook } }) => [rulebook.ruleset.id, rulebook.ruleset])).values(),
  ];
  const sources = rulesets.map(
    ({ name, source, caveat }) => `${name}, from ${source}.${caveat ? ` ${caveat}` : ''}`,
  );
  const chart = (
    title: string,
    plot: Plot,
    panels: readonly Panel[],
    notes: readonly string[],
    axis?: SharedAxis,
  ): Chart => {
    const cells = panels.flatMap((panel) => panel.cells);
    const caption = [
      axis?.kind === 'tactic' ? '' : tacticsOf(all),
      evenNote(editions, axis),
      ...notes,
      unattestedNote(cells),
    ];
    return {
      name: title,
      title,
      caption: caption.filter(Boolean),
      source: `${sources.join(' ')} Made with psiduel: ${sampleOf(cells)}.`,
      plot,
    };
  };
  const evens = all.map(({ even }) => even);

  const length = (title: string, read: (edition: Edition) => Estimate | null, note: string): Chart => {
    const points = all.map((edition, row) => pointOf([row], edition.even, read(edition), 'amount'));
    const interval = widestInterval(
      points.map(({ estimate }) => estimate),
      'amount',
    );
    return chart(title, bars({ dimensions: [rows], points, quantity: 'amount', hue: 'length' }), evens, [
      note,
      interval,
    ]);
  };
  const endings = (title: string, panels: readonly (Panel | undefined)[], axis?: SharedAxis): Chart => {
    const known = panels.filter((panel) => panel !== undefined);
    const parts = endingParts(
      ['A', 'B'],
      known.flatMap(({ cells }) => cells),
    );
    const stacks = panels.flatMap((panel, row) =>
      panel ? [{ at: [row], shares: parts.map(({ id }) => panel.mean(id)), mark: markOf(panel.cells) }] : [],
    );
    const interval = widestInterval(
      stacks.flatMap(({ shares }) => shares),
      'share',
    );
    return chart(
      title,
      stackedBars([rows], parts, stacks),
      known,
      ['In a stalemate nobody is beaten.', interval],
      axis,
    );
  };
  const along = (axis: SharedAxis): Chart[] => {
    if (axis.path.endsWith('.psionic') && axis.even !== undefined)
      return [
        endings(
          'Against a non-psionic',
          axis.panels.map((panels) => panels[edgeValues(axis)[0] ?? 0]),
          axis,
        ),
      ];
    const points = axis.panels.flatMap((panels, row) =>
      panels.flatMap((panel, column) =>
        panel ? [pointOf([row, column], panel, panel.mean('winA'), 'share')] : [],
      ),
    );
    const grid: Grid = { dimensions: [rows, axis], points, quantity: 'share', hue: 'a' };
    const plot = plotOf(grid);
    const known = axis.panels.flat().filter((panel) => panel !== undefined);
    return plot
      ? [
          chart(
            `A wins, by ${axis.label}`,
            plot,
            known,
            [
              widestInterval(
                points.map(({ estimate }) => estimate),
                'share',
              ),
            ],
            axis,
          ),
        ]
      : [];
  };

  const timed = rulesets.filter(({ roundSeconds }) => roundSeconds !== undefined);
  const lengths = `A round is ${allOf(timed.map(({ name, roundSeconds }) => `${roundSeconds} s in ${name}`))}.`;
  return [
    length(
      'How long a duel lasts, in rounds',
      ({ even }) => even.mean('rounds'),
      'A round is not the same time in each edition.',
    ),
    ...(timed.length > 0
      ? [length('How long a duel lasts, in seconds of game time', secondsOf, lengths)]
      : []),
    endings('How duels end', evens),
    ...axes.flatMap(along),
  ];
}
