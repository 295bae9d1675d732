// A scenario is one case under one ruleset: all that its cells share, and the axes that set them apart.

import type { Tree } from '../../engine/fields.js';
import { findName, fold } from '../../engine/names.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { RULESETS } from '../../engine/rulesets/index.js';
import { either, quote } from '../../engine/suggest.js';
import { NONE } from '../../engine/tactics/tactic.js';
import type { Entry } from '../input/node.js';
import type { Place } from '../input/problems.js';
import type { ReaderOptions } from '../input/reader.js';
import { Reader } from '../input/reader.js';
import { Texts } from '../input/rule-text.js';
import { fieldAt, isWithin, joinPath, leavesOf, merge, own, valueAt } from '../input/tree.js';
import type { Axis } from './axes.js';
import { readAxis } from './axes.js';
import type { Context } from './context.js';
import { namesIn } from './declarations.js';
import { shippedOf } from './declared.js';
import { cellFields } from './file-fields.js';
import type { Change, Rulebook } from './house-rules.js';
import { applyHouseRule, completeTables, rulebookOf } from './house-rules.js';
import { modesKnown } from './monsters.js';
import type { Outline, Part } from './outline.js';
import { readRulesAxis, withAxisFields } from './rules-axis.js';

export interface Scenario {
  readonly part: Part;
  /** What its `ruleset` names, and that with its own `rules` laid over it. */
  readonly base: Rulebook;
  readonly rulebook: Rulebook;
  /** Every value that its own `rules` give, also where that is the same as in `base`. */
  readonly ownRules: readonly Change[];
  /** The settings and sides, merged but without defaults. */
  readonly values: Tree;
  /** What they were merged from. */
  readonly layers: readonly Tree[];
  readonly axes: readonly Axis[];
  /** Whether its rules and axes could be read, without which it has no cells to check. */
  readonly sound: boolean;
  /** Whether a fault in this field of a side could follow from a mistake that has been reported already. */
  isInDoubt(path: string): boolean;
  isTyped(path: string): boolean;
  /** Where a path was typed, or else the nearest thing that was. */
  placeOf(path: string): Place;
}

/** A scenario's rules. Every scenario's are read first, since one may declare what the others must pass over. */
export interface ScenarioRules extends Pick<Scenario, 'part' | 'base' | 'rulebook' | 'ownRules' | 'sound'> {
  readonly reader: Reader;
  /** The axes of whole house rules. */
  readonly axes: ReadonlyMap<Entry, Axis>;
}

export const partsOf = ({ top, overrides }: Outline, part: Part): Part[] => [
  ...new Set([top, part, ...overrides]),
];

/** Passes over a field that only another of the experiment's `rulesets` has. */
function otherRulesetsKeys(
  base: Rulebook,
  rulesets: readonly Ruleset[],
  { notes }: Context,
): ReaderOptions['explainKey'] {
  const { facts } = base.ruleset;
  return (path, { key }) => {
    const used = rulesets
      .flatMap((each) => [each, shippedOf(each)])
      .find((each) => hasField(each, path, key));
    // Without its monster a side would be someone else, so that field is never skipped.
    if (used && fold(key) !== 'monster') {
      const name = used.facts.id === facts.id ? `${base.name ?? facts.name} by itself` : facts.name;
      notes.add(`${name} has no ${quote(joinPath(path, key))}, so its cells skip that.`);
      return true;
    }
    const ids = RULESETS.filter((each) => hasField(each, path, key)).map((each) => each.facts.id);
    return ids.length === 0
      ? undefined
      : `${quote(key)} is a field of ${either(ids, 'and')}, not of ${facts.id}`;
  };
}

/** `rulesets` are all that the experiment names. */
export async function readRules(
  outline: Outline,
  part: Part,
  base: Rulebook,
  rulesets: readonly Ruleset[],
  context: Context,
): Promise<ScenarioRules> {
  const { problems, files } = context;
  const { ruleset } = base;
  const parts = partsOf(outline, part);
  const before = problems.count;
  const explainKey = otherRulesetsKeys(base, rulesets, context);
  const reader = new Reader({
    rules: base.tables,
    problems,
    files,
    texts: new Texts(base.texts),
    explainKey,
  });
  reader.options.names = () => namesIn(ruleset, reader.options.rules);

  let { name } = base;
  const patches: Tree[] = [];
  for (const { key, value } of parts.flatMap(({ entries }) => entries)) {
    if (key !== 'rules') continue;
    const applied = await applyHouseRule(value, ruleset, reader, context);
    name = applied.name ?? name;
    patches.push(applied.patch);
  }
  const rulesRead = problems.count === before;
  reader.options.rules = completeTables(ruleset, reader.options.rules, (path, message) => {
    if (rulesRead) problems.add({ place: reader.placeOf(path) ?? part.place, field: path, message });
  });
  const rulebook = rulebookOf(ruleset, reader.options.rules, name, reader.texts);
  const axes = new Map<Entry, Axis>();
  for (const entry of parts.flatMap(({ vary }) => vary)) {
    const axis = await readRulesAxis(entry, rulebook, reader, context);
    if (axis) axes.set(entry, axis);
  }
  const typed = new Map(patches.flatMap((patch) => [...leavesOf(rulebook.ruleset.ruleFields, patch)]));
  const ownRules = [...typed].map(([path, to]) => ({ path, to }));
  return { part, base, rulebook, ownRules, reader, axes, sound: problems.count === before };
}

