// A combatant's modes, as they stand against these foes from where it is.
import { bitsWhere } from '../bits.js';
import { parseThrow } from '../dice/notation.js';
import { aimsOf } from '../groups/cone.js';
import type { Fighter } from '../groups/roster.js';
import { feetBetween } from '../groups/roster.js';
import { modeName } from '../names.js';
import { isInOrder, modesOf } from '../tactics.js';
import type { Combatant, Rules } from './fields.js';
import { NATURAL_DEFENSE } from './fields.js';
import type { Attack, Defense } from './setup.js';

type Member = Fighter<Combatant>;

/** Where mental barrier has a price, a psionic must ask for it and pay. A non-psionic has it by nature. */
export function hasFreeBarrier({ psionic }: Combatant, { defenses }: Rules): boolean {
  return !psionic || defenses[NATURAL_DEFENSE]!.cost === 0;
}

/** Adds the rules that it looks up to `reads`. */
export class Modes {
  constructor(
    private readonly rules: Rules,
    private readonly self: Member,
    private readonly allies: readonly Member[],
    private readonly foes: readonly Member[],
    private readonly reads: string[],
  ) {}

  /** `undefined` for one that reaches no foe. */
  attack(id: string): Attack | undefined {
    const { rules, reads, self } = this;
    const mode = rules.attacks[id]!;
    const reach = this.reach(id);
    if (reach.reaches === 0) return undefined;
    const held = new Set(this.foes.flatMap(({ who }) => this.heldBy(who)));
    reads.push(`attacks.${id}.damage`, ...[...held].map((defense) => `chart.${id}.${defense}`));
    if (rules.rulings.victory !== 'breach' && mode.invadeDice) reads.push(`attacks.${id}.invadeDice`);
    if (mode.special === 'cone' && this.foes.length + this.allies.length > 2) reads.push('cone');
    return {
      id: Object.keys(rules.attacks).indexOf(id),
      ...reach,
      dice: parseThrow(mode.damage),
      special: mode.special,
      invades: mode.invades,
      invadeDice: parseThrow(mode.invadeDice ?? mode.damage),
      chart: [
        ...Object.keys(rules.defenses).map((defense) => (held.has(defense) ? rules.chart[id]![defense]! : 0)),
        0,
      ],
      ...(mode.special === 'cone' && {
        allyPenalties: this.reach(id, this.allies).penalties,
        aims: aimsOf({ ...rules.cone, length: mode.range }, self, this.foes, this.allies),
      }),
    };
  }

  reach(id: string, others = this.foes): Pick<Attack, 'name' | 'cost' | 'penalties' | 'reaches'> {
    const { attacks, modifiers } = this.rules;
    const mode = attacks[id]!;
    const { range, shortRange = range, mediumRange = range } = mode;
    const distances = others.map((each) => feetBetween(this.self, each));
    this.reads.push(`attacks.${id}.cost`);
    // Within the shortest of all ranges, it makes no difference which mode has which.
    const close = Math.min(...Object.values(attacks).map((each) => each.shortRange ?? each.range));
    if (distances.some((feet) => feet > close)) {
      const ranges = ['shortRange', 'mediumRange', 'range'].filter((key) => key in mode);
      this.reads.push(
        ...ranges.map((key) => `attacks.${id}.${key}`),
        'modifiers.mediumRange',
        'modifiers.longRange',
      );
    }
    const penalty = (feet: number): number =>
      feet <= mediumRange ? modifiers.mediumRange : modifiers.longRange;
    return {
      name: modeName(id, mode),
      cost: mode.cost,
      penalties: distances.map((feet) => (feet <= shortRange || feet > range ? 0 : penalty(feet))),
      reaches: bitsWhere(distances, (feet) => feet <= range),
    };
  }

  defense(id: string): Defense {
    const mode = this.rules.defenses[id]!;
    const { shelter } = mode;
    this.reads.push(`defenses.${id}`);
    const inside = (ally: Member): boolean =>
      ally !== this.self && feetBetween(this.self, ally) <= (shelter ?? 0);
    return {
      id: Object.keys(this.rules.defenses).indexOf(id),
      name: modeName(id, mode),
      cost: mode.cost,
      perAttacker: mode.perAttacker ?? 0,
      shelters: shelter === undefined ? undefined : bitsWhere(this.allies, inside),
    };
  }

  /** What it holds, for nothing, in a round when its tactic gives it no defense. */
  fallback(): Defense {
    const barrier = this.defense(NATURAL_DEFENSE);
    return hasFreeBarrier(this.self.who, this.rules)
      ? { ...barrier, cost: 0 }
      : { id: Object.keys(this.rules.defenses).length, name: 'no defense', cost: 0, perAttacker: 0 };
  }

  /** The defenses that a combatant can come to hold. Once one is free, it never falls back on mental barrier. */
  private heldBy(who: Combatant): readonly string[] {
    const { psionic, defense } = who;
    const chosen = psionic ? modesOf(defense) : [];
    const free = chosen.findIndex((id) => this.rules.defenses[id]!.cost === 0);
    if (free < 0) return hasFreeBarrier(who, this.rules) ? [...chosen, NATURAL_DEFENSE] : chosen;
    return isInOrder(defense) ? chosen.slice(0, free + 1) : chosen;
  }
}
