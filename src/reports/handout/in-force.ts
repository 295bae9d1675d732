// Which definitions are in force: those that a duel comes to, and that can change how it goes.
import type { Tree } from '../../engine/fields.js';
import { subjectOf } from '../../engine/language/conditions.js';
import { MOMENTS } from '../../engine/language/events.js';
import type { Defined, FieldMeaning, Meaning, Program, State } from '../../engine/language/program.js';
import { ENGINE, REST } from '../../engine/language/program.js';
import type { Definition, Expression } from '../../engine/language/syntax.js';
import { expressionsOf, statementsIn } from '../../engine/language/syntax.js';
import { isTree, treeAt } from '../../experiment/input/tree.js';
import { tableOf } from '../changes/rules.js';
import { isNamed, Played, partsOf } from './played.js';

/** What psiduel asks of rule text for its reports and its tactics. */
const NEVER_PLAYED = [
  ...['traits', 'habits', 'damageUnit', 'restingDefense', 'warning', 'hindrance', 'canReact'],
  ...['merit', 'outOfAttacks'],
];

export interface InForce {
  readonly played: Played;
  /** In the order that a duel comes to them, each with those that use it. `undefined` is the duel, or a table. */
  readonly users: ReadonlyMap<Defined, readonly (Defined | undefined)[]>;
  readonly states: ReadonlySet<State>;
  /** The tables that each definition reads. */
  readonly tables: ReadonlyMap<Defined | undefined, readonly string[]>;
}

export const valuesIn = (tree: unknown): unknown[] =>
  isTree(tree) ? Object.values(tree).flatMap(valuesIn) : [tree];

/** `entries` are the formulas in tables and on sheets. */
export function inForce(
  program: Program,
  rules: Tree,
  entries: readonly Expression[],
  hasBook: boolean,
): InForce {
  const states = new Set<State>();
  const matters = (state: State): boolean =>
    states.has(state) || state.sheet !== undefined || state.start?.definition.costsTurns === true;
  // State matters once a rule in force reads it, and then so do the rules that set it.
  for (;;) {
    const before = states.size;
    const found = reached(program, rules, entries, new Played(program, rules, matters, hasBook), states);
    if (states.size === before) return found;
  }
}

function reached(
  program: Program,
  rules: Tree,
  entries: readonly Expression[],
  played: Played,
  states: Set<State>,
): InForce {
  const users = new Map<Defined, (Defined | undefined)[]>();
  const tables = new Map<Defined | undefined, string[]>();

  const visit = (defined: Defined | string | undefined, user?: Defined): void => {
    if (typeof defined !== 'object' || played.doesNothing(defined)) return;
    const isKnown = users.has(defined);
    users.set(defined, [...(users.get(defined) ?? []), user]);
    if (isKnown) return;
    const definition = played.definitionOf(defined);
    const statements = statementsIn([definition]);
    const steps = new Set<Expression>(statements.flatMap((each) => (each.kind === 'run' ? each.step : [])));
    for (const part of partsOf(definition)) {
      if (part.kind === 'name' && steps.has(part))
        visit(program.stepNamed(part.name, part.site.source), defined);
      else if (!localsOf(definition).some((name) => isNamed(part, name))) read(part, defined);
    }
    for (const each of statements) {
      if (each.kind === 'announce')
        for (const answer of program.events.answersTo(each.event)) visit(answer, defined);
      if (each.kind === 'becomes') keep(subjectOf(program, each.name, each.site.source)?.state, defined);
    }
  };
  const keep = (state: State | undefined, user?: Defined): void => {
    if (state) states.add(state);
    visit(state?.start, user);
  };
  const use = (meaning: Meaning | FieldMeaning | undefined, user?: Defined): void => {
    if (meaning?.kind === 'formula') visit(meaning.formula, user);
    if (meaning?.kind === 'state') keep(meaning.state, user);
    if (meaning?.kind === 'rules')
      tables.set(user, [...(tables.get(user) ?? []), tableOf(meaning.path.join('.'))]);
  };
  const read = (part: Expression, user?: Defined): void => {
    const { source } = part.site;
    if (part.kind === 'usual') visit(user?.usual, user);
    if (part.kind === 'name') use(program.meaningOf(part.name, source), user);
    if (part.kind === 'field') use(program.fieldNamed(part.name, source), user);
    if (part.kind === 'is') keep(subjectOf(program, part.name, source)?.state, user);
  };
  const answer = (...moments: readonly string[]): void => {
    for (const each of moments.flatMap((moment) => program.events.answersTo(moment))) visit(each);
  };

  answer('the duel begins');
  visit(program.stepNamed('start', ENGINE));
  answer('a round begins');
  visit(program.stepNamed('round', ENGINE));
  answer(...MOMENTS.slice(MOMENTS.indexOf('a turn begins')));
  visit(program.stepNamed('finish', ENGINE));
  use(program.meaningOf('stalemate', ENGINE));
  if (canRest(program, rules)) visit(program.stepNamed(REST, ENGINE));
  for (const part of entries.flatMap((each) => [...expressionsOf(played.expression(each))])) read(part);

  // A first value holds for a field of the sheet whoever reads it, and a formula that no rule names is a sheet's to use.
  const named = new Set(
    program.definitions.flatMap(partsOf).flatMap((part) => (part.kind === 'name' ? part.name : [])),
  );
  const inEntries = entries.flatMap((each) => [...expressionsOf(each)]);
  for (const { definition, usual } of program.defined) {
    const { kind, name, site } = definition;
    const field = kind === 'each' ? program.fieldNamed(name, site.source) : undefined;
    if (site.source.shipped) continue;
    if (field?.kind === 'state' && field.state.sheet) keep(field.state);
    const isUsed = named.has(name) || inEntries.some((part) => isNamed(part, name));
    if (kind === 'formula' && !usual && !isUsed && !NEVER_PLAYED.includes(name))
      use(program.meaningOf(name, site.source));
  }
  return { played, users, states, tables };
}

const localsOf = (definition: Definition): string[] => [
  ...definition.parameters,
  ...statementsIn([definition]).flatMap((each) => (each.kind === 'for' ? each.name : [])),
];

/** A game that is only a parent for others has a rest, in which nothing comes back until their rules say so. */
function canRest(program: Program, rules: Tree): boolean {
  const rest = program.stepNamed(REST, ENGINE);
  if (typeof rest !== 'object') return false;
  const formulas = partsOf(rest.definition).flatMap((part) => {
    const meaning = part.kind === 'name' ? program.meaningOf(part.name, part.site.source) : undefined;
    return meaning?.kind === 'formula' ? meaning.formula : [];
  });
  const restored = valuesIn(treeAt(rules, 'activities'));
  return (
    restored.length === 0 ||
    restored.some(Boolean) ||
    [rest, ...formulas].some(({ definition }) => definition.site.source.parsed === undefined)
  );
}
