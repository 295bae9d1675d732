import { bitCount, lowestBit } from '../bits.js';
import type { Spot, TargetRule } from './roster.js';

export interface Attacker<Foe> extends Spot {
  readonly sheet: { readonly target: TargetRule };
  /** How much a foe has left of what this attacker wears down. */
  strengthOf(foe: Foe): number;
}

/**
 * One of the foes in the bit set `open`, or `undefined` if that is empty. Of equals it takes the first.
 * `turn` counts on by one for each ally and round, and is how `spread` deals attacks out.
 */
export function targetAmong<Foe extends Spot>(
  foes: readonly Foe[],
  open: number,
  attacker: Attacker<Foe>,
  turn: number,
): Foe | undefined {
  if ((open & (open - 1)) === 0) return open === 0 ? undefined : foes[lowestBit(open)];
  const rule = attacker.sheet.target;
  let left = open;
  if (rule === 'spread') {
    for (let passed = turn % bitCount(open); passed > 0; passed--) left &= left - 1;
    return foes[lowestBit(left)];
  }
  let chosen: Foe | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (; left !== 0; left &= left - 1) {
    const foe = foes[lowestBit(left)]!;
    const measure = rule === 'weakest' ? attacker.strengthOf(foe) : squareFeet(attacker, foe);
    if (measure < least) {
      chosen = foe;
      least = measure;
    }
  }
  return chosen;
}

function squareFeet(from: Spot, to: Spot): number {
  return (to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y);
}
