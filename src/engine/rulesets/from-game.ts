// Joins a game's text and tables to the compiler.
import type { FilledSheet } from '../compile/cell-data.js';
import { cellData } from '../compile/cell-data.js';
import { Compiler } from '../compile/compiler.js';
import { ranksFor } from '../compile/counter.js';
import { CellEngines } from '../compile/engines.js';
import { usesMerit } from '../compile/mix-data.js';
import { other } from '../endings.js';
import type { Tree } from '../fields.js';
import type { Game } from '../game.js';
import type { Combatant, Teams } from '../groups/roster.js';
import { ENGINE, Program } from '../language/program.js';
import { definitionsOf } from '../language/shipped.js';
import type { Definition } from '../language/syntax.js';
import { listSharer, Memo, onceEach } from '../memo.js';
import { withMonsterField } from '../monsters.js';
import type { CellInput, Check, CompiledCell, Diagnostics, Ruleset, RulesetFacts } from '../ruleset.js';
import { eachCombatant } from '../ruleset.js';
import { withPlayField } from '../tactics/strategy.js';
import { absentCounts } from './absent.js';
import type { Describer } from './describe.js';
import { describer } from './describe.js';
import { checkKnown, knownBy } from './known.js';
import { Questions } from './questions.js';
import { filledSheet, withFormulas, withMix } from './sheets.js';

export function rulesetOf(game: Game): Ruleset {
  const { procedure, checks, amendsParent, nonPsionic: _, unmarked: __, ...own } = game;
  let definitions: readonly Definition[] | undefined;

  const make = (
    { ruleFields, combatantFields: declared }: Pick<Ruleset, 'ruleFields' | 'combatantFields'>,
    added: readonly Definition[],
    moreChecks: readonly Check[],
    base?: Ruleset,
  ): Ruleset => {
    const combatantFields = withPlayField(withFormulas(declared));
    const hidden = Object.entries(game.combatantFields.fields).filter(
      ([key, { inner }]) => inner && !declared.fields[key]?.inner,
    );
    let made: Questions | undefined;
    const questions = (): Questions => {
      definitions ??= procedure.flatMap(definitionsOf);
      const program = (): Program =>
        new Program(
          { ...game.facts, ruleFields, combatantFields, hidden: Object.fromEntries(hidden) },
          [...definitions!, ...added],
          amendsParent,
        );
      made ??= new Questions(new Compiler(program()), game, [...checks, ...moreChecks]);
      return made;
    };
    const program = (): Program => questions().compiler.program;
    const facts = added.length === 0 && game.file === undefined ? game.facts : factsWith(game, program());
    return {
      ...own,
      facts,
      ruleFields,
      combatantFields,
      base,
      text: {
        sources: procedure,
        program,
        questions: () => questions().all,
        extended: (fields, more, checked) => make(fields, more, checked, ruleset),
      },
      compile: (input, diagnostics) => compile(game, questions(), input, diagnostics),
      knownBy: (input, combatant) => knownBy(game, questions().compiler, input, combatant),
    };
  };
  const ruleset = make({ ruleFields: game.ruleFields, combatantFields: withMonsterField(game) }, [], []);
  return ruleset;
}

function factsWith({ facts, file, ruleFields }: Game, { counts, ways }: Program): RulesetFacts {
  const added = ways.slice(facts.ways.length).map((way) => [way, `beaten by ${way}`]);
  return {
    ...facts,
    counts,
    ways,
    ...(added.length > 0 && { waysInWords: { ...Object.fromEntries(added), ...facts.waysInWords } }),
    ...(file !== undefined && { fields: JSON.parse(JSON.stringify(ruleFields.fields)) }),
  };
}

/** What follows from one combatant's sheet under some rules, whoever it fights. */
interface Prepared {
  readonly rules: Tree;
  /** What is asked before a duel is asked of every mode that a combatant may come to use. */
  readonly plain: FilledSheet;
  readonly mixed: FilledSheet;
  readonly reads: ReadonlySet<string>;
  readonly describe: Describer;
}

const sharedBy = onceEach((_: Compiler) => ({
  sheets: new Memo<Tree, Prepared>(),
  paths: listSharer<string>(),
  columns: listSharer<number>(),
}));

function compile(
  game: Game,
  questions: Questions,
  input: CellInput,
  heard: Diagnostics,
): CompiledCell | undefined {
  const { compiler } = questions;
  const { program } = compiler;
  const { vocabulary } = program;
  const { rules, surprise } = input;
  const reads = new Set<string>();
  let sound = true;
  const error: Diagnostics['error'] = (path, message) => {
    sound = false;
    heard.error(path, message);
  };
  const diagnostics = { ...heard, error };

  const { sheets, paths, columns } = sharedBy(compiler);
  const prepared = eachCombatant(input, (each) => {
    const known = sheets.get(each.sheet);
    if (known?.rules === rules) return known;
    const own = new Set<string>();
    const plain = filledSheet(game, vocabulary, each, rules, own, diagnostics);
    const mixed = withMix(vocabulary, plain, each.sheet, rules);
    const made = { rules, plain, mixed, reads: own, describe: describer(program, rules, each.sheet, plain) };
    // A mistake is told for each cell that has it.
    return sound ? sheets.set(each.sheet, made) : made;
  });
  for (const team of prepared) for (const each of team) for (const path of each.reads) reads.add(path);
  const [plain, teams] = (['plain', 'mixed'] as const).map((form) =>
    eachCombatant(input, (each) => ({ ...each, sheet: prepared[each.side][each.place]![form] })),
  ) as [Teams<Combatant<FilledSheet>>, Teams<Combatant<FilledSheet>>];
  const cell = cellData(program, rules, teams, surprise);
  const asked = cell.terms?.length ? cellData(program, rules, plain, surprise) : cell;
  const answers = questions.about(input, asked, reads, diagnostics);

  // Copies of one combatant weigh the modes alike, but for their range.
  const ranks = new Map<string, ReturnType<typeof ranksFor>>();
  for (const [index, combatant] of [...teams[0], ...teams[1]].entries()) {
    const data = cell.everyone[index + 1]!;
    const counters = Object.keys(data.mix.choices).find((key) => usesMerit(data.mix.choices[key]!));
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
  if (sound) checkKnown(compiler, asked, [...plain[0], ...plain[1]], diagnostics);
  if (!sound) return undefined;

  const descriptions = eachCombatant(input, (each) =>
    prepared[each.side][each.place]!.describe(each, answers[each.side][each.place]!, heard),
  );
  const inDuel = new Set<string>();
  const engines = new CellEngines(compiler, cell, inDuel, input.day);
  for (const path of reads) inDuel.add(path);
  const all = paths([...inDuel]);
  const unmarked = game.unmarked.flatMap((part, index) =>
    answers.every((team) => team.every((each) => each.unmarked[index])) ? part.rules : [],
  );
  return {
    engines,
    counts: program.counts,
    uses: engines.uses,
    modes: engines.uses,
    descriptions,
    absent: columns(absentCounts(program, engines, teams, descriptions, heard)),
    reads: all,
    restsOn: unmarked.length === 0 ? all : paths(all.filter((path) => !unmarked.includes(path))),
  };
}
