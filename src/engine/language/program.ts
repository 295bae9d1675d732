// A ruleset's text with its house rules laid over it: what each name means, and to whom.

import type { Count } from '../counts.js';
import type { Field, FieldOf, Fields } from '../fields.js';
import { MODE_TABLES, type ModeTable } from '../fields.js';
import { quote } from '../suggest.js';
import type { BuiltIn, BuiltInName, CombatantBuiltIn } from './built-ins.js';
import { BUILT_INS, COMBATANT_BUILT_INS } from './built-ins.js';
import { Events, MOMENTS } from './events.js';
import type { Definition, DefinitionOf, Expression, Mistake, Source } from './syntax.js';
import { counterOf, expressionsOf, statementsIn, statementsOf, textOf, wordOf } from './syntax.js';

/** What rule text can name beside its own definitions. */
export interface Vocabulary {
  readonly ruleFields: FieldOf<'group'>;
  readonly combatantFields: FieldOf<'group'>;
  /** The ruleset's `inner` fields of a sheet whose names a house rule has taken. They are then never given. */
  readonly hidden?: Fields;
  readonly counts: readonly Count[];
  readonly ways: readonly string[];
  readonly waysInWords?: Readonly<Record<string, string>>;
}

/** A definition, and the one that it replaces. */
interface Layered<Own> {
  readonly definition: Own;
  readonly usual?: Layered<Own>;
  /** 0 for a ruleset's own, and from 1 for each house rule over it. */
  readonly depth: number;
}

export type Defined<Kind = Definition['kind']> = Layered<DefinitionOf<Kind>>;

/** Something that a duel can change: declared state, or a field of the sheet. */
export interface State {
  /** Unlike its name, this is no other's. */
  readonly key: string;
  readonly name: string;
  readonly each: boolean;
  readonly start?: Defined<'each' | 'duel'>;
  /** `path` leads into a combatant. */
  readonly sheet?: { readonly field: Field; readonly path: readonly string[] };
}

export type Meaning =
  | { readonly kind: 'formula'; readonly formula: Defined<'formula'> }
  | { readonly kind: 'state'; readonly state: State }
  | { readonly kind: 'rules'; readonly path: readonly string[]; readonly field: Field }
  | { readonly kind: 'built-in'; readonly name: BuiltInName };

export type FieldMeaning =
  | { readonly kind: 'state'; readonly state: State }
  | { readonly kind: 'built-in'; readonly name: CombatantBuiltIn };

/** The parts of the rules whose entries rule text names without them. */
export const BARE_GROUPS = ['numbers', 'tables'];
/** The parts that declare things, and hold nothing to read. */
export const DECLARING = ['procedure', 'sheet', 'columns'];

/** The step that a day runs between its fights. */
export const REST = 'rest';

/** The engine's own way in, which sees what a ruleset's text does. */
export const ENGINE: Source = { text: '', name: 'psiduel', shipped: true };

const entry = <Value>(record: Readonly<Record<string, Value>>, key: string): Value | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

/** Names of one sort. A private one is seen by its own text alone, and a ruleset's text sees no house rule's new ones. */
class Names {
  private readonly outer = new Map<string, Defined>();
  private readonly inner = new Map<string, Defined>();
  private readonly hidden = new Map<Source, Map<string, Defined>>();
  /** The inner names of a parent that a game has defined again as plain ones. */
  private readonly offered = new Set<string>();

  add(definition: Definition, isInner = false): Defined {
    const { name, site } = definition;
    if (definition.private && !this.hidden.has(site.source)) this.hidden.set(site.source, new Map());
    const parents = site.source.shipped && !definition.private && !isInner && this.inner.get(name);
    if (parents) {
      this.offered.add(name);
      this.outer.set(name, parents);
      this.inner.delete(name);
    }
    const names = definition.private
      ? this.hidden.get(site.source)!
      : isInner && !this.offered.has(name)
        ? this.inner
        : this.outer;
    const usual = names.get(name);
    // Dice and state go by name and depth, so names that are alike and unrelated begin far apart.
    const first = definition.private ? 100 * this.hidden.size : isInner ? 50 : 0;
    const defined = { definition, usual, depth: site.source.shipped ? 0 : (usual?.depth || first) + 1 };
    names.set(name, defined);
    return defined;
  }

