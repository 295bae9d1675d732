// The plans of one side that a stage's matrix is made of.
import type { Plans } from './choices.js';
import { MOST_PLANS } from './choices.js';

export class InPlay {
  plans!: Plans;
  count = 0;
  /** Of each, its number among all the plans, and its share of the equilibrium. */
  readonly numbers = new Int32Array(MOST_PLANS);
  readonly shares = new Float64Array(MOST_PLANS);

  begin(plans: Plans, withAll: boolean): void {
    this.plans = plans;
    this.count = withAll ? plans.count : 0;
    for (let at = 0; at < this.count; at++) this.numbers[at] = at;
  }

  private sumOf(plan: number, byChoice: Float64Array): number {
    const { starts, choices } = this.plans;
    let sum = 0;
    for (let at = starts[plan]!, end = starts[plan + 1]!; at < end; at++) sum += byChoice[choices[at]!]!;
    return sum;
  }

  /** Takes in the plan that gains most, and says so, if it gains more than all that are in play. */
  takeBest(gains: Float64Array): boolean {
    const { numbers } = this;
    let most = -Infinity;
    for (let at = 0; at < this.count; at++) most = Math.max(most, this.sumOf(numbers[at]!, gains));
    let best = -1;
    for (let plan = 0; plan < this.plans.count; plan++) {
      const gain = this.sumOf(plan, gains);
      if (gain <= most) continue;
      most = gain;
      best = plan;
    }
    if (best >= 0) numbers[this.count++] = best;
    return best >= 0;
  }

  mixInto(mix: Float64Array): void {
    const { starts, choices, atRandom } = this.plans;
    for (let choice = 0; choice < atRandom.length; choice++) mix[choice] = 0;
    for (let each = 0; each < this.count; each++) {
      const plan = this.numbers[each]!;
      const share = this.shares[each]!;
      if (share > 0) for (let at = starts[plan]!; at < starts[plan + 1]!; at++) mix[choices[at]!]! += share;
    }
  }
}
