// What a saved report was about, so that it can be made again.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { solveResults } from '../analysis/solve.js';
import { decodeText } from '../experiment/input/decode.js';
import { InputError } from '../experiment/input/problems.js';
import { textAt } from './destination.js';
import { ANALYSIS_MARKS, REPORT_MARKDOWN } from './marks.js';
import { documentOf } from './report-on.js';
import { readResults } from './results-file.js';
import type { Analysis, Reportable } from './subject.js';
import { ANALYSES, fileOf, partsOf, subjectOf } from './subject.js';

export interface Stored {
  readonly subject: Reportable;
  /** An analysis that the report beside the results tells of, and that a new report would leave out. */
  readonly lost?: Analysis;
}

/** The results in a file, with the analysis that was stored beside them. */
export async function readSubject(file: string, signal?: AbortSignal): Promise<Stored> {
  const results = await readResults(file);
  const beside = (name: string): string => join(dirname(file), name);
  const report = textAt(beside('report.md')) ?? '';
  const told = ANALYSES.find(
    (each) => ANALYSIS_MARKS[each].report.test(report) && /^### Method$/m.test(report),
  );
  if (basename(file) !== 'results.json') return { subject: results, lost: told };

  // Release 0.1.0 left an analysis behind when another command took the folder, so the report decides which one belongs.
  const isStored = (each: Analysis): boolean =>
    ANALYSIS_MARKS[each].json.test(textAt(beside(fileOf(each))) ?? '');
  const analysis = told ?? (REPORT_MARKDOWN.test(report) ? undefined : ANALYSES.find(isStored));
  if (analysis === undefined) return { subject: results };
  const source = beside(fileOf(analysis));
  if (!existsSync(source)) {
    return analysis === 'solution'
      ? { subject: { ...(await solveResults(results, signal)), results } }
      : { subject: results, lost: analysis };
  }
  try {
    const subject = subjectOf({ results, analysis, found: JSON.parse(decodeText(await readFile(source))) });
    // An analysis is checked by making its report, which reads every part that matters.
    documentOf(subject, true);
    if (partsOf(subject).analysis === analysis) return { subject };
  } catch {
    // Whatever is wrong with it, the remedy is the same.
  }
  throw new InputError([{ place: { source }, message: 'is damaged; run the experiment again' }]);
}
