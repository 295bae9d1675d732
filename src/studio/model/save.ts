// The files that the studio gives back.

import { zipSync } from 'fflate';
import { InputError } from '../../experiment/input/problems.js';
import { fieldAt } from '../../experiment/input/tree.js';
import { EXPERIMENT_FORMAT } from '../../experiment/plan/file-fields.js';
import type { Rulebook } from '../../experiment/plan/house-rules.js';
import { rulebookOf } from '../../experiment/plan/house-rules.js';
import { stemOf } from '../../reports/document.js';
import { resultsCsv } from '../../reports/formats/csv.js';
import { HOUSE_FILE, patchOf, toYaml } from '../../reports/formats/house-rule.js';
import type { Results } from '../../sim/results.js';
import { pathsIn, resolved } from './open.js';
import { ask } from './planners.js';
import type { Rules, Scope } from './scope.js';
import type { Content, Study } from './study.js';
import { baseName, bytesOf, textIn, titleOf } from './study.js';

export type Saved = readonly [name: string, content: string | Uint8Array];

/** Each file by the path that it is named with, from the experiment's folder. */
function laidOut({ main, files }: Study, name: string): Map<string, Content> {
  const placed = new Map([[name, files[main] as Content]]);
  const left = new Set(Object.keys(files).filter((each) => each !== main));
  for (const [from, content] of placed)
    for (const typed of pathsIn(content))
      if (left.delete(baseName(typed))) placed.set(resolved(typed, from), files[baseName(typed)] as Content);
  for (const each of left) placed.set(each, files[each] as Content);
  return placed;
}

/** Its own text. One that names other files is a zip of them all, in the folders that it expects. */
export function savedExperiment(study: Study): Saved {
  const name = study.main === 'experiment.yaml' ? `${stemOf(titleOf(study))}.yaml` : study.main;
  const placed = laidOut(study, name);
  if (placed.size === 1) return [name, textIn(study, study.main) ?? ''];
  const depth = Math.max(...[...placed.keys()].map((path) => path.split('../').length - 1));
  const home = 'study/'.repeat(depth);
  const entries = [...placed].map(([path, content]) => [resolved(path, home), bytesOf(content)]);
  return [name.replace(/(\.\w+)?$/, '.zip'), zipSync(Object.fromEntries(entries))];
}

export const rulebookIn = ({ ruleset, tables, name }: Scope): Rulebook => rulebookOf(ruleset, tables, name);

/** A house rule that is one file is saved as it is. Others are gathered into one. */
export function savedHouseRule(study: Study, scope: Scope): Saved {
  const { file, path } = scope.rules;
  const text = textIn(study, file) ?? '';
  const namesOthers = pathsIn(text).some((typed) => Object.hasOwn(study.files, baseName(typed)));
  if (path.length === 0 && !namesOthers) return [file, text];
  const { ruleset, changes, name } = rulebookIn(scope);
  if (changes.length === 0)
    throw new InputError(
      `These are the book’s rules of ${ruleset.facts.name}, so there is no house rule to save. Change a rule, or pick other rules at the top of the Rules tab.`,
    );
  // A chart's entries go with their mode, and may not be named once it is gone.
  const stated = changes.filter((change) => {
    const parent = fieldAt(ruleset.ruleFields, change.path.replace(/\.[^.]*$/, ''));
    return change.to !== null || parent?.kind !== 'table' || parent.keys === undefined;
  });
  const head = { format: EXPERIMENT_FORMAT, extends: ruleset.facts.id, name };
  return [HOUSE_FILE, toYaml({ ...head, ...patchOf(ruleset.ruleFields, stated) })];
}

export async function savedHandout(rules: Rules): Promise<Saved> {
  let html = '';
  await ask('handout', rules, {
    onTold: (told) => {
      html = told;
    },
  });
  return ['handout.html', html];
}

/** A difference is headed as one, so that it cannot be taken for a win rate. */
export function savedCsv(results: Results): Saved {
  const csv = [...resultsCsv(results)].join('');
  return results.kind === 'comparison'
    ? ['difference.csv', csv.replace('metric,value,', 'metric,difference,')]
    : ['results.csv', csv];
}
