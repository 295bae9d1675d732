import type { Side } from '../../engine/endings.js';
import { A, B } from '../../engine/endings.js';
import type { ModeTable, Tree } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { isUnattested, originOf } from '../../engine/provenance.js';
import type { Matchup, Remarks } from '../../engine/ruleset.js';
import type { Tactic } from '../../engine/tactics.js';
import { modesOf } from '../../engine/tactics.js';
import type { Problems } from '../input/problems.js';
import { unknownName } from '../input/suggest.js';
import { MODE_NOUNS } from '../input/tactic.js';
import { defaultOf, isTree, leavesOf, merge, nest, own, treeAt, valueAt } from '../input/tree.js';
import type { Settings } from './file-fields.js';
import { cellFields, SETTINGS } from './file-fields.js';
import type { Rulebook } from './house-rules.js';
import { rulebookOf, settle } from './house-rules.js';
import { roundsNamed } from './metric-names.js';
import type { Scenario } from './scenario.js';
import { lacksEntries } from './scenario.js';

/** One matchup of an experiment, ready to play. */
export interface Cell {
  readonly axes: Readonly<Record<string, unknown>>;
  readonly scenario: Scenario;
  /** The scenario's, with what the axes change in it. */
  readonly rulebook: Rulebook;
  readonly settings: Settings;
  /** Each side's fields, with `both` and the defaults filled in. */
  readonly sides: readonly [Tree, Tree];
  readonly matchup: Matchup<unknown>;
}

const SURPRISE: Readonly<Record<Settings['surprise'], Side | undefined>> = { none: undefined, a: A, b: B };

/** Makes a scenario's cells. It is handed validated values, so a cell costs only merging and looking up. */
export class CellMaker {
  private readonly rulebooks = new Map<string, Rulebook | undefined>();
  private readonly blank: unknown;
  private readonly tactics: readonly (readonly [string, ModeTable])[];
  private readonly blankSettings = defaultOf(SETTINGS) as Tree;

  constructor(
    private readonly scenario: Scenario,
    private readonly problems: Problems,
    private readonly warn: (message: string) => void,
  ) {
    const { combatantFields } = scenario.rulebook.ruleset;
    this.blank = defaultOf(combatantFields);
    this.tactics = Object.entries(combatantFields.fields).flatMap(([key, field]) =>
      field.kind === 'tactic' ? [[key, field.table] as const] : [],
    );
  }

  /** `chosen` has a value for each of the scenario's axes. Gives `undefined` where it found a mistake. */
  make(chosen: readonly unknown[], axes: Cell['axes']): Cell | undefined {
    const { scenario, problems } = this;
    const { ruleset } = scenario.rulebook;
    const before = problems.count;
    const values = scenario.axes.reduce(
      (merged, { keys }, index) => merge(cellFields(ruleset), merged, nest(keys, chosen[index])) as Tree,
      scenario.values,
    );
    const { rules, both, a, b, ...given } = values;
    const rulebook = rules === undefined ? scenario.rulebook : this.rulebookWith(rules);
    if (rulebook === undefined) return undefined;

    const shared = merge(ruleset.combatantFields, this.blank, both);
    const side = (patch: unknown, key: string): Tree =>
      this.withModes(
        withoutNulls(merge(ruleset.combatantFields, shared, patch) as Tree),
        key,
        rulebook.tables,
      );
    const sides = [side(a, 'a'), side(b, 'b')] as const;
    const typed = withoutNulls({ ...this.blankSettings, ...given }) as Settings;
    const settings = { ...typed, byRound: [...new Set([...typed.byRound, ...roundsNamed(typed.show)])] };
    if (problems.count > before) return undefined;

    const { distance, maxRounds } = settings;
    const scene = {
      rules: rulebook.tables,
      sides,
      distance,
      maxRounds,
      surprise: SURPRISE[settings.surprise],
    };
    const matchup = ruleset.setUp(scene, this.remarks);
    return problems.count > before ? undefined : { axes, scenario, rulebook, settings, sides, matchup };
  }

  private readonly remarks: Remarks = {
    error: (field, message) => {
      if (!this.scenario.isInDoubt(field))
        this.problems.add({ place: this.scenario.placeOf(field), field, message });
    },
    warn: (_field, message) => this.warn(message),
  };

  private rulebookWith(patch: unknown): Rulebook | undefined {
    const key = JSON.stringify(patch);
    if (!this.rulebooks.has(key)) {
      const { ruleset, tables, name } = this.scenario.rulebook;
      const before = this.problems.count;
      const changed = merge(ruleset.ruleFields, tables, patch) as Tree;
      const settled = settle(ruleset, changed, (path, keys) => this.remarks.error(path, lacksEntries(keys)));
      this.rulebooks.set(key, this.problems.count > before ? undefined : rulebookOf(ruleset, settled, name));
    }
    return this.rulebooks.get(key);
  }

  /** Spells out a bare `counter`, and checks the modes again, since an axis or a later house rule can remove one. */
  private withModes(side: Tree, path: string, tables: Tree): Tree {
    let resolved = side;
    for (const [key, table] of this.tactics) {
      const modes = treeAt(tables, table);
      if (side[key] === 'counter') resolved = { ...resolved, [key]: { counter: Object.keys(modes) } };
      const used = modesOf(resolved[key] as Tactic | undefined);
      const complain = (message: string): void => this.remarks.error(`${path}.${key}`, message);
      if (used.length > LIMITS.modesInTactic)
        complain(`has more than the limit of ${LIMITS.modesInTactic} modes`);
      for (const mode of used) {
        if (own(modes, mode) === undefined)
          complain(unknownName(mode, MODE_NOUNS[table], Object.keys(modes)));
      }
    }
    return resolved;
  }
}

/** `null` takes back an optional value that was inherited. */
function withoutNulls(tree: Tree): Tree {
  const hasNull = (value: unknown): boolean =>
    value === null || (isTree(value) && Object.values(value).some(hasNull));
  if (!hasNull(tree)) return tree;
  const kept = Object.entries(tree).filter(([, value]) => value !== null);
  return Object.fromEntries(kept.map(([key, value]) => [key, isTree(value) ? withoutNulls(value) : value]));
}

const unattestedUnder = new WeakMap<Rulebook, Map<string, readonly string[]>>();

/** The paths of the rules that a cell can read and that no source attests. */
export function unattestedReads({ rulebook, matchup }: Cell): string[] {
  const known = unattestedUnder.get(rulebook) ?? new Map<string, readonly string[]>();
  unattestedUnder.set(rulebook, known);
  const under = (read: string): readonly string[] => {
    const keys = read.split('.');
    const leaves = leavesOf(rulebook.ruleset.ruleFields, nest(keys, valueAt(rulebook.tables, keys)));
    const paths = [...leaves]
      .map(([path]) => path)
      .filter((path) => isUnattested(originOf(rulebook.provenance, path)));
    known.set(read, paths);
    return paths;
  };
  return [...new Set(matchup.reads.flatMap((read) => known.get(read) ?? under(read)))];
}
