// A ruleset whose procedure is rule text. All that plays it comes from the compiler.

import type { CellData, FilledSheet } from '../compile/cell-data.js';
import { cellData, meaning } from '../compile/cell-data.js';
import { CellEngines, Compiler } from '../compile/compiler.js';
import { ranksFor } from '../compile/counter.js';
import { watched } from '../compile/reading.js';
import { other } from '../endings.js';
import type { Field, Fields, Tree } from '../fields.js';
import type { Combatant, Teams } from '../groups/roster.js';
import { ENGINE, Program } from '../language/program.js';
import type { RuleFile } from '../language/shipped.js';
import { definitionsOf } from '../language/shipped.js';
import type { Definition } from '../language/syntax.js';
import { UNLIMITED } from '../limits.js';
import { withMonsterField } from '../monsters.js';
import type { CellInput, CompiledCell, Description, Diagnostics, Ruleset, RulesetFacts } from '../ruleset.js';
import { eachCombatant } from '../ruleset.js';
import { choicesIn, mixOf, playsOf, withAllChoices, withPlayField } from '../tactics/strategy.js';
import type { Tactic } from '../tactics/tactic.js';
import { modesOf } from '../tactics/tactic.js';
import { choicesInWords } from '../tactics/words.js';
import { absentCounts } from './absent.js';

/** Lets a ruleset's own code ask its text, so that no rule is stated twice. */
export interface Probe {
  /** No house rule has a procedure or a cost that is a formula, which could bring anything about later in the duel. */
  readonly isByTheBook: boolean;
  /** The mean of a formula as the duel begins, where yes is 1. */
  average(formula: string, attacker: Combatant<unknown>, target: Combatant<unknown>, attack?: string): number;
  /** The same of a formula that gives words. */
  sentence(formula: string, attacker: Combatant<unknown>, target: Combatant<unknown>): string;
  /** Whether a formula can hold then for some attack of a combatant's tactic, on some foe. */
  holdsForSomeAttack(formula: string, attacker: Combatant<unknown>): boolean;
}

export interface TextRuleset<Rules, Sheet> extends Omit<Ruleset<Rules, Sheet>, 'compile' | 'text'> {
  /** Its text, in the order of the rulebook. `psiduel rules` shows the first. */
  readonly procedure: readonly RuleFile[];
  /** What replays say, and where dice were released. */
  readonly hidden: readonly RuleFile[];
  readonly privateFields: Fields;
  /** Fills in what a combatant leaves to its class, and complains of what is missing. */
  sheetOf(input: CellInput<Rules, Sheet>, combatant: Combatant<Sheet>, diagnostics: Diagnostics): FilledSheet;
  describe(
    input: CellInput<Rules, Sheet>,
    combatant: Combatant<Sheet>,
    filled: FilledSheet,
    probe: Probe,
    diagnostics: Diagnostics,
  ): Description;
  /** Of the rules that a cell reads, those that its results would be wrong without, where that is not all. */
  restsOn?(input: CellInput<Rules, Sheet>, reads: readonly string[]): readonly string[];
}

