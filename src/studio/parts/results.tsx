// The right half of the studio. All that it says of results comes from the study that made them.
import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { counted } from '../../engine/words.js';
import { describeProblem } from '../../experiment/input/problems.js';
import { sampleOf } from '../../reports/source.js';
import { download } from '../model/downloads.js';
import type { Status } from '../model/hooks.js';
import { savedCsv } from '../model/save.js';
import { inside, partsOf, titleOf, valueIn } from '../model/study.js';
import type { View } from '../model/view.js';
import { viewOf } from '../model/view.js';
import { HAS_WEBASSEMBLY } from '../model/webassembly.js';
import { BestPlay } from './best-play.js';
import { Download, Finality } from './download.js';
import { Duel } from './duel.js';
import type { Desk } from './editor.js';
import { problemInWords } from './editor.js';
import { FIRST_FIGHT, FightView } from './fight.js';
import { Button, Said, Tabs } from './inputs.js';
import { placeToMend } from './pages.js';
import { ReportView } from './report.js';
import { ReviewView, useReviewer } from './review.js';
import { TuningView, useTuner } from './tuning.js';
import { Failure, Guarded, Working } from './work.js';

const TABS = [
  ['charts', 'Charts'],
  ['review', 'Review'],
  ['tuning', 'Tuning'],
  ['best-play', 'Best play'],
  ['duel', 'Read a duel'],
  ['fight', 'Fight'],
] as const;

/** The tabs that show the study's own duels. */
const OF_DUELS: readonly View['tab'][] = ['charts', 'best-play', 'duel'];

/** What the charts can show. */
const SHOWN = [
  ['', 'The figures'],
  ['book', 'Difference from the book’s rules'],
  ['opened', 'Difference from the rules as opened'],
  ['duels', 'Exact figures'],
  ['attack', 'The exact odds of one attack'],
] as const;

interface Props {
  readonly desk: Desk;
  readonly part: number;
  readonly status: Status;
  readonly onSearch: (starts: boolean) => void;
}

