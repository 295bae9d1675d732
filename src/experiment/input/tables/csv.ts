import { parse } from 'csv-parse/sync';
import type { Worksheet } from './worksheet.js';
import { gridOf, MOST_ROWS, refusal, tooLarge } from './worksheet.js';

const DELIMITERS = [',', ';', '\t', '|'];
const DECIMAL_COMMA = /^([-+−]?\d+),(\d{1,2})$/;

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

export function readCsv(whole: string, source: string): Worksheet {
  // Spreadsheets save empty rows by the thousand, and the parser is slow on rows of unequal length.
  const text = whole
    .replace(/^"?sep=."?[,;\t]*$/im, '')
    .replace(/^ *(?:```|~~~)\w* *$/gm, '')
    .replace(/^[,;\t ]+$/gm, '');
  if ((text.match(/.+/g)?.length ?? 0) > MOST_ROWS) throw tooLarge(source);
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
    throw refusal({ source }, `is not valid CSV: ${failure instanceof Error ? failure.message : failure}`);

  // The parser leaves the quotes on a cell that has a space outside them.
  const plain = (cell: string): string => cell.trim().replace(/^"([^"]*)"$/, '$1');
  const hasDecimalCommas =
    best.delimiter !== ',' &&
    best.rows.some(({ record }) => record.some((cell) => DECIMAL_COMMA.test(plain(cell))));
  const clean = (cell: string): string =>
    hasDecimalCommas
      ? plain(cell)
          .replace(/^([1-9]\d{0,2})\.(\d{3})$/, '$1$2')
          .replace(DECIMAL_COMMA, '$1.$2')
      : plain(cell);
  const lines = best.rows.map(({ record, info }) => ({ line: info.lines, cells: record.map(clean) }));
  return { source, ...gridOf(lines, source) };
}
