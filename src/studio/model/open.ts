// Files, to and from a draft.

import { parse } from 'yaml';
import type { Tree } from '../../engine/fields.js';
import { fold } from '../../engine/names.js';
import { textOf } from '../../experiment/input/decode.js';
import type { Contents } from '../../experiment/input/files.js';
import { filesIn } from '../../experiment/input/files.js';
import { parseText } from '../../experiment/input/parse.js';
import { InputError } from '../../experiment/input/problems.js';
import { isTree, treeAt } from '../../experiment/input/tree.js';
import { contextOf } from '../../experiment/plan/context.js';
import { EXPERIMENT_FORMAT } from '../../experiment/plan/file-fields.js';
import type { Rulebook } from '../../experiment/plan/house-rules.js';
import { planExperiment } from '../../experiment/plan/plan.js';
import { rulebookAlone } from '../../experiment/plan/rulesets.js';
import { patchOf, toYaml } from '../../reports/formats/house-rule.js';
import type { Draft } from './draft.js';

export interface Start {
  readonly title: string;
  readonly draft: Draft;
}

function textIn(contents: Contents, name: string): string {
  const content = contents.get(name) ?? '';
  return typeof content === 'string' ? content : textOf(content, name);
}

function rulesOf({ ruleset, changes, name }: Rulebook): Tree {
  return { ...(name !== undefined && { name }), ...patchOf(ruleset.ruleFields, changes) };
}

/** A draft for each case of an experiment. */
export async function startsOf(name: string, contents: Contents): Promise<Start[]> {
  const text = textIn(contents, name);
  const plan = await planExperiment(parseText(text, name), { files: filesIn(contents) });
  const entries = (): [string, unknown][] =>
    Object.entries(parse(text, { uniqueKeys: false, logLevel: 'silent', merge: true }) ?? {});
  const kept = Object.fromEntries(
    plan.scenarios.length > 1
      ? []
      : entries().filter(([key]) => ['expect', 'baseline', 'tune'].includes(fold(key))),
  );
  return plan.scenarios.map(({ part, rulebook, values, axes }) => {
    const title = (plan.scenarios.length > 1 ? part.name : plan.name) ?? name;
    const rules = rulesOf(rulebook);
    const vary = Object.fromEntries(axes.map(({ path, values: own }) => [path, own]));
    const description = part.description ?? plan.description;
    const experiment = {
      name: title,
      ...(description && { description }),
      ruleset: rulebook.ruleset.facts.id,
      rules,
      both: {},
      ...values,
      vary,
    };
    return { title, draft: { experiment, unedited: rules, kept, tab: 'charts', difference: false } };
  });
}

/** Files that were picked together: an experiment or a house rule, with whatever it names. */
export async function opened(
  contents: Contents,
  current: Draft,
  starter: (id: string) => Promise<Draft>,
): Promise<Start[]> {
  const names = [...contents.keys()].filter((name) => !/\.([ct]sv|xlsx|html?|rules)$/i.test(name));
  // A .md or .txt file is a table if it comes with YAML or JSON.
  const plain = names.filter((name) => /\.(ya?ml|json)$/i.test(name));
  const documents = (plain.length > 0 ? plain : names).map((name): [string, string] => [
    name,
    textIn(contents, name),
  ]);
  const isHouseRule = ([name, text]: [string, string]): boolean => {
    const root = parseText(text, name);
    return root.kind === 'map' && root.entries.some(({ key }) => fold(key) === 'extends');
  };
  const experiment = documents.find((document) => !isHouseRule(document));
  if (experiment !== undefined) return startsOf(experiment[0], contents);

  // The outermost is the one that no other names.
  const [name] =
    documents.find(([own]) => documents.every(([other, text]) => other === own || !text.includes(own))) ??
    documents[0] ??
    [];
  if (name === undefined)
    throw new InputError('Pick an experiment or a house-rule file, together with the tables that it names.');
  const rulebook = await rulebookAlone(name, contextOf(filesIn(contents)));
  const { id } = rulebook.ruleset.facts;
  const draft = id === current.experiment.ruleset ? current : await starter(id);
  return [
    { title: name, draft: { ...draft, experiment: { ...draft.experiment, rules: rulesOf(rulebook) } } },
  ];
}

/** With its house rules in it, so that the one file runs. */
export function experimentText({ experiment, kept }: Draft): string {
  const filled = Object.entries(experiment).filter(
    ([key, value]) => key === 'both' || !isTree(value) || Object.keys(value).length > 0,
  );
  return toYaml({ format: EXPERIMENT_FORMAT, ...Object.fromEntries(filled), ...kept });
}

export function houseRuleText({ experiment }: Draft): string {
  return toYaml({ format: EXPERIMENT_FORMAT, extends: experiment.ruleset, ...treeAt(experiment, 'rules') });
}
