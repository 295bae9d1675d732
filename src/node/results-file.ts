import { createReadStream, existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { decodeText } from '../experiment/input/decode.js';
import { InputError } from '../experiment/input/problems.js';
import { CELLS_LINE } from '../reports/formats/json.js';
import type { Results } from '../sim/results.js';
import { checkedResults } from '../sim/results-schema.js';
import { unreadable } from './files.js';
import { OutFolder } from './out-folder.js';
import { documentOf } from './report-on.js';
import type { Reportable } from './subject.js';
import { ANALYSES, fileOf, partsOf, subjectOf } from './subject.js';

/** A larger file is read a line at a time, since a string cannot pass 512 MB. */
const READ_WHOLE = 1 << 25;

/** The path of a `results.json`, given it or its folder. */
export async function resultsPath(path: string): Promise<string> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ? join(path, 'results.json') : path;
}

/** Reads a `results.json`, or the one in a folder. What is not one rejects with an `InputError`. */
export async function readResults(given: string): Promise<Results> {
  const path = await resultsPath(given);
  let parsed: unknown;
  try {
    const large = (await stat(path)).size > READ_WHOLE;
    parsed =
      (large ? await byLines(path).catch(() => undefined) : undefined) ??
      JSON.parse(decodeText(await readFile(path)));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw unreadable(path, error);
    const message = 'is not whole JSON; expected a results.json that `psiduel run` wrote';
    throw new InputError([{ place: { source: path }, message }]);
  }
  return checkedResults(parsed, path);
}

/** Rejects for a file that has been reformatted since psiduel wrote it. */
async function byLines(path: string): Promise<unknown> {
  let frame = '';
  let inCells = false;
  const cells: unknown[] = [];
  for await (const line of createInterface({
    input: createReadStream(path),
    crlfDelay: Number.POSITIVE_INFINITY,
  })) {
    if (inCells && line.startsWith('    ')) cells.push(JSON.parse(line.replace(/,$/, '')));
    else frame += line;
    inCells ||= line === CELLS_LINE;
  }
  return inCells ? { ...JSON.parse(frame), cells } : JSON.parse(frame);
}

/** The results in a file, with the analysis that was written along with them. */
export async function readSubject(file: string): Promise<Reportable> {
  const results = await readResults(file);
  if (basename(file) !== 'results.json') return results;
  const folder = new OutFolder(dirname(file), 'report');
  const analysis = ANALYSES.find(
    (each) => existsSync(join(folder.path, fileOf(each))) && !folder.disowns(fileOf(each)),
  );
  if (analysis === undefined) return results;
  const source = join(folder.path, fileOf(analysis));
  try {
    const subject = subjectOf({ results, analysis, found: JSON.parse(decodeText(await readFile(source))) });
    // An analysis is checked by making its report, which reads every part that matters.
    documentOf(subject, true);
    if (partsOf(subject).analysis === analysis) return subject;
  } catch {
    // Whatever is wrong with it, the remedy is the same.
  }
  throw new InputError([
    { place: { source }, message: 'is damaged; move it away, or run the experiment again' },
  ]);
}
