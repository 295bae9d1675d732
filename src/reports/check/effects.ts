// What a check found, in a few sentences, and the figures behind them.
import type { Drift, Move } from '../../analysis/drift.js';
import { keyOf } from '../../analysis/games.js';
import type { Verdict } from '../../analysis/judge.js';
import { counted, grouped } from '../../engine/words.js';
import { groupBy } from '../../experiment/lists.js';
import type { CellResult, Results } from '../../sim/results.js';
import { amountOf, figureOf, outcomeOf, quantityOf, requestOf, subjectOf } from '../analyses/verdicts.js';
import { byNewValues, inHundred, MatchUps } from '../changes/match-ups.js';
import type { ReportPart, Table } from '../document.js';
import { firstOf, firstRows, list, text } from '../document.js';
import { measuredChange } from '../numbers.js';
import { changeBlocks } from '../rules-in-force.js';
import { capital } from '../words.js';

const MOST_EFFECTS = 4;

function addedCells({ added }: Drift, { cells }: Results): CellResult[] {
  const keys = new Set(added.map(keyOf));
  return cells.filter(({ axes }) => keys.has(keyOf(axes)));
}

/** One move for each cell that moved. Who wins says most, so the largest changes in that come first. */
function leadingMoves({ moved }: Drift): Move[] {
  const inWins = ({ metric, change }: Move): number =>
    /^win[AB]/.test(metric) ? Math.abs(change?.value ?? 0) : 0;
  const ranked = moved.toSorted((left, right) => inWins(right) - inWins(left));
  return [...groupBy(ranked, ({ axes }) => keyOf(axes)).values()].flatMap((own) => own.slice(0, 1));
}

/** `since` names what is compared with. */
export function effectBlocks(drift: Drift, results: Results, since: string): ReportPart[] {
  const words = new MatchUps(results);
  const [moves, added] = [leadingMoves(drift), addedCells(drift, results)];
  const isAdded = new Set(added);
  const kept = results.cells.filter((cell) => !isAdded.has(cell)).map(({ axes }) => axes);
  const isAll = added.length + drift.gone.length === 0;
  const these = `${kept.length === 1 ? 'the one match-up' : `the ${grouped(kept.length)} match-ups`}${isAll ? '' : ` that ${since} also has`}`;
  const headline =
    kept.length === 0
      ? `No match-up is the same as one in ${since}, so nothing could be compared.`
      : moves.length === 0
        ? `Nothing moved by more than the tolerance in ${these}.`
        : `Results moved by more than the tolerance in ${kept.length === 1 ? '' : `${moves.length === kept.length ? 'each' : grouped(moves.length)} of `}${these}.${moves.length > MOST_EFFECTS ? ' These moved most:' : ''}`;
  const gone = byNewValues(
    drift.gone.map((axes) => ({ axes })),
    kept,
  ).map(([axes, own]) => `${counted(own.length, 'match-up')}${words.where(axes)}.`);
  const howMany = (count: number): string => `${counted(count, 'match-up')} ${count === 1 ? 'is' : 'are'}`;
  return [
    text(headline),
    ...list(
      moves
        .slice(0, MOST_EFFECTS)
        .map(
          ({ metric, before, after, axes }) => `${words.shift(metric, before, after)}${words.where(axes)}.`,
        ),
    ),
    ...(added.length > 0 ? [text(`${howMany(added.length)} new:`)] : []),
    ...list(firstOf(words.outcomes(added, kept), MOST_EFFECTS)),
    ...(gone.length > 0 ? [text(`${howMany(drift.gone.length)} no longer played:`)] : []),
    ...list(firstOf(gone, MOST_EFFECTS)),
  ];
}

/** The verdicts that fail a check, with those that miss by most first. */
export function failureSentences(verdicts: readonly Verdict[], results: Results): string[] {
  const words = new MatchUps(results);
  const miss = ({ estimate, min = -Infinity, max = Infinity }: Verdict): number =>
    estimate ? Math.max(min - estimate.value, estimate.value - max) : Number.MAX_VALUE;
  const sentences = verdicts
    .toSorted((left, right) => miss(right) - miss(left))
    .map((verdict) => {
      const { subject, metric, axes, estimate, met } = verdict;
      const [, axis, option] = /^loss of (\S+) (.+)$/.exec(subject) ?? [];
      if (axis !== undefined && estimate && !met)
        return `As ${words.label(axis)}, ${words.value(axis, option)} is not worth picking${words.where(axes)}. In wins less defeats it falls ${inHundred(estimate.value)} in 100 short of the best choice, and at most ${inHundred(verdict.max ?? 0)} is allowed.`;
      const noun = metric === 'loss' ? metric : words.metric(metric).noun;
      const over = /^mean \S+ over (\S+)$/.exec(subject)?.[1];
      const what = over
        ? `${noun}, averaged over ${words.label(over)},`
        : subject.replace(metric, () => noun);
      const found = estimate ? `is ${figureOf(metric, estimate)}` : 'has no value';
      return `${capital(what)} ${found}${words.where(axes)}, ${met ? 'which is too close to call. It' : 'but'} should be ${requestOf(verdict)}.`;
    });
  return firstOf(sentences, MOST_EFFECTS);
}

const MOST_ROWS = 12;
const MOST_RULES = 30;

const unlessEmpty = (table: Table): Table[] => (table.rows.length > 0 ? [firstRows(table, MOST_ROWS)] : []);

export function verdictTables(verdicts: readonly Verdict[]): ReportPart[] {
  const notable = verdicts
    .filter((verdict) => !verdict.met || verdict.close)
    .sort((left, right) => Number(left.met) - Number(right.met));
  return unlessEmpty({
    kind: 'table',
    keys: 1,
    columns: ['Expected', 'Verdict', 'Found', 'Goal'],
    rows: notable.map((verdict) => [
      subjectOf(verdict),
      outcomeOf(verdict),
      figureOf(verdict.metric, verdict.estimate),
      requestOf(verdict),
    ]),
  });
}

export function driftTables(drift: Drift, results: Results, since: string): ReportPart[] {
  return [
    ...unlessEmpty({
      kind: 'table',
      title: `What moved from ${since}`,
      keys: 1,
      columns: ['Figure', 'Change', 'Was', 'Is', 'Tolerance'],
      rows: drift.moved.map(({ metric, axes, before, after, change, tolerance }) => [
        subjectOf({ subject: metric, axes }),
        measuredChange(change, quantityOf(metric)),
        figureOf(metric, before),
        figureOf(metric, after),
        amountOf(metric, Number(tolerance.toPrecision(3))),
      ]),
      note: 'Changes in a share are in percentage points, and ± gives 95% intervals.',
    }),
    ...unlessEmpty(new MatchUps(results).table(`Match-ups that ${since} lacks`, addedCells(drift, results))),
    ...changeBlocks(drift.changes, `Rules that differ from ${since}`, MOST_RULES),
  ];
}
