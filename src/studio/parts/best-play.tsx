import type { JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { SIDE_KEYS } from '../../engine/endings.js';
import { isStrategy } from '../../experiment/plan/expectations.js';
import { solutionReport } from '../../reports/analyses/solution.js';
import { panelsOf } from '../../reports/panels.js';
import { tacticsSections } from '../../reports/study/tactics.js';
import type { Results } from '../../sim/results.js';
import type { Live } from '../jobs/live.js';
import { useJob } from '../model/hooks.js';
import { tacticsChanged } from '../model/losses.js';
import type { Edit } from '../model/study.js';
import { inside, partsOf, topOf, valueIn } from '../model/study.js';
import { HAS_WEBASSEMBLY } from '../model/webassembly.js';
import { Blocks } from './blocks.js';
import { Finality } from './download.js';
import type { Desk } from './editor.js';
import { Button } from './inputs.js';
import { Failure } from './work.js';

interface Props {
  readonly desk: Desk;
  readonly live: Live;
  readonly results: Results;
}

export function BestPlay({ desk, live, results }: Props): JSX.Element {
  const { study } = desk;
  const finality = useContext(Finality);
  const choosing = results.scenarios.some(({ axes }) => axes.some(({ path }) => isStrategy(path)));
  const job = useJob('solve', choosing && HAS_WEBASSEMBLY ? results : undefined);
  const solved = useMemo(
    () =>
      job.of && job.told && solutionReport(job.of, job.told, true).sections.flatMap(({ blocks }) => blocks),
    [job.told],
  );
  if (!HAS_WEBASSEMBLY)
    return <p class="warning">Best play needs WebAssembly, which this browser has switched off.</p>;

  const choices = SIDE_KEYS.flatMap((side) => live.tactics.map((key) => [side, key]));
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
      <Failure {...job} />
      {choosing && solved && job.error === undefined && (
        <Finality.Provider value={{ ...finality, isFinal: finality.isFinal && job.of === results }}>
          <div class={job.of === results ? '' : 'stale'}>
            <Blocks blocks={solved} />
          </div>
        </Finality.Provider>
      )}
    </>
  );
}
