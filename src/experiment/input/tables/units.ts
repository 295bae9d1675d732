// Units of distance, where a heading or a title states them.

const UNITS = {
  ft: "ft\\.?|feet|foot|['′’]",
  yd: 'yds?\\.?|yards?',
  m: 'm|metres?|meters?',
  in: 'in\\.?|inch(?:es)?|["″”]',
};

export type Unit = keyof typeof UNITS;

export const UNIT = Object.values(UNITS).join('|');

export const UNIT_NAMES: Readonly<Record<Unit, string>> = {
  ft: 'feet',
  yd: 'yards',
  m: 'metres',
  in: 'inches',
};

export function unitOf(word: string): Unit | undefined {
  return (Object.keys(UNITS) as Unit[]).find((unit) => new RegExp(`^(?:${UNITS[unit]})$`, 'i').test(word));
}

const IN_HEADING = new RegExp(`^(.+?)(?:[ _,/]+(?:in )?(${UNIT})| ?[([](?:in )?(${UNIT})[)\\]])$`, 'i');

/** `Range (yards)`, `Range in yards`, `range_yd`. */
export function splitUnit(heading: string): { name: string; unit?: Unit } {
  const [, name = heading, bare, bracketed] = IN_HEADING.exec(heading) ?? [];
  return { name, unit: unitOf(bare ?? bracketed ?? '') };
}

const IN_PROSE = new RegExp(`\\bin (feet|yards|metres|meters|inches)\\b|\\((${UNIT})\\)`, 'gi');

/** `All ranges are in yards`, `Attack modes (yd)`. */
export function unitsStated(prose: string): Unit[] {
  return [...prose.matchAll(IN_PROSE)].flatMap(
    ([, word, bracketed]) => unitOf(word ?? bracketed ?? '') ?? [],
  );
}
