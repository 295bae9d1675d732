/** `count` dice of `sides` sides, plus `bonus`. A flat number has no dice. */
export interface Throw {
  readonly count: number;
  readonly sides: number;
  readonly bonus: number;
}

/** Reads `2d4+1`, `d4`, `2D4 − 1`, `d%` or `3`; gives `undefined` for anything else. */
export function readThrow(text: string): Throw | undefined {
  const plain = text.trim().replace(/\s+/g, ' ').replace(/[−–—]/g, '-');
  if (/^\+?\d+$/.test(plain)) return { count: 0, sides: 1, bonus: Number(plain) };
  const match = /^(\d*) ?d ?(\d+|%)(?: ?([+-]) ?(\d+))?$/i.exec(plain);
  if (match === null) return undefined;
  const [, count, sides, sign = '+', bonus = '0'] = match;
  const dice = { count: Number(count || 1), sides: sides === '%' ? 100 : Number(sides) };
  if (dice.count === 0 || dice.sides === 0) return undefined;
  return { ...dice, bonus: Number(sign + bonus) + 0 };
}

/** For notation that has been validated. */
export function parseThrow(text: string): Throw {
  const dice = readThrow(text);
  if (dice === undefined) throw new Error(`Not dice notation: ${text}`);
  return dice;
}

export function formatThrow({ count, sides, bonus }: Throw): string {
  if (count === 0) return String(bonus);
  return `${count}d${sides}${bonus > 0 ? '+' : ''}${bonus === 0 ? '' : bonus}`;
}

/** A throw as it fell, for a replay: `2d4+1 rolls 3, 1`. */
export function showThrow(dice: Throw, faces: readonly number[]): string {
  return dice.count === 0 ? `a flat ${dice.bonus}` : `${formatThrow(dice)} rolls ${faces.join(', ')}`;
}
