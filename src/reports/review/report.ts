import type { Answer, Answers, JudgedFigure } from '../../analysis/review/review.js';
import { worstOf } from '../../analysis/review/review.js';
import type { Influence, Step } from '../../analysis/sensitivity.js';
import type { Tree } from '../../engine/fields.js';
import { counted, inWords } from '../../engine/words.js';
import { maxBy } from '../../experiment/lists.js';
import type { CheckId } from '../../experiment/plan/review-checks.js';
import { MEASURES, QUESTIONS } from '../../experiment/plan/review-checks.js';
import type { Results } from '../../sim/results.js';
import { quantityOf } from '../analyses/verdicts.js';
import type { Chart, Finding, Report, ReportPart, Section, Table } from '../document.js';
import { aside, charts, code, findings, list, text } from '../document.js';
import { toYaml } from '../formats/house-rule.js';
import { measuredChange } from '../numbers.js';
import { markOf } from '../panel.js';
import { unattestedNote } from '../source.js';
import { allOf, capital, valueInWords } from '../words.js';
import { figurePlot, scorecard } from './charts.js';
import { boundOf, shownOf, turned, verdictOf } from './words.js';

export type Checks = Readonly<Partial<Record<CheckId, Answer & { readonly sentence: string }>>>;

export interface Review {
  /** What the rules are called. */
  readonly name: string;
  /** Empty where level plays no part. */
  readonly levels: readonly number[];
  /** The characters, by name. */
  readonly builds: Readonly<Record<string, Tree>>;
  readonly checks: Checks;
  /** Of a house rule, the rules that it changes. */
  readonly parent?: { readonly name: string; readonly checks: Checks };
  readonly results: Results;
}

const entriesOf = (checks: Checks) => Object.entries(checks) as [CheckId, NonNullable<Checks[CheckId]>][];

function sourceOf({ name, results: { cells, seed } }: Review): string {
  return `${name} in psiduel review, seed ${seed}. ${unattestedNote(cells)}`.trim();
}

/** The worst figure at a level. That of `dead-modes` is of all levels. */
export const atLevel = ({ figures }: Pick<Answer, 'figures'>, level: number | undefined) =>
  worstOf(figures.filter((each) => each.measure !== 'leastUse' && each.level === level));

function scoreTable({ checks, levels, parent }: Review): Table {
  const shown = levels.length > 0 ? levels : [undefined];
  const rows = entriesOf(checks).map(([check, answer]) => {
    const worst = worstOf(answer.figures);
    const own = { ...answer, figures: answer.figures.filter(({ measure }) => measure === worst?.measure) };
    const figures = shown.map((level) => atLevel(own, level));
    const before = parent ? [parent.checks[check] ? verdictOf(parent.checks[check]) : '–'] : [];
    const words = [check, verdictOf(answer), ...before];
    return {
      cells: [...words, ...figures.map((each) => (each ? shownOf(each) : '–')), worst ? boundOf(worst) : '–'],
      stressed: [
        false,
        answer.ok === false,
        ...before.map(() => false),
        ...figures.map((each) => each?.met === false),
        false,
      ],
    };
  });
  const heads = shown.map((level) => (level === undefined ? 'Figure' : `Level ${level}`));
  return {
    kind: 'table',
    keys: parent ? 3 : 2,
    columns: ['Check', 'Verdict', ...(parent ? [parent.name] : []), ...heads, 'Wanted'],
    rows: rows.map(({ cells }) => cells),
    stressed: rows.map(({ stressed }) => stressed),
    note: 'Each figure is the worse of the builds’.',
  };
}

function scoreChart(review: Review): Chart {
  const { checks, levels, parent } = review;
  const all = entriesOf(checks);
  const columns = [
    { name: 'Verdict', of: (check: CheckId) => checks[check] },
    ...levels.map((level) => ({
      name: `Level ${level}`,
      of: (check: CheckId) => {
        const figure = atLevel(checks[check] ?? { figures: [] }, level);
        return figure && { ok: figure.met, close: figure.close };
      },
    })),
    ...(parent ? [{ name: parent.name, of: (check: CheckId) => parent.checks[check] }] : []),
  ];
  return {
    name: 'scorecard',
    title: `Scorecard of ${review.name}`,
    caption: [READING],
    source: sourceOf(review),
    plot: scorecard(
      all.map(([check]) => check),
      columns.map(({ name }) => name),
      (row, column) => columns[column]?.of(all[row]?.[0] as CheckId),
    ),
  };
}

const READING = 'Under best play. “Close” could go either way on another seed, and a dash does not apply.';

/** A column for each of several reviews. */
export function scorecardOf(reviews: readonly Review[]): Chart {
  const checks = [...new Set(reviews.flatMap((each) => Object.keys(each.checks)))] as CheckId[];
  const cells = reviews.flatMap(({ results }) => results.cells);
  const marked = ({ name, results }: Review): string => name + markOf(results.cells);
  return {
    name: 'scorecard',
    title: 'Which checks each set of rules passes',
    caption: [READING],
    source: `Made with psiduel review. ${unattestedNote(cells)}`.trim(),
    plot: scorecard(
      checks,
      reviews.map(marked),
      (row, column) => reviews[column]?.checks[checks[row] as CheckId],
    ),
  };
}

