// The right half of the studio. All that it says of results comes from the study that made them.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { counted } from '../../engine/words.js';
import { describeProblem } from '../../experiment/input/problems.js';
import type { ReportPart, Section } from '../../reports/document.js';
import { reportOf } from '../../reports/of-results.js';
import { sampleOf } from '../../reports/source.js';
import type { Results } from '../../sim/results.js';
import { download } from '../model/downloads.js';
import type { Status } from '../model/hooks.js';
import { savedCsv } from '../model/save.js';
import { inside, partsOf, titleOf, valueIn } from '../model/study.js';
import type { View } from '../model/view.js';
import { viewOf } from '../model/view.js';
import { HAS_WEBASSEMBLY } from '../model/workers.js';
import { BestPlay } from './best-play.js';
import { Blocks } from './blocks.js';
import type { OnCell } from './chart.js';
import { Download, Finality } from './download.js';
import { Duel } from './duel.js';
import type { Desk } from './editor.js';
import { Button, Fold, Tabs } from './inputs.js';
import { placeToMend } from './pages.js';

const TABS = [
  ['charts', 'Charts'],
  ['best-play', 'Best play'],
  ['duel', 'Read a duel'],
] as const;

const isChart = ({ kind }: ReportPart): boolean => kind === 'charts';

interface ReportProps {
  readonly results: Results;
  /** The case that is being edited, whose section comes early. */
  readonly edited: unknown;
  readonly onCell: OnCell;
}

/** The command line's report, with its charts before its words, so that they hold still while those change. */
function ReportView({ results, edited, onCell }: ReportProps): JSX.Element {
  const sections = useMemo(() => {
    const all = reportOf(results).sections.map(({ heading, blocks }) => ({
      heading,
      blocks:
        blocks.some(({ kind }) => kind === 'subheading') && blocks.filter(isChart).length > 1
          ? blocks
          : [...blocks.filter(isChart), ...blocks.filter((block) => !isChart(block))],
    }));
    const lead = all.find(({ blocks }) => blocks.some(isChart));
    const rank = (section: Section): number => (section === lead ? 0 : section.heading === edited ? 1 : 2);
    return all.toSorted((left, right) => rank(left) - rank(right));
  }, [results, edited]);
  return (
    <>
      {sections.map(({ heading, blocks }, index) =>
        index > 0 && index === sections.length - 1 && !blocks.some(isChart) ? (
          <Fold key={heading} title={heading}>
            {() => <Blocks blocks={blocks} />}
          </Fold>
        ) : (
          <div key={heading}>
            {(index > 0 || results.scenarios.some((each) => each.case === heading)) && <h3>{heading}</h3>}
            <Blocks blocks={blocks} onCell={onCell} />
          </div>
        ),
      )}
    </>
  );
}

interface Props {
  readonly desk: Desk;
  readonly part: number;
  readonly status: Status;
  readonly onSearch: (starts: boolean) => void;
}

function Search({ status: { live, search, busy, faults }, onSearch }: Props): JSX.Element | null {
  if (search)
    return (
      <div class="callout" role="status">
        Working out how to play in {counted(search.total, 'match-up')}
        <progress aria-label="The work so far" max={search.total} value={search.done} />
        <Button onClick={() => onSearch(false)}>Stop</Button>
      </div>
    );
  if (!live?.waiting.length || faults.length > 0) return null;
  if (!HAS_WEBASSEMBLY)
    return (
      <p class="warning">Working out how to play needs WebAssembly, which this browser has switched off.</p>
    );
  const seconds = Math.ceil(
    live.waiting.reduce((total, { settings }) => total + 30 * (settings.searchEffort ?? 1), 0),
  );
  return (
    <div class="callout">
      How to play has to be worked out in {counted(live.waiting.length, 'match-up')}, which can take about{' '}
      {seconds < 90 ? counted(seconds, 'second') : counted(Math.round(seconds / 60), 'minute')}.{' '}
      {live.results && 'Until then the results below leave them out.'}
      <Button look="primary" disabled={busy && live.done} onClick={() => onSearch(true)}>
        Work it out
      </Button>
    </div>
  );
}

