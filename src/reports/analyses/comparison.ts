import { realShifts } from '../../analysis/compare.js';
import { counted, grouped } from '../../engine/words.js';
import type { Estimate } from '../../sim/intervals.js';
import { halfWidth } from '../../sim/intervals.js';
import type { CellResult, ComparedPart, LoneCell, Results, RulebookResult } from '../../sim/results.js';
import { MatchUps } from '../changes/match-ups.js';
import { changesInWords } from '../changes/rules.js';
import type { Finding, Report, ReportPart, Section, Table } from '../document.js';
import { aside, charts, findings, firstOf, firstRows, list, subheading, text } from '../document.js';
import type { Metric } from '../metrics.js';
import { figure, measuredChange } from '../numbers.js';
import type { Panel } from '../panel.js';
import { markOf, rulebookName } from '../panel.js';
import { panelsOf } from '../panels.js';
import { changeBlocks, rulebookBlocks, rulesSection } from '../rules-in-force.js';
import { sampleOf } from '../source.js';
import { metricCharts } from '../study/figures.js';
import { deadlinesOf, shownMetrics } from '../study/metric-choice.js';
import { MOST_PANELS, messagesOf } from '../study/report.js';
import { allOf, capital } from '../words.js';

interface Shift {
  readonly panel: Panel;
  readonly cell: CellResult;
  readonly metric: Metric;
  readonly estimate: Estimate;
}

const POINTS = 'Changes in a share are in percentage points';

function sharesOf(panel: Panel): string[] {
  return [
    ...deadlinesOf(panel)
      .slice(-1)
      .map((round) => `winA@${round}`),
    'winA',
    'winB',
    'draw',
  ];
}

const whereOf = ({ panel, cell }: Shift): string =>
  [panel.heading.title, panel.nameOf(cell)].filter(Boolean).join(': ');

/** Before and after, both given the wider of the two margins, so that they round alike. */
function ends({ cell, metric, estimate }: Shift): [Estimate | null, Estimate | null] {
  const before = cell.before?.[metric.id];
  if (!before) return [null, null];
  const margin = Math.max(halfWidth(before), halfWidth(estimate));
  const around = (value: number): Estimate => ({ value, low: value - margin, high: value + margin });
  // The sum can miss 0 or 1 in its last bits.
  return [around(before.value), around(Math.max(0, Number((before.value + estimate.value).toFixed(14))))];
}

function shiftsTable(shifts: readonly Shift[], most: number): Table {
  return {
    kind: 'table',
    title: 'The largest changes',
    keys: 2,
    columns: ['Where', 'What', 'Change', 'Before', 'After'],
    rows: shifts
      .slice(0, most)
      .map((shift) => [
        whereOf(shift) + markOf([shift.cell]),
        capital(shift.metric.label),
        measuredChange(shift.estimate, shift.metric.quantity),
        ...ends(shift).map((end) => figure(end, shift.metric.quantity)),
      ]),
    note: `${POINTS}, and ± gives paired 95% intervals.${shifts.length > most ? ` These are ${most} of ${shifts.length}.` : ''}`,
  };
}

const MOST_LONE = 3;
const MOST_CHANGES = 12;

function partsOf({ other }: Results): readonly ComparedPart[] {
  return other ? (other.parts ?? [{ axes: {}, rulebook: other.rulebook, changes: other.changes }]) : [];
}

const isOf = ({ axes }: ComparedPart, cell: CellResult): boolean =>
  Object.entries(axes).every(([path, value]) => JSON.stringify(value) === JSON.stringify(cell.axes[path]));

const partsIn = (results: Results, { cells }: Panel): ComparedPart[] =>
  partsOf(results).filter((part) => cells.some((cell) => isOf(part, cell)));

const matchUpsOf = (results: Results): MatchUps =>
  new MatchUps(results, [...results.rulebooks, ...partsOf(results).map(({ rulebook }) => rulebook)]);

