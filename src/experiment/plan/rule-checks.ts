// The mistakes in procedures and formulas that show only once the rules are whole.

import type { Field, FieldOf, Tree } from '../../engine/fields.js';
import { Checker } from '../../engine/language/check.js';
import type { Source } from '../../engine/language/syntax.js';
import { nearest, quote } from '../../engine/suggest.js';
import { isChoice } from '../../engine/tactics/strategy.js';
import type { Tactic } from '../../engine/tactics/tactic.js';
import { linesOf } from '../../engine/tactics/tactic.js';
import type { Place, Problems } from '../input/problems.js';
import { describePlace, describeProblem } from '../input/problems.js';
import { isFormula, problemOf, wordsIn } from '../input/rule-text.js';
import { fieldAt, isTree, treeAt } from '../input/tree.js';
import { procedureOf, shippedOf } from './declared.js';
import type { Rulebook } from './house-rules.js';
import { metricMistakes } from './own-metrics.js';

/** Checks the rulebooks of one scenario. Those that differ only in their numbers are checked once. */
export class RuleChecks {
  private readonly verdicts = new Map<string, boolean>();
  private readonly sheets = new WeakMap<Rulebook['ruleset'], Map<string, boolean>>();

  constructor(
    private readonly problems: Problems,
    private readonly warn: (message: string) => void,
    private readonly placeOf: (path: string) => Place,
  ) {}

  isSound(rulebook: Rulebook): boolean {
    const { ruleset, changes } = rulebook;
    const formulas = changes.filter(({ path, to }) => isFormula(fieldAt(ruleset.ruleFields, path), to));
    if (formulas.length === 0 && ruleset.base === undefined) return true;
    const key = JSON.stringify(changes.map(({ path, to }) => (typeof to === 'number' ? path : [path, to])));
    const verdict = this.verdicts.get(key) ?? this.check(rulebook, formulas);
    this.verdicts.set(key, verdict);
    return verdict;
  }

  /** The formulas that a combatant has in place of numbers. */
  isSheetSound(rulebook: Rulebook, sheet: Tree, side: string): boolean {
    const { ruleset, texts } = rulebook;
    const verdicts = this.sheets.get(ruleset) ?? new Map<string, boolean>();
    this.sheets.set(ruleset, verdicts);
    return [...formulasIn(ruleset.combatantFields, sheet)].every(([key, text, field]) => {
      const name = `${field.kind} ${field.formula} ${'words' in field && field.words} ${text}`;
      if (!verdicts.has(name)) {
        const typed = texts.all.findLast((source) => source.text === text);
        const checker = checkerOf(rulebook);
        const source = typed ?? { text, name: `${side}.${key}` };
        if (isChoice(field)) checker.tactic(source, field);
        else checker.entry(source, field, 'sheet');
        for (const mistake of checker.mistakes) this.problems.add(problemOf(mistake));
        verdicts.set(name, checker.mistakes.length === 0);
      }
      return verdicts.get(name);
    });
  }

  private check(rulebook: Rulebook, formulas: Rulebook['changes']): boolean {
    const { ruleset, tables, texts } = rulebook;
    const before = this.problems.count;
    const program = ruleset.text.program();
    const checker = checkerOf(rulebook);
    const paths = new Map<Source, string>();
    for (const { path, to } of formulas) {
      const [text, at] = [to as string, `rules.${path}`];
      const source = texts.find(at, text) ?? { text, name: describePlace(this.placeOf(at)) };
      paths.set(source, at);
      checker.entry(
        source,
        fieldAt(ruleset.ruleFields, path) as Field,
        path.startsWith('sheet.') ? 'sheet' : 'table',
      );
    }
    // What only a combatant or another value of an axis uses is no slip.
    const inForce = [...procedureOf(tables), ...formulas.map(({ to }) => to)];
    const elsewhere = texts.all.filter(({ text }) => !inForce.includes(text));
    const defined = program.definitions.filter(({ site }) => !site.source.shipped);
    checker.strays(defined.filter(({ name }) => !elsewhere.some(({ text }) => uses(text, name))));
    for (const mistake of [...checker.mistakes, ...metricMistakes(ruleset)])
      this.problems.add(problemOf(mistake, paths.get(mistake.site.source)));
    if (this.problems.count > before) return false;

    this.unused(rulebook);
    return this.problems.count === before;
  }

  /** A declared name that nothing reads is a mistake if it is like one that something does. */
  private unused({ ruleset, tables, texts }: Rulebook): void {
    const words = new Set(texts.all.flatMap(({ text }) => wordsIn(text)));
    for (const key of Object.keys(shippedOf(ruleset).combatantFields.fields)) words.add(key);
    // Abilities are read without their group's name.
    if (Object.keys(treeAt(tables.sheet, 'abilities')).some((name) => words.has(name)))
      words.add('abilities');
    const groups = [
      'numbers',
      'tables',
      'sheet',
      ...Object.keys(treeAt(tables, 'columns')).map((key) => `columns.${key}`),
    ];
    for (const path of groups) {
      const names = Object.keys(path.split('.').reduce(treeAt, tables));
      for (const name of names.filter((each) => !words.has(each))) {
        const at = `rules.${path}.${name}`;
        const guess = nearest(
          name,
          names.filter((each) => words.has(each)),
        );
        const place = texts.declared.get(at) ?? this.placeOf(at);
        const message = `no rule reads ${quote(name)}`;
        if (guess)
          this.problems.add({ place, field: at, message: `${message}; did you mean ${quote(guess)}?` });
        else this.warn(describeProblem({ place, field: at, message: `${message}, so it changes nothing.` }));
      }
    }
  }
}

/** The conditions of a sheet's tactics, and the formulas that it has in place of its defaults, with their paths. */
function* formulasIn(
  { fields }: FieldOf<'group'>,
  sheet: Tree,
  above = '',
): Generator<[string, string, Field]> {
  for (const key in sheet) {
    const [field, value] = [fields[key], sheet[key]];
    if (field?.kind === 'group' && isTree(value)) yield* formulasIn(field, value, `${above}${key}.`);
    else if (field?.kind === 'list' && field.item.kind === 'group' && Array.isArray(value))
      for (const each of value) yield* formulasIn(field.item, each, `${above}${key}.`);
    else if (field?.kind === 'tactic' && value !== null)
      for (const { test } of linesOf(value as Tactic)) {
        if (test) yield [above + key, test.term, field];
      }
    else if (field && value !== field.default && isFormula(field, value)) yield [above + key, value, field];
  }
}

/** A line that only defines a name does not use it. */
const uses = (text: string, name: string): boolean =>
  wordsIn(
    text.replace(/^(?:step |each has |the duel has |metric )?[\p{L}\d_]+(?=(?:\(.*?\))? *[=:"])/gmu, ''),
  ).includes(name);

/** A procedure is checked once, however many formulas and conditions are then checked against it. */
const checked = new WeakMap<Rulebook, Checker>();

function checkerOf(rulebook: Rulebook): Checker {
  let checker = checked.get(rulebook);
  if (checker === undefined) {
    checker = new Checker(rulebook.ruleset.text.program(), rulebook.tables);
    checker.procedure(rulebook.ruleset.text.questions());
    checked.set(rulebook, checker);
  }
  return checker.copy();
}
