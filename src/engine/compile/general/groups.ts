// The geometry and sorting that compiled rules call on in groups. Each list has an entry for each of `size`
// combatants, from 1, and B's side begins at `firstB`.
import { DRAWS_PER_HASH } from '../../dice/hash.js';
import { seat } from '../../dice/slots.js';
import type { Aim, Cone } from '../../groups/cone.js';
import { aimsOf, bestAim } from '../../groups/cone.js';
import type { Spot } from '../../groups/roster.js';
import { PER_FOOT } from '../natives.js';
import type { Rolls } from './rolls.js';

/** Where everyone stands, and the cone that one of them throws. */
interface Layout extends Cone {
  readonly x: Int32Array;
  readonly y: Int32Array;
  readonly size: number;
  readonly attacker: number;
  readonly firstB: number;
}

interface Aimed {
  readonly layout: Layout;
  readonly aims: readonly Aim[];
}

/** Far more than the ways that one fight's moves usually fall out. */
const LAYOUTS_KEPT = 2000;

/** The ways to point a cone are kept, since the same layouts recur in duel after duel. */
const known = new Map<number, Aimed>();
/** By attacker. Mostly nobody has moved since its last cone. */
const latest: (Aimed | undefined)[] = [];

function isSame(kept: Layout | undefined, layout: Layout): boolean {
  const { size, x, y } = layout;
  if (kept?.size !== size || kept.attacker !== layout.attacker || kept.firstB !== layout.firstB) return false;
  if (
    kept.length !== layout.length ||
    kept.widthAtOrigin !== layout.widthAtOrigin ||
    kept.widthAtEnd !== layout.widthAtEnd
  )
    return false;
  for (let who = 1; who <= size; who++) if (kept.x[who] !== x[who] || kept.y[who] !== y[who]) return false;
  return true;
}

function aimed(layout: Layout): Aimed {
  const { size, x, y, attacker, firstB } = layout;
  let hash = attacker + 64 * firstB + 4096 * layout.length;
  for (let who = 1; who <= size; who++)
    hash = (Math.imul(Math.imul(hash, 31) + x[who]!, 31) + y[who]!) & 0x3fffffff;
  if (isSame(known.get(hash)?.layout, layout)) return known.get(hash)!;

  const spots: Spot[] = [];
  for (let who = 0; who <= size; who++) spots.push({ x: x[who]! / PER_FOOT, y: y[who]! / PER_FOOT });
  const [a, b] = [spots.slice(1, firstB), spots.slice(firstB)];
  const [foes, allies] = attacker < firstB ? [b, a] : [a, b];
  const aims = aimsOf(layout, spots[attacker]!, foes, allies);
  if (known.size === LAYOUTS_KEPT) known.clear();
  known.set(hash, { layout: { ...layout, x: x.slice(0, size + 1), y: y.slice(0, size + 1) }, aims });
  return known.get(hash)!;
}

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
  const layout = { length, widthAtOrigin, widthAtEnd, x, y, size, attacker, firstB };
  if (!isSame(latest[attacker]?.layout, layout)) latest[attacker] = aimed(layout);
  let a = 0;
  let b = 0;
  for (let who = 1; who < firstB; who++) a |= stands[who]! << (who - 1);
  for (let who = firstB; who <= size; who++) b |= stands[who]! << (who - firstB);
  const byA = attacker < firstB;
  const { aims } = latest[attacker]!;
  const aim = byA ? bestAim(aims, b, a, target - firstB) : bestAim(aims, a, b, target - 1);
  a &= byA ? aim.allies : aim.foes;
  b &= byA ? aim.foes : aim.allies;
  for (let who = 1; who < firstB; who++) caught[who] = (a >> (who - 1)) & 1;
  for (let who = firstB; who <= size; who++) caught[who] = (b >> (who - firstB)) & 1;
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
    const own = who < firstB ? seat(0, who - 1) : seat(1, who - firstB);
    const jumped = tied === 0 ? 0 : rolls.total((tieSlot + own * DRAWS_PER_HASH) | 0, 1, tied + 1) - 1;
    const position = ahead + tied - jumped;
    for (let turn = who; turn > position; turn--) turns[turn] = turns[turn - 1]!;
    turns[position] = who;
  }
}