  /** But for an inner name that a house rule reads, which gives way to every other. */
  get(name: string, from: Source, isShared = false): Defined | undefined {
    const own = this.hidden.get(from)?.get(name);
    if (own || !from.shipped) return own ?? this.outer.get(name);
    const [inner, outer] = [this.inner.get(name), this.outer.get(name)];
    return inner && originOf(inner).depth === 0
      ? inner
      : outer && (isShared || originOf(outer).depth === 0)
        ? outer
        : undefined;
  }

  innerNamed(name: string, from?: Source): Defined | undefined {
    return from?.shipped ? undefined : this.inner.get(name);
  }

  seenFrom(from: Source): string[] {
    return [...this.outer.keys(), ...(this.hidden.get(from)?.keys() ?? [])];
  }
}

/** The first definition of a name. */
export function originOf(defined: Defined): Defined {
  return defined.usual === undefined ? defined : originOf(defined.usual);
}

/** Whether a statement runs the ruleset's step `turn`, with which a turn begins and ends. */
export const isTurn = (step: Defined, { kind }: Expression): boolean =>
  kind === 'name' && step.definition.name === 'turn' && originOf(step).depth === 0;

/** A house rule's own formula takes and gives fractions. The ruleset's, however they are replaced, have whole numbers. */
export const keepsFractions = (defined: Defined): boolean =>
  defined.definition.kind === 'formula' && originOf(defined).depth > 0;

export class Program {
  readonly counts: readonly Count[];
  readonly ways: readonly string[];
  readonly events: Events;
  /** Every definition of a name, the replaced ones too, in the order of the texts. */
  readonly defined: Defined[] = [];
  readonly mistakes: Mistake[] = [];
  /** The metrics that the steps of a duel count. */
  readonly counted: ReadonlySet<string>;
  readonly hasHouseRules: boolean;
  readonly readsLastModes: boolean;
  /** The tables of modes that some rule goes through, row by row. */
  readonly listedTables: readonly ModeTable[];
  /** The fields that steps change by name, and '' if any does so by a word. */
  private readonly changes: ReadonlySet<string>;
  private readonly assigned: ReadonlySet<string>;
  /** The ruleset's own text looks these up for every shape of cell. */
  private readonly meanings = new Map<string, Meaning | undefined>();
  private readonly fieldMeanings = new Map<string, FieldMeaning | undefined>();
  private readonly values = new Names();
  private readonly steps = new Names();
  private readonly fields = new Names();
  private readonly states = new Map<string, State>();

  constructor(
    readonly vocabulary: Vocabulary,
    readonly definitions: readonly Definition[],
    /** The game is a user's, and its text lies over another's as a house rule would. */
    readonly amendsParent = false,
  ) {
    this.hasHouseRules = amendsParent || definitions.some(({ site }) => !site.source.shipped);
    const sorts = { formula: this.values, duel: this.values, step: this.steps, each: this.fields };
    const statements = statementsIn(definitions);
    // Older house rules have steps of their own called `rest`, and those are the ones that something runs.
    const runsRest = statements.some(
      (each) => each.kind === 'run' && each.step.kind === 'name' && each.step.name === REST,
    );
    for (const definition of definitions) {
      if (definition.kind === 'metric' || 'event' in definition) continue;
      const isRest = definition.kind === 'step' && definition.name === REST && !runsRest;
      this.defined.push(this.checked(sorts[definition.kind].add(definition, definition.inner || isRest)));
    }
    this.events = new Events(definitions);

    const metrics = definitions.flatMap((each) =>
      each.kind === 'metric' ? [{ id: each.name, label: each.label }] : [],
    );
    this.counts = [...new Map([...vocabulary.counts, ...metrics].map((count) => [count.id, count])).values()];
    const subjects = statements.flatMap((each) => (each.kind === 'change' ? [each.subject] : []));
    this.changes = new Set([
      ...subjects.flatMap((each) => (each.kind === 'field' ? each.name : each.kind === 'index' ? '' : [])),
      ...statements.flatMap((each) => (each.kind === 'becomes' ? [each.name, counterOf(each.name)] : [])),
    ]);
    this.assigned = new Set(
      statements.flatMap((each) => {
        if (each.kind !== 'change' || each.operator !== '=' || each.subject.kind !== 'field') return [];
        const { name } = each.subject;
        return [...expressionsOf(each.value)].some(
          (part) =>
            part.kind === 'field' && part.name === name && textOf(part.site) === textOf(each.subject.site),
        )
          ? []
          : [name];
      }),
    );
    this.counted = this.countedInPlay();
    const texts = [...new Set(definitions.map(({ site }) => site.source.text))];
    this.readsLastModes = texts.some((text) => /\.last(Attack|Defense)\b/.test(text));
    this.listedTables = MODE_TABLES.filter((table) =>
      texts.some((text) => new RegExp(`\\bin\\s+${table}\\b`).test(text)),
    );
    const ways = statements.flatMap((each) => ('way' in each ? (wordOf(each.way) ?? []) : []));
    this.ways = [...new Set([...vocabulary.ways, ...ways])];
  }

