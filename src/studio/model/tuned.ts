import { InputError } from '../../experiment/input/problems.js';
import { valueAt } from '../../experiment/input/tree.js';
import type { Change } from '../../experiment/plan/house-rules.js';
import { ruleEdits, scopeOf } from './scope.js';
import type { Study } from './study.js';
import { partsOf, withEdits } from './study.js';

/** A search lays its numbers over all rules. So they go to the study's, and to each case or variant that would still differ. */
export async function withChanges(given: Study, changes: readonly Change[]): Promise<Study> {
  let study = given;
  for (const part of partsOf(given).keys()) {
    for (let variant = 0, variants = 1; variant < variants; variant++) {
      const scope = await scopeOf(study, part, variant);
      if (scope === undefined) throw new InputError('Mend the file first, under File.');
      const differing = changes
        .map(({ path, to }) => [path.split('.'), to] as const)
        .filter(([path, to]) => (valueAt(scope.tables, path) ?? null) !== to);
      study = withEdits(study, ruleEdits(study, scope, differing));
      variants = scope.variants.length;
    }
  }
  return study;
}
