// The charts that an experiment's `charts` asks for.

import { groupBy } from '../../experiment/lists.js';
import type { ChartRequest } from '../../experiment/plan/charts.js';
import { isCaseAxis, OUTCOMES } from '../../experiment/plan/charts.js';
import { readUse, spellingsOf, standsForSeveral, useOf } from '../../experiment/plan/use-names.js';
import type { CellResult } from '../../sim/results.js';
import { meantIn } from '../../sim/results.js';
import { isDrawable } from '../charts/choose.js';
import { withMeasure } from '../charts/layout.js';
import { isMostlyDrawn } from '../claims/editions.js';
import type { Chart } from '../document.js';
import { chartAcross, spreadAcross } from '../editions/charts.js';
import { evenNote, joined, sharedAxis, sideBySide } from '../editions/editions.js';
import { modeInWords, titleOf } from '../metrics.js';
import type { Axis, Panel } from '../panel.js';
import { averagedNote, settingOf } from '../panel.js';
import { chartOf } from '../source.js';
import { capital, someOf } from '../words.js';
import { absenceNotes } from './absences.js';
import { settingInWords } from './places.js';
import type { Drawn, OutcomePart, Spread } from './spread.js';
import { drawMetric, drawParts, endingParts, spreadOf, swapped } from './spread.js';
import { useParts } from './uses.js';
import { drawWorths, worthTitle } from './worths.js';

export function requestedCharts(panels: readonly Panel[], request: ChartRequest): Chart[] {
  const paths = [request.by, request.x].filter((path) => path !== undefined);
  const kept = panels.flatMap((panel) => {
    const cells = panel.cells.filter((cell) => isWanted(cell, request, paths));
    return cells.length > 0 ? [{ whole: panel, part: panel.only(cells) }] : [];
  });
  const [first] = kept;
  if (first === undefined) return [];
  const isAcross = paths.some(
    (path) => isCaseAxis(path) && !first.part.axes.some((axis) => axis.path === path),
  );
  return isAcross
    ? across(
        kept.map(({ part }) => part),
        request,
        pinned(first.whole, first.part),
      )
    : kept.flatMap(({ whole, part }) => within(part, request, paths, pinned(whole, part)));
}

function isWanted({ axes }: CellResult, { where = {} }: ChartRequest, paths: readonly string[]): boolean {
  const isAmong = ([path, values]: [string, readonly unknown[]]): boolean =>
    values.some((value) => JSON.stringify(value) === JSON.stringify(axes[path]));
  return paths.every((path) => path in axes) && Object.entries(where).every(isAmong);
}

/** The axes that `where` has left with one value, which the chart no longer shows. */
function pinned(whole: Panel, part: Panel): string {
  const settings = whole.axes
    .filter(({ path }) => !part.axes.some((axis) => axis.path === path))
    .map((axis) => settingInWords(whole, axis, [axis.positionOf(part.cells[0] as CellResult)], 'A'));
  return settings.length > 0 ? `${capital(settings.join(', '))}.` : '';
}

/** Without an `x` it runs along the first two axes, or as many of them as can be drawn. */
function within(panel: Panel, request: ChartRequest, paths: readonly string[], note: string): Chart[] {
  const named = paths.flatMap((path) => panel.axes.filter((axis) => axis.path === path));
  const unnamed = [2, 1].map((count) => panel.axes.slice(0, count)).find(isDrawable) ?? [];
  const axes: readonly Axis[] = paths.length > 0 ? named : unnamed;
  return drawingsOf(spreadOf(panel, axes), request).map(({ title, spread, drawn, caution }) => {
    const shown = panel.only(spread.entries.flatMap((entry) => entry.panel.cells));
    const about = [caution, note, averagedNote([panel], axes)].filter(Boolean).join(' ');
    return withOwnName(
      chartOf(shown, title, drawn.plot, [about, ...drawn.notes], request.caption),
      request,
      panel.heading.title,
    );
  });
}