  meaningOf(name: string, from: Source): Meaning | undefined {
    if (!from.shipped) return this.findMeaning(name, from);
    if (!this.meanings.has(name)) this.meanings.set(name, this.findMeaning(name, from));
    return this.meanings.get(name);
  }

  /** psiduel's own use of a formula, if the ruleset has it. A mistake in that is shown where the ruleset defines it. */
  callOf(name: string, args: readonly Expression[] = []): Expression | undefined {
    const meaning = this.meaningOf(name, ENGINE);
    if (meaning?.kind !== 'formula') return undefined;
    return { kind: 'name', name, args, site: originOf(meaning.formula).definition.site };
  }

  /** What follows `who.`. */
  fieldNamed(name: string, from: Source): FieldMeaning | undefined {
    if (!from.shipped) return this.findField(name, from);
    if (!this.fieldMeanings.has(name)) this.fieldMeanings.set(name, this.findField(name, from));
    return this.fieldMeanings.get(name);
  }

  private findMeaning(name: string, from: Source): Meaning | undefined {
    const defined = this.values.get(name, from);
    if (defined) return this.meaningOfDefined(defined);
    const { fields } = this.vocabulary.ruleFields;
    for (const key of from.shipped ? [] : BARE_GROUPS) {
      const group = fields[key];
      const field = group?.kind === 'group' ? entry(group.fields, name) : undefined;
      if (field) return { kind: 'rules', path: [key, name], field };
    }
    const field = DECLARING.includes(name) ? undefined : entry(fields, name);
    if (field) return { kind: 'rules', path: [name], field };
    const inner = this.values.innerNamed(name, from);
    if (inner) return this.meaningOfDefined(inner);
    return entry<BuiltIn>(BUILT_INS, name)?.gives && { kind: 'built-in', name: name as BuiltInName };
  }

  private meaningOfDefined(defined: Defined): Meaning {
    return defined.definition.kind === 'formula'
      ? { kind: 'formula', formula: defined as Defined<'formula'> }
      : { kind: 'state', state: this.stateOf(defined.definition.name, defined) };
  }

  stepNamed(name: string, from: Source): Defined<'step'> | BuiltInName | undefined {
    const builtIn = entry<BuiltIn>(BUILT_INS, name);
    const step = this.steps.get(name, from) ?? this.steps.innerNamed(name, from);
    return (step as Defined<'step'>) ?? (builtIn && !builtIn.gives ? name : undefined);
  }

  private findField(name: string, from: Source): FieldMeaning | undefined {
    const builtIn = entry(COMBATANT_BUILT_INS, name) && ({ kind: 'built-in', name } as FieldMeaning);
    const state = (defined?: Defined, sheet?: State['sheet']): FieldMeaning => ({
      kind: 'state',
      state: this.stateOf(name, defined, sheet),
    });
    const own = this.innerField(name, from);
    if (own) return state(this.fields.innerNamed(name), own);
    // A house rule's first value for a field of the sheet holds for the ruleset's text too.
    const defined = this.fields.get(name, from, !builtIn && this.sheetField(name) !== undefined);
    const isApart = (from.shipped && builtIn) || defined?.definition.private || defined?.definition.inner;
    const sheet = isApart || this.sheetField(name)?.field.inner ? undefined : this.sheetField(name);
    if (defined || sheet) return state(defined, sheet);
    const inner = this.fields.innerNamed(name, from);
    return inner ? state(inner) : builtIn;
  }

