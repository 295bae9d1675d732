import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { escapeMarkdown } from '../../src/reports/formats/escape.js';

const SIGNS = { lt: '<', gt: '>', quot: '"', '#39': "'", amp: '&' };
const decoded = (html) => html.replace(/&(lt|gt|quot|#39|amp);/g, (_, name) => SIGNS[name]);
const shown = (html) => decoded(html.replace(/<\/?(p|a|table|thead|tr|th)\b[^>]*>/g, '')).trim();

test.each([
  ['See https://example.com/Psionic_combat_(3e)#Modes.', 'https://example.com/Psionic_combat_(3e)#Modes'],
  ['*Mine* (from https://example.com/~me/a_b?x=1&y=$2), revised', 'https://example.com/~me/a_b?x=1&y=$2'],
  ['“https://example.com/a_b”|c', 'https://example.com/a_b'],
  ['见https://example.com/a_b。谢谢', 'https://example.com/a_b'],
  ['Look!www.example.com/a_b_c', 'http://www.example.com/a_b_c'],
  ['Ask house_rules@example.com about winA@10', 'mailto:house_rules@example.com'],
])('in Markdown, %s shows as typed and links to its address', (typed, address) => {
  for (const markdown of [escapeMarkdown(typed), `| ${escapeMarkdown(typed)} |\n| --- |`]) {
    const html = marked(markdown);
    expect(shown(html)).toBe(typed);
    expect([...html.matchAll(/href="([^"]*)"/g)].map(([, href]) => decoded(href))).toEqual([address]);
  }
});

test('no mix of addresses and punctuation becomes markup', () => {
  const pieces = ['https://a.com/', 'www.a.com', 'a@b.com', '&amp;', 'x', '1', ...' \\`*_[]()<>|~$#!&.-'];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((each) => each.join('').trim());
  fc.assert(
    fc.property(texts, (typed) => void expect(shown(marked(escapeMarkdown(typed)))).toBe(typed)),
    { seed: 1, numRuns: 2000 },
  );
});
