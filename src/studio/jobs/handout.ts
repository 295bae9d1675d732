import { InputError } from '../../experiment/input/problems.js';
import { sheetsIn } from '../../experiment/plan/teams.js';
import { rulebookIn } from '../model/save.js';
import type { Rules } from '../model/scope.js';
import { scopeOf } from '../model/scope.js';
import { caseName, planOf } from '../model/study.js';
import type { JobContext } from './context.js';

/** Its page. A mistake in the combatants does not stop it, and only leaves their monsters out. */
export async function handout(
  { study, part, variant }: Rules,
  { signal, tell }: JobContext<string>,
): Promise<void> {
  const [{ handoutOf }, { handoutHtml }, scope, plan] = await Promise.all([
    import('../../reports/handout/handout.js'),
    import('../../reports/handout/html.js'),
    scopeOf(study, part, variant),
    planOf(study, { signal, cellsOnly: true }).catch(() => undefined),
  ]);
  if (scope === undefined) throw new InputError('Mend the file first, under File.');
  const cells = plan?.cells.filter(
    ({ rulebook, axes }) =>
      rulebook.ruleset.facts.id === scope.ruleset.facts.id &&
      (part === 0 || axes.case === caseName(study, part)),
  );
  tell(handoutHtml(handoutOf(rulebookIn(scope), { name: plan?.name, sheets: sheetsIn(cells ?? []) })));
}
