// A ruleset whose procedure is rule text. All that plays it comes from the compiler.

import type { Sheet } from './compile/cell-data.js';
import { cellData, meaning } from './compile/cell-data.js';
import { CompiledCell, Compiler } from './compile/compiler.js';
import { ranksFor } from './compile/counter.js';
import { watched } from './compile/reading.js';
import { other } from './endings.js';
import type { Fields, Tree } from './fields.js';
import type { Fighter } from './groups/roster.js';
import { ENGINE, Program } from './language/program.js';
import type { RuleFile } from './language/shipped.js';
import { definitionsOf } from './language/shipped.js';
import type { Definition } from './language/syntax.js';
import type { Matchup, Profile, Remarks, Ruleset, RulesetFacts, Scene } from './ruleset.js';
import { eachFighter } from './ruleset.js';
import type { Tactic } from './tactics.js';
import { modesOf } from './tactics.js';

/** Lets a ruleset's own code ask its text, so that no rule is stated twice. */
export interface Probe {
  /** No house rule has a procedure or a cost that is a formula, which could bring anything about later in the duel. */
  readonly isByTheBook: boolean;
  /** The mean of a formula as the duel begins, where yes is 1. */
  average(formula: string, attacker: Fighter<unknown>, target: Fighter<unknown>, attack?: string): number;
  /** Whether a formula can hold then for some attack of a combatant's tactic, on some foe. */
  holdsForSomeAttack(formula: string, attacker: Fighter<unknown>): boolean;
}

export interface TextRuleset<Rules, Combatant>
  extends Omit<Ruleset<Rules, Combatant>, 'setUp' | 'duel' | 'text'> {
  /** Its text, in the order of the rulebook. `psiduel rules` shows the first. */
  readonly procedure: readonly RuleFile[];
  /** What replays say, and where dice were released. */
  readonly hidden: readonly RuleFile[];
  readonly privateFields: Fields;
  /** Fills in what a combatant leaves to its class, and complains of what is missing. */
  sheetOf(scene: Scene<Rules, Combatant>, fighter: Fighter<Combatant>, remarks: Remarks): Sheet;
  profileOf(
    scene: Scene<Rules, Combatant>,
    fighter: Fighter<Combatant>,
    sheet: Sheet,
    probe: Probe,
    remarks: Remarks,
  ): Profile;
  /** Of the rules that a cell reads, those that its results would be wrong without, where that is not all. */
  restsOn?(scene: Scene<Rules, Combatant>, reads: readonly string[]): readonly string[];
}

export function fromText<Rules extends Tree, Combatant>(own: TextRuleset<Rules, Combatant>): Ruleset {
  const sources = [...own.procedure, ...own.hidden].map((file) => ({
    ...file,
    name: `${own.facts.id}’s ${file.name}`,
    line: 1,
    shipped: true,
    shown: own.procedure.includes(file),
  }));
  let definitions: readonly Definition[] | undefined;

  const extended = (
    { ruleFields, combatantFields }: Pick<Ruleset, 'ruleFields' | 'combatantFields'>,
    added: readonly Definition[],
  ): Ruleset => {
    let compiler: Compiler | undefined;
    const compilerOf = (): Compiler => {
      definitions ??= sources.flatMap((source) => definitionsOf(source));
      const { counts, ways, waysInWords } = own.facts;
      const vocabulary = {
        ruleFields,
        combatantFields,
        privateFields: own.privateFields,
        counts,
        ways,
        waysInWords,
      };
      compiler ??= new Compiler(new Program(vocabulary, [...definitions, ...added]));
      return compiler;
    };
    const { rules, provenance, starter, oneAttack } = own;
    return {
      facts: added.length === 0 ? own.facts : factsWith(own.facts, compilerOf().program),
      ruleFields,
      combatantFields,
      rules,
      provenance,
      starter,
      oneAttack,
      text: {
        sources,
        program: () => compilerOf().program,
        ask: (formula, fields) => {
          const alone = [{ who: { fields, private: {} }, name: '', x: 0, y: 0 }];
          const compiler = compilerOf();
          return compiler.average(
            formula,
            meaning(cellData(compiler.program.vocabulary, rules, [alone, alone])),
          );
        },
        extended,
      },
      setUp: (scene, remarks) =>
        setUp(own, compilerOf(), scene as Scene<Rules, Combatant>, remarks, added.length > 0),
      duel: (setup, narrator) => setup.duel(narrator),
    };
  };
  return extended(own as Pick<Ruleset, 'ruleFields' | 'combatantFields'>, []);
}