/** Each difference in the rules, with a phrase for where it applies. That is empty if it is the same everywhere. */
function differingParts(results: Results): (readonly [where: string, part: ComparedPart])[] {
  const parts = partsOf(results);
  const words = matchUpsOf(results);
  const isOneChange = new Set(parts.map(({ changes }) => JSON.stringify(changes))).size === 1;
  return (isOneChange ? parts.slice(0, 1) : parts)
    .filter(({ changes }) => changes.length > 0)
    .map((part) => [isOneChange ? '' : words.where(part.axes), part]);
}

/** Whether every cell is compared with one of its own ruleset. */
function isSameGame(results: Results): boolean {
  const { cells, scenarios, rulebooks } = results;
  return partsOf(results).every((part) => {
    const scenario = scenarios[cells.find((cell) => isOf(part, cell))?.scenario ?? 0];
    return rulebooks[scenario?.rulebook ?? 0]?.ruleset.id === part.rulebook.ruleset.id;
  });
}

/** What each side of the comparison is called: a house rule by its name alone, unless the editions differ. */
function sideNames(results: Results): { own: string; theirs: string } {
  const { rulebooks, other } = results;
  const isOneEdition = rulebooks.every(({ ruleset }) => ruleset.id === other?.rulebook.ruleset.id);
  const nameOf = (rulebook: RulebookResult): string =>
    isOneEdition && rulebook.name !== undefined ? `“${rulebook.name}”` : rulebookName(rulebook);
  const namesOf = (all: readonly RulebookResult[]): string => allOf([...new Set(all.map(nameOf))]);
  const [own, theirs] = [namesOf(rulebooks), namesOf(partsOf(results).map(({ rulebook }) => rulebook))];
  return own === theirs && other?.changes.length
    ? { own: `the experiment’s ${own}`, theirs: `the other ${theirs}` }
    : { own, theirs };
}

/** The cells that only one side has, with that side's name. */
function loneSides(results: Results): { cells: readonly LoneCell[]; rules: string }[] {
  const { own, theirs } = sideNames(results);
  return [
    { cells: results.other?.added ?? [], rules: theirs },
    { cells: results.other?.gone ?? [], rules: own },
  ].filter(({ cells }) => cells.length > 0);
}

/** What moved, with the largest real shifts first. */
export function shiftBlocks(results: Results, most: number): ReportPart[] {
  const all = panelsOf(results).flatMap((panel) =>
    [...sharesOf(panel), 'rounds'].flatMap((id) => {
      const metric = panel.metric(id);
      return panel.cells.flatMap((cell) =>
        cell.metrics[id] ? [{ panel, cell, metric, estimate: cell.metrics[id] }] : [],
      );
    }),
  );
  const real = realShifts(all, ({ estimate }) => estimate);
  const [shares, lengths] = [
    real.filter(({ metric }) => metric.quantity === 'share'),
    real.filter(({ metric }) => metric.quantity !== 'share'),
  ];
  const untouched = results.cells.filter(({ metrics }) =>
    Object.values(metrics).every((each) => !each || (each.low === 0 && each.high === 0)),
  ).length;
  const moved = new Set(real.map(({ cell }) => cell)).size;
  const words = matchUpsOf(results);
  const told = (shift: Shift): Finding => ({
    claim: `${words.shift(shift.metric.id, ...ends(shift))}${words.where(shift.cell.axes)}.`,
    evidence: `That is the largest change in ${shift.metric.gainer ? 'who wins' : shift.metric.quantity === 'share' ? 'how duels end' : 'the length of a duel'}.`,
  });
  const { length } = results.cells;
  const isAll = loneSides(results).length === 0;
  const these = `${length === 1 ? 'the one match-up' : `the ${grouped(length)} match-ups`}${isAll ? '' : ' that both sets of rules have'}`;
  const overall = {
    claim:
      untouched === length
        ? `Nothing changes${isAll ? '' : ` in ${these}`}.`
        : moved === 0
          ? `In ${these}, any change in how duels end or how long they last could be luck.`
          : `Results change in ${length === 1 ? '' : `${moved === length ? 'each' : grouped(moved)} of `}${these}.`,
    evidence:
      untouched > 0 && untouched < length ? `In ${grouped(untouched)}, they are exactly as before.` : '',
  };
  const kept = results.cells.map(({ axes }) => axes);
  const lone = loneSides(results).flatMap(({ cells, rules }) =>
    words
      .outcomes(cells, kept)
      .slice(0, MOST_LONE)
      .map((claim) => ({ claim, evidence: `Only ${rules} has that.` })),
  );
  return [
    ...findings([
      ...(length > 1 || !isAll || moved === 0 ? [overall] : []),
      ...[shares.find(({ metric }) => metric.gainer) ?? shares[0], lengths[0]].flatMap((shift) =>
        shift ? [told(shift)] : [],
      ),
      ...lone,
    ]),
    ...(real.length > 0 ? [shiftsTable([...shares, ...lengths], most)] : []),
    ...loneSides(results).map(({ cells, rules }) =>
      firstRows(words.table(`Only under ${rules}`, cells), most),
    ),
  ];
}

