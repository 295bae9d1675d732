/** The id for a display name: `Tower of Iron Will` is `tower-of-iron-will`. Dots go, as they part a path. */
export function toId(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_.\-‐-―]+/g, '-')
    .replace(/^-|-$/g, '');
}

/** What is left of a name when case, spacing and British spelling are set aside. */
export function fold(name: string): string {
  return toId(name).replaceAll('-', '').replaceAll('defence', 'defense');
}

/** Modes that editions know by different names. */
const SAME_MODE: readonly (readonly string[])[] = [
  ['mind-blast', 'psychic-blast', 'psionic-blast'],
  ['empty-mind', 'mind-blank'],
  ['mental-barrier', 'mental-barriers'],
];

/** Every edition's id for a mode, the one given among them. */
export function synonyms(name: string): readonly string[] {
  return SAME_MODE.find((ids) => ids.some((id) => fold(id) === fold(name))) ?? [name];
}

/** The id among `ids` that a typed name means, if any. */
export function findName(typed: string, ids: readonly string[]): string | undefined {
  if (ids.includes(typed)) return typed;
  for (const name of [typed, ...synonyms(typed)]) {
    const folded = fold(name);
    const found = ids.find((id) => fold(id) === folded);
    if (found !== undefined) return found;
  }
  return undefined;
}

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
