import type { Fight } from '../../engine/compile/cell-data.js';
import type { InDay } from '../../engine/compile/engines.js';
import { Fault } from '../../engine/compile/general/runtime.js';
import type { Side } from '../../engine/endings.js';
import { A, B, SIDE_KEYS, SIDES } from '../../engine/endings.js';
import type { Field, FieldOf, Tree } from '../../engine/fields.js';
import type { Combatant, Teams } from '../../engine/groups/roster.js';
import { ENGINE, REST } from '../../engine/language/program.js';
import { RuleError } from '../../engine/language/syntax.js';
import { LIMITS } from '../../engine/limits.js';
import { listSharer, Memo } from '../../engine/memo.js';
import type {
  CellInput,
  CompiledCell,
  Description,
  Diagnostics,
  Known,
  Ruleset,
} from '../../engine/ruleset.js';
import { eachCombatant } from '../../engine/ruleset.js';
import { either, unknownName } from '../../engine/suggest.js';
import { limitsModes, optionsOf, powersListed } from '../../engine/tactics/options.js';
import { isPlay, playsOf } from '../../engine/tactics/strategy.js';
import type { Tactic } from '../../engine/tactics/tactic.js';
import { modesOf, speltOut } from '../../engine/tactics/tactic.js';
import { keyInWords } from '../../engine/words.js';
import { Problems } from '../input/problems.js';
import { tooManyCombatants } from '../input/reader.js';
import { problemOf } from '../input/rule-text.js';
import { MODE_NOUNS } from '../input/tactic.js';
import { defaultOf, isWithin, merge, own, treeAt } from '../input/tree.js';
import { mapPaced } from '../pause.js';
import type { TypedFight } from './day.js';
import { dayOf, fightsIn } from './day.js';
import type { Settings } from './file-fields.js';
import { cellFields, ruleFieldsOf, SETTINGS } from './file-fields.js';
import type { Rulebook } from './house-rules.js';
import { completeTables, rulebookOf } from './house-rules.js';
import { roundsNamed } from './metric-names.js';
import {
  modesKnown,
  monsterOf,
  monsterSheet,
  setByEveryMonster,
  toldApart,
  withMonsterTraits,
} from './monsters.js';
import type { BestPlay, BothOpen, OpenChoices } from './open-choices.js';
import { atRandomUntilFound, openChoices } from './open-choices.js';
import { RuleChecks } from './rule-checks.js';
import type { Scenario } from './scenario.js';
import type { Entry } from './teams.js';
import { describeSide, entriesOf, fieldsOf, teamOf, withoutNulls } from './teams.js';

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
  readonly descriptions: readonly [Description, Description];
  readonly compiled: CompiledCell;
  /** The metrics that its `show`, the goals or the charts name. */
  readonly named: readonly string[];
  /** The choices whose play is still to be found. After that, the cell has `best` in its place. */
  readonly open?: BothOpen;
  readonly best?: BestPlay;
  /** It learns from no other cell, so that an experiment of it alone plays the same duels. */
  readonly alone?: { readonly isAppraised: boolean };
  /** Of a day. */
  readonly fights?: readonly Cell[];
  /** Of one of those, the rest before it. */
  readonly rest?: Fight['rest'];
}

type Common = Pick<Cell, 'axes' | 'scenario' | 'varied' | 'rulebook' | 'settings' | 'named'>;

const SURPRISE: Readonly<Record<Settings['surprise'], Side | undefined>> = { none: undefined, a: A, b: B };

/** Makes a scenario's cells. It is handed validated values, so a cell costs only merging and looking up. */
export class CellMaker {
  private readonly rulebooks = new Map<string, Rulebook | undefined>();
  private readonly blanks = new Map<Ruleset, unknown>();
  private readonly settings = new Memo<string, Pick<Cell, 'settings' | 'named'>>();
  private readonly sides = new Memo<string, { readonly rulebook: Rulebook; readonly entries: Entry[] }>();
  private readonly names = [listSharer<string>(), listSharer<string>()] as const;
  private readonly checks: RuleChecks;
  private readonly tactics: readonly (readonly [string, FieldOf<'tactic'>])[];
  private readonly warned = new Set<string>();
  /** Also those that go unsaid because they follow from another. */
  private mistakes = 0;
  private warnings = 0;
  /** The fight of a day that is being made, from 0. */
  private fight: number | undefined;
  private readonly blankSettings = defaultOf(SETTINGS) as Tree;

