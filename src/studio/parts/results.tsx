import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { solveResults } from '../../analysis/solve.js';
import { LIMITS } from '../../engine/limits.js';
import { InputError } from '../../experiment/input/problems.js';
import type { Cell } from '../../experiment/plan/cells.js';
import { isStrategy } from '../../experiment/plan/expectations.js';
import { changeSections, shiftBlocks } from '../../reports/analyses/comparison.js';
import { solutionSections } from '../../reports/analyses/solution.js';
import type { ReportPart } from '../../reports/document.js';
import { charts, findings, warning } from '../../reports/document.js';
import { panelsOf } from '../../reports/panels.js';
import { chartsOf } from '../../reports/study/figures.js';
import { findingsOf } from '../../reports/study/findings.js';
import { messagesOf } from '../../reports/study/report.js';
import { requestedCharts } from '../../reports/study/requested.js';
import { storyOf } from '../../sim/replay.js';
import type { CellResult } from '../../sim/results.js';
import { problemsOf } from '../model/hooks.js';
import type { Live } from '../model/live.js';
import { Blocks } from './blocks.js';
import type { OnCell } from './chart.js';
import type { Editor } from './editor.js';

export function Charts({
  live: { results },
  onCell,
}: {
  readonly live: Live;
  readonly onCell: OnCell;
}): JSX.Element {
  const blocks = useMemo((): ReportPart[] => {
    if (results.kind === 'comparison')
      return [...changeSections(results).flatMap((section) => section.blocks), ...shiftBlocks(results, 10)];
    const panels = panelsOf(results);
    const asked = requestedCharts(panels, results.charts ?? []);
    return [
      ...charts(asked),
      ...panels.flatMap((panel) => [
        ...charts(asked.length > 0 ? [] : chartsOf(panel)),
        ...findings(findingsOf(panel)),
      ]),
      ...messagesOf(results),
    ];
  }, [results]);
  return <Blocks blocks={blocks} onCell={onCell} />;
}

export function BestPlay({
  live: { results },
  editor,
}: {
  readonly live: Live;
  readonly editor: Editor;
}): JSX.Element {
  const [blocks, setBlocks] = useState<readonly ReportPart[]>([]);
  const choosing =
    results.kind === undefined &&
    results.scenarios.some(({ axes }) => axes.some(({ path }) => isStrategy(path)));
  useEffect(() => {
    if (!choosing) return setBlocks([]);
    const controller = new AbortController();
    solveResults(results, controller.signal).then(
      (solution) =>
        controller.signal.aborted ||
        setBlocks(solutionSections(results, solution).flatMap((section) => section.blocks)),
      (error: unknown) =>
        controller.signal.aborted || setBlocks(problemsOf(error).map(({ message }) => warning(message))),
    );
    return () => controller.abort();
  }, [results, choosing]);

  const tactics = Object.entries(editor.ruleset.combatantFields.fields).filter(
    ([, { kind }]) => kind === 'tactic',
  );
  const closed = ['a', 'b']
    .flatMap((side) => tactics.map(([key]) => `${side}.${key}`))
    .filter((path) => !(path in (results.cells[0]?.axes ?? {})));
  return (
    <>
      <p class="hint">
        Each side picks among what is varied for it, and the foe picks too.{' '}
        {closed.length > 0 && (
          <button
            type="button"
            onClick={() => editor.set(...closed.map((path) => [['vary', path], 'all'] as const))}
          >
            Let both pick any attack and defense
          </button>
        )}
      </p>
      {!choosing && <p>Vary something of A’s or B’s to see best play.</p>}
      <Blocks blocks={blocks} />
    </>
  );
}

export function Duel({
  live: { plan, results },
  cell,
  onCell,
}: {
  readonly live: Live;
  readonly cell: string;
  readonly onCell: OnCell;
}): JSX.Element {
  const [number, setNumber] = useState(1);
  const keys = plan.cells.map(({ axes }) => JSON.stringify(axes));
  const position = Math.max(0, keys.indexOf(cell));
  const [panel] = useMemo(() => panelsOf(results), [results]);
  const chosen = plan.cells[position];
  const told = useMemo(() => chosen && linesOf(chosen, number).slice(0, 3000).join('\n'), [chosen, number]);
  return (
    <>
      <div class="controls">
        <label>
          Cell{' '}
          <select value={keys[position]} onChange={({ currentTarget }) => onCell(currentTarget.value)}>
            {plan.cells.map(({ axes }, index) => (
              <option key={keys[index]} value={keys[index]}>
                {panel?.nameOf({ axes } as CellResult) || 'the only one'}
              </option>
            ))}
          </select>
        </label>
        <label>
          Duel{' '}
          <input
            type="number"
            min={1}
            value={number}
            onChange={({ currentTarget }) =>
              setNumber(Math.max(1, Math.min(LIMITS.duels, Math.floor(currentTarget.valueAsNumber) || 1)))
            }
          />
        </label>
      </div>
      <pre class="story">{told}</pre>
    </>
  );
}

/** More would hold up the page, and nobody reads so far. */
const MOST_LINES = 20_000;

function linesOf(cell: Cell, duel: number): readonly string[] {
  const lines: string[] = [];
  try {
    for (const told of storyOf(cell, duel)) {
      if (lines.length > MOST_LINES)
        return [...lines, '', 'The duel goes on. `psiduel replay` tells all of it.'];
      lines.push(...told);
    }
    return lines;
  } catch (error) {
    if (error instanceof InputError) return [...lines, '', error.message];
    throw error;
  }
}