/** `rulesets` are all that the experiment plays. */
export function readScenario(
  outline: Outline,
  rules: ScenarioRules,
  rulesets: readonly Ruleset[],
  context: Context,
): Scenario {
  const { problems } = context;
  const { part, base, rulebook, ownRules, reader } = rules;
  const parts = partsOf(outline, part);
  const before = problems.count;
  const fields = cellFields(withAxisFields(rulebook, rules.axes.values()));
  const placeOf = (path: string): Place => reader.placeOf(path) ?? part.place;
  reader.options.words = context.words;
  reader.options.explainKey = otherRulesetsKeys(base, rulesets, context);

  const patchOf = ({ place, entries }: Part): unknown =>
    reader.read({ kind: 'map', place, entries: entries.filter(({ key }) => key !== 'rules') }, fields, '');
  const layers = parts.map(patchOf) as Tree[];
  const values = layers.reduce((merged, layer) => merge(fields, merged, layer) as Tree, {});

  const beforeAxes = problems.count;
  const axes = new Map<string, Axis>();
  for (const { vary } of parts) {
    const seen = new Map<string, Place>();
    for (const entry of vary.filter((each) => !isRulesetAxis(each))) {
      const axis = rules.axes.get(entry) ?? readAxis(entry, fields, reader);
      if (axis && !reader.isRepeated(seen, axis.path, entry.place, `vary ${axis.path}`))
        axes.set(axis.path, withModesKnown(axis, rulebook, values));
    }
  }
  // A value set from outside pins an axis on the same path.
  const set = { ...values, rules: rulebook.tables };
  for (const axis of axes.values()) {
    const pinned = outline.overrides.some(({ path }) => isSamePath(path, axis.keys))
      ? valueAt(set, axis.keys)
      : undefined;
    if (pinned !== undefined)
      axes.set(axis.path, { ...axis, values: [pinned], names: axis.names && ['as set'] });
  }

  for (const side of ['a', 'b']) {
    const given = [...reader.places.keys()].some(
      (path) => isWithin(path, side) || isWithin(path, 'both') || (side === 'b' && isWithin(path, 'fights')),
    );
    if (!given)
      problems.add({
        place: part.place,
        field: side,
        message: 'is missing: an experiment needs both sides, `a` and `b`',
      });
  }
  const sound = rules.sound && problems.count === beforeAxes;
  const faulty = problems.fieldsSince(before);
  const isInDoubt = (path: string): boolean => {
    const [side = ''] = path.split('.');
    // A wrong tactic says nothing of the side's other fields; any other mistake in it may.
    return faulty.some(
      (field) =>
        field === '' ||
        ([side, 'both', ...(side === 'b' ? ['fights'] : [])].some((key) => isWithin(field, key)) &&
          !/\.(attack|defense)$/.test(field)),
    );
  };
  return {
    part,
    base,
    rulebook,
    ownRules,
    values,
    layers,
    axes: [...axes.values()],
    sound,
    isInDoubt,
    isTyped: (path) => reader.places.has(path) || reader.places.has(path.replace(/^[ab]\b/, 'both')),
    placeOf,
  };
}

/** Whether an axis other than one of whole house rules sets this path. */
export const varies = ({ axes }: Scenario, path: string): boolean =>
  axes.some((axis) => axis.path !== 'rules' && isWithin(path, axis.path));

export function isRulesetAxis({ key }: Pick<Entry, 'key'>): boolean {
  return fold(key) === 'ruleset';
}

export function isSamePath(typed: string, keys: readonly string[]): boolean {
  const parts = typed.split('.');
  return (
    parts.length === keys.length && parts.every((part, index) => findName(part, keys.slice(index, index + 1)))
  );
}

function hasField(ruleset: Ruleset, path: string, key: string): boolean {
  const parent = fieldAt(cellFields(ruleset), path);
  return parent?.kind === 'group' && findName(key, Object.keys(parent.fields)) !== undefined;
}

/** For a monster, `all` on an axis is all the modes that it knows, as it is in a tactic. */
function withModesKnown(axis: Axis, rulebook: Rulebook, values: Tree): Axis {
  const { field, keys, isAll } = axis;
  if (!isAll || field.kind !== 'tactic') return axis;
  const sheet = keys.slice(0, -1).reduce<unknown>((each, key) => own({ ...(each as Tree) }, key), values);
  const monster = own(sheet, 'monster') ?? valueAt(values, ['both', 'monster']);
  const known = modesKnown(rulebook, { monster }, field.table);
  return { ...axis, values: known.length > 0 ? known : [NONE] };
}