  constructor(
    private readonly scenario: Scenario,
    private readonly problems: Problems,
    private readonly warn: (message: string) => void = () => {},
    /** The metrics that the goals and the charts name. */
    private readonly named: readonly string[] = [],
    warnOfRules: (message: string) => void = () => {},
    private readonly note: (message: string) => void = () => {},
  ) {
    const { combatantFields } = scenario.rulebook.ruleset;
    this.checks = new RuleChecks(problems, warnOfRules, scenario.placeOf);
    this.tactics = Object.entries(combatantFields.fields).flatMap(([key, field]) =>
      field.kind === 'tactic' ? [[key, field] as const] : [],
    );
  }

  /** `varied` is laid over the scenario. Gives `undefined` where it found a mistake. */
  make(varied: Tree, axes: Cell['axes']): Cell | undefined {
    const { scenario } = this;
    this.warned.clear();
    const { rules = scenario.values.rules, both: _both, a: _a, b: _b, fights: _fights, ...given } = varied;
    const rulebook = this.rulebookWith(rules as Tree | undefined);
    if (rulebook === undefined) return undefined;
    const { settings, named } = this.settings.of(JSON.stringify(given), () => this.settingsWith(given));
    const common = { axes, scenario, varied, rulebook, settings, named };
    const layers = [...scenario.layers, varied];
    const day = fightsIn(cellFields(rulebook.ruleset).fields.fights as Field, layers);
    return day ? this.day(common, layers, day) : this.duel(common, layers);
  }

  private settingsWith(varied: Tree): Pick<Cell, 'settings' | 'named'> {
    const { rules: _rules, both: _both, a: _a, b: _b, fights: _fights, ...given } = this.scenario.values;
    const typed = withoutNulls({ ...this.blankSettings, ...given, ...varied }) as Settings;
    const named = [...(typed.show ?? []), ...this.named];
    return {
      named,
      settings: { ...typed, byRound: [...new Set([...typed.byRound, ...roundsNamed(named)])] },
    };
  }

  private day(
    common: Common,
    layers: readonly Tree[],
    { fights, strays }: { fights: TypedFight[]; strays: string[] },
  ): Cell | undefined {
    const { error } = this.diagnostics;
    if (fights.length === 0)
      error('fights', 'needs a list of fights, as in `[{ b: { level: 3 } }, { b: { level: 5 } }]`');
    else
      for (const stray of strays)
        error(`fights.${stray}`, `is not in the list, whose positions run from 0 to ${fights.length - 1}`);
    const made: Cell[] = [];
    for (const [at, fight] of strays.length > 0 ? [] : fights.entries()) {
      const before = this.mistakes;
      const rest = fight.rest && this.restOf(fight.rest, `fights.${at}.rest`, common.rulebook);
      const day = { fight: { number: at + 1, rest }, before: made.at(-1)?.compiled.engines };
      const settings = { ...common.settings, ...fight.settings };
      this.fight = at;
      const cell =
        this.mistakes === before && this.duel({ ...common, settings }, [...layers, ...fight.layers], day);
      this.fight = undefined;
      if (!cell) return undefined;
      made.push({ ...cell, rest });
    }
    return made.length > 0 ? dayOf(made, common.settings) : undefined;
  }

  private restOf(
    { hours, activity = 'sleep' }: NonNullable<TypedFight['rest']>,
    path: string,
    { ruleset, tables }: Rulebook,
  ): Fight['rest'] {
    const { error } = this.diagnostics;
    const known = Object.keys(treeAt(tables, 'activities'));
    const step = ruleset.text.program().stepNamed(REST, ENGINE);
    if (hours === undefined) error(path, 'needs `hours`');
    else if (typeof step !== 'object')
      error(path, 'these rules do not say what a rest restores; they need `step rest(who, hours, activity)`');
    else if (!known.includes(activity))
      error(`${path}.activity`, unknownName(activity, 'an activity of these rules', known));
    return { hours: hours ?? 0, activity };
  }

