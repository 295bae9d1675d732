import type { CellEngines, InDay } from './compile/engines.js';
import type { Use } from './compile/uses.js';
import type { Count } from './counts.js';
import type { Side } from './endings.js';
import type { FieldOf, Fields, Tree } from './fields.js';
import type { Combatant, Teams } from './groups/roster.js';
import type { Program } from './language/program.js';
import type { Definition, Expression, Source } from './language/syntax.js';
import type { Origin, Provenance } from './provenance.js';

/** What a report says of a ruleset. Results keep a copy, so that they can be read without it. */
export interface RulesetFacts {
  readonly id: string;
  readonly name: string;
  readonly summary: string;
  /** Where its numbers come from, short enough to stand under a chart. */
  readonly source: string;
  /** What a reader must know before quoting any result. */
  readonly caveat?: string;
  /** False where no book states its duel, so that a handout must. */
  readonly hasBook?: boolean;
  /** What the rulebook has and this model leaves out. */
  readonly gaps: readonly string[];
  /** What a side gains by surprise, which differs from one edition to the next. */
  readonly surprise?: string;
  /** The length of a round in game time, where the rules give it. */
  readonly roundSeconds?: number;
  /** What its points are called, if damage can come off them. */
  readonly pointsUnit?: string;
  readonly counts: readonly Count[];
  /** The ways to win, as they end the sentence "B is …". */
  readonly ways: readonly string[];
  /** Those words, for the ways whose ids will not do. */
  readonly waysInWords?: Readonly<Record<string, string>>;
  /** Of a user's own game, the fields of its tables, as JSON has them. */
  readonly fields?: Fields;
}

/** An edition. */
export interface Ruleset {
  readonly facts: RulesetFacts;
  readonly ruleFields: FieldOf<'group'>;
  readonly rules: Tree;
  readonly provenance: Provenance & { readonly '': Origin };
  readonly combatantFields: FieldOf<'group'>;
  /** The commented experiment that `psiduel init` writes. */
  readonly starter: string;
  /**
   * For `psiduel odds`, in a ruleset with modes: values by path that, in a duel of one round where B only
   * defends, let A make an ordinary attack and B meet it.
   */
  readonly oneAttack?: Tree;
  /** For `psiduel review`: characters by name, of no level yet; and by check, why it cannot apply. */
  readonly review?: {
    readonly builds?: Readonly<Record<string, Tree>>;
    readonly skip?: Readonly<Record<string, string>>;
  };
  /** What it gives is not played if `diagnostics` heard of an error. */
  compile(input: CellInput, diagnostics: Diagnostics): CompiledCell | undefined;
  /** What the ruleset allows a combatant to know, where `play` picks among its powers and modes. */
  knownBy(input: CellInput, combatant: Combatant<Tree>): Known;
  readonly text: RuleText;
  /** Where house rules have added to it, the ruleset without them. */
  readonly base?: Ruleset;
  /** Of a user's own game, the path of its file. */
  readonly file?: string;
  /** Where it has these, its combatants have the field `monster`. */
  readonly monsters?: Monsters;
}

export interface Known {
  readonly powers: readonly string[];
  /** Of its attack and defense modes together. */
  readonly mostModes?: number;
}

export interface Monsters {
  readonly byId: Readonly<Record<string, Monster>>;
  /** By name, why each of the source's other monsters is not here. */
  readonly leftOut: Readonly<Record<string, string>>;
}

/** What a report says of a monster. */
export interface MonsterFacts {
  readonly name: string;
  /** How many sources give it. */
  readonly sources: number;
  readonly note?: string;
}

export interface Monster extends MonsterFacts {
  /** The fields of a combatant that it sets. `null` keeps off an optional one that `both` gives. */
  readonly fields: Tree;
  /** The modes that it knows. `all` takes in those that a house rule adds. */
  readonly attacks: readonly string[] | 'all';
  readonly defenses: readonly string[] | 'all';
}

/** What must hold of each combatant, which its formulas call `me`. */
export interface Check {
  readonly kind: 'require' | 'warn';
  /** The path at fault: within the combatant, or from `rules.` on. */
  readonly field: string;
  readonly that: Source;
  /** A sentence. */
  readonly otherwise: Source;
}

export interface RuleText {
  /** Its own, in the order of the rulebook. `shown` ones are those that a designer would read. */
  readonly sources: readonly (Source & { readonly shown: boolean })[];
  /** With any house rules' procedures. It is parsed when first asked for. */
  program(): Program;
  /** What is asked of the text about each combatant before a duel. */
  questions(): readonly Expression[];
  /** The ruleset as it is shipped, with fields that house rules have declared and what their procedures define. */
  extended(
    fields: Pick<Ruleset, 'ruleFields' | 'combatantFields'>,
    definitions: readonly Definition[],
    checks: readonly Check[],
  ): Ruleset;
}

/** One cell of an experiment, validated field by field and with its defaults filled in. */
export interface CellInput {
  readonly rules: Tree;
  /** One a side, unless the ruleset has groups. */
  readonly teams: Teams<Combatant<Tree>>;
  /** In feet, between those who were not given a place. */
  readonly distance: number;
  readonly surprise: Side | undefined;
  readonly maxRounds: number;
  readonly day?: InDay;
}

/** Hears what is wrong with a cell. `path` leads into the experiment: `a.points`, `rules.chart`. */
export interface Diagnostics {
  error(path: string, message: string): void;
  /** For what is legal but surely unintended. */
  warn(path: string, message: string): void;
  /** For what the reader of the results should know. */
  note(message: string): void;
}

export interface CompiledCell {
  /** Of a day, those of its last fight, which lead back to the others. */
  readonly engines: CellEngines;
  /** What its columns count. Once short lists have been found, `uses` has only their modes. */
  readonly counts: readonly Count[];
  readonly uses: readonly Use[];
  readonly descriptions: Teams<Description>;
  /** The modes that each side has. */
  readonly modes: readonly Use[];
  /** The columns of the counts that mean nothing here. */
  readonly absent: readonly number[];
  /** Paths to the rules that this cell's duels can read. Each stands for everything under it. */
  readonly reads: readonly string[];
  /** Those of them that a report marks if no source attests them. */
  readonly restsOn: readonly string[];
}

/** What a report says of a combatant, or of a side. */
export interface Description {
  /** Short facts, as on a character sheet: `level 10 psion`, `52 points`. */
  readonly traits: readonly string[];
  /** The unit of the damage that it deals, unless there is no damage, or it is in several units at once. */
  readonly damageUnit?: string;
  /** It can never attack, whatever the dice do. */
  readonly idle: boolean;
}

export function eachCombatant<Made>(
  { teams: [a, b] }: CellInput,
  make: (combatant: Combatant<Tree>) => Made,
): Teams<Made> {
  return [a.map(make), b.map(make)];
}