  /** An `inner` field of the sheet, unless the text that reads it has the name for something else. */
  innerField(name: string, from: Source): State['sheet'] {
    const hidden = entry(this.vocabulary.hidden ?? {}, name);
    if (hidden) return from.shipped ? { field: hidden, path: ['hidden', name] } : undefined;
    const sheet = this.sheetField(name);
    return sheet?.field.inner && (from.shipped || !this.fields.get(name, from)) ? sheet : undefined;
  }

  /** The `inner` definition that a house rule's plain one has the name of, and so does not replace. */
  innerLike({ kind, name, inner, site }: Definition): Definition | undefined {
    const names = kind === 'step' ? this.steps : kind === 'each' ? this.fields : this.values;
    return inner ? undefined : names.innerNamed(name, site.source)?.definition;
  }

  /** Whether a house rule cannot declare a field, a number or a table of this name. An inner one would give way. */
  isTaken(sort: 'values' | 'fields', name: string): boolean {
    const user = { text: '', name: '' };
    const builtIn = entry<BuiltIn>(sort === 'values' ? BUILT_INS : COMBATANT_BUILT_INS, name);
    const field =
      sort === 'values' ? entry(this.vocabulary.ruleFields.fields, name) : this.sheetField(name)?.field;
    return (
      this[sort].get(name, user) !== undefined ||
      (field !== undefined && !field.inner) ||
      (builtIn !== undefined && !builtIn.inner)
    );
  }

  /** Whether some step could change a field of the sheet. */
  mayChange({ name, sheet }: State): boolean {
    const { kind, optional } = sheet!.field;
    const byName = this.changes.has(name);
    // `who[ability]` could be any whole number that is always given.
    const byWord = kind === 'integer' && !optional && this.changes.has('');
    return (byName || byWord) && kind !== 'dice' && kind !== 'group';
  }

  /** Whether a house rule's step sets a field anew, and does not only add to it or take from it. */
  isAssigned({ name }: State): boolean {
    return this.assigned.has(name);
  }

  /** Whether some step takes from a field. */
  isCountedDown({ name }: State): boolean {
    return statementsIn(this.definitions).some(
      (each) => each.kind === 'change' && each.subject.kind === 'field' && each.subject.name === name,
    );
  }

  private countedInPlay(): Set<string> {
    const counted = new Set<string>();
    const seen = new Set<Defined>();
    const visit = (step: Defined | BuiltInName | undefined): void => {
      if (typeof step !== 'object' || step.definition.kind !== 'step' || seen.has(step)) return;
      seen.add(step);
      for (const each of statementsOf(step.definition.body)) {
        if (each.kind === 'count') counted.add(each.metric);
        if (each.kind === 'announce') this.events.answersTo(each.event).forEach(visit);
        if (each.kind === 'run')
          visit(each.step.kind === 'usual' ? step.usual : this.stepNamed(each.step.name, each.site.source));
      }
    };
    for (const name of ['start', 'round', 'finish']) visit(this.stepNamed(name, ENGINE));
    for (const moment of MOMENTS) this.events.answersTo(moment).forEach(visit);
    return counted;
  }

  /** Whether a house rule after the text `from` has replaced a formula, a step or a first value. */
  isChanged(name: string, from = ENGINE): boolean {
    const own = this.definitions.findLastIndex(({ site }) =>
      from.shipped ? site.source.shipped : site.source === from,
    );
    return [this.values, this.steps, this.fields].some((names) => {
      const latest = names.get(name, from)?.definition;
      return latest !== undefined && own >= 0 && this.definitions.indexOf(latest) > own;
    });
  }