  private duel(common: Common, layers: readonly Tree[], day?: InDay): Cell | undefined {
    const { rulebook, settings } = common;
    const { distance, maxRounds } = settings;
    const before = this.mistakes;
    const [a, b] = SIDE_KEYS.map((key) => this.side(layers, key, rulebook)) as [Entry[], Entry[]];
    for (const key of setByEveryMonster(rulebook, [...a, ...b], layers))
      this.warn(`both.${key} changes nothing, since a monster’s own wins; set it under a and b`);
    const fight = { rules: rulebook.tables, distance, maxRounds, surprise: SURPRISE[settings.surprise] };
    const knownBy = (path: string): Known => {
      const { ruleset, tables } = rulebook;
      const { sheet } = [...a, ...b].find((entry) => entry.path === path) as Entry;
      const isAsked = powersListed(ruleset.combatantFields.fields, sheet).length > 0 || limitsModes(tables);
      if (!isAsked || this.mistakes > before) return { powers: [] };
      const teams = [teamOf(a, A, distance), teamOf(b, B, distance)] as const;
      return (
        this.fitted(rulebook, () =>
          ruleset.knownBy(
            { ...fight, teams },
            teams.flat().find((each) => each.path === path) as Combatant<Tree>,
          ),
        ) ?? { powers: [] }
      );
    };
    const open = [
      this.openIn(a, A, layers, rulebook, knownBy),
      this.openIn(b, B, layers, rulebook, knownBy),
    ] as const;
    const teamFor = (entries: readonly Entry[], side: Side): Combatant<Tree>[] =>
      teamOf(
        entries.map((entry) => (open[side] ? atRandomUntilFound(entry, open[side]) : entry)),
        side,
        distance,
      );
    const teams = toldApart([teamFor(a, A), teamFor(b, B)]);
    for (const side of SIDES) {
      if (teams[side].length > LIMITS.combatants)
        this.diagnostics.error(SIDE_KEYS[side], tooManyCombatants(teams[side].length));
    }
    if (this.mistakes > before) return undefined;

    const input = { ...fight, teams, day };
    const made = this.fitted(rulebook, () => rulebook.ruleset.compile(input, this.diagnostics));
    if (made === undefined || this.mistakes > before) return undefined;
    const compiled = withMonsterTraits(withDeclaredTraits(made, input, rulebook), input, rulebook.ruleset);
    return {
      axes: common.axes,
      scenario: common.scenario,
      varied: common.varied,
      rulebook,
      settings,
      named: common.named,
      sides: [fieldsOf(a), fieldsOf(b)],
      names: [this.namesOf(teams, A), this.namesOf(teams, B)],
      descriptions: [
        describeSide(teams[A], compiled.descriptions[A]),
        describeSide(teams[B], compiled.descriptions[B]),
      ],
      compiled,
      open: open.some(Boolean) ? open : undefined,
    };
  }

  private namesOf(teams: Teams<Combatant<Tree>>, side: Side): readonly string[] {
    return this.names[side](teams[side].map(({ name }) => name));
  }

  private openIn(
    entries: readonly Entry[],
    side: Side,
    layers: readonly Tree[],
    rulebook: Rulebook,
    knownBy: (path: string) => Known,
  ): OpenChoices | undefined {
    if (!entries.some(({ sheet }) => isPlay(sheet.play))) return undefined;
    const monsters = (id: unknown): Tree | undefined => monsterSheet(rulebook, id, () => {});
    const given = entriesOf(rulebook.ruleset.combatantFields, {}, layers, SIDE_KEYS[side], monsters);
    return openChoices(entries, given.entries, rulebook, knownBy);
  }

