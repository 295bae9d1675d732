import { distance } from 'fastest-levenshtein';
import { fold } from './names.js';

const LONGEST_QUOTE = 60;
const MOST_LISTED = 24;

/** A user's text inside a message, cut short if it is long. */
export function quote(text: string): string {
  const line = text.replace(/\p{Cc}+/gu, ' ');
  return `\`${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}\``;
}

/** `a, b or c`. */
export function either(words: readonly string[], last = 'or'): string {
  if (words.length > MOST_LISTED) return `${words.slice(0, MOST_LISTED).join(', ')}, …`;
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} ${last} ${words.at(-1)}`;
}

/** The known name that `typed` is most likely a slip for. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const slip = fold(typed).slice(0, LONGEST_QUOTE);
  const edits = (name: string): number => {
    const folded = fold(name);
    const shorter = Math.min(folded.length, slip.length);
    if (shorter >= 4 && (folded.includes(slip) || slip.includes(folded))) return 1;
    // Two swapped letters are one slip of the fingers, though they count as two edits.
    const swapped = [...slip].sort().join('') === [...folded].sort().join('');
    return distance(slip, folded) - (swapped ? 1 : 0);
  };
  const [best] = known
    .map((name) => ({ name, edits: edits(name) }))
    .sort((left, right) => left.edits - right.edits);
  return best !== undefined && best.edits <= slip.length / 3 ? best.name : undefined;
}

/** `noun` comes with its article: "an attack mode". */
export function unknownName(typed: string, noun: string, known: readonly string[]): string {
  if (typed === '' && known.length > 0) return `a name is missing here; use ${either(known)}`;
  const guess = nearest(typed, known);
  const advice = guess === undefined ? `use ${either(known)}` : `did you mean ${quote(guess)}?`;
  return `${quote(typed)} is not ${noun}${known.length === 0 ? '' : `; ${advice}`}`;
}