  /** Whether a text other than `from` has a step that counts a metric. */
  isCounted(metric: string, from: Source): boolean {
    return statementsIn(this.definitions).some(
      (each) => each.kind === 'count' && each.metric === metric && each.site.source !== from,
    );
  }

  /** For suggestions, the names of one sort that a house rule could have meant. */
  namesSeenFrom(sort: 'values' | 'steps' | 'fields', from: Source): string[] {
    const { ruleFields, combatantFields } = this.vocabulary;
    const inner = (field?: Field): string[] => (field?.kind === 'group' ? Object.keys(field.fields) : []);
    const builtIns = { values: BUILT_INS, steps: {}, fields: COMBATANT_BUILT_INS }[sort];
    const others = {
      values: [...inner(ruleFields), ...BARE_GROUPS.flatMap((key) => inner(ruleFields.fields[key]))],
      steps: [],
      fields: [...inner(combatantFields), ...inner(combatantFields.fields.abilities)],
    }[sort];
    const names = [...this[sort].seenFrom(from), ...others, ...Object.keys(builtIns)];
    const find = ({ values: 'meaningOf', steps: 'stepNamed', fields: 'fieldNamed' } as const)[sort];
    return [...new Set(names)].filter((name) => this[find](name, from) !== undefined);
  }

  private sheetField(name: string): State['sheet'] {
    const { fields } = this.vocabulary.combatantFields;
    const field = entry(fields, name);
    if (field)
      return ['tactic', 'position'].includes(field.kind) || name === 'play'
        ? undefined
        : { field, path: ['sheet', name] };
    const ability = fields.abilities?.kind === 'group' ? entry(fields.abilities.fields, name) : undefined;
    return ability && { field: ability, path: ['sheet', 'abilities', name] };
  }

  private stateOf(name: string, defined: Defined | undefined, sheet?: State['sheet']): State {
    const origin = defined && originOf(defined);
    const key = sheet?.path.join('.') ?? `${origin!.definition.kind} ${name} ${origin!.depth}`;
    const start = defined as Defined<'each' | 'duel'> | undefined;
    const state = this.states.get(key) ?? {
      key,
      name,
      each: start?.definition.kind !== 'duel',
      start,
      sheet,
    };
    this.states.set(key, state);
    return state;
  }

  private checked(defined: Defined): Defined {
    const { name, site, kind, parameters } = defined.definition;
    const usual = defined.usual?.definition;
    const fail = (message: string): void =>
      void this.mistakes.push({ site, message: `${quote(name)} ${message}` });
    if (new Set(parameters).size < parameters.length) fail('has two parameters of one name');
    if (usual === undefined) return defined;
    const [condition, before] = [defined, originOf(defined)].map(
      ({ definition }) => definition.kind === 'each' && definition.condition,
    );
    if (usual.site.source === site.source)
      fail(
        kind === 'formula'
          ? `is defined twice in this text. Join the two in one line, as in \`${name} = usual + 1 + 2\``
          : 'is defined twice in this text. Join the two into one',
      );
    else if (condition && !before)
      fail(`is counted down by these rules already; use \`is ${condition}\` without this line`);
    else if (usual.kind !== kind)
      fail(
        usual.kind === 'duel'
          ? `is the duel’s state; write \`the duel has ${name} = …\``
          : 'is a formula already',
      );
    else if (usual.parameters.length !== parameters.length)
      fail(`must keep its form, which is ${quote(headingOf(usual))}`);
    return defined;
  }
}

const OPENINGS = { formula: '', step: 'step ', each: 'each has ', duel: 'the duel has ', metric: 'metric ' };

/** A definition as it is named in text: `step harm(who, ability, amount)`. */
export function headingOf(definition: Definition): string {
  const { kind, name, parameters, inner } = definition;
  const condition = kind === 'each' && definition.condition;
  if (condition) return `${inner ? 'inner ' : ''}each can be ${condition}`;
  const opening = 'event' in definition ? '' : OPENINGS[kind];
  return `${inner ? 'inner ' : ''}${opening}${name}${parameters.length > 0 ? `(${parameters.join(', ')})` : ''}`;
}