  /** Some mistakes in rule text show only when it is fitted to a cell. */
  private fitted<Made>({ texts }: Rulebook, make: () => Made): Made | undefined {
    try {
      return make();
    } catch (error) {
      this.mistakes++;
      if (error instanceof RuleError) this.problems.add(problemOf(texts.placed(error)));
      else if (error instanceof Fault) this.problems.add(error.problem);
      else throw error;
      return undefined;
    }
  }

  /** A side is the same in all the cells whose axes leave it so. */
  private side(layers: readonly Tree[], key: string, rulebook: Rulebook): Entry[] {
    const added = layers.slice(this.scenario.layers.length);
    let name = key;
    for (const layer of added) name += ` ${JSON.stringify(layer.both)} ${JSON.stringify(layer[key])}`;
    const known = this.sides.get(name);
    if (known?.rulebook === rulebook) return known.entries;
    const before = this.mistakes + this.warnings;
    const entries = this.entries(layers, key, rulebook);
    // What is wrong with it is told for each cell.
    if (this.mistakes + this.warnings === before) this.sides.set(name, { rulebook, entries });
    return entries;
  }

  private entries(layers: readonly Tree[], key: string, rulebook: Rulebook): Entry[] {
    const { ruleset } = rulebook;
    const { combatantFields, facts } = ruleset;
    if (!this.blanks.has(ruleset)) this.blanks.set(ruleset, defaultOf(combatantFields));
    const { entries: typed, strays } = entriesOf(
      combatantFields,
      this.blanks.get(ruleset),
      layers,
      key,
      (id) => monsterSheet(rulebook, id, (message) => this.diagnostics.warn(key, message)),
    );
    // A field that only another house rule of the axis declares is skipped.
    const entries = typed.map(({ sheet, path }) => ({
      path,
      sheet: Object.fromEntries(
        Object.entries(sheet).filter(([name]) => Object.hasOwn(combatantFields.fields, name)),
      ),
    }));
    for (const { sheet, path } of entries)
      if (!this.checks.isSheetSound(rulebook, sheet, path)) this.mistakes++;
    for (const stray of strays)
      this.diagnostics.error(
        `${key}.${stray}`,
        `is not in the list, whose positions run from 0 to ${entries.length - 1}`,
      );
    if (entries.length > 1 && !('count' in combatantFields.fields))
      this.diagnostics.error(key, `${facts.id} has no groups, so a side is one combatant`);
    return entries.map(({ sheet, path }) => ({ path, sheet: this.withModes(sheet, path, rulebook) }));
  }

  private readonly diagnostics: Diagnostics = {
    error: (own, message) => {
      this.mistakes++;
      const isOfFight = this.fight !== undefined && isWithin(own, 'b');
      const field = isOfFight ? `fights.${this.fight}.${own}` : own;
      // It may have been typed for every fight, under `b` or `both`.
      const isInherited = isOfFight && !this.scenario.isTyped(field) && this.scenario.isTyped(own);
      if (!this.scenario.isInDoubt(own))
        this.problems.add({ place: this.scenario.placeOf(isInherited ? own : field), field, message });
    },
    warn: (_field, message) => {
      this.warnings++;
      if (!this.warned.has(message)) this.warn(message);
      this.warned.add(message);
    },
    note: (message) => this.note(message),
  };

  private rulebookWith(patch: Tree | undefined): Rulebook | undefined {
    const key = JSON.stringify(patch) ?? '';
    if (!this.rulebooks.has(key)) {
      const rulebook = patch ? this.patched(patch) : this.scenario.rulebook;
      this.rulebooks.set(key, rulebook && this.checks.isSound(rulebook) ? rulebook : undefined);
    }
    return this.rulebooks.get(key);
  }

  private patched({ name: _name, ...patch }: Tree): Rulebook | undefined {
    const { ruleset, tables, name, texts } = this.scenario.rulebook;
    const before = this.mistakes;
    const changed = merge(ruleFieldsOf(ruleset), tables, patch) as Tree;
    const complete = completeTables(ruleset, changed, this.diagnostics.error);
    return this.mistakes > before ? undefined : rulebookOf(ruleset, complete, name, texts);
  }

