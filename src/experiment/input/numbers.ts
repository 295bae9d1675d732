// Numbers as people type them. Each reader gives `undefined` for text that is not one.

const NUMBER =
  /^([+-]?) ?((?:[1-9]\d{0,2}(?:[, '’]\d{3})+|\d+(?:_\d+)*)(?:\.\d*)?|\.\d+)(?:e([+-]?\d{1,3}))? ?(k|m|million|%)?$/i;
const EXPONENTS: Readonly<Record<string, number>> = { '': 0, k: 3, m: 6, million: 6, '%': -2 };

/** `1,000,000`, `1_000_000`, `1e6`, `1M`, `+3`, `−5`, `40%`. */
export function readNumber(text: string): number | undefined {
  const match = NUMBER.exec(
    text
      .trim()
      .replace(/\s+/g, ' ')
      .replace(/^[−–—‒‑]/, '-'),
  );
  if (match === null) return undefined;
  const [, sign, digits = '', exponent = '0', suffix = ''] = match;
  // The suffix moves the decimal point, as multiplying would turn 1.1k into 1100.0000000000002.
  const shift = Number(exponent) + (EXPONENTS[suffix.toLowerCase()] ?? 0);
  return Number(`${sign}${digits.replace(/[^\d.]/g, '')}e${shift}`) + 0;
}

/** Refuses a percentage, and `1.000`, which is a thousand in some countries and 1 in others. */
export function readWhole(text: string): number | undefined {
  const value = /%|^\W?[1-9]\d{0,2}\.\d{3}$/.test(text.trim()) ? undefined : readNumber(text);
  return Number.isInteger(value) ? value : undefined;
}

const FEET: readonly (readonly [RegExp, number])[] = [
  [/ ?(ft\.?|feet|foot|['′’])$/i, 1],
  [/ ?(yds?\.?|yards?)$/i, 3],
  [/ ?(m|metres?|meters?)$/i, 1 / 0.3048],
  [/$/, 1],
];

/** `20`, `20 ft`, `80 yd` or `10 m`, in feet. */
export function readFeet(text: string): number | undefined {
  const typed = text.trim();
  const [unit, feet] = FEET.find(([pattern]) => pattern.test(typed)) ?? [/$/, 1];
  const amount = typed.includes('%') ? undefined : readNumber(typed.replace(unit, ''));
  // Rounded, so that 9.144 m is within a range of 30 ft.
  return amount === undefined ? undefined : Math.round(amount * feet * 1000) / 1000;
}

export function readFlag(text: string): boolean | undefined {
  const word = text.trim().toLowerCase();
  if (['true', 'yes', 'on'].includes(word)) return true;
  return ['false', 'no', 'off'].includes(word) ? false : undefined;
}