/** Those whose rules differ come first. */
export function changeSections(results: Results): Section[] {
  const isUntouched = ({ parts }: { parts: readonly ComparedPart[] }): number =>
    Number(parts.every(({ changes }) => changes.length === 0));
  return panelsOf(results)
    .map((panel) => ({ panel, parts: partsIn(results, panel) }))
    .sort((left, right) => isUntouched(left) - isUntouched(right))
    .slice(0, MOST_PANELS)
    .map(({ panel, parts }) => {
      const against = allOf([...new Set(parts.map(({ rulebook }) => rulebookName(rulebook)))]);
      const ids =
        shownMetrics(panel) ??
        [...sharesOf(panel), 'rounds', 'damagePerAttackA'].filter((id) => id === 'winA' || panel.has(id));
      return {
        heading: panel.heading.title ?? 'The changes, match-up by match-up',
        blocks: charts(ids.flatMap((id) => metricCharts(panel, id, against))),
      };
    });
}

/** `brief` is for a terminal. */
export function comparisonReport(results: Results, brief = false): Report {
  const { other, rulebooks, cells, name } = results;
  const { own, theirs } = sideNames(results);
  const differing = differingParts(results);
  const same = isSameGame(results);
  const inWords = differing.flatMap(([where, { changes, rulebook }]) => [
    subheading(`What differs in the rules${where}`),
    ...list(firstOf(changesInWords(changes, rulebook), MOST_CHANGES)),
  ]);
  const causes =
    same && inWords.length === 0
      ? [text('No rule differs.')]
      : [...inWords, ...(same ? [] : [aside(UNLIKE)])];
  const rules = rulesSection(results);
  const shifts = shiftBlocks(results, brief ? 12 : 40);
  const tables = [
    ...shifts.filter(({ kind }) => kind === 'table'),
    ...differing.flatMap(([where, { changes }]) =>
      changeBlocks(changes, `Each difference in the rules${where}`),
    ),
  ];
  return {
    title:
      other?.rulebook.name !== undefined &&
      same &&
      !rulebooks.some((each) => each.name === other.rulebook.name)
        ? `${other.rulebook.name}, compared with ${own}`
        : `From ${own} to ${theirs}`,
    lead: [
      name ?? '',
      `Both sets of rules played ${counted(cells.length, 'match-up')} on the same dice: ${sampleOf(cells)}.`,
    ].filter(Boolean),
    sections: brief
      ? [{ heading: '', blocks: [...shifts, ...causes] }]
      : [
          {
            heading: 'What was found',
            blocks: [...shifts.filter(({ kind }) => kind !== 'table'), ...causes, ...messagesOf(results)],
          },
          ...changeSections(results),
          ...(tables.length > 0 ? [{ heading: 'The figures', blocks: tables }] : []),
          {
            ...rules,
            blocks: [
              ...(other && !same ? rulebookBlocks(other.rulebook, []).slice(0, 3) : []),
              ...rules.blocks,
              text(PAIRED),
            ],
          },
        ],
  };
}

const UNLIKE =
  'The two are different rulesets, so their dice mean different things, and pairing gains little.';
const PAIRED =
  'Differences are paired, with Tango’s score interval for shares. A shift is real if it stands out under Holm’s method among all that were looked at.';
