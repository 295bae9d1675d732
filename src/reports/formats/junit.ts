import type { Drift } from '../../analysis/drift.js';
import { untestedWarning } from '../../analysis/drift.js';
import { groupBy } from '../../experiment/lists.js';
import { nameCell } from '../../experiment/plan/warnings.js';
import { moveInWords, requestOf, verdictInWords } from '../analyses/verdicts.js';
import { causesInWords } from '../check/causes.js';
import type { CheckedFile } from '../check/report.js';
import { escapeXml } from './escape.js';

export interface TimedFile extends CheckedFile {
  readonly file: string;
  readonly seconds: number;
}

interface Case {
  readonly name: string;
  readonly failures: readonly string[];
  readonly notes: readonly string[];
}

function differencesOf({ moved, added, gone }: Drift): string[] {
  return [
    ...moved.map(moveInWords),
    ...added.map((axes) => `New since the baseline: ${nameCell(axes) || 'the one cell'}`),
    ...gone.map((axes) => `Gone since the baseline: ${nameCell(axes) || 'the one cell'}`),
  ];
}

function casesOf({ verdicts, drift, against, results }: CheckedFile, strict: boolean): Case[] {
  const goals = [...groupBy(verdicts, ({ expectation }) => expectation)].map(([position, own]) => ({
    name: `expect ${position + 1}: ${own[0]?.metric === 'loss' ? 'viable' : `${own[0]?.subject} ${own[0] && requestOf(own[0])}`}`,
    failures: own.filter(({ met, close }) => !met || (strict && close)).map(verdictInWords),
    notes: own.filter(({ met, close }) => met && close).map(verdictInWords),
  }));
  if (drift === undefined) return goals;
  const causes = (of: Drift): string[] =>
    [...causesInWords(of, results), untestedWarning(of) ?? [], ...of.notes].flat();
  const sinceRef =
    against?.drift && JSON.stringify(against.drift) !== JSON.stringify(drift)
      ? [...causes(against.drift), ...differencesOf(against.drift)]
      : [];
  return [
    ...goals,
    {
      name: 'drift from the baseline',
      failures: differencesOf(drift),
      notes: [...causes(drift), ...(sinceRef.length > 0 ? [`Against ${against?.ref}:`, ...sinceRef] : [])],
    },
  ];
}

/** A suite for each file, with a case for each of its `expect` and one for drift. The cases rest on the same duels, and share their time equally. */
export function toJunit(files: readonly TimedFile[], strict: boolean): string {
  const counts = (cases: readonly Case[]): string =>
    `tests="${cases.length}" failures="${cases.filter(({ failures }) => failures.length > 0).length}" errors="0"`;
  const time = (seconds: number): string => `time="${seconds.toFixed(3)}"`;
  const lines = (texts: readonly string[]): string => texts.map(escapeXml).join('\n');
  const suites = files.map((file) => {
    const cases = casesOf(file, strict);
    const elements = cases.map(({ name, failures, notes }) => {
      const failure =
        failures[0] === undefined
          ? ''
          : `<failure message="${escapeXml(failures[0])}">${lines(failures)}</failure>`;
      return `    <testcase classname="${escapeXml(file.file)}" name="${escapeXml(name)}" ${time(file.seconds / cases.length)}>${failure}${notes.length > 0 ? `<system-out>${lines(notes)}</system-out>` : ''}</testcase>\n`;
    });
    return `  <testsuite name="${escapeXml(file.results.name ?? file.file)}" ${counts(cases)} ${time(file.seconds)}>\n${elements.join('')}  </testsuite>\n`;
  });
  const all = files.flatMap((file) => casesOf(file, strict));
  const total = files.reduce((sum, { seconds }) => sum + seconds, 0);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="psiduel" ${counts(all)} ${time(total)}>\n${suites.join('')}</testsuites>\n`;
}

/** For a check that could not be run. */
export function junitOfFailure(files: readonly string[], message: string): string {
  const [name, lines] = [escapeXml(files.join(', ')), message.split('\n').map(escapeXml)];
  const counts = 'tests="1" failures="0" errors="1" time="0.000"';
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="psiduel" ${counts}>
  <testsuite name="${name}" ${counts}>
    <testcase classname="${name}" name="the check can be run" time="0.000"><error message="${lines[0]}">${lines.join('\n')}</error></testcase>
  </testsuite>
</testsuites>
`;
}
