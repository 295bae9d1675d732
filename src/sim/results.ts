// The shape of `results.json`. It holds all that a report needs, and nothing of when or where it was made.

import { SIDE_KEYS } from '../engine/endings.js';
import type { Tree } from '../engine/fields.js';
import type { Provenance } from '../engine/provenance.js';
import type { Description, MonsterFacts, RulesetFacts } from '../engine/ruleset.js';
import type { Change } from '../experiment/plan/house-rules.js';
import type { BestPlay } from '../experiment/plan/open-choices.js';
import type { Presentation } from '../experiment/plan/presentation.js';
import type { SideModes } from '../experiment/plan/use-names.js';
import { metricsMeant } from '../experiment/plan/use-names.js';
import type { Estimate } from './intervals.js';

export const RESULTS_FORMAT = 1;

/** The other rules of the cells that have these `axes`, and how they differ from those cells' own. */
export interface ComparedPart {
  readonly axes: CellResult['axes'];
  readonly rulebook: RulebookResult;
  readonly changes: readonly Change[];
}

export interface Results extends Presentation {
  readonly format: typeof RESULTS_FORMAT;
  /** Absent for a run. In `odds` each duel is one attack, and in a `comparison` the metrics are differences. */
  readonly kind?: 'odds' | 'comparison';
  /** In a comparison, the rules that took the others' place, and how they differ from them. */
  readonly other?: {
    readonly rulebook: RulebookResult;
    readonly changes: readonly Change[];
    /** Where those are not the same for every case, ruleset or varied house rule: each one's own. */
    readonly parts?: readonly ComparedPart[];
    /** The cells that only these rules have, such as those of a new mode. Their metrics are their own. */
    readonly added?: readonly LoneCell[];
    /** Likewise, the cells that only the experiment's own rules have. */
    readonly gone?: readonly LoneCell[];
  };
  /** Of the psiduel that made them. */
  readonly version: string;
  readonly name?: string;
  readonly description?: string;
  /** The first cell's. An axis or a case can give other cells another. */
  readonly seed: number | string;
  /** The experiment as it was understood: one entry for each case and ruleset. */
  readonly scenarios: readonly ScenarioResult[];
  /** The rules in force, which scenarios refer to by position. */
  readonly rulebooks: readonly RulebookResult[];
  readonly warnings: readonly string[];
  readonly notes: readonly string[];
  readonly cells: readonly CellResult[];
}

export type LoneCell = Pick<CellResult, 'axes' | 'engine' | 'duels' | 'metrics'>;

export interface ScenarioResult {
  /** Its value on the axis `case`, if the experiment has cases. */
  readonly case?: string;
  readonly description?: string;
  readonly rulebook: number;
  /** Its settings and sides, in the form of the experiment file. */
  readonly experiment: Tree;
  readonly axes: readonly AxisResult[];
}

export interface AxisResult {
  readonly path: string;
  /** Where `path` is under `both` and one side sets its own, the path that it comes down to: `b.level`. */
  readonly reaches?: string;
  readonly label: string;
  /** The kind of field that it varies: `tactic`, `integer`, `distance`, … */
  readonly kind: string;
  readonly values: readonly unknown[];
  /** The values that are names of house rules, with what each changes in its scenario's rules. */
  readonly houseRules?: readonly { readonly name: string; readonly changes: readonly Change[] }[];
}

export interface RulebookResult {
  readonly ruleset: RulesetFacts;
  /** The name of its house rules. */
  readonly name?: string;
  readonly tables: Tree;
  readonly provenance: Provenance;
  readonly changes: readonly Change[];
}

export interface SideResult extends Description {
  /** Its fields, with `both`, the axes and the defaults filled in. */
  readonly fields: Tree;
  /** Those whose use is given. Results of release 0.1.0 have none. */
  readonly modes?: SideModes;
  /** By id, the monsters in it, if there are any. */
  readonly monsters?: Readonly<Record<string, MonsterFacts>>;
}

export type Outcome = 'winA' | 'winB' | 'draw';

/** What a cell's duels came to. */
export interface Measures {
  /** A ratio is `null` where its divisor is 0, and so is `pointsLeft` where a side has points without limit. */
  readonly metrics: Readonly<Record<string, Estimate | null>>;
  /** The means and ratios to which so few duels contribute that their intervals may be too short. */
  readonly rough?: readonly string[];
  /** The share of duels that ended in each way: the three draws, and `winA:<way>` for each way that occurred. */
  readonly endings: Readonly<Record<string, Estimate>>;
  /** For each outcome, the share of all duels that ended so in round 0, 1, 2, … */
  readonly rounds: Readonly<Record<Outcome, readonly number[]>>;
  /** Where a side has several combatants, how often each one of both sides was left standing. */
  readonly standing?: readonly {
    readonly side: 'a' | 'b';
    readonly name: string;
    readonly share: Estimate;
  }[];
}

export interface CellResult extends Measures, Partial<BestPlay> {
  readonly axes: Readonly<Record<string, unknown>>;
  readonly engine: 'vector' | 'scalar' | 'exact';
  /** How many were sampled, which under the exact engine is 0. */
  readonly duels: number;
  /** Its position in `scenarios`. */
  readonly scenario: number;
  readonly seed: number | string;
  readonly maxRounds: number;
  /** In feet. */
  readonly distance: number;
  readonly surprise: 'none' | 'a' | 'b';
  readonly a: SideResult;
  readonly b: SideResult;
  /** In a comparison, the metrics under the experiment's own rules. */
  readonly before?: Measures['metrics'];
  /** The rules that its duels can read and that no source attests. */
  readonly unattested: readonly string[];
}

/** The metrics that a name such as `useA` stands for in some cells' results. */
export function meantIn(cells: readonly CellResult[], metric: string): string[] {
  const each = cells.flatMap((cell) =>
    metricsMeant(
      metric,
      (side) => cell[SIDE_KEYS[side]].modes,
      (id) => id in cell.metrics,
    ),
  );
  return [...new Set(each)];
}