function across(panels: readonly Panel[], request: ChartRequest, note: string): Chart[] {
  const editions = sideBySide(panels);
  const path = isCaseAxis(request.x) ? request.by : request.x;
  const own = panels.flatMap(({ axes }) => axes).find((axis) => axis.path === path);
  const axis = own && sharedAxis(panels, own);
  const byCase = spreadAcross(editions, axis);
  return drawingsOf(isCaseAxis(request.x) ? swapped(byCase) : byCase, request).map(
    ({ title, spread, drawn, caution }) => {
      const noted = {
        ...drawn,
        notes: [[caution, note, evenNote(editions, axis)].filter(Boolean).join(' '), ...drawn.notes],
      };
      return withOwnName(chartAcross(editions, title, spread, noted, request.caption), request);
    },
  );
}

/** A title of the user's names the files as it was typed. */
const withOwnName = (chart: Chart, { title }: ChartRequest, part = ''): Chart =>
  title === undefined ? chart : { ...chart, name: `${part} ${chart.title}` };

/** A length is of the duels that were won, which may be the odd ones. */
function fewWinsNote({ dimensions, entries }: Spread): string {
  const few = entries.filter(({ panel }) => isMostlyDrawn(panel) && panel.mean('roundsToWin'));
  const names = few.map(({ at }) =>
    dimensions.map((each, index) => settingOf(each, at[index] ?? 0)).join(', '),
  );
  return few.length === 0
    ? ''
    : `Hardly any duel is won${dimensions.length > 0 ? ` for ${someOf(names)}` : ''}.`;
}

/** A mode that editions know by different names is one part. */
function modeParts(cells: readonly CellResult[], whole: string, { rulebook }: Panel): OutcomePart[] {
  const groups = [...groupBy(meantIn(cells, whole), (id) => spellingsOf(id).sort()[0]).values()];
  const parts = useParts(
    groups.map(([id = '']) => id),
    rulebook.tables,
  );
  return parts.map((part, index) => {
    const names = (groups[index] ?? []).map((id) => modeInWords(id, rulebook.tables));
    return { ...part, label: capital(joined(names)) };
  });
}

interface Drawing {
  readonly title: string;
  readonly spread: Spread;
  readonly drawn: Drawn;
  /** It goes before the detail of the characters. */
  readonly caution?: string;
}

/** One, unless the metric stands for attacks and defenses, or is damage in several units. */
function drawingsOf(spread: Spread, { metric: id, type, title }: ChartRequest): Drawing[] {
  const panels = spread.entries.map(({ panel }) => panel);
  const [first] = panels as [Panel];
  const cells = panels.flatMap((panel) => panel.cells);
  if (id === OUTCOMES)
    return [
      { title: title ?? 'How duels end', spread, drawn: drawParts(spread, endingParts(first.names, cells)) },
    ];

  const use = standsForSeveral(id) ? readUse(id) : undefined;
  if (use?.isWorth) {
    const drawn = drawWorths(spread, id);
    return drawn ? [{ title: title ?? worthTitle(first, id), spread, drawn }] : [];
  }
  if (use !== undefined)
    return use.tables.flatMap((table) => {
      const parts = modeParts(cells, useOf(use.side, table), first);
      const own = title && (use.tables.length > 1 ? `${title}: ${table}` : title);
      const usual = `${first.names[use.side]}’s ${table}, by mode`;
      return parts.length > 0 ? [{ title: own ?? usual, spread, drawn: drawParts(spread, parts) }] : [];
    });

  const idIn = (panel: Panel): string => meantIn(panel.cells, id)[0] ?? id;
  const metric = (panels.find((panel) => panel.mean(idIn(panel))) ?? first).metric(id);
  const inUnits = spread.entries.flatMap(({ at, panel: whole }) =>
    whole.byUnit(metric).map(([unit, panel]) => ({ at, panel, unit })),
  );
  const byUnit = [...groupBy(inUnits, ({ unit }) => unit)].filter(([, entries]) =>
    entries.some(({ panel }) => panel.mean(idIn(panel))),
  );
  return byUnit.map(([unit, entries]) => {
    const own = { ...spread, entries };
    const { plot, notes } = drawMetric(own, metric, (panel) => panel.mean(idIn(panel)), type);
    const caution = id === 'roundsToWin' ? fewWinsNote(own) : absenceNotes(metric, cells).join(' ');
    const usual = titleOf(metric, unit);
    const named = title && (byUnit.length > 1 ? `${title}, in ${unit}` : title);
    return {
      title: named ?? usual,
      spread: own,
      drawn: { plot: (title ?? usual) === usual ? plot : withMeasure(plot, usual), notes },
      caution,
    };
  });
}
