import { bitCount, bitsWhere } from '../bits.js';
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

/** Every different way to point a cone that catches a foe. `allies` may hold the one who stands at `from`. */
export function aimsOf(cone: Cone, from: Spot, foes: readonly Spot[], allies: readonly Spot[]): Aim[] {
  const slope = cone.length === 0 ? 0 : (cone.widthAtEnd - cone.widthAtOrigin) / 2 / cone.length;
  // Someone is caught while the cone points within `play` of their bearing.
  const arcOf = (spot: Spot): { bearing: number; play: number } => {
    const feet = feetBetween(from, spot);
    const flare = Math.asin(Math.min(1, cone.widthAtOrigin / 2 / (feet * Math.hypot(1, slope))));
    const play = feet === 0 ? Math.PI : Math.min(Math.PI / 2, Math.atan(slope) + flare);
    return {
      bearing: Math.atan2(spot.y - from.y, spot.x - from.x),
      play: spot === from || feet > cone.length ? -1 : play,
    };
  };
  const [foeArcs, allyArcs] = [foes.map(arcOf), allies.map(arcOf)];
  // Whom it catches changes only as an edge passes someone: just inside for a foe, and just outside for an ally.
  const edges = (arcs: typeof foeArcs, beyond: number): number[] =>
    arcs
      .filter(({ play }) => play >= 0)
      .flatMap(({ bearing, play }) => [bearing - play - beyond, bearing + play + beyond]);

  const aims = new Map<number, Aim>();
  for (const direction of [...edges(foeArcs, 0), ...edges(allyArcs, 3 * SLACK)]) {
    const caught = ({ bearing, play }: (typeof foeArcs)[number]): boolean => {
      const apart = Math.abs(bearing - direction) % (2 * Math.PI);
      return Math.min(apart, 2 * Math.PI - apart) <= play + SLACK;
    };
    const aim = { foes: bitsWhere(foeArcs, caught), allies: bitsWhere(allyArcs, caught) };
    aims.set(aim.foes * 2 ** allies.length + aim.allies, aim);
  }
  const all = [...aims.values()].filter((aim) => aim.foes !== 0);
  const isOutdone = (aim: Aim): boolean =>
    all.some(
      (other) => other !== aim && (aim.foes & ~other.foes) === 0 && (other.allies & ~aim.allies) === 0,
    );
  return all.filter((aim) => !isOutdone(aim));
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
