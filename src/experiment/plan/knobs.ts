// `tune`: the rules that a search may change.

import type { Field, Tree } from '../../engine/fields.js';
import { findName, fold } from '../../engine/names.js';
import { quote } from '../../engine/suggest.js';
import type { Entry, Node } from '../input/node.js';
import type { Problems } from '../input/problems.js';
import { Reader } from '../input/reader.js';
import { isFormula } from '../input/rule-text.js';
import { childField, isTree, isWithin, merge, nest, own, valueAt } from '../input/tree.js';
import { readAxis } from './axes.js';
import { namesIn } from './declarations.js';
import { cellFields } from './file-fields.js';
import { rulebookOf } from './house-rules.js';
import { RuleChecks } from './rule-checks.js';
import type { Scenario } from './scenario.js';

export interface Knob {
  /** Into the rules: `attacks.ego-whip.cost`. */
  readonly path: string;
  /** In order, with the rules' own among them. */
  readonly values: readonly unknown[];
  /** The position of the rules' own. */
  readonly start: number;
}

/** The paths that a pattern stands for. One that does not exist is kept as typed, for the axis reader to name. */
function expand(field: Field | undefined, value: unknown, keys: readonly string[]): string[][] {
  const [key, ...rest] = keys;
  if (key === undefined || field === undefined || !isTree(value)) return [[...keys]];
  const names = key === '*' ? Object.keys(value) : [findName(key, Object.keys(value)) ?? key];
  return names.flatMap((name) =>
    expand(childField(field, name), own(value, name), rest).map((tail) => [name, ...tail]),
  );
}

export function readKnobs(
  node: Node | undefined,
  scenarios: readonly Scenario[],
  problems: Problems,
): Knob[] {
  const [first] = scenarios;
  if (node === undefined || first === undefined) return [];
  const { ruleset, tables, name, texts } = first.rulebook;
  const reader = new Reader({ rules: tables, problems, texts, names: () => namesIn(ruleset, tables) });
  const checks = new RuleChecks(problems, () => {}, first.placeOf);
  if (scenarios.some(({ rulebook }) => rulebook.ruleset.facts.id !== ruleset.facts.id))
    return (
      reader.complain(node.place, 'tune', 'a house rule changes one ruleset, and these cases have several') ??
      []
    );

  const knobsOf = (entry: Entry): Knob[] => {
    const [head = '', ...keys] = entry.key.split('.');
    if (fold(head) !== 'rules' || keys.length === 0)
      return (
        reader.complain(
          entry.place,
          'tune',
          `${quote(entry.key)} is not a rule; a path here begins with \`rules.\``,
        ) ?? []
      );
    return expand(ruleset.ruleFields, tables, keys).flatMap((path) => {
      const axis = readAxis(
        { ...entry, key: ['rules', ...path].join('.') },
        cellFields(ruleset),
        reader,
        'tune',
      );
      if (axis === undefined) return [];
      if (axis.field.kind === 'group' || axis.field.kind === 'table')
        return (
          reader.complain(
            entry.place,
            'tune',
            `${axis.path} is a table, not a number; end the path with \`.*\``,
          ) ?? []
        );
      if (axis.field.kind === 'procedure' || axis.field.kind === 'list')
        return (
          reader.complain(entry.place, 'tune', `${axis.path} cannot be tuned; put it under \`vary\``) ?? []
        );
      // The search would take a mistaken formula for a poor one, and say nothing.
      for (const value of first.sound ? axis.values.filter((each) => isFormula(axis.field, each)) : []) {
        const rules = merge(ruleset.ruleFields, tables, nest(axis.keys.slice(1), value)) as Tree;
        checks.isSound(rulebookOf(ruleset, rules, name, texts));
      }
      if (scenarios.some(({ axes }) => axes.some((other) => isWithin(axis.path, other.path))))
        return reader.complain(entry.place, 'tune', `${axis.path} is an axis too, and cannot be both`) ?? [];
      const now = valueAt(tables, axis.keys.slice(1)) ?? null;
      const values = axis.values.includes(now) ? [...axis.values] : [now, ...axis.values];
      if (values.every((value) => typeof value === 'number')) values.sort((left, right) => left - right);
      return [{ path: axis.keys.slice(1).join('.'), values, start: values.indexOf(now) }];
    });
  };
  // A later line narrows what a pattern before it allowed.
  return [
    ...new Map(
      reader
        .entriesOf(node, 'tune')
        .flatMap(knobsOf)
        .map((knob) => [knob.path, knob]),
    ).values(),
  ];
}