export function ResultsPane(props: Props): JSX.Element {
  const { desk, part, status } = props;
  const { study, session } = desk;
  const { live, faults, busy } = status;
  const { view } = session.draft;
  const show = (patch: Partial<View>): void => session.show(patch);
  const results = live?.results;
  const isBehind = live !== undefined && live.study !== study;
  const isDifference = results?.kind === 'comparison';
  const edited = part > 0 && valueIn(study, inside(partsOf(study)[part] ?? { file: '', path: [] }, 'name'));
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => pane.current?.scrollTo(0, 0), [view.tab, view.against]);
  const shown = useMemo(() => ({}), [live?.study, live?.against]);
  const finality = { of: results && !isBehind ? shown : undefined, isFinal: !busy };
  return (
    <Finality.Provider value={finality}>
      <section
        ref={pane}
        class={`results${isBehind ? ' behind' : ''}`}
        aria-label="Results"
        aria-busy={busy}
        data-duels={results?.cells.reduce(
          (least, { duels }) => Math.min(least, duels),
          Number.POSITIVE_INFINITY,
        )}
      >
        <h2>
          {titleOf(live?.study ?? study)}
          {isDifference &&
            ` (rules only, compared with ${live?.against === 'book' ? 'the book’s' : 'those opened'})`}
        </h2>
        {isDifference && (
          <p class="hint">Both halves have today’s combatants, settings and axes. {live?.notes?.join(' ')}</p>
        )}
        <p class="hint" role="status">
          {results && `${counted(results.cells.length, 'match-up')}, ${sampleOf(results.cells)}`}
          {busy
            ? `${results ? ', sharpening' : 'Starting'}…`
            : results && '. Click a match-up to read one of its duels.'}
          {!HAS_WEBASSEMBLY && ' This browser has no WebAssembly, so duels are played more slowly.'}
        </p>
        <div class="controls">
          <Tabs label="What to see" tabs={TABS} current={view.tab} onPick={(tab) => show({ tab })} />
          {view.tab === 'charts' && (
            <select
              aria-label="What the charts show"
              value={view.against ?? ''}
              onChange={({ currentTarget }) =>
                show({ against: viewOf({ against: currentTarget.value }).against })
              }
            >
              <option value="">The figures</option>
              <option value="book">Difference from the book’s rules</option>
              <option value="opened">Difference from the rules as opened</option>
            </select>
          )}
          <Download onSave={() => results && download(...savedCsv(results))}>Download CSV</Download>
        </div>
        <div class="warning faults" role="alert" hidden={faults.length === 0}>
          {results && isBehind && <strong>These results are from before the mistake.</strong>}
          {faults.slice(0, 3).map((fault) => {
            const place = placeToMend(study, fault, part);
            const isAway =
              place &&
              (place.page !== view.page ||
                place.part !== part ||
                (place.variant ?? view.variant) !== (view.variant ?? place.variant));
            return (
              <div key={describeProblem(fault)}>
                {describeProblem(fault)}{' '}
                {isAway && (
                  <Button look="quiet" onClick={() => show(place)}>
                    Show
                  </Button>
                )}
              </div>
            );
          })}
          {faults.length > 3 && <div>…and {faults.length - 3} more.</div>}
        </div>
        {live?.refusal && (
          <p class="warning">
            The difference cannot be shown, so these are the figures. Under the other rules: {live.refusal}
          </p>
        )}
        <Search {...props} />
        <div class="shown">
          {results && view.tab === 'charts' && (
            <ReportView results={results} edited={edited} onCell={(cell) => show({ tab: 'duel', cell })} />
          )}
          {results && !isDifference && view.tab === 'best-play' && (
            <BestPlay desk={desk} live={live} results={results} />
          )}
          {results && view.tab === 'duel' && (
            <Duel cells={live.cells} results={results} view={view} onView={show} />
          )}
        </div>
      </section>
    </Finality.Provider>
  );
}
