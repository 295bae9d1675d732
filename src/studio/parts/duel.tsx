import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { LIMITS } from '../../engine/limits.js';
import { grouped } from '../../engine/words.js';
import { scenarioPanels } from '../../reports/panels.js';
import type { Results } from '../../sim/results.js';
import { useJob } from '../model/hooks.js';
import type { Study } from '../model/study.js';
import type { View } from '../model/view.js';
import { duelIn } from '../model/view.js';
import { Fault, Select } from './inputs.js';
import { Failure } from './work.js';

interface Props {
  readonly study: Study;
  readonly results: Results;
  readonly view: View;
  readonly onView: (patch: Partial<View>) => void;
}

export function Duel({ study, results, view, onView }: Props): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const names = useMemo(
    () =>
      new Map(
        scenarioPanels(results).flatMap((panel) =>
          panel.cells.map((cell) => [
            JSON.stringify(cell.axes),
            [panel.heading.title, panel.nameOf(cell)].filter(Boolean).join(': '),
          ]),
        ),
      ),
    [results],
  );
  const { duel, cell = JSON.stringify(results.cells[0]?.axes) } = view;
  const wanted = useMemo(() => ({ study, cell, duel }), [study, cell, duel]);
  const job = useJob('story', wanted);
  const { of, told } =
    job.error === undefined || job.of === wanted ? job : { of: undefined, told: undefined };
  const isWrong = typed !== undefined && duelIn(typed) === undefined;
  return (
    <>
      <div class="controls">
        <Select
          label="Match-up"
          options={[...names].map(([key, name]) => [key, name || 'the only one'])}
          value={cell}
          onPick={(key) => onView({ cell: key })}
        />
        <label>
          Duel{' '}
          <input
            type="number"
            min={1}
            value={isWrong || (typed !== undefined && duelIn(typed) === duel) ? typed : duel}
            aria-invalid={isWrong}
            onInput={({ currentTarget: { value } }) => {
              setTyped(value);
              onView({ duel: duelIn(value) ?? duel });
            }}
          />
        </label>
      </div>
      <Fault
        message={
          isWrong ? `A duel’s number is a whole number from 1 to ${grouped(LIMITS.duels)}.` : undefined
        }
      />
      {of && <h3>{[`Duel ${grouped(of.duel)}`, names.get(of.cell ?? '')].filter(Boolean).join(': ')}</h3>}
      <pre class="story">{told?.join('\n')}</pre>
      <Failure {...job} />
    </>
  );
}