function factsWith(facts: RulesetFacts, { counts, ways }: Program): RulesetFacts {
  const added = ways.slice(facts.ways.length).map((way) => [way, `beaten by ${way}`]);
  return {
    ...facts,
    counts,
    ways,
    ...(added.length > 0 && { waysInWords: { ...facts.waysInWords, ...Object.fromEntries(added) } }),
  };
}

function setUp<Rules extends Tree, Combatant>(
  own: TextRuleset<Rules, Combatant>,
  compiler: Compiler,
  scene: Scene<Rules, Combatant>,
  remarks: Remarks,
  hasProcedure: boolean,
): Matchup | undefined {
  const { program } = compiler;
  const reads = new Set<string>();
  let sound = true;
  const error: Remarks['error'] = (path, message) => {
    sound = false;
    remarks.error(path, message);
  };
  const watching = { ...scene, rules: watched(scene.rules, reads) };
  const teams = eachFighter(scene, (fighter) => ({
    ...fighter,
    who: own.sheetOf(watching, fighter, { ...remarks, error }),
  }));
  const sheetOf = ({ side, place }: Fighter<unknown>): Fighter<Sheet> => teams[side][place]!;
  const cell = cellData(program.vocabulary, scene.rules, teams, scene.surprise);

  // Copies of one combatant weigh the modes alike, but for their range.
  const ranks = new Map<string, ReturnType<typeof ranksFor>>();
  for (const [index, fighter] of teams.flat().entries()) {
    const data = cell.everyone[index + 1]!;
    const counters = Object.keys(data.tactics).find((key) => data.tactics[key]!.kind === 'counter');
    if (counters === undefined) continue;
    if (!program.meaningOf('merit', ENGINE))
      error(`${fighter.path}.${counters}`, 'these rules name no `merit` for `counter` to weigh');
    const rank = ranksFor(compiler, cell, fighter, teams[other(fighter.side)], reads);
    if (!ranks.has(fighter.path)) ranks.set(fighter.path, rank);
    data.rank = (foe, ...modes) => (foe === 'at range' ? rank : ranks.get(fighter.path)!)(foe, ...modes);
  }

  const probe: Probe = {
    isByTheBook:
      !hasProcedure &&
      Object.values(scene.rules.attacks ?? {}).every(({ cost }: Tree) => typeof cost !== 'string'),
    average: (formula, attacker, target, attack) =>
      compiler.average(
        formula,
        meaning(cellData(program.vocabulary, scene.rules, [[sheetOf(attacker)], [sheetOf(target)]]), attack),
      ),
    holdsForSomeAttack: (formula, attacker) =>
      modesOf(sheetOf(attacker).who.fields.attack as Tactic | undefined).some((mode) =>
        teams[other(attacker.side)].some((foe) => probe.average(formula, attacker, foe, mode) > 0),
      ),
  };
  if (!sound) return undefined;
  const profiles = eachFighter(scene, (fighter) =>
    own.profileOf(scene, fighter, sheetOf(fighter).who, probe, remarks),
  );
  const inDuel = new Set<string>();
  const setup = new CompiledCell(compiler, cell, inDuel);
  const all = [...new Set([...inDuel, ...reads])];
  return { setup, profiles, reads: all, restsOn: own.restsOn?.(scene, all) ?? all };
}
