// Names and numbers as they stand in a sentence.

/** An id as it stands in a sentence: `ego whip`. */
export function inWords(id: string): string {
  return id.replaceAll('-', ' ');
}

/** A mode as it stands in a sentence: the name that its house rule gave it, or else its id in words. */
export function modeName(id: string, mode?: { readonly name?: string }): string {
  return mode?.name ?? inWords(id);
}

/** A key as it stands in a sentence: `hpDamage` is `hp damage`. */
export function keyInWords(key: string): string {
  return inWords(key).replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

/** A bonus as a rulebook prints it: +3, −5. */
export function signed(bonus: number): string {
  return bonus < 0 ? `−${-bonus}` : `+${bonus}`;
}

/** With a true minus sign. */
export function minus(number: number): string {
  return String(number).replace('-', '−');
}

/** `1,000,000`. `toLocaleString` would load the locale data, which is a tenth of a short run's time. */
export function grouped(count: number): string {
  const [whole = '', ...fraction] = String(count).split('.');
  return [whole.replace(/\B(?=(\d{3})+$)/g, ','), ...fraction].join('.');
}

/** `1 point`, `3 points`. */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

const PLURAL = /(\d+)((?: \p{L}+)+)\(s\)/gu;

/** `3 point(s)` is `3 points`, and `1 point(s)` is `1 point`. */
export const withPlurals = (line: string): string =>
  line.includes('(s)')
    ? line.replace(PLURAL, (_, count, noun) => `${count}${noun}${count === '1' ? '' : 's'}`)
    : line;
