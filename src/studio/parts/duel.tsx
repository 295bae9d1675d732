import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { LIMITS } from '../../engine/limits.js';
import { grouped } from '../../engine/words.js';
import { InputError } from '../../experiment/input/problems.js';
import { Pacer } from '../../experiment/pause.js';
import type { Cell } from '../../experiment/plan/cells.js';
import { scenarioPanels } from '../../reports/panels.js';
import { storyOf } from '../../sim/replay.js';
import type { Results } from '../../sim/results.js';
import type { View } from '../model/view.js';
import { duelIn } from '../model/view.js';
import { Fault } from './inputs.js';

/** Nobody reads further. */
const MOST_LINES = 3000;

async function linesOf(cell: Cell, duel: number, signal: AbortSignal): Promise<string[]> {
  const lines: string[] = [];
  const pacer = new Pacer(signal);
  try {
    for (const told of storyOf(cell, duel)) {
      lines.push(...told.slice(0, MOST_LINES));
      if (lines.length > MOST_LINES)
        return [...lines, '', 'The duel goes on. `psiduel replay` tells all of it.'];
      if (pacer.due()) await pacer.pause();
    }
    return lines;
  } catch (error) {
    if (error instanceof InputError) return [...lines, '', error.message];
    throw error;
  }
}

interface Props {
  readonly cells: readonly Cell[];
  readonly results: Results;
  readonly view: View;
  readonly onView: (patch: Partial<View>) => void;
}

export function Duel({ cells, results, view, onView }: Props): JSX.Element {
  const [told, setTold] = useState<{ heading?: string; text: string }>({ text: '' });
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
  const key = view.cell ?? JSON.stringify(cells[0]?.axes);
  const chosen = cells.find(({ axes }) => JSON.stringify(axes) === key);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const heading = chosen && [`Duel ${grouped(view.duel)}`, names.get(key)].filter(Boolean).join(': ');
    const tell = (text: string): unknown => signal.aborted || setTold({ heading, text });
    if (chosen === undefined) tell('The study no longer has that match-up. Pick another.');
    else
      linesOf(chosen, view.duel, signal).then(
        (lines) => tell(lines.join('\n')),
        (error: unknown) => tell(String(error)),
      );
    return () => controller.abort();
  }, [chosen, view.duel]);
  const isWrong = typed !== undefined && duelIn(typed) === undefined;
  return (
    <>
      <div class="controls">
        <label>
          Match-up{' '}
          <select value={key} onChange={({ currentTarget }) => onView({ cell: currentTarget.value })}>
            {[...names].map(([each, name]) => (
              <option key={each} value={each}>
                {name || 'the only one'}
              </option>
            ))}
          </select>
        </label>
        <label>
          Duel{' '}
          <input
            type="number"
            min={1}
            value={isWrong || (typed !== undefined && duelIn(typed) === view.duel) ? typed : view.duel}
            aria-invalid={isWrong}
            onInput={({ currentTarget: { value } }) => {
              setTyped(value);
              onView({ duel: duelIn(value) ?? view.duel });
            }}
          />
        </label>
      </div>
      <Fault
        message={
          isWrong ? `A duel’s number is a whole number from 1 to ${grouped(LIMITS.duels)}.` : undefined
        }
      />
      {told.heading && <h3>{told.heading}</h3>}
      <pre class="story">{told.text}</pre>
    </>
  );
}
