import readWorkbook from 'read-excel-file/universal';
import type { Worksheet } from './worksheet.js';
import { rowsOf } from './worksheet.js';

function typed(value: unknown): string {
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? 'a date';
  // A formula's 3 may be stored as 3.0000000000000004.
  return typeof value === 'number' ? String(Number(value.toPrecision(12))) : String(value ?? '');
}

/** `undefined` if it is not an .xlsx workbook. A merged cell has its value in its first place only. */
export async function sheetsOfWorkbook(bytes: Uint8Array, file: string): Promise<Worksheet[] | undefined> {
  const sheets = await readWorkbook(bytes).catch(() => undefined);
  return sheets?.map(({ sheet: name, data }) => {
    const source = `${file}[${name}]`;
    let rows: Worksheet['rows'] | undefined;
    return {
      source,
      name,
      percentAsFraction: true,
      // On demand, so that a huge sheet does not stand in the way of naming another.
      get rows() {
        rows ??= rowsOf(
          data.map((row, index) => ({ line: index + 1, cells: row.map(typed) })),
          source,
        );
        return rows;
      },
    };
  });
}
