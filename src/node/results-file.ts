import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { decodeText } from '../experiment/input/decode.js';
import { InputError } from '../experiment/input/problems.js';
import { CELLS_LINE } from '../reports/formats/json.js';
import type { Results } from '../sim/results.js';
import { checkedResults } from '../sim/results-schema.js';
import { unreadable } from './read.js';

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
