import type { Side } from '../../engine/endings.js';
import { A, B, SIDE_KEYS, SIDES } from '../../engine/endings.js';
import type { FieldOf, Tree } from '../../engine/fields.js';
import type { Teams } from '../../engine/groups/arena.js';
import { LIMITS } from '../../engine/limits.js';
import type { Matchup, Profile, Remarks } from '../../engine/ruleset.js';
import { eachFighter } from '../../engine/ruleset.js';
import { unknownName } from '../../engine/suggest.js';
import type { Tactic } from '../../engine/tactics.js';
import { modesOf } from '../../engine/tactics.js';
import { Problems } from '../input/problems.js';
import { tooManyCombatants } from '../input/reader.js';
import { MODE_NOUNS } from '../input/tactic.js';
import { defaultOf, merge, own, treeAt } from '../input/tree.js';
import { mapPaced } from '../pause.js';
import type { Settings } from './file-fields.js';
import { cellFields, SETTINGS } from './file-fields.js';
import type { Rulebook } from './house-rules.js';
import { rulebookOf, settle } from './house-rules.js';
import { roundsNamed } from './metric-names.js';
import type { Scenario } from './scenario.js';
import type { Entry } from './teams.js';
import { entriesOf, fieldsOf, sideProfile, teamOf, withoutNulls } from './teams.js';

/** One matchup of an experiment, ready to play. */
export interface Cell {
  readonly axes: Readonly<Record<string, unknown>>;
  readonly scenario: Scenario;
  /** What its axes lay over the scenario. */
  readonly varied: Tree;
  /** The scenario's, with what the axes change in it. */
  readonly rulebook: Rulebook;
  readonly settings: Settings;
  /** Each side's fields, with `both` and the defaults filled in. */
  readonly sides: readonly [Tree, Tree];
  /** The name of each combatant. */
  readonly names: Teams<string>;
  readonly profiles: readonly [Profile, Profile];
  readonly matchup: Matchup<unknown>;
}

const SURPRISE: Readonly<Record<Settings['surprise'], Side | undefined>> = { none: undefined, a: A, b: B };

/** Makes a scenario's cells. It is handed validated values, so a cell costs only merging and looking up. */
export class CellMaker {
  private readonly rulebooks = new Map<string, Rulebook | undefined>();
  private readonly blank: unknown;
  private readonly tactics: readonly (readonly [string, FieldOf<'tactic'>])[];
  private readonly warned = new Set<string>();
  /** Also those that go unsaid because they follow from another. */
  private mistakes = 0;
  private readonly blankSettings = defaultOf(SETTINGS) as Tree;

  constructor(
    private readonly scenario: Scenario,
    private readonly problems: Problems,
    private readonly warn: (message: string) => void = () => {},
    /** Rounds to report wins by, beside those that the cell names. */
    private readonly rounds: readonly number[] = [],
  ) {
    const { combatantFields } = scenario.rulebook.ruleset;
    this.blank = defaultOf(combatantFields);
    this.tactics = Object.entries(combatantFields.fields).flatMap(([key, field]) =>
      field.kind === 'tactic' ? [[key, field] as const] : [],
    );
  }

  /** `varied` is laid over the scenario. Gives `undefined` where it found a mistake. */
  make(varied: Tree, axes: Cell['axes']): Cell | undefined {
    const { scenario } = this;
    const { ruleset } = scenario.rulebook;
    const before = this.mistakes;
    const { rules, both: _both, a: _a, b: _b, ...given } = { ...scenario.values, ...varied };
    const rulebook = rules === undefined ? scenario.rulebook : this.rulebookWith(rules);
    if (rulebook === undefined) return undefined;
    const typed = withoutNulls({ ...this.blankSettings, ...given }) as Settings;
    const settings = {
      ...typed,
      byRound: [...new Set([...typed.byRound, ...roundsNamed(typed.show), ...this.rounds])],
    };
    const { distance, maxRounds } = settings;

    const [a, b] = SIDE_KEYS.map((key) => this.entries([...scenario.layers, varied], key, rulebook)) as [
      Entry[],
      Entry[],
    ];
    const teams = [teamOf(a, A, distance), teamOf(b, B, distance)] as const;
    for (const side of SIDES) {
      if (teams[side].length > LIMITS.combatants)
        this.remarks.error(SIDE_KEYS[side], tooManyCombatants(teams[side].length));
    }
    if (this.mistakes > before) return undefined;

    this.warned.clear();
    const scene = {
      rules: rulebook.tables,
      teams,
      distance,
      maxRounds,
      surprise: SURPRISE[settings.surprise],
    };
    const matchup = ruleset.setUp(scene, this.remarks);
    if (matchup === undefined || this.mistakes > before) return undefined;
    return {
      axes,
      scenario,
      varied,
      rulebook,
      settings,
      sides: [fieldsOf(a), fieldsOf(b)],
      names: eachFighter(scene, ({ name }) => name),
      profiles: [sideProfile(teams[A], matchup.profiles[A]), sideProfile(teams[B], matchup.profiles[B])],
      matchup,
    };
  }