export function summary({ name, checks, parent }: Review): Finding[] {
  const applying = entriesOf(checks).filter(([, { ok }]) => ok !== null);
  const failed = applying.filter(([, { ok, close }]) => !ok && !close);
  const doubtful = applying.filter(([, { close }]) => close);
  const of = counted(applying.length, 'check');
  const overall = {
    claim:
      failed.length > 0
        ? `${name} fails ${failed.length} of ${of}.`
        : doubtful.length > 0
          ? `${name} clearly fails none of ${of}.`
          : `${name} passes ${applying.length === 1 ? 'its one check' : `all ${of}`}.`,
    evidence: doubtful.length > 0 ? `Too close to call: ${allOf(doubtful.map(([check]) => check))}.` : '',
  };
  const named = (ok: boolean, before: Answers): string => allOf(turned(before, checks, ok)) || 'nothing';
  return [
    overall,
    ...(parent
      ? [
          {
            claim: `Beside ${parent.name}, it mends ${named(true, parent.checks)}.`,
            evidence: `It breaks ${named(false, parent.checks)}.`,
          },
        ]
      : []),
    ...[...failed, ...doubtful].map(([check, { sentence }]) => ({
      claim: `${capital(inWords(check))}${checks[check]?.close ? ', perhaps' : ''}.`,
      evidence: sentence,
    })),
  ];
}

const MOVED: Readonly<Record<string, string>> = {
  draw: 'the draws',
  rounds: 'the rounds',
  'won@2': 'the duels won by round 2',
  winA: 'A’s wins',
  netA: 'A’s wins less defeats',
};

function influenceInWords({ path, value, down, up }: Influence, metric: string): string {
  const step = maxBy(
    [down, up].filter((each) => each !== undefined),
    ({ shift }) => Math.abs(shift.value),
  ) as Step;
  const quantity = metric in MOVED ? quantityOf(metric) : 'share';
  return `${path}, from ${valueInWords(value)} to ${valueInWords(step.to)}: ${measuredChange(step.shift, quantity)}`;
}

export function checkSection(review: Review, check: CheckId, answer: NonNullable<Checks[CheckId]>): Section {
  const { sentence, figures, experiment, duel, movedBy } = answer;
  const worst = worstOf(figures) as JudgedFigure;
  const title = MEASURES[worst.measure].label;
  const keeps = worst.mode
    ? `, where A keeps to ${worst.mode}`
    : worst.measure === 'modesUsed'
      ? ', where only B has more than modes'
      : '';
  const moved: ReportPart[] = movedBy
    ? movedBy.numbers.length > 0
      ? [
          text(
            `One step in these numbers moves ${MOVED[movedBy.metric] ?? 'the first mover’s wins'} most${keeps}. The sides keep to short lists while it does.`,
          ),
          ...list(movedBy.numbers.map((each) => influenceInWords(each, movedBy.metric))),
        ]
      : [text('No one step in any number moves this clearly, so it takes a larger change, or a new rule.')]
    : [];
  return {
    heading: capital(inWords(check)),
    blocks: [
      { kind: 'text', opening: QUESTIONS[check], text: sentence },
      ...charts([
        {
          name: check,
          title,
          caption: [`Under best play. It should be ${boundOf(worst)}.`],
          source: sourceOf(review),
          plot: figurePlot(figures),
        },
      ]),
      ...moved,
      ...(experiment && duel
        ? [
            code(
              'The experiment that shows it',
              toYaml(experiment as Tree, `Its duel below is \`psiduel replay FILE --duel ${duel.duel}\`.`),
            ),
          ]
        : []),
      ...(duel ? [code(`Duel ${duel.duel}`, shortened(duel.lines).join('\n'))] : []),
    ],
  };
}

const MOST_LINES = 40;

const shortened = (lines: readonly string[]): readonly string[] =>
  lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 10), '…', ...lines.slice(-9)] : lines;

export function method({ builds, checks, results: { cells } }: Review): Section {
  const played = cells.flatMap(({ play }) => play ?? []);
  const most = (of: (play: (typeof played)[number]) => object | undefined): number =>
    Math.round(100 * Math.max(0, ...played.flatMap((play) => Object.values(of(play) ?? {}) as number[])));
  const learned = played.filter((play) => play.method === 'learned').length;
  return {
    heading: 'All the answers',
    blocks: [
      ...list(
        entriesOf(checks).map(
          ([check, answer]) =>
            `${QUESTIONS[check]} ${capital(verdictOf(answer).toLowerCase())}. ${answer.sentence}`,
        ),
      ),
      ...(played.length > 0
        ? [
            text(
              `Play was learned in ${learned} of ${counted(played.length, 'match-up')}. In the even duels, the strongest reply that was found gains up to ${most(({ beatenBy }) => beatenBy)} duels in 100 on it, and simple play by short lists loses up to ${most(({ tacticsLose }) => tacticsLose)}.`,
            ),
          ]
        : []),
      aside(
        `A duel that nobody has won after ${cells[0]?.maxRounds} rounds is a draw. All but the even duels use the first build.`,
      ),
      code('The builds', toYaml(builds, 'Both sides have each, at each level.')),
    ],
  };
}

/** `brief` is for a terminal. */
export function reviewReport(review: Review, brief = false): Report {
  const { name, levels, builds, checks } = review;
  const card = {
    heading: 'Scorecard',
    blocks: [
      ...findings(summary(review)),
      ...(brief ? [] : charts([scoreChart(review)])),
      scoreTable(review),
    ],
  };
  const failed = entriesOf(checks).filter(([, { ok }]) => ok === false);
  const at =
    levels.length > 0 ? ` at ${levels.length > 1 ? 'levels' : 'level'} ${allOf(levels.map(String))}` : '';
  return {
    title: `Review of ${name}`,
    lead: [`${capital(counted(Object.keys(builds).length, 'build'))} of character${at}, under best play.`],
    sections: brief
      ? [card]
      : [card, ...failed.map(([check, answer]) => checkSection(review, check, answer)), method(review)],
  };
}
