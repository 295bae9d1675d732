// A check for a reviewer: the cause, the largest effects, what to do, and only then the figures.

import type { Check } from '../../analysis/check.js';
import type { Drift } from '../../analysis/drift.js';
import { isSteady, untestedWarning } from '../../analysis/drift.js';
import { counted, grouped } from '../../engine/words.js';
import type { Results } from '../../sim/results.js';
import type { Report, ReportPart, Section } from '../document.js';
import { aside, code, firstOf, list, subheading, text, warning } from '../document.js';
import { sampleOf } from '../source.js';
import { againstWarnings, causesInWords, rulesInWords } from './causes.js';
import { driftTables, effectBlocks, failureSentences, verdictTables } from './effects.js';
import { gainBlocks } from './search.js';

export interface CheckedFile extends Check {
  /** Absent where a program ran the check. */
  readonly file?: string;
  /** The baseline that was written, under `--update`. */
  readonly updated?: string;
}

export interface CheckStyle {
  /** For a terminal, where the warnings have been printed already. */
  readonly brief?: boolean;
  /** What writes a file's baseline anew. */
  command?(file: string): string;
}

const MOST_CAUSES = 8;
const BASELINE = 'the baseline';

const part = (heading: string, blocks: readonly ReportPart[]): ReportPart[] =>
  blocks.length > 0 ? [subheading(heading), ...blocks] : [];

const isQuiet = (drift: Drift): boolean =>
  isSteady(drift) && drift.changes.length + (drift.experiment?.length ?? 0) === 0;

/** A close call fails only under `--strict`, which is so if nothing else explains the failure. */
function failing({ passed, verdicts, drift }: Check): Check['verdicts'] {
  const unmet = verdicts.filter(({ met }) => !met);
  const isExplained = passed || unmet.length > 0 || (drift !== undefined && !isSteady(drift));
  return isExplained ? unmet : verdicts.filter(({ close }) => close);
}

function verdictOf(check: CheckedFile): string {
  const { passed, verdicts, drift, against, updated } = check;
  const failed = failing(check);
  if (!passed) {
    const reasons = [
      failed.length > 0 &&
        `${failed.length === 1 ? 'a result is' : `${grouped(failed.length)} results are`} ${failed[0]?.met ? 'too close to call' : 'not what the experiment expects'}`,
      drift?.moved.length && 'results have moved from the baseline',
      drift?.added.length && `the baseline lacks ${counted(drift.added.length, 'new match-up')}`,
      drift?.gone.length &&
        `${grouped(drift.gone.length)} of the baseline’s match-ups ${drift.gone.length === 1 ? 'is' : 'are'} no longer played`,
    ].filter((reason) => typeof reason === 'string');
    return `It fails because ${[reasons.slice(0, -1).join(', '), reasons.at(-1)].filter(Boolean).join(', and ')}.`;
  }
  return [
    verdicts.length > 0 && 'Every expectation is met.',
    drift && 'The results match the baseline.',
    updated && `Wrote the baseline ${updated}.`,
    against?.drift &&
      (isSteady(against.drift)
        ? `${drift ? 'They also' : 'The results'} match those of ${against.ref}.`
        : `${drift ? 'But they' : 'The results'} differ from those of ${against.ref}, as follows.`),
  ]
    .filter(Boolean)
    .join(' ');
}

function causeBlocks(drift: Drift, results: Results): ReportPart[] {
  const causes = causesInWords(drift, results);
  if (causes.length === 0)
    return [
      text(['The rules and the experiment are the same.', ...drift.notes].join(' ')),
      ...(drift.moved.length > 0
        ? [text('So either psiduel now plays these rules differently, or the baseline was edited.')]
        : []),
    ];
  const unread = rulesInWords(drift.unread ?? [], results);
  const untested = untestedWarning(drift);
  return [
    ...list(firstOf(causes, MOST_CAUSES)),
    ...(unread.length > 0
      ? [
          warning(
            `Warning: no duel here reads ${unread.length === 1 ? 'this change' : 'these changes'}, so the check does not test ${unread.length === 1 ? 'it' : 'them'}. ${firstOf(unread, MOST_CAUSES).join(' ')}`,
          ),
        ]
      : untested
        ? [warning(`Warning: ${untested}`)]
        : []),
  ];
}