function Search({ status: { live, search, busy, faults }, onSearch }: Props): JSX.Element | null {
  if (search)
    return (
      <Working progress={search} onStop={() => onSearch(false)}>
        Working out how to play in {counted(search.total, 'match-up')}
      </Working>
    );
  if (!live?.waiting.length || faults.length > 0) return null;
  if (!HAS_WEBASSEMBLY)
    return (
      <p class="warning">Working out how to play needs WebAssembly, which this browser has switched off.</p>
    );
  const seconds = Math.ceil(live.waiting.reduce((total, { effort }) => total + 30 * effort, 0));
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

function Faults({ desk: { study, session, showForm }, part, status: { faults, live } }: Props): JSX.Element {
  const { view } = session.draft;
  return (
    <div class="warning faults" role="alert" hidden={faults.length === 0}>
      {live?.results && live.study !== study && <strong>These results are from before the mistake.</strong>}
      {faults.slice(0, 3).map((fault) => {
        const place = placeToMend(study, fault, part);
        const isAway =
          place &&
          (place.page !== view.page ||
            place.part !== part ||
            (place.variant ?? view.variant) !== (view.variant ?? place.variant));
        return (
          <div key={describeProblem(fault)}>
            <Said text={place ? problemInWords(fault) : describeProblem(fault)} />{' '}
            {isAway && (
              <Button look="quiet" onClick={() => showForm(place)}>
                Show
              </Button>
            )}
          </div>
        );
      })}
      {faults.length > 3 && <div>…and {faults.length - 3} more.</div>}
    </div>
  );
}

/** Each tab is come back to where it was left. Gives the pane's listener. */
function useScrollOf(pane: RefObject<HTMLElement | null>, key: string, isReady: boolean): () => void {
  const tops = useRef(new Map<string, number>()).current;
  useLayoutEffect(() => pane.current?.scrollTo(0, tops.get(key) ?? 0), [key, isReady]);
  return () => isReady && tops.set(key, pane.current?.scrollTop ?? 0);
}

export function ResultsPane(props: Props): JSX.Element {
  const { desk, part, status, onSearch } = props;
  const { study, session } = desk;
  const { live, faults, failure, busy } = status;
  const { view } = session.draft;
  const { tab } = view;
  const show = (patch: Partial<View>): void => session.show(patch);
  const reviewer = useReviewer(study, part, view.variant);
  const tuner = useTuner();
  const results = live?.results;
  const isOfDuels = OF_DUELS.includes(tab);
  const isBehind = live !== undefined && live.study !== study;
  const isDifference = isOfDuels && results?.kind === 'comparison';
  const isPlain = results !== undefined && live?.against === undefined && live?.exact === undefined;
  const edited = part > 0 && valueIn(study, inside(partsOf(study)[part] ?? { file: '', path: [] }, 'name'));
  const picked = view.exact ?? view.against ?? '';
  const pane = useRef<HTMLElement>(null);
  const onScroll = useScrollOf(
    pane,
    `${tab} ${picked}`,
    tab !== 'charts' || (live?.exact ?? live?.against ?? '') === picked,
  );
  const shown = useMemo(() => ({}), [live?.study, live?.against, live?.exact]);
  const finality = { of: results && !isBehind ? shown : undefined, isFinal: !busy };
  const onCell = results?.kind === 'odds' ? undefined : (cell: string) => show({ tab: 'duel', cell });
  const isOffered = (key: string): boolean =>
    key === picked || !viewOf({ exact: key }).exact || live?.fits.some((each) => each === key) === true;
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
        onScroll={onScroll}
      >
        <h2>
          {titleOf((isOfDuels && live?.study) || study)}
          {isDifference &&
            ` (rules only, compared with ${live?.against === 'book' ? 'the book’s' : 'those opened'})`}
        </h2>
        {isDifference && (
          <p class="hint">Both halves have today’s combatants, settings and axes. {live?.notes?.join(' ')}</p>
        )}
        <div class="controls">
          <Tabs label="What to see" tabs={TABS} current={tab} onPick={(key) => show({ tab: key })} />
          {tab === 'charts' && (
            <select
              aria-label="What the charts show"
              value={picked}
              onChange={({ currentTarget: { value } }) => {
                const { against, exact } = viewOf({ against: value, exact: value });
                show({ against, exact });
              }}
            >
              {SHOWN.filter(([key]) => isOffered(key)).map(([key, name]) => (
                <option key={key} value={key}>
                  {name}
                </option>
              ))}
            </select>
          )}
          {isOfDuels && (
            <Download onSave={() => results && download(...savedCsv(results))}>Download CSV</Download>
          )}
        </div>
        <p class="hint" role="status" hidden={!isOfDuels}>
          {results && `${counted(results.cells.length, 'match-up')}, ${sampleOf(results.cells)}`}
          {busy
            ? `${results ? ', sharpening' : 'Starting'}…`
            : results && onCell && '. Click a match-up to read one of its duels.'}
          {!HAS_WEBASSEMBLY && ' This browser has no WebAssembly, so duels are played more slowly.'}
        </p>
        <Faults {...props} />
        <Failure error={failure} retry={() => onSearch(false)} />
        {isOfDuels && live?.refusal && (
          <p class="warning">
            {live.exact
              ? 'Exact figures cannot be had, so these are sampled. '
              : 'The difference cannot be shown, so these are the figures. Under the other rules: '}
            <Said text={live.refusal} />
          </p>
        )}
        {isOfDuels && <Search {...props} />}
        <Guarded key={tab}>
          <div class="shown">
            {results && tab === 'charts' && <ReportView results={results} edited={edited} onCell={onCell} />}
            {isPlain && live && tab === 'best-play' && <BestPlay desk={desk} live={live} results={results} />}
            {isPlain && live && tab === 'duel' && (
              <Duel study={live.study} results={results} view={view} onView={show} />
            )}
            {tab === 'fight' && (
              <FightView
                study={(faults.length > 0 && live?.study) || study}
                fight={view.fight ?? FIRST_FIGHT}
                onFight={(fight) => show({ fight })}
              />
            )}
          </div>
          {tab === 'review' && <ReviewView reviewer={reviewer} session={session} />}
          {tab === 'tuning' && <TuningView desk={desk} tuner={tuner} />}
        </Guarded>
      </section>
    </Finality.Provider>
  );
}
