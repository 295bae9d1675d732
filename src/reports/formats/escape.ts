import { printable } from '../words.js';

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** For HTML and XML, in text and in quoted attributes. */
export function escapeXml(words: string): string {
  return printable(words).replace(/[&<>"]/g, (sign) => ENTITIES[sign] ?? sign);
}

/** Text that any Markdown renderer shows as typed, in a paragraph or a table. */
export function escapeMarkdown(words: string): string {
  return printable(words)
    .trim()
    .replace(/[\\`*_[\]|~$#]/g, '\\$&')
    .replace(/&(?=[\w\\#]+;)|<|^>/g, (sign) => ENTITIES[sign] ?? sign)
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}
