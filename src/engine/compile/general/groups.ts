// The geometry and sorting that compiled rules call on in groups. Each list has an entry for each combatant, from 1.
import { seat, slot } from '../../dice/slots.js';
import type { Aim } from '../../groups/cone.js';
import { aimsOf, bestAim } from '../../groups/cone.js';
import { PER_FOOT } from '../natives.js';
import type { Rolls } from './rolls.js';

/** Far more than the ways that one fight's moves usually fall out. */
const LAYOUTS_KEPT = 2000;

/** The ways to point a cone are kept, since the same layouts recur in duel after duel. */
const known = new Map<number, { readonly layout: readonly number[]; readonly aims: readonly Aim[] }>();
const layout: number[] = [];

function aimsFor(
  x: Int32Array,
  y: Int32Array,
  attacker: number,
  length: number,
  firstB: number,
): readonly Aim[] {
  layout.length = 2 * x.length + 1;
  layout[0] = attacker;
  layout[1] = PER_FOOT * length;
  layout[2] = firstB;
  for (let who = 1; who < x.length; who++) {
    layout[2 * who + 1] = x[who]!;
    layout[2 * who + 2] = y[who]!;
  }
  let hash = 0;
  for (const number of layout) hash = (Math.imul(hash, 31) + number) & 0x3fffffff;
  const kept = known.get(hash);
  if (kept?.layout.length === layout.length && kept.layout.every((number, index) => number === layout[index]))
    return kept.aims;

  const spots = [...x.keys()].map((who) => ({ x: x[who]! / PER_FOOT, y: y[who]! / PER_FOOT }));
  const [a, b] = [spots.slice(1, firstB), spots.slice(firstB)];
  const shape = { length, widthAtOrigin: 0, widthAtEnd: length };
  const aims =
    attacker < firstB ? aimsOf(shape, spots[attacker]!, b, a) : aimsOf(shape, spots[attacker]!, a, b);
  if (known.size === LAYOUTS_KEPT) known.clear();
  known.set(hash, { layout: [...layout], aims });
  return aims;
}

/** Marks in `caught` those in a cone that is as wide as it is far from the attacker, at its best aim. */
export function cone(
  caught: Int32Array,
  x: Int32Array,
  y: Int32Array,
  stands: Int32Array,
  attacker: number,
  target: number,
  length: number,
  firstB: number,
): void {
  const isFoe = (who: number): boolean => who < firstB !== attacker < firstB;
  const placeOf = (who: number): number => who - (who < firstB ? 1 : firstB);
  let [foes, allies] = [0, 0];
  for (let who = 1; who < stands.length; who++) {
    if (isFoe(who)) foes |= stands[who]! << placeOf(who);
    else allies |= stands[who]! << placeOf(who);
  }
  const aim = bestAim(aimsFor(x, y, attacker, length, firstB), foes, allies, placeOf(target));
  for (let who = 1; who < stands.length; who++)
    caught[who] = stands[who]! & ((isFoe(who) ? aim.foes : aim.allies) >> placeOf(who));
}

/** Sorts the turns by one number and then another, the highest first. One who ties rolls for its place among its equals. */
export function order(
  turns: Int32Array,
  first: Int32Array,
  second: Int32Array,
  tieSlot: number,
  firstB: number,
  rolls: Pick<Rolls, 'total'>,
): void {
  for (let who = 1; who < turns.length; who++) {
    const lead = (turn: number): number =>
      first[turns[turn]!]! - first[who]! || second[turns[turn]!]! - second[who]!;
    let ahead = 1;
    while (ahead < who && lead(ahead) > 0) ahead++;
    let tied = 0;
    while (ahead + tied < who && lead(ahead + tied) === 0) tied++;
    const own = who < firstB ? seat(0, who - 1) : seat(1, who - firstB);
    const jumped = tied === 0 ? 0 : rolls.total((tieSlot + slot(0, 0, own, 0)) | 0, 1, tied + 1, -1) - 1;
    const position = ahead + tied - jumped;
    for (let turn = who; turn > position; turn--) turns[turn] = turns[turn - 1]!;
    turns[position] = who;
  }
}
