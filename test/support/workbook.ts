import { strToU8, zipSync } from 'fflate';

const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** A number, some text, a cell's own XML, or `null` for no cell. */
function cellXml(cell) {
  if (typeof cell === 'number') return `<c><v>${cell}</v></c>`;
  if (cell?.startsWith('<')) return cell;
  return cell === null ? '<c/>' : `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
}

export const sheetXml = (rows, after = '') =>
  `<worksheet><sheetData>${rows.map((row) => `<row>${row.map(cellXml).join('')}</row>`).join('')}</sheetData>${after}</worksheet>`;

/** An .xlsx file. `sheets` has the XML of each, by its name. */
export function workbook(sheets, { styles = '', strings = '', settings = '' } = {}) {
  const names = Object.keys(sheets);
  const link = (id, type, target) =>
    `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`;
  const files = {
    '_rels/.rels': `<Relationships>${link('w', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONSHIPS}"><sheets>${names.map((name, at) => `<sheet name="${name}" r:id="s${at}"/>`).join('')}</sheets>${settings}</workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, at) => link(`s${at}`, 'worksheet', `/xl/s${at}.xml`)).join('')}${link('a', 'styles', 'styles.xml')}${link('b', 'sharedStrings', 'sharedStrings.xml')}</Relationships>`,
    'xl/styles.xml': `<styleSheet>${styles}</styleSheet>`,
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
    ...Object.fromEntries(names.map((name, at) => [`xl/s${at}.xml`, sheets[name]])),
  };
  const entries = Object.entries(files).map(([path, text]) => [path, strToU8(text)]);
  return zipSync(Object.fromEntries(entries), { level: 1 });
}
