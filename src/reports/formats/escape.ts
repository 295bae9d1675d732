import { printable } from '../words.js';

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** For HTML and XML, in text and in quoted attributes. */
export function escapeXml(words: string): string {
  return printable(words).replace(/[&<>"]/g, (sign) => ENTITIES[sign] ?? sign);
}

export function tag(name: string, words: string, attributes = ''): string {
  return `<${name}${attributes && ` ${attributes}`}>${escapeXml(words)}</${name}>`;
}

const IN_URL = /[^\s<>|\\`"()[\]&\u2018-\u2026\u3000-\u303f\uff00-\uffef]|&(?![\w#]+;)/.source;
/** It may hold a pair of brackets, and the punctuation at its end is the sentence's. */
const WEB = `(?:(?:https?|ftp)://|www\\.)(?:${IN_URL}|\\((?:${IN_URL})*\\))+(?<![.,:;!?'*])`;
const EMAIL = /(?<![\w.+-])[\w.+-]+@(?:[a-z\d][a-z\d-]*\.)+[a-z]{2,}/.source;
const ADDRESS = new RegExp(`(${WEB}|${EMAIL})`, 'i');

function escapeInline(words: string): string {
  return words
    .replace(/[\\`*_[\]|~$#]/g, '\\$&')
    .replace(/&(?=[\w\\#]+;)|</g, (sign) => ENTITIES[sign] ?? sign);
}

/** GitHub links a bare address, with any backslashes that were meant to escape it. So it is marked as a link here. */
function linkTo(address: string): string {
  return /^www\./i.test(address) ? `[${escapeInline(address)}](http://${address})` : `<${address}>`;
}

/** Text that any Markdown renderer shows as typed, in a paragraph or a table. */
export function escapeMarkdown(words: string): string {
  return printable(words)
    .trim()
    .split(ADDRESS)
    .map((part, index) => (index % 2 === 1 ? linkTo(part) : escapeInline(part)))
    .join('')
    .replace(/!(?=\[)/g, '\\!')
    .replace(/^>/, '&gt;')
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}
