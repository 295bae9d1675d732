import type { JSX } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { solveResults } from '../../analysis/solve.js';
import { SIDE_KEYS } from '../../engine/endings.js';
import { isStrategy } from '../../experiment/plan/expectations.js';
import { solutionReport } from '../../reports/analyses/solution.js';
import type { ReportPart } from '../../reports/document.js';
import { warning } from '../../reports/document.js';
import { panelsOf } from '../../reports/panels.js';
import { tacticsSections } from '../../reports/study/tactics.js';
import type { Results } from '../../sim/results.js';
import type { Live } from '../model/live.js';
import { tacticsChanged } from '../model/losses.js';
import type { Edit } from '../model/study.js';
import { inside, partsOf, topOf, valueIn } from '../model/study.js';
import { HAS_WEBASSEMBLY } from '../model/workers.js';
import { Blocks } from './blocks.js';
import { Finality } from './download.js';
import type { Desk } from './editor.js';
import { messageOf } from './editor.js';
import { Button } from './inputs.js';

interface Props {
  readonly desk: Desk;
  readonly live: Live;
  readonly results: Results;
}

export function BestPlay({ desk, live, results }: Props): JSX.Element {
  const { study } = desk;
  const finality = useContext(Finality);
  const [solved, setSolved] = useState<{ of: Live; blocks: readonly ReportPart[] }>();
  const choosing = results.scenarios.some(({ axes }) => axes.some(({ path }) => isStrategy(path)));
  useEffect(() => {
    if (!choosing || !HAS_WEBASSEMBLY) return;
    const controller = new AbortController();
    const show = (blocks: readonly ReportPart[]): unknown =>
      controller.signal.aborted || setSolved({ of: live, blocks });
    solveResults(results, controller.signal).then(
      (solution) =>
        show(solutionReport(results, solution, true).sections.flatMap((section) => section.blocks)),
      (error: unknown) => show([warning(messageOf(error))]),
    );
    return () => controller.abort();
  }, [results, choosing]);
  if (!HAS_WEBASSEMBLY)
    return <p class="warning">Best play needs WebAssembly, which this browser has switched off.</p>;

  const fields = live.cells[0]?.rulebook.ruleset.combatantFields.fields ?? {};
  const choices = SIDE_KEYS.flatMap((side) =>
    Object.entries(fields).flatMap(([key, { kind }]) => (kind === 'tactic' ? [[side, key]] : [])),
  );
  const closed = choices
    .map((keys) => keys.join('.'))
    .filter((path) => !(path in (results.cells[0]?.axes ?? {})));
  // A tactic or an axis that is left would limit the search to its modes.
  const leaveToSearch: Edit[] = [
    ...partsOf(study).flatMap((part) =>
      choices.flatMap(([side = '', key = '']) =>
        [
          [side, key],
          ['both', key],
          ['vary', `${side}.${key}`],
          ['vary', `both.${key}`],
        ]
          .map((path) => inside(part, ...path))
          .flatMap((address): Edit[] =>
            valueIn(study, address) === undefined ? [] : [[address, undefined]],
          ),
      ),
    ),
    [inside(topOf(study), 'both', 'play'), 'best'],
  ];
  const found = tacticsSections(panelsOf(results)).flatMap((section) => section.blocks);
  return (
    <>
      {found.length === 0 && choices.length > 0 && (
        <div class="controls">
          {closed.length > 0 && (
            <Button
              onClick={() => desk.edit(closed.map((path) => [inside(topOf(study), 'vary', path), 'all']))}
            >
              Let both pick any attack and defense
            </Button>
          )}
          <Button onClick={() => desk.session.tell(tacticsChanged(study, desk.edit(leaveToSearch)))}>
            Have both play their best, turn by turn
          </Button>
        </div>
      )}
      <Blocks blocks={found} />
      {choosing && (
        <p class="hint">Each side picks among what is varied for it, and keeps to that for a whole duel.</p>
      )}
      {!choosing && found.length === 0 && <p>Vary something of A’s or B’s to see best play.</p>}
      {choosing && solved?.of.study === live.study && (
        <Finality.Provider value={{ ...finality, isFinal: finality.isFinal && solved.of.done }}>
          <Blocks blocks={solved.blocks} />
        </Finality.Provider>
      )}
    </>
  );
}
