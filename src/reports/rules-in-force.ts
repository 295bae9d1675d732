// What a reader must know of the rules before quoting a result.
import type { Provenance } from '../engine/provenance.js';
import { coveringPath, originOf } from '../engine/provenance.js';
import { treeAt } from '../experiment/input/tree.js';
import { groupBy } from '../experiment/lists.js';
import type { Change } from '../experiment/plan/house-rules.js';
import type { AxisResult, CellResult, Results, RulebookResult } from '../sim/results.js';
import type { ReportPart, Section, Table } from './document.js';
import { aside, code, list, subheading, text, warning } from './document.js';
import { monsterSources } from './monsters.js';
import { rulebookName } from './panel.js';
import { sampleOf } from './source.js';
import { allOf, valueInWords } from './words.js';

const MOST_RULEBOOKS = 12;
const MOST_NAMED = 6;

/** `method` is what an analysis has to add. */
export function rulesSection(
  { rulebooks, scenarios, cells, version }: Results,
  method: readonly ReportPart[] = [],
): Section {
  const used = groupBy(cells, (cell) => scenarios[cell.scenario]?.rulebook);
  const hidden = rulebooks.length - MOST_RULEBOOKS;
  const sampled = cells.some(({ engine }) => engine !== 'exact');
  return {
    heading: 'Rules and method',
    blocks: [
      ...rulebooks.slice(0, MOST_RULEBOOKS).flatMap((rulebook, position) =>
        rulebookBlocks(
          rulebook,
          used.get(position) ?? [],
          scenarios.flatMap((each) => (each.rulebook === position ? each.axes : [])),
        ),
      ),
      ...(hidden > 0 ? [text(`${hidden} more sets of rules are in results.json.`)] : []),
      ...method,
      subheading('Method'),
      text(
        `Made with psiduel ${version}: ${sampleOf(cells)}. ${sampled ? SAMPLING : 'Every way that the dice can fall was followed, so there is no sampling error.'}`,
      ),
    ],
  };
}

const SAMPLING =
  'Intervals are 95%: Wilson’s for shares, Student’s for means and the delta method for ratios. ' +
  'A match-up, or cell, is one combination of the experiment’s axes, and an average weights each equally. ' +
  'Choices are ranked by wins less defeats, match-up by match-up, and one is clearly ahead only where their intervals do not overlap. ' +
  'A figure in a sentence has a ± only where that is more than 1 in its last digit.';

export function rulebookBlocks(
  rulebook: RulebookResult,
  cells: readonly CellResult[],
  axes: readonly AxisResult[] = [],
): ReportPart[] {
  const { ruleset, tables, provenance, changes } = rulebook;
  const named = axes.flatMap(({ houseRules = [] }) => houseRules);
  const variants = [...new Map(named.map((each) => [JSON.stringify(each), each])).values()];
  const isChanged = changes.length + variants.length > 0;
  const varied = new Set(cells.flatMap(({ axes }) => Object.keys(axes)));
  const rulings = Object.entries(treeAt(tables, 'rulings')).map(
    ([key, value]) => `${key}: ${varied.has(`rules.rulings.${key}`) ? 'varied' : String(value)}`,
  );
  const unattested = unattestedOf(provenance, cells);
  return [
    subheading(rulebookName(rulebook)),
    text(`${ruleset.summary}. Its numbers come from ${ruleset.source}.`),
    ...(ruleset.caveat === undefined ? [] : [warning(ruleset.caveat)]),
    ...(ruleset.surprise === undefined || cells.every(({ surprise }) => surprise === 'none')
      ? []
      : [text(`Surprise gives ${ruleset.surprise}.`)]),
    ...(rulings.length > 0 ? [text(`Rulings in force: ${rulings.join('; ')}.`)] : []),
    ...changeBlocks(changes, 'House rules'),
    ...variants.flatMap((each) => changeBlocks(each.changes, `House rules “${each.name}”`)),
    ...(isChanged ? [] : [text('No house rule changes its tables.')]),
    text(
      unattested.length > 0
        ? 'Results marked * rest on numbers that no source attests:'
        : `Every number that these duels read is attested in a source${isChanged ? ', or is a house rule' : ''}.`,
    ),
    ...list(unattested),
    ...monsterSources(cells),
    ...(ruleset.gaps.length > 0 ? [aside(`Not modelled: ${ruleset.gaps.join('. ')}.`)] : []),
  ];
}

/** A table of the first `most` changes, and the text of any procedure. */
export function changeBlocks(
  changes: readonly Change[],
  title: string,
  most = Number.POSITIVE_INFINITY,
): ReportPart[] {
  const shown = (value: unknown): string => (value === null ? '(absent)' : valueInWords(value));
  const rows = changes
    .filter(({ path }) => path !== 'procedure')
    .map(({ path, from, to }) => [path, shown(from), shown(to)]);
  const table: Table = {
    kind: 'table',
    title,
    keys: 1,
    columns: ['Rule', 'Was', 'Is'],
    rows: rows.slice(0, most),
    ...(rows.length > most && { note: `And ${rows.length - most} more.` }),
  };
  const texts = (what: string, procedure: unknown): ReportPart[] =>
    Array.isArray(procedure) ? [code(`${title}: ${what}`, procedure.join('\n'))] : [];
  const procedures = changes
    .filter(({ path }) => path === 'procedure')
    .flatMap(({ from, to }) => [
      ...texts(to ? 'the procedure was' : 'this procedure is gone', from),
      ...texts(from ? 'the procedure is' : 'procedure', to),
    ]);
  return [...(rows.length > 0 ? [table] : []), ...procedures];
}

function unattestedOf(provenance: Provenance, cells: readonly CellResult[]): string[] {
  const paths = new Set<string>();
  for (const { unattested } of cells) for (const path of unattested) paths.add(path);
  const byOrigin = groupBy(paths, (path) => {
    const { status, source } = originOf(provenance, path);
    return `${status === 'project' ? 'this project’s own' : status} (${source})`;
  });
  return [...byOrigin].map(([origin, own]) => {
    const tables = [
      ...new Set(own.map((path) => coveringPath(provenance, path) || (path.split('.')[0] ?? ''))),
    ];
    const what = own.length <= MOST_NAMED ? allOf(own) : `${own.length} entries of ${allOf(tables)}`;
    return `${what}: ${origin}.`;
  });
}