  private entries(layers: readonly Tree[], key: string, { ruleset, tables }: Rulebook): Entry[] {
    const { combatantFields, facts } = ruleset;
    const { entries, strays } = entriesOf(combatantFields, this.blank, layers, key);
    for (const stray of strays)
      this.remarks.error(
        `${key}.${stray}`,
        `is not in the list, whose positions run from 0 to ${entries.length - 1}`,
      );
    if (entries.length > 1 && !('count' in combatantFields.fields))
      this.remarks.error(key, `${facts.id} has no groups, so a side is one combatant`);
    return entries.map(({ who, path }) => ({ path, who: this.withModes(who, path, tables) }));
  }

  private readonly remarks: Remarks = {
    error: (field, message) => {
      this.mistakes++;
      if (!this.scenario.isInDoubt(field))
        this.problems.add({ place: this.scenario.placeOf(field), field, message });
    },
    warn: (_field, message) => {
      if (!this.warned.has(message)) this.warn(message);
      this.warned.add(message);
    },
  };

  private rulebookWith(patch: unknown): Rulebook | undefined {
    const key = JSON.stringify(patch);
    if (!this.rulebooks.has(key)) {
      const { ruleset, tables, name } = this.scenario.rulebook;
      const before = this.mistakes;
      const changed = merge(ruleset.ruleFields, tables, patch) as Tree;
      const settled = settle(ruleset, changed, this.remarks.error);
      this.rulebooks.set(key, this.mistakes > before ? undefined : rulebookOf(ruleset, settled, name));
    }
    return this.rulebooks.get(key);
  }

  /** Spells out a bare `counter`, and checks the modes again, since an axis or a later house rule can remove one. */
  private withModes(side: Tree, path: string, tables: Tree): Tree {
    let resolved = side;
    for (const [key, { table, extra }] of this.tactics) {
      const modes = treeAt(tables, table);
      if (side[key] === 'counter') resolved = { ...resolved, [key]: { counter: Object.keys(modes) } };
      const used = modesOf(resolved[key] as Tactic | undefined);
      const complain = (message: string): void => this.remarks.error(`${path}.${key}`, message);
      if (used.length > LIMITS.modesInTactic)
        complain(`has more than the limit of ${LIMITS.modesInTactic} modes`);
      for (const mode of used) {
        if (own(modes, mode) === undefined && !extra?.includes(mode))
          complain(unknownName(mode, MODE_NOUNS[table], Object.keys(modes)));
      }
    }
    return resolved;
  }
}

/** Makes cells again with `over` laid on them. Rejects with an `InputError` if that spoils one. */
export async function remade(cells: readonly Cell[], over: Tree, signal?: AbortSignal): Promise<Cell[]> {
  const problems = new Problems();
  const makers = new Map<Scenario, CellMaker>();
  const made = await mapPaced(cells, signal, ({ scenario, varied, axes, settings }) => {
    const maker = makers.get(scenario) ?? new CellMaker(scenario, problems);
    makers.set(scenario, maker);
    return maker.make(
      merge(cellFields(scenario.rulebook.ruleset), { ...varied, ...settings }, over) as Tree,
      axes,
    );
  });
  problems.throwIfAny();
  return made as Cell[];
}
