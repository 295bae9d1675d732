// The geometry and sorting that compiled rules call on in groups. Each list has an entry for each of `size`
// combatants, from 1, and B's side begins at `firstB`.
import { tieSlotOf } from '../../dice/slots.js';
import type { Layout } from '../../groups/cone.js';
import { Aims } from '../../groups/cone.js';
import { LIMITS } from '../../limits.js';
import type { Rolls } from './rolls.js';

/** One attacker's aims, and what they were found for. */
class Aimed implements Layout {
  readonly aims = new Aims();
  readonly x = new Int32Array(2 * LIMITS.combatants + 1);
  readonly y = new Int32Array(2 * LIMITS.combatants + 1);
  length = Number.NaN;
  widthAtOrigin = Number.NaN;
  widthAtEnd = Number.NaN;
  size = 0;
  firstB = 0;

  constructor(readonly attacker: number) {}
}

/** Mostly nobody has moved since an attacker's last cone. */
const latest: Aimed[] = [];

/** Marks in `caught` those in the attacker's cone, at its best aim. */
export function cone(
  size: number,
  caught: Int32Array,
  x: Int32Array,
  y: Int32Array,
  stands: Int32Array,
  attacker: number,
  target: number,
  length: number,
  widthAtOrigin: number,
  widthAtEnd: number,
  firstB: number,
): void {
  while (latest.length <= attacker) latest.push(new Aimed(latest.length));
  const kept = latest[attacker]!;
  const { aims } = kept;
  let moves = 0;
  for (let who = 1; who <= size; who++) moves |= (kept.x[who]! ^ x[who]!) | (kept.y[who]! ^ y[who]!);
  const isSameCone =
    kept.length === length && kept.widthAtOrigin === widthAtOrigin && kept.widthAtEnd === widthAtEnd;
  if (moves !== 0 || !isSameCone || kept.size !== size || kept.firstB !== firstB) {
    for (let who = 1; who <= size; who++) {
      kept.x[who] = x[who]!;
      kept.y[who] = y[who]!;
    }
    kept.length = length;
    kept.widthAtOrigin = widthAtOrigin;
    kept.widthAtEnd = widthAtEnd;
    kept.size = size;
    kept.firstB = firstB;
    aims.find(kept);
  }
  let a = 0;
  let b = 0;
  for (let who = 1; who < firstB; who++) a |= stands[who]! << (who - 1);
  for (let who = firstB; who <= size; who++) b |= stands[who]! << (who - firstB);
  const byA = attacker < firstB;
  const aim = byA ? aims.best(b, a, target - firstB) : aims.best(a, b, target - 1);
  a &= (byA ? aims.allies : aims.foes)[aim]!;
  b &= (byA ? aims.foes : aims.allies)[aim]!;
  for (let who = 1; who < firstB; who++) caught[who] = (a >> (who - 1)) & 1;
  for (let who = firstB; who <= size; who++) caught[who] = (b >> (who - firstB)) & 1;
}

/**
 * For a table in which combatants lie `stride` apart: fills the same entries of `ranks` with each side's combatants,
 * from the one with the least value. Equals stay in their order.
 */
export function rank(
  ranks: Int32Array,
  table: ArrayLike<number>,
  length: number,
  stride: number,
  size: number,
  firstB: number,
): void {
  for (let entry = 0; entry < length; entry++) {
    const who = Math.floor(entry / stride) % (size + 1);
    const row = entry - who * stride;
    const first = who < firstB ? 1 : firstB;
    let at = who;
    for (; at > first && table[row + ranks[row + (at - 1) * stride]! * stride]! > table[entry]!; at--)
      ranks[row + at * stride] = ranks[row + (at - 1) * stride]!;
    ranks[row + at * stride] = who;
  }
}

/** For such a table of flags: fills `sets` with those of A and of B for whom it holds, at twice the entry for no one. */
export function gather(
  sets: Int32Array,
  table: ArrayLike<number>,
  length: number,
  stride: number,
  size: number,
  firstB: number,
): void {
  sets.fill(0, 0, 2 * length);
  for (let entry = 0; entry < length; entry++) {
    const who = Math.floor(entry / stride) % (size + 1);
    const row = entry - who * stride;
    if (who === 0 || table[entry] === 0) continue;
    if (who < firstB) sets[2 * row]! |= 1 << (who - 1);
    else sets[2 * row + 1]! |= 1 << (who - firstB);
  }
}

/** Sorts the turns by one number and then another, the highest first. One who ties rolls for its place among its equals. */
export function order(
  size: number,
  turns: Int32Array,
  first: Int32Array,
  second: Int32Array,
  tieSlot: number,
  firstB: number,
  rolls: Pick<Rolls, 'total'>,
): void {
  const lead = (one: number, other: number): number =>
    first[one]! - first[other]! || second[one]! - second[other]!;
  for (let who = 1; who <= size; who++) {
    let ahead = 1;
    while (ahead < who && lead(turns[ahead]!, who) > 0) ahead++;
    let tied = 0;
    while (ahead + tied < who && lead(turns[ahead + tied]!, who) === 0) tied++;
    const jumped = tied === 0 ? 0 : rolls.total(tieSlotOf(tieSlot, who, firstB), 1, tied + 1) - 1;
    const position = ahead + tied - jumped;
    for (let turn = who; turn > position; turn--) turns[turn] = turns[turn - 1]!;
    turns[position] = who;
  }
}
