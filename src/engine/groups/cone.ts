import type { Spot } from './roster.js';
import { feetBetween } from './roster.js';

/** In feet. It takes in its own edges. */
export interface Cone {
  readonly length: number;
  readonly widthAtOrigin: number;
  readonly widthAtEnd: number;
}

/** One way to point a cone: whom it catches, as bit sets of the two sides. */
export interface Aim {
  readonly foes: number;
  readonly allies: number;
}

/** In radians. Far below any gap that positions in feet can make, and far above rounding. */
const SLACK = 1e-9;

const TURN = 2 * Math.PI;

/** As the cone turns, someone comes into it or leaves it. A `gain` is a foe who comes in, or an ally who leaves. */
interface Edge {
  readonly angle: number;
  readonly foe: number;
  readonly ally: number;
  readonly gain: boolean;
}

/** For an angle of less than two turns, where `%` is slow. */
const wrapped = (angle: number): number => (angle < TURN ? angle : angle - TURN);

/** Keeps `edges` in order of angle, and equals as they came. With so few, this is faster than a sort. */
function insert(edges: Edge[], edge: Edge): void {
  let at = edges.length;
  for (; at > 0 && edges[at - 1]!.angle > edge.angle; at--) edges[at] = edges[at - 1]!;
  edges[at] = edge;
}

/** The ways to point a cone that no slight turn would better. `allies` may hold the one who stands at `from`. */
export function aimsOf(cone: Cone, from: Spot, foes: readonly Spot[], allies: readonly Spot[]): Aim[] {
  const slope = cone.length === 0 ? 0 : (cone.widthAtEnd - cone.widthAtOrigin) / 2 / cone.length;
  const spread = Math.atan(slope);
  const edges: Edge[] = [];
  const caught = { foes: 0, allies: 0 };
  const place = (spot: Spot, foe: number, ally: number): void => {
    const feet = feetBetween(from, spot);
    if (spot === from || feet > cone.length) return;
    // It is caught while the cone points within `play` of its bearing. An ally in line with a foe is caught too.
    const flare =
      cone.widthAtOrigin && Math.asin(Math.min(1, cone.widthAtOrigin / 2 / (feet * Math.hypot(1, slope))));
    const play = Math.min(Math.PI / 2, spread + flare) + (foe ? SLACK : 2 * SLACK);
    const enters = wrapped(Math.atan2(spot.y - from.y, spot.x - from.x) - play + TURN);
    const leaves = wrapped(enters + 2 * play);
    if (feet > 0) {
      insert(edges, { angle: enters, foe, ally, gain: foe !== 0 });
      insert(edges, { angle: leaves, foe, ally, gain: foe === 0 });
      if (enters < leaves) return;
    }
    caught.foes |= foe;
    caught.allies |= ally;
  };
  for (let index = 0; index < foes.length; index++) place(foes[index]!, 1 << index, 0);
  for (let index = 0; index < allies.length; index++) place(allies[index]!, 0, 1 << index);

  const aims = edges.length === 0 ? [caught] : [];
  for (let index = 0; index < edges.length; index++) {
    const { foe, ally, gain } = edges[index]!;
    caught.foes ^= foe;
    caught.allies ^= ally;
    if (gain && !edges[(index + 1) % edges.length]!.gain)
      aims.push({ foes: caught.foes, allies: caught.allies });
  }
  return aims;
}

/** The aim that catches the most of `foes` net of `allies`. Of equals, one with the `target` in it, and then the most foes. */
export function bestAim(aims: readonly Aim[], foes: number, allies: number, target: number): Aim {
  let best = aims[0]!;
  let most = Number.NEGATIVE_INFINITY;
  for (const aim of aims) {
    const caught = bitCount(aim.foes & foes);
    const merit = 64 * (caught - bitCount(aim.allies & allies)) + 32 * ((aim.foes >> target) & 1) + caught;
    if (caught > 0 && merit > most) {
      best = aim;
      most = merit;
    }
  }
  return best;
}

function bitCount(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
