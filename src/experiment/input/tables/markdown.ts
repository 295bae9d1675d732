import type { Token, Tokens } from 'marked';
import { marked } from 'marked';
import { partsOfHtml, writtenInHtml } from './html.js';
import type { Line, PagePart, Written } from './worksheet.js';
import { refusal } from './worksheet.js';

const writtenIn = (text: string, source: string): Exclude<Written, string> =>
  /[*_`~[<&\\]/.test(text)
    ? // To Markdown, the stars of `2*3*level` are emphasis.
      writtenInHtml(
        marked.parseInline(text.replace(/(?<=[\w)])\*(?=[\w(])/g, '\\*'), { async: false }),
        source,
      )
    : { text };

function linesOf({ header, rows, raw }: Tokens.Table, first: number, source: string): Line[] {
  const typed = raw.split('\n').toSpliced(1, 1);
  return [header, ...rows].map((row, index) => {
    // Markdown drops the cells beyond the last heading, which must not go unnoticed.
    const beyond = (typed[index] ?? '')
      .replace(/^\s*\|/, '')
      .split(/(?<!\\)\|/)
      .slice(header.length);
    const cells = [...row.map(({ text }) => text), ...beyond].map((text) => writtenIn(text, source));
    return { line: first + index + Math.min(index, 1), cells };
  });
}

export function partsOfMarkdown(text: string, source: string): PagePart[] {
  const plain = (words: string): string => writtenIn(words, source).text;
  const partsIn = (tokens: readonly Token[], first: number): PagePart[] => {
    let next = first;
    return tokens.flatMap((token): PagePart[] => {
      const line = next;
      next += token.raw.split('\n').length - 1;
      switch (token.type) {
        case 'table':
          return [{ kind: 'table', lines: linesOf(token as Tokens.Table, line, source) }];
        case 'heading':
          return [{ kind: 'heading', text: plain(token.text), line }];
        case 'blockquote':
          return partsIn(token.tokens ?? [], line);
        case 'code':
          return partsIn(marked.lexer(token.text), token.codeBlockStyle === 'indented' ? line : line + 1);
        case 'html':
          return partsOfHtml('\n'.repeat(line - 1) + token.raw, source);
        default:
          return token.raw.trim() === '' ? [] : [{ kind: 'text', text: plain(token.raw), line }];
      }
    });
  };
  try {
    return partsIn(marked.lexer(text), 1);
  } catch (error) {
    throw error instanceof RangeError ? refusal({ source }, 'is nested too deep to be read') : error;
  }
}
