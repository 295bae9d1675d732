import { toYaml } from '../../reports/formats/house-rule.js';
import { rulebookIn, savedHouseRule } from '../model/save.js';
import { scopeOf } from '../model/scope.js';
import type { Study } from '../model/study.js';
import { inside, namedFiles, partsOf, studyOf, topOf, valueIn, withFiles } from '../model/study.js';

/** A review takes one set of rules. Of a study that has several, it gets those that the Rules tab shows, and no more. */
export async function reviewedStudy(study: Study, part: number, variant?: number): Promise<Study> {
  const scope = await scopeOf(study, part, variant);
  const cases = partsOf(study).slice(1);
  const hasOwn = (key: string): boolean =>
    cases.some((each) => valueIn(study, inside(each, key)) !== undefined);
  const isOne = !hasOwn('ruleset') && (part === 0 || !hasOwn('rules')) && scope?.variants.length === 1;
  if (scope === undefined || isOne) return study;
  const file = rulebookIn(scope).changes.length > 0 ? savedHouseRule(study, scope) : undefined;
  const kept = ['seed', 'review'].map((key) => [key, valueIn(study, inside(topOf(study), key))]);
  const text = toYaml({
    ruleset: file?.[0] ?? scope.ruleset.facts.id,
    ...Object.fromEntries(kept.filter(([, value]) => value !== undefined)),
  });
  return withFiles(studyOf(text), { ...namedFiles(study), ...(file && { [file[0]]: String(file[1]) }) });
}
