import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Tree } from '../../engine/fields.js';
import { describeProblem } from '../../experiment/input/problems.js';
import { merge, treeAt } from '../../experiment/input/tree.js';
import { HEADINGS, SETTINGS } from '../../experiment/plan/file-fields.js';
import { resultsCsv } from '../../reports/formats/csv.js';
import { sampleOf } from '../../reports/source.js';
import type { Runner } from '../../sim/task.js';
import { download } from '../model/downloads.js';
import type { Draft } from '../model/draft.js';
import { rulesetOf, written } from '../model/draft.js';
import { useHistory, useKeeping, useLive } from '../model/hooks.js';
import type { Library } from '../model/library.js';
import type { Editor } from './editor.js';
import { Form, Tabs } from './inputs.js';
import { BestPlay, Charts, Duel } from './results.js';
import { Rules } from './rules.js';
import { Sides } from './sides.js';
import { Toolbar } from './toolbar.js';
import { Vary } from './vary.js';

interface Props {
  readonly first: Draft;
  readonly greeting: string;
  readonly library: Library;
  readonly runner: Runner;
}

const PAGES = [
  ['rules', 'Rules'],
  ['sides', 'Combatants'],
  ['vary', 'What to vary'],
  ['settings', 'Settings'],
] as const;
const VIEWS = [
  ['charts', 'Charts'],
  ['best-play', 'Best play'],
  ['duel', 'Read a duel'],
] as const;

export function App({ first, greeting, library, runner }: Props): JSX.Element {
  const history = useHistory(first);
  const { draft, change } = history;
  const { live, problems, busy } = useLive(draft, runner);
  const [notice, tell] = useState(greeting);
  const [page, setPage] = useState<(typeof PAGES)[number][0]>('rules');
  const [cell, setCell] = useState('');
  useKeeping(draft, first);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
      event.preventDefault();
      (key === 'y' || event.shiftKey ? history.redo : history.undo)?.();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [history]);

  const { experiment } = draft;
  const ruleset = rulesetOf(draft);
  const editor: Editor = {
    experiment,
    ruleset,
    problems,
    tables: merge(ruleset.ruleFields, ruleset.rules, treeAt(experiment, 'rules')) as Tree,
    set: (...changes) =>
      change(
        (current) => ({
          ...current,
          experiment: changes.reduce(
            (tree, [path, value]) => written(tree, path, value) as Tree,
            current.experiment,
          ),
        }),
        changes.length === 1 ? changes[0]?.[0].join() : undefined,
      ),
  };
  const view = (patch: Partial<Draft>): void => change((current) => ({ ...current, ...patch }), null);
  const readDuel = (axes: string): void => {
    setCell(axes);
    view({ tab: 'duel' });
  };
  const sample = live && sampleOf(live.results.cells);

  return (
    <>
      <Toolbar history={history} library={library} tell={tell} />
      <p class="notice" role="alert" hidden={notice === ''}>
        {notice}{' '}
        <button type="button" class="quiet" onClick={() => tell('')}>
          Dismiss
        </button>
      </p>
      <main>
        <section class="editor" aria-label="The experiment">
          <Tabs label="What to edit" tabs={PAGES} current={page} onPick={setPage} />
          {page === 'rules' && <Rules editor={editor} />}
          {page === 'sides' && <Sides editor={editor} />}
          {page === 'vary' && <Vary editor={editor} />}
          {page === 'settings' && (
            <Form editor={editor} path={[]} fields={{ ...HEADINGS, ...SETTINGS.fields }} />
          )}
        </section>
        <section
          class="results"
          aria-label="Results"
          aria-busy={busy}
          data-duels={live && Math.min(...live.results.cells.map(({ duels }) => duels))}
        >
          <h2>{String(experiment.name ?? 'Results')}</h2>
          <p class="hint" role="status">
            {ruleset.facts.name}: {sample ?? 'starting'}
            {busy ? ', sharpening…' : '. Click a cell to read one of its duels.'}
          </p>
          <div class="controls">
            <Tabs label="What to see" tabs={VIEWS} current={draft.tab} onPick={(tab) => view({ tab })} />
            {draft.tab === 'charts' && (
              <label>
                <input
                  type="checkbox"
                  checked={draft.difference}
                  onChange={({ currentTarget }) => view({ difference: currentTarget.checked })}
                />{' '}
                Difference from the unedited rules
              </label>
            )}
            <button
              type="button"
              class="quiet"
              disabled={!live}
              onClick={() => live && download('results.csv', ...resultsCsv(live.results))}
            >
              Download CSV
            </button>
          </div>
          <div class="warning" role="alert" hidden={problems.length === 0}>
            {problems.slice(0, 4).map((problem) => (
              <div key={describeProblem(problem)}>{describeProblem(problem)}</div>
            ))}
            {live && <strong>Below is the last good result.</strong>}
          </div>
          {live && draft.tab === 'charts' && <Charts live={live} onCell={readDuel} />}
          {live && draft.tab === 'best-play' && <BestPlay live={live} editor={editor} />}
          {live && draft.tab === 'duel' && <Duel live={live} cell={cell} onCell={setCell} />}
        </section>
      </main>
    </>
  );
}
