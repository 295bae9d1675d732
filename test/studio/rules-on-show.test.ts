// Which rules a review takes, and where tuned numbers go, in a study that has several sets.
import { expect, test } from 'vitest';
import { planReview } from '../../src/experiment/plan/review.js';
import { reviewedStudy } from '../../src/studio/jobs/reviewed.js';
import { filesOf, planOf, rootOf, studyOf } from '../../src/studio/model/study.js';
import { withChanges } from '../../src/studio/model/tuned.js';

const STUDY = studyOf(`ruleset: dnd3
both: { class: psion, level: 7, attack: ego-whip }
review: { levels: [3] }
rules: { attacks: { mind-thrust: { cost: 2 } } }
cases:
  - { name: Usual }
  - { name: Dear, rules: { attacks: { ego-whip: { cost: 9 } } } }
`);
const costsIn = ({ rulebook: { tables } }) =>
  ['ego-whip', 'mind-thrust'].map((mode) => tables.attacks[mode].cost);

test.each([
  [0, [3, 2]],
  [2, [9, 2]],
])('a review is of the rules of part %i', async (part, costs) => {
  const study = await reviewedStudy(STUDY, part);
  const plan = await planReview(rootOf(study), { files: filesOf(study) });
  expect([plan.levels, costsIn(plan.cells[0])]).toEqual([[3], costs]);
});

test('a review is of the ruleset on show, where that is varied', async () => {
  const study = await reviewedStudy(
    studyOf('both: { attack: all }\nvary: { ruleset: [adnd2, darksun] }\n'),
    0,
    1,
  );
  const { cells } = await planReview(rootOf(study), { files: filesOf(study), levels: [3] });
  expect(cells[0].rulebook.ruleset.facts.id).toBe('darksun');
});

test('tuned numbers hold in every case, as they did in the search', async () => {
  const tuned = await withChanges(STUDY, [{ path: 'attacks.ego-whip.cost', from: 3, to: 4 }]);
  expect((await planOf(tuned)).cells.map(costsIn)).toEqual([
    [4, 2],
    [4, 2],
  ]);
  expect(tuned.files[tuned.main]).toContain('- { name: Usual }');
});
