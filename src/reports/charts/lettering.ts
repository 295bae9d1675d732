// Charts are laid out with no font at hand, so the widths of their text are estimated.
import { printable } from '../words.js';
import { FONT_SIZE } from './theme.js';

/** Chinese, Japanese, Korean and emoji, which are square. */
const WIDE = /[\u2e80-\u{10ffff}]/u;
/** The font that has those may be used for their whole line, and its Latin letters run wider. */
const BESIDE_WIDE = 1.1;

/** In ems, a little over those of Helvetica, so that a wider stand-in still fits. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[ijl.,:;'’|! \u00a0]/, 0.28],
  [/[ftrI()[\]/*-]/, 0.36],
  [/[ЖШЩЮŒ]/, 0.97],
  [/[mwMW%@ÆæœжфшщюМФЫ]/, 0.88],
  [/[\p{Lu}&<>=+−±мы]/u, 0.69],
  [WIDE, 1],
];

const known = new Map<string, number>();

function ems(letter: string): number {
  let width = known.get(letter);
  if (width === undefined) {
    width = WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? 0.565;
    known.set(letter, width);
  }
  return width;
}

export function textWidth(words: string, size = FONT_SIZE): number {
  let width = 0;
  for (const letter of words) width += ems(letter);
  return Math.ceil(width * size * (WIDE.test(words) ? BESIDE_WIDE : 1));
}

export function widest(labels: readonly (string | readonly string[])[], size = FONT_SIZE): number {
  return labels.flat().reduce((width, line) => Math.max(width, textWidth(line, size)), 0);
}

/** Breaks text into lines of at most `width`. What would pass `most` lines is cut, with an ellipsis. */
export function wrap(words: string, width: number, size = FONT_SIZE, most = 12): string[] {
  const lines: string[] = [];
  let line = '';
  for (const letter of printable(words)) {
    line += letter;
    if (letter === ' ' || textWidth(line, size) <= width) continue;
    const space = line.lastIndexOf(' ');
    const end = space > 0 ? space : Math.max(letter.length, line.length - letter.length);
    if (lines.push(line.slice(0, end)) === most) return lines.with(-1, `${lines.at(-1)}…`);
    line = line.slice(end).trimStart();
  }
  return [...lines, line];
}
