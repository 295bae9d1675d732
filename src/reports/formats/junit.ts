import { groupBy } from '../../experiment/lists.js';
import type { CheckedFile } from '../analyses/check.js';
import { cellChanges } from '../analyses/check.js';
import { moveInWords, requestOf, verdictInWords } from '../analyses/verdicts.js';
import { valueInWords } from '../words.js';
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

function casesOf({ verdicts, drift }: CheckedFile, strict: boolean): Case[] {
  const goals = [...groupBy(verdicts, ({ expectation }) => expectation)].map(([position, own]) => ({
    name: `expect ${position + 1}: ${own[0]?.metric === 'loss' ? 'viable' : `${own[0]?.subject} ${own[0] && requestOf(own[0])}`}`,
    failures: own.filter(({ met, close }) => !met || (strict && close)).map(verdictInWords),
    notes: own.filter(({ met, close }) => met && close).map(verdictInWords),
  }));
  if (drift === undefined) return goals;
  const rules = drift.changes.map(({ path, from, to }) =>
    path === 'procedure'
      ? 'The procedure has changed'
      : `${path} was ${valueInWords(from)} and is ${valueInWords(to)}`,
  );
  return [
    ...goals,
    {
      name: 'drift from the baseline',
      failures: [...drift.moved.map(moveInWords), ...cellChanges(drift)],
      notes: [...rules, ...drift.notes],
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
