// A spreadsheet's text as rows of cells, each knowing where it was.
import { parse } from 'csv-parse/sync';
import type { Scalar } from './node.js';
import { InputError } from './problems.js';

const DELIMITERS = [',', ';', '\t'];
const MOST_ROWS = 10_000;
const MOST_CELLS = 100_000;

function split(text: string, delimiter: string): { record: string[]; info: { lines: number } }[] {
  const options = {
    delimiter,
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    ltrim: delimiter !== '\t',
    info: true,
    record_delimiter: '\n',
  };
  return parse(text, options) as unknown as { record: string[]; info: { lines: number } }[];
}

/** Without its empty rows and columns. Short rows are filled up with empty cells. */
export function readCsv(whole: string, source: string): Scalar[][] {
  const tooLarge = (): InputError =>
    new InputError([
      { place: { source }, message: 'has far more rows and columns than any table of the rules' },
    ]);
  // Spreadsheets save empty rows by the thousand, and the parser is slow on rows of unequal length.
  const text = whole
    .replace(/^"?sep=."?[,;\t]*$/im, '')
    .replace(/^ *(?:```|~~~)\w* *$/gm, '')
    .replace(/^[,;\t ]+$/gm, '');
  if ((text.match(/.+/g)?.length ?? 0) > MOST_ROWS) throw tooLarge();
  let failure: unknown;
  const attempts = DELIMITERS.flatMap((delimiter) => {
    try {
      return [{ delimiter, rows: split(text, delimiter) }];
    } catch (error) {
      failure = error;
      return [];
    }
  });
  // The delimiter that splits the most rows, since a title or a decimal comma can hold one of the others.
  const merit = ({ rows }: (typeof attempts)[number]): number =>
    rows.reduce(
      (sum, { record }) => sum + (record.length > 1 ? 1 + Math.min(record.length, 50) / 100 : 0),
      0,
    );
  const [best] = attempts.sort((left, right) => merit(right) - merit(left));
  if (best === undefined || (failure !== undefined && merit(best) === 0))
    throw new InputError([
      {
        place: { source },
        message: `is not valid CSV: ${failure instanceof Error ? failure.message : failure}`,
      },
    ]);

  const clean = (cell = ''): string => {
    // A spreadsheet may keep the apostrophe that stopped `+3` from being a formula.
    const plain = cell
      .replace(/[\s\u200b]+/g, ' ')
      .trim()
      .replace(/^'(?=[-+=@])/, '')
      .replace(/^="(.*)"$/, '$1');
    return best.delimiter === ',' ? plain : plain.replace(/^([-+−]?\d+),(\d{1,2})$/, '$1.$2');
  };
  const rows = best.rows.filter(({ record }) => record.some((cell) => clean(cell) !== ''));
  const used = new Set<number>();
  for (const { record } of rows)
    for (const [column, cell] of record.entries()) if (clean(cell) !== '') used.add(column);
  if (rows.length * used.size > MOST_CELLS) throw tooLarge();
  const columns = [...used].sort((left, right) => left - right);
  return rows.map(({ record, info }) =>
    columns.map((column) => ({
      kind: 'scalar',
      text: clean(record[column]),
      place: { source, line: info.lines, column: column + 1 },
    })),
  );
}