function adviceOf(check: CheckedFile, told: Drift | undefined, { command }: CheckStyle): ReportPart[] {
  const { file, drift, passed } = check;
  const failed = failing(check);
  const isStale = drift !== undefined && !isSteady(drift);
  const update =
    file !== undefined && command
      ? 'run the command below, and commit the baseline that it writes'
      : 'write a new baseline';
  const steps = [
    told &&
      untestedWarning(told) &&
      'To test the rule that the warning is about, add a match-up in which it comes into play.',
    failed.length > 0 &&
      (failed[0]?.met
        ? 'Move the bound under “expect” away from the result, or check without --strict.'
        : 'Change the rules until the expectations are met, or change “expect” in the experiment if they no longer apply.'),
    passed &&
      told &&
      !isSteady(told) &&
      'Decide whether these effects are meant. The baseline already has them, so nothing else is needed.',
    isStale &&
      (failed.length > 0
        ? `Then, if the other effects are meant, ${update}.`
        : drift.moved.length > 0
          ? `If these effects are not meant, undo the change. If they are, ${update}.`
          : `The baseline must hold the same match-ups as the experiment. If these are the ones that you want, ${update}.`),
  ].filter((step) => typeof step === 'string');
  return [...steps.map(text), ...(isStale && file !== undefined && command ? [code('', command(file))] : [])];
}

function sectionOf(check: CheckedFile, style: CheckStyle): Section {
  const { file, passed, verdicts, drift, against, results } = check;
  // What a pull request does is seen from its base, whether or not it has updated the baseline.
  const [told, since] =
    against?.drift && !isQuiet(against.drift) ? [against.drift, against.ref] : [drift, BASELINE];
  const story = (of: Drift | undefined, from: string): ReportPart[] =>
    of === undefined || isQuiet(of)
      ? []
      : [
          ...part(`What changed since ${from}`, causeBlocks(of, results)),
          ...part('What it does', effectBlocks(of, results, from)),
        ];
  const isToldApart =
    drift && told !== drift && JSON.stringify(drift) !== JSON.stringify(told) && !isSteady(drift);
  const said = [drift, against?.drift].map((each) => each && untestedWarning(each));
  const warnings = [...results.warnings, ...againstWarnings(check)].filter((each) => !said.includes(each));
  const { name, cells } = results;
  const title =
    file !== undefined && name !== undefined ? `${file} (${name})` : (file ?? name ?? 'the experiment');
  const tables = [...verdictTables(verdicts), ...(told ? driftTables(told, results, since) : [])];
  return {
    heading: `${passed ? 'Passed' : 'FAILED'}: ${title}`,
    blocks: [
      text(verdictOf(check)),
      ...story(told, since),
      ...(isToldApart ? story(drift, BASELINE) : []),
      ...part('Tactics', gainBlocks(check.gains)),
      ...part('What is not as expected', list(failureSentences(failing(check), results))),
      ...part('What to do', adviceOf(check, told, style)),
      ...(style.brief ? [] : warnings.map((each) => warning(`Warning: ${each}`))),
      ...part('The figures', tables),
      aside(
        [
          `Played ${counted(cells.length, 'match-up')}: ${sampleOf(cells)}.`,
          ...(told && !isQuiet(told) && causesInWords(told, results).length === 0 ? [] : (told?.notes ?? [])),
        ].join(' '),
      ),
    ],
  };
}

export function checkReport(files: readonly CheckedFile[], style: CheckStyle = {}): Report {
  const failed = files.filter(({ passed }) => !passed);
  const title =
    failed.length === 0
      ? 'Balance check passed'
      : `Balance check failed${files.length > 1 ? ` in ${failed.length} of ${files.length} files` : ''}`;
  const inOrder = [...failed, ...files.filter(({ passed }) => passed)];
  return { title, lead: [], sections: inOrder.map((file) => sectionOf(file, style)) };
}

/** For a check that could not be run. */
export function failureReport(message: string, isBadInput: boolean): Report {
  const blocks = [
    text(`Nothing was checked, because ${isBadInput ? 'of a mistake in the input' : 'the run failed'}.`),
    code('', message),
    text(
      isBadInput
        ? 'Mend what it names, and run the check again.'
        : 'Run the check again. With PSIDUEL_DEBUG=1 it prints where it failed.',
    ),
  ];
  return { title: 'Balance check failed to run', lead: [], sections: [{ heading: '', blocks }] };
}