  /** Spells out `all` and a bare `counter`, and checks the modes again, since an axis or a later house rule can remove one. */
  private withModes(side: Tree, path: string, rulebook: Rulebook): Tree {
    const monster = monsterOf(rulebook.ruleset, side.monster);
    const shares = (Array.isArray(side.play) ? (side.play as Tree[]) : []).map(({ share }) => share ?? 1);
    if (shares.length > LIMITS.tacticsInPlay)
      this.diagnostics.error(`${path}.play`, `has more than the limit of ${LIMITS.tacticsInPlay} tactics`);
    if (shares.length > 0 && !shares.some(Boolean))
      this.diagnostics.error(`${path}.play`, 'needs a share above 0');
    let resolved = side;
    for (const [key, field] of this.tactics) {
      const { table } = field;
      const modes = treeAt(rulebook.tables, table);
      const known = modesKnown(rulebook, side, table);
      const spelt = (sheet: Tree): Tree =>
        sheet[key] == null ? sheet : { ...sheet, [key]: speltOut(sheet[key] as Tactic, known) };
      resolved = spelt(resolved);
      if (shares.length > 0) resolved = { ...resolved, play: (resolved.play as Tree[]).map(spelt) };
      const used = [
        ...new Set(
          [resolved, ...playsOf(resolved)].flatMap((each) => modesOf(each[key] as Tactic | undefined)),
        ),
      ];
      const complain = (message: string): void => this.diagnostics.error(`${path}.${key}`, message);
      const isAction = (id: string): boolean =>
        own(modes, id) === undefined && optionsOf(field, rulebook.tables).includes(id);
      if (used.length > LIMITS.modesInTactic)
        complain(`has more than the limit of ${LIMITS.modesInTactic} modes`);
      for (const mode of used.filter((each) => !known.includes(each) && !isAction(each))) {
        complain(
          monster && own(modes, mode) !== undefined
            ? `${monster.name} does not know ${mode}; it knows ${either(known, 'and') || `no ${table}`}`
            : unknownName(mode, MODE_NOUNS[table], known),
        );
      }
    }
    return resolved;
  }
}

/** The ruleset describes a combatant without the fields that a house rule has added. */
function withDeclaredTraits(
  compiled: CompiledCell,
  input: CellInput,
  { ruleset, tables }: Rulebook,
): CompiledCell {
  const keys = Object.keys(treeAt(tables, 'sheet')).filter(
    (key) => key !== 'points' && ruleset.combatantFields.fields[key]?.kind !== 'group',
  );
  if (keys.length === 0) return compiled;
  const descriptions = eachCombatant(input, ({ sheet, side, place }) => {
    const description = compiled.descriptions[side][place] as Description;
    const traits = keys
      .filter((key) => sheet[key] !== ruleset.combatantFields.fields[key]?.default)
      .map((key) =>
        typeof sheet[key] === 'boolean'
          ? `${sheet[key] ? '' : 'not '}${keyInWords(key)}`
          : `${keyInWords(key)} ${sheet[key]}`,
      );
    return { ...description, traits: [...description.traits, ...traits] };
  });
  return { ...compiled, descriptions };
}

/** Makes cells again with `over` laid on them. Rejects with an `InputError` if that spoils one. */
export async function remade(cells: readonly Cell[], over: Tree, signal?: AbortSignal): Promise<Cell[]> {
  const problems = new Problems();
  const makers = new Map<Scenario, CellMaker>();
  const made = await mapPaced(cells, signal, ({ scenario, varied, axes, settings, named, alone }) => {
    const maker = makers.get(scenario) ?? new CellMaker(scenario, problems);
    makers.set(scenario, maker);
    const cell = maker.make(
      merge(cellFields(scenario.rulebook.ruleset), { ...varied, ...settings }, over) as Tree,
      axes,
    );
    return cell && { ...cell, named, ...(alone && { alone }) };
  });
  problems.throwIfAny();
  return made as Cell[];
}
