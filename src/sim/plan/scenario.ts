// A scenario is one case under one ruleset: all that its cells share, and the axes that set them apart.

import type { Tree } from '../../engine/fields.js';
import { findName, fold } from '../../engine/names.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { RULESETS } from '../../engine/rulesets.js';
import { either, quote } from '../../engine/suggest.js';
import type { Entry } from '../input/node.js';
import type { Place } from '../input/problems.js';
import type { ReaderOptions } from '../input/reader.js';
import { Reader } from '../input/reader.js';
import { fieldAt, isWithin, joinPath, merge, valueAt } from '../input/tree.js';
import type { Axis } from './axes.js';
import { readAxis } from './axes.js';
import type { Context } from './context.js';
import { namesIn } from './declarations.js';
import { shippedOf } from './declared.js';
import { cellFields } from './file-fields.js';
import type { Rulebook } from './house-rules.js';
import { applyHouseRule, rulebookOf, settle } from './house-rules.js';
import type { Outline, Part } from './outline.js';
import { isRulesAxis, readRulesAxis } from './rules-axis.js';

export interface Scenario {
  readonly part: Part;
  /** What its `ruleset` names, and that with its own `rules` laid over it. */
  readonly base: Rulebook;
  readonly rulebook: Rulebook;
  /** The settings and sides, merged but without defaults. */
  readonly values: Tree;
  /** What they were merged from. */
  readonly layers: readonly Tree[];
  readonly axes: readonly Axis[];
  /** Whether its rules and axes could be read, without which it has no cells to check. */
  readonly sound: boolean;
  /** Whether a fault in this field of a side could follow from a mistake that has been reported already. */
  isInDoubt(path: string): boolean;
  /** Where a path was typed, or else the nearest thing that was. */
  placeOf(path: string): Place;
}

/** `rulesets` are all that the experiment uses. */
export async function readScenario(
  { top, overrides }: Outline,
  part: Part,
  base: Rulebook,
  rulesets: readonly Ruleset[],
  context: Context,
): Promise<Scenario> {
  const { problems, warnings, notes, files } = context;
  const { ruleset } = base;
  const parts = [...new Set([top, part, ...overrides])];
  const before = problems.count;

  const stranger: ReaderOptions['stranger'] = (path, { key }) => {
    const owners = [...RULESETS, ...rulesets].filter((each) => hasField(each, path, key));
    if (owners.length === 0) return undefined;
    if (owners.some((owner) => rulesets.some((used) => used === owner || shippedOf(used) === owner))) {
      notes.add(
        `${owners.some((owner) => shippedOf(owner) === shippedOf(ruleset)) ? (name ?? ruleset.facts.name) : ruleset.facts.name} has no ${quote(joinPath(path, key))}, so its cells skip that.`,
      );
      return true;
    }
    const ids = owners.map(({ facts }) => facts.id);
    return `${quote(key)} is a field of ${either(ids, 'and')}, not of ${ruleset.facts.id}`;
  };
  const reader = new Reader({ rules: base.tables, problems, warnings, files, texts: base.texts, stranger });
  reader.options.names = () => namesIn(ruleset, reader.options.rules);
  const placeOf = (path: string): Place => reader.placeOf(path) ?? part.place;

  let { name } = base;
  for (const { key, value } of parts.flatMap(({ entries }) => entries)) {
    if (key === 'rules') name = (await applyHouseRule(value, ruleset, reader, context)).name ?? name;
  }
  const rulesRead = problems.count === before;
  reader.options.rules = settle(ruleset, reader.options.rules, (path, message) => {
    if (rulesRead) problems.add({ place: placeOf(path), field: path, message });
  });

  const rulesSound = problems.count === before;
  const rulebook = rulebookOf(ruleset, reader.options.rules, name, reader.texts);
  const fields = cellFields(rulebook.ruleset);

  const patchOf = ({ place, entries }: Part): unknown =>
    reader.read({ kind: 'map', place, entries: entries.filter(({ key }) => key !== 'rules') }, fields, '');
  const layers = parts.map(patchOf) as Tree[];
  const values = layers.reduce((merged, layer) => merge(fields, merged, layer) as Tree, {});

  const beforeAxes = problems.count;
  const axes = new Map<string, Axis>();
  for (const { vary } of parts) {
    const seen = new Map<string, Place>();
    for (const entry of vary.filter((each) => !isRulesetAxis(each))) {
      const axis = isRulesAxis(entry)
        ? await readRulesAxis(entry, rulebook.ruleset, reader, context)
        : readAxis(entry, fields, reader);
      if (axis && !reader.isRepeated(seen, axis.path, entry.place, `vary ${axis.path}`))
        axes.set(axis.path, axis);
    }
  }
  // A value set from outside pins an axis on the same path. A procedure is in force already, and would stack on itself.
  const set = {
    ...values,
    rules: { ...rulebook.tables, ...('procedure' in rulebook.tables && { procedure: [] }) },
  };
  for (const axis of axes.values()) {
    const pinned = overrides.some(({ path }) => isSamePath(path, axis.keys))
      ? valueAt(set, axis.keys)
      : undefined;
    if (pinned !== undefined) axes.set(axis.path, { ...axis, values: [pinned] });
  }

  for (const side of ['a', 'b']) {
    const given = [...reader.places.keys()].some((path) => isWithin(path, side) || isWithin(path, 'both'));
    if (!given)
      problems.add({
        place: part.place,
        field: side,
        message: 'is missing: an experiment needs both sides, `a` and `b`',
      });
  }
  const sound = rulesSound && problems.count === beforeAxes;
  const faulty = problems.fieldsSince(before);
  const isInDoubt = (path: string): boolean => {
    const [side = ''] = path.split('.');
    // A wrong tactic says nothing of the side's other fields; any other mistake in it may.
    return faulty.some(
      (field) =>
        field === '' ||
        ([side, 'both'].some((key) => isWithin(field, key)) && !/\.(attack|defense)$/.test(field)),
    );
  };
  return { part, base, rulebook, values, layers, axes: [...axes.values()], sound, isInDoubt, placeOf };
}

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
