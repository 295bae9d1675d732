// A file's tables, whatever its format. Each format's library is loaded only when a file needs it.
import { decodeText } from '../decode.js';
import type { Opened } from '../files.js';
import type { Sheet } from './worksheet.js';
import { refusal, sheetsOfPage } from './worksheet.js';

const ZIP = 'PK\x03\x04';
const MARKDOWN_RULE = /^[> \t|:]*-+[ \t:]*\|[ \t:]*-[-|: \t]*$/m;
const OTHER_ENDING = /\.(json|ya?ml|toml|xml|fods)$/i;
/** JSON, RTF, a wiki's markup, PDF, or no text at all. */
const OTHER_CONTENT = /^\s*(?:\[\s*)?[[{]\s*"|^\{\\rtf|^%PDF|(?:^|\n)\{\||\0/;

/** Chosen by the file's content, since a page or a pasted table is saved under any extension. */
export async function sheetsIn({ bytes, source }: Opened, signal?: AbortSignal): Promise<Sheet[]> {
  const unsupported = refusal(
    { source },
    'is not in a format that tables are read from; save it as CSV, Markdown, HTML or .xlsx',
  );
  if (String.fromCharCode(...bytes.subarray(0, ZIP.length)) === ZIP) {
    const sheets = await (await import('./workbook.js')).sheetsOfWorkbook(bytes, source, signal);
    if (sheets.length) return sheets;
    throw /\.xlsx$/i.test(source)
      ? refusal({ source }, 'is damaged; save it again as .xlsx or CSV')
      : unsupported;
  }
  if (OTHER_ENDING.test(source)) throw unsupported;
  const text = decodeText(bytes);
  const isHtml = /<table[\s>]/i.test(text);
  const isMarkdown = MARKDOWN_RULE.test(text) || (isHtml && /\.(md|markdown)$/i.test(source));
  let sheets: Sheet[] = [];
  if (isMarkdown)
    sheets = sheetsOfPage((await import('./markdown.js')).partsOfMarkdown(text, source), source);
  if (isHtml && sheets.length === 0)
    sheets = sheetsOfPage((await import('./html.js')).partsOfHtml(text, source), source);
  if (sheets.length > 0) return sheets;
  if (OTHER_CONTENT.test(text)) throw unsupported;
  if (/^\s*<(!doctype|html)/i.test(text)) throw refusal({ source }, 'is a page with no table in it');
  const { readCsv } = await import('./csv.js');
  return [{ read: async () => readCsv(text, source) }];
}
