// Pieces of a sentence, which know when they need brackets.

/** How well a phrase holds together beside a sign, from least to most. */
export const LOOSE = 0;
export const SUM = 1;
export const PRODUCT = 2;
export const WHOLE = 3;

export interface Phrase {
  readonly text: string;
  readonly hold: number;
  /** It would seem to take in whatever follows it, as `half the level` does. This is its form where something does. */
  readonly closed?: string;
}

export const whole = (text: string): Phrase => ({ text, hold: WHOLE });
export const loose = (text: string): Phrase => ({ text, hold: LOOSE });
export const open = (text: string): Phrase => ({ text, hold: WHOLE, closed: `(${text})` });

/** As the last part of something that holds so well. */
export const last = ({ text, hold }: Phrase, least: number): string => (hold < least ? `(${text})` : text);

/** As any other part of it. */
export const inner = (phrase: Phrase, least: number): string =>
  last({ ...phrase, text: phrase.closed ?? phrase.text }, least);

/** A sentence of a rule, without its capital or its stop, and those that it governs. */
export interface Line {
  readonly text: string;
  readonly under?: readonly Line[];
}

/** `If it hits, it stuns`, or a list under `If it hits`. */
export function governing(opening: string, lines: readonly Line[]): Line {
  const [only] = lines;
  const isShort = lines.length === 1 && only && !only.under && !/^(if|for each) |\. /i.test(only.text);
  return isShort ? { text: `${opening}, ${only.text}` } : { text: opening, under: lines };
}

const PARTIES = /\b(?:[Tt]he|[Aa]|[Ee]ach) (combatant|attacker|target|foe|ally|attack|defense|power)\b(’s)?/g;

/** Where a sentence is about one combatant and no mode, `it` can mean nothing else. */
function withPronouns(sentence: string): string {
  const [first, ...later] = sentence.matchAll(PARTIES);
  if (
    !first ||
    later.some(([, party]) => party !== first[1]) ||
    /^(attack|defense|power)$/.test(first[1] ?? '') ||
    /\b(A|B|its?|as the)\b/.test(sentence)
  )
    return sentence;
  return sentence.replace(PARTIES, (said: string, _: string, owns: string | undefined, at: number) => {
    if (at === first.index || !said.startsWith('the')) return said;
    return owns ? 'its' : first[2] ? said : 'it';
  });
}

export const sentenceOf = ({ text, under }: Line): string =>
  `${withPronouns(text).replace(/(?<=^“?)\p{Ll}/u, (first) => first.toUpperCase())}${under ? ':' : '.'}`;
