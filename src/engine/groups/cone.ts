// Aiming a cone. A set of combatants is a word of bits for each side.
import { LIMITS } from '../limits.js';
import { bitCount, distance } from './ground.js';

/** In feet. It takes in its own edges. */
export interface Cone {
  readonly length: number;
  readonly widthAtOrigin: number;
  readonly widthAtEnd: number;
}

/** Where each of `size` combatants stands, from 1, and which of them throws the cone. B's side begins at `firstB`. */
export interface Layout extends Cone {
  readonly x: Int32Array;
  readonly y: Int32Array;
  readonly size: number;
  readonly attacker: number;
  readonly firstB: number;
}

/** In radians. Far below any gap that positions in feet can make, and far above rounding. */
const SLACK = 1e-9;

/** As the cone turns, each combatant comes into it at one edge and leaves it at another. */
const MOST_EDGES = 4 * LIMITS.combatants;
const angles = new Float64Array(MOST_EDGES);
/** Twice the combatant, and 1 more for a gain: a foe who comes in, or an ally who leaves. */
const changes = new Int32Array(MOST_EDGES);
const inOrder = new Int32Array(MOST_EDGES);
const starts = new Int32Array(MOST_EDGES + 2);

/** Rises with a direction's angle, from 0 to 1, at a tenth of the cost. */
function turnOf(x: number, y: number): number {
  const rise = y / (Math.abs(x) + Math.abs(y));
  return (x < 0 ? 2 - rise : y < 0 ? 4 + rise : rise) / 4;
}

/** Fills `inOrder`. Dealing the edges into sectors first leaves few to be moved. */
function sort(edges: number): void {
  for (let sector = 0; sector <= edges + 1; sector++) starts[sector] = 0;
  for (let edge = 0; edge < edges; edge++) starts[((angles[edge]! * edges) | 0) + 1]!++;
  for (let sector = 1; sector <= edges; sector++) starts[sector]! += starts[sector - 1]!;
  for (let edge = 0; edge < edges; edge++) inOrder[starts[(angles[edge]! * edges) | 0]!++] = edge;
  for (let next = 1; next < edges; next++) {
    const edge = inOrder[next]!;
    const angle = angles[edge]!;
    let at = next;
    for (; at > 0 && angles[inOrder[at - 1]!]! > angle; at--) inOrder[at] = inOrder[at - 1]!;
    inOrder[at] = edge;
  }
}

/** The ways to point a cone that no slight turn would better, each as the foes and the allies that it catches. */
export class Aims {
  readonly foes = new Int32Array(MOST_EDGES / 2);
  readonly allies = new Int32Array(MOST_EDGES / 2);
  private count = 0;

  find({ length, widthAtOrigin, widthAtEnd, x, y, size, attacker, firstB }: Layout): void {
    const slope = length === 0 ? 0 : (widthAtEnd - widthAtOrigin) / 2 / length;
    const cosSpread = 1 / Math.sqrt(1 + slope * slope);
    const sinSpread = slope * cosSpread;
    const byA = attacker < firstB;
    let edges = 0;
    let a = 0;
    let b = 0;
    for (let who = 1; who <= size; who++) {
      const across = x[who]! - x[attacker]!;
      const down = y[who]! - y[attacker]!;
      const feet = distance(0, 0, across, down);
      if (who === attacker || feet > length) continue;
      if (feet > 0) {
        const isFoe = who < firstB !== byA;
        // It is caught while the cone points within some angle of its bearing, which is at most a right one.
        const sinFlare = widthAtOrigin && Math.min(1, (widthAtOrigin * cosSpread) / 2 / feet);
        const cosFlare = sinFlare === 0 ? 1 : Math.sqrt(1 - sinFlare * sinFlare);
        const cosBoth = Math.max(0, cosSpread * cosFlare - sinSpread * sinFlare);
        const sinBoth = cosBoth === 0 ? 1 : sinSpread * cosFlare + cosSpread * sinFlare;
        // An ally in line with a foe is caught too.
        const slack = isFoe ? SLACK : 2 * SLACK;
        const cos = cosBoth - slack * sinBoth;
        const sin = sinBoth + slack * cosBoth;
        const enters = turnOf(across * cos + down * sin, down * cos - across * sin);
        const leaves = turnOf(across * cos - down * sin, down * cos + across * sin);
        angles[edges] = enters;
        changes[edges++] = 2 * who + (isFoe ? 1 : 0);
        angles[edges] = leaves;
        changes[edges++] = 2 * who + (isFoe ? 0 : 1);
        if (enters < leaves) continue;
      }
      if (who < firstB) a |= 1 << (who - 1);
      else b |= 1 << (who - firstB);
    }
    sort(edges);

    const [ofA, ofB] = byA ? [this.allies, this.foes] : [this.foes, this.allies];
    let count = 0;
    ofA[0] = a;
    ofB[0] = b;
    // Without branches, which would be guessed wrong half the time.
    for (let at = 0; at < edges; at++) {
      const change = changes[inOrder[at]!]!;
      const who = change >> 1;
      const isOfA = (who - firstB) >> 31;
      a ^= (1 << (who - 1)) & isOfA;
      b ^= (1 << (who - firstB)) & ~isOfA;
      ofA[count] = a;
      ofB[count] = b;
      count += change & ~changes[inOrder[at + 1 < edges ? at + 1 : 0]!]! & 1;
    }
    this.count = count;
  }

  /** The aim that catches the most of `foes` net of `allies`. Of equals, one with the `target` in it, and then the most foes. */
  best(foes: number, allies: number, target: number): number {
    let best = 0;
    let most = -(2 ** 30);
    for (let aim = 0; aim < this.count; aim++) {
      const caught = bitCount(this.foes[aim]! & foes);
      const merit =
        64 * (caught - bitCount(this.allies[aim]! & allies)) +
        32 * ((this.foes[aim]! >> target) & 1) +
        caught;
      if (caught > 0 && merit > most) {
        best = aim;
        most = merit;
      }
    }
    return best;
  }
}
