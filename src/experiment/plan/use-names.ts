// The metrics of a mode, `useA.ego-whip` and `worthA.ego-whip`, and the names that stand for several such: `useA`,
// `useA.attacks` and `useA.defenses`.

import type { Use } from '../../engine/compile/uses.js';
import type { Side } from '../../engine/endings.js';
import { A, B, SIDE_NAMES, SIDES } from '../../engine/endings.js';
import type { ModeTable, Tree } from '../../engine/fields.js';
import { MODE_TABLES } from '../../engine/fields.js';
import { onceEach } from '../../engine/memo.js';
import { synonyms } from '../../engine/names.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { MOVES, optionsOf } from '../../engine/tactics/options.js';
import { treeAt } from '../input/tree.js';

/** The modes that a side has. */
export type SideModes = Readonly<Record<ModeTable, readonly string[]>>;

const modesBySide = onceEach((uses: readonly Use[]): SideModes[] =>
  SIDES.map((side) => {
    const of = (table: ModeTable): readonly string[] =>
      uses.find((use) => use.side === side && use.table === table)?.modes ?? [];
    return { attacks: [...of('attacks')], defenses: [...of('defenses')] };
  }),
);

export const sideModes = (uses: readonly Use[], side: Side): SideModes =>
  modesBySide(uses)[side] as SideModes;

export const useOf = (side: Side, ...keys: string[]): string => [`use${SIDE_NAMES[side]}`, ...keys].join('.');

/** The share that all of a side's powers have of its attacks. */
export const useOfPowers = (side: Side): string => useOf(side, 'powers');

/** The name of the worth that goes with a use. */
export const asWorth = (use: string): string => use.replace(/^use/, 'worth');
export const withWorths = (uses: readonly string[]): string[] => [...uses, ...uses.map(asWorth)];

export const WHOLE_USES = withWorths(SIDES.map((side) => useOf(side)));
export const TABLE_USES = withWorths(SIDES.flatMap((side) => MODE_TABLES.map((table) => useOf(side, table))));

export interface UseName {
  readonly isWorth: boolean;
  readonly side: Side;
  readonly tables: readonly ModeTable[];
  /** Absent where it stands for several. */
  readonly mode?: string;
}

export function readUse(metric: string): UseName | undefined {
  const [, stem, side, table, mode] =
    /^(use|worth)([AB])(?:\.(attacks|defenses))?(?:\.(.+))?$/s.exec(metric) ?? [];
  return side
    ? {
        isWorth: stem === 'worth',
        side: side === 'A' ? A : B,
        tables: table ? [table as ModeTable] : MODE_TABLES,
        mode,
      }
    : undefined;
}

export function standsForSeveral(metric: string): boolean {
  return WHOLE_USES.includes(metric) || TABLE_USES.includes(metric);
}

export interface UseMetric {
  readonly id: string;
  readonly side: Side;
  readonly table: ModeTable;
  readonly mode: string;
  /** Every cell has it. A power, or another action, is measured only where the side has that. */
  readonly isMode: boolean;
}

type Rules = { readonly ruleset: Ruleset; readonly tables: Tree };

const known = new WeakMap<Rules, ReadonlyMap<string, UseMetric>>();

/** By id, one for each side and each mode of the rules. */
export function useMetricsOf(rules: Rules): ReadonlyMap<string, UseMetric> {
  const found = known.get(rules) ?? new Map(listUseMetrics(rules).map((metric) => [metric.id, metric]));
  known.set(rules, found);
  return found;
}

/** A mode whose name could mean two things has its table's too. */
function listUseMetrics(rules: Rules): UseMetric[] {
  const { attack, defense } = rules.ruleset.combatantFields.fields;
  const modes = MODE_TABLES.flatMap((table, index) => {
    const field = [attack, defense][index];
    if (field?.kind !== 'tactic') return [];
    const rows = treeAt(rules.tables, table);
    return optionsOf(field, rules.tables).map((mode) => ({
      table,
      mode,
      isMode: Object.hasOwn(rows, mode) || (field.extra?.includes(mode) === true && !MOVES.includes(mode)),
    }));
  });
  const names: readonly string[] = [...MODE_TABLES, ...modes.map(({ mode }) => mode)];
  return SIDES.flatMap((side) =>
    modes.map(({ table, mode, isMode }) => {
      const isPlain = names.indexOf(mode) === names.lastIndexOf(mode);
      return { id: isPlain ? useOf(side, mode) : useOf(side, table, mode), side, table, mode, isMode };
    }),
  );
}

/** A metric's id, and for a mode that editions know by different names, the others. */
export function spellingsOf(metric: string): string[] {
  const use = readUse(metric);
  const stem = metric.slice(0, metric.lastIndexOf('.') + 1);
  return use?.mode === undefined
    ? [metric]
    : [...new Set([metric, ...synonyms(use.mode).map((mode) => stem + mode)])];
}

/** The id that some results have a metric under. */
export function idIn(metrics: object, metric: string): string {
  return metric in metrics ? metric : (spellingsOf(metric).find((id) => id in metrics) ?? metric);
}

/** The metrics that a name stands for in a cell. `has` says which ids the cell's results have. */
export function metricsMeant(
  metric: string,
  modesOf: (side: Side) => SideModes | undefined,
  has: (id: string) => boolean,
): string[] {
  const use = readUse(metric);
  if (use === undefined) return [metric];
  const { isWorth, side, tables, mode } = use;
  if (mode !== undefined) return spellingsOf(metric).filter(has).slice(0, 1);
  return tables.flatMap((table) =>
    (modesOf(side)?.[table] ?? []).flatMap(
      (each) =>
        [useOf(side, table, each), useOf(side, each)].map((id) => (isWorth ? asWorth(id) : id)).find(has) ??
        [],
    ),
  );
}