export function fromText<Rules extends Tree, Sheet>(own: TextRuleset<Rules, Sheet>): Ruleset {
  const sources = [...own.procedure, ...own.hidden].map((file) => ({
    ...file,
    name: `${own.facts.id}’s ${file.name}`,
    line: 1,
    shipped: true,
    shown: own.procedure.includes(file),
  }));
  let definitions: readonly Definition[] | undefined;

  const extended = (
    { ruleFields, combatantFields: declared }: Pick<Ruleset, 'ruleFields' | 'combatantFields'>,
    added: readonly Definition[],
  ): Ruleset => {
    const combatantFields = withPlayField(declared);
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
    const { rules, provenance, starter, oneAttack, monsters } = own;
    return {
      facts: added.length === 0 ? own.facts : factsWith(own.facts, compilerOf().program),
      ruleFields,
      combatantFields,
      rules,
      provenance,
      starter,
      oneAttack,
      monsters,
      text: {
        sources,
        program: () => compilerOf().program,
        ask: (formula, fields) => {
          const alone = [{ sheet: { fields, private: {} }, name: '', x: 0, y: 0 }];
          const compiler = compilerOf();
          return compiler.average(formula, meaning(cellData(compiler.program, rules, [alone, alone])));
        },
        extended,
      },
      compile: (input, diagnostics) =>
        compile(own, compilerOf(), input as CellInput<Rules, Sheet>, diagnostics, added.length > 0),
    };
  };
  return extended({ ruleFields: own.ruleFields, combatantFields: withMonsterField(own) }, []);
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

/** A field that is worked out only when it is read stays so. */
const withFields = (fields: Tree, changed: Tree): Tree =>
  Object.defineProperties(
    {},
    { ...Object.getOwnPropertyDescriptors(fields), ...Object.getOwnPropertyDescriptors(changed) },
  );

function withMix(
  filled: FilledSheet,
  sheet: Tree,
  choices: readonly [string, Field][],
  rules: Tree,
): FilledSheet {
  const mix = mixOf(choices, sheet);
  if (mix === undefined) return filled;
  const words = playsOf(sheet).map((each) => choicesInWords(each, rules).join(', and '));
  // A formula is the mix's to work out.
  const numbers = choices.filter(
    ([key, { kind }]) => kind !== 'tactic' && typeof filled.fields[key] === 'string',
  );
  return {
    ...filled,
    fields: withFields(
      filled.fields,
      Object.fromEntries(numbers.map(([key, field]) => [key, field.default])),
    ),
    mix,
    words,
  };
}

/** A combatant and its filled sheet, with the numbers that a house rule has it begin with. */
function asItBegins<Sheet>(
  program: Program,
  probe: Probe,
  combatant: Combatant<Sheet>,
  filled: FilledSheet,
  teams: Teams<Combatant<FilledSheet>>,
): [Combatant<Sheet>, FilledSheet] {
  const changed = program.definitions.flatMap(({ kind, name, site }) => {
    const isNumber =
      kind === 'each' &&
      !site.source.shipped &&
      program.vocabulary.combatantFields.fields[name]?.kind === 'integer';
    if (!isNumber || filled.fields[name] === UNLIMITED) return [];
    const [number = '', rolled] = probe
      .sentence(`"{a.${name}}"`, combatant, teams[other(combatant.side)][0]!)
      .split(' ');
    return number === '' ? [] : [[name, rolled ? `about ${number}` : Number(number.replace('−', '-'))]];
  });
  if (changed.length === 0) return [combatant, filled];
  const numbers = Object.fromEntries(changed);
  return [
    { ...combatant, sheet: { ...combatant.sheet, ...numbers } },
    { ...filled, fields: withFields(filled.fields, numbers) },
  ];
}

function compile<Rules extends Tree, Sheet>(
  own: TextRuleset<Rules, Sheet>,
  compiler: Compiler,
  typed: CellInput<Rules, Sheet>,
  diagnostics: Diagnostics,
  hasProcedure: boolean,
): CompiledCell | undefined {
  const { program } = compiler;
  const reads = new Set<string>();
  let sound = true;
  const error: Diagnostics['error'] = (path, message) => {
    sound = false;
    diagnostics.error(path, message);
  };
  const choices = choicesIn(program.vocabulary.combatantFields.fields);
  const whole = eachCombatant(typed, (each) => ({
    ...each,
    sheet: withAllChoices(choices, each.sheet as Tree) as Sheet,
  }));
  const input = { ...typed, teams: whole };
  const watching = { ...input, rules: watched(input.rules, reads) };
  const teams = eachCombatant(input, (combatant) => ({
    ...combatant,
    sheet: withMix(
      own.sheetOf(watching, combatant, { ...diagnostics, error }),
      typed.teams[combatant.side][combatant.place]!.sheet as Tree,
      choices,
      input.rules,
    ),
  }));
  const sheetOf = ({ side, place }: Combatant<unknown>): Combatant<FilledSheet> => teams[side][place]!;
  const cell = cellData(program, input.rules, teams, input.surprise);

  // Copies of one combatant weigh the modes alike, but for their range.
  const ranks = new Map<string, ReturnType<typeof ranksFor>>();
  for (const [index, combatant] of teams.flat().entries()) {
    const data = cell.everyone[index + 1]!;
    const counters = Object.keys(data.tactics).find((key) => data.tactics[key]!.kind === 'counter');
    if (counters === undefined) continue;
    const merit = program.meaningOf('merit', ENGINE);
    if (merit?.kind !== 'formula' || merit.formula.definition.value.kind === 'number')
      error(
        `${combatant.path}.${counters}`,
        '`counter` weighs modes by the formula `merit`, and these rules have none',
      );
    const rank = ranksFor(compiler, cell, combatant, teams[other(combatant.side)], reads);
    if (!ranks.has(combatant.path)) ranks.set(combatant.path, rank);
    data.rank = (foe, ...modes) => (foe === 'at range' ? rank : ranks.get(combatant.path)!)(foe, ...modes);
  }

  const between = (attacker: Combatant<unknown>, target: Combatant<unknown>, attack?: string): CellData =>
    meaning(cellData(program, input.rules, [[sheetOf(attacker)], [sheetOf(target)]]), attack);
  const probe: Probe = {
    isByTheBook:
      !hasProcedure &&
      Object.values(input.rules.attacks ?? {}).every(({ cost }: Tree) => typeof cost !== 'string'),
    average: (formula, attacker, target, attack) =>
      compiler.average(formula, between(attacker, target, attack)),
    sentence: (formula, attacker, target) => compiler.sentence(formula, between(attacker, target)),
    holdsForSomeAttack: (formula, attacker) =>
      modesOf(sheetOf(attacker).sheet.fields.attack as Tactic | undefined).some((mode) =>
        teams[other(attacker.side)].some((foe) => probe.average(formula, attacker, foe, mode) > 0),
      ),
  };
  if (!sound) return undefined;
  const descriptions = eachCombatant(input, (combatant) =>
    own.describe(
      input,
      ...asItBegins(program, probe, combatant, sheetOf(combatant).sheet, teams),
      probe,
      diagnostics,
    ),
  );
  const inDuel = new Set<string>();
  const engines = new CellEngines(compiler, cell, inDuel);
  const all = [...new Set([...inDuel, ...reads])];
  return {
    engines,
    modes: engines.uses,
    descriptions,
    absent: absentCounts(program, engines, teams, descriptions, diagnostics),
    reads: all,
    restsOn: own.restsOn?.(input, all) ?? all,
  };
}
