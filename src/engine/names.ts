// Matching a typed name to an id.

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

const SYNONYMS = new Map(SAME_MODE.flatMap((ids) => ids.map((id) => [fold(id), ids])));

/** Every edition's id for a mode, the one given among them. */
export function synonyms(name: string): readonly string[] {
  return SYNONYMS.get(fold(name)) ?? [name];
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

/** What rule text can spell. */
export const isName = (key: string): boolean => /^\p{L}[\p{L}\d_]*$/u.test(key);
