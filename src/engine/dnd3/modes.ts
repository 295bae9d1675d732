// A combatant's modes, as they stand in this fight.
import { ABILITIES } from '../combatant.js';
import type { Throw } from '../dice/notation.js';
import { parseThrow } from '../dice/notation.js';
import { other } from '../endings.js';
import type { Fighter } from '../groups/roster.js';
import { feetBetween } from '../groups/roster.js';
import { modeName } from '../names.js';
import type { Scene } from '../ruleset.js';
import { modesOf } from '../tactics.js';
import type { Combatant, Rules } from './fields.js';
import { NONPSIONIC, UNANSWERED, WEAPON } from './fields.js';
import type { Attack, Defense } from './setup.js';
import { FIRST_DEFENSE_COLUMN } from './setup.js';

const NO_DICE: Throw = { count: 0, sides: 1, bonus: 0 };

/** Holds the weapon's place in a tactic. Its numbers are on the sheet. */
const STRIKE: Attack = {
  id: -1,
  name: WEAPON,
  cost: 0,
  range: 0,
  cone: false,
  level: 0,
  keyedTo: 0,
  damages: 0,
  dice: NO_DICE,
  stun: NO_DICE,
  ignoresHardness: false,
  chart: [],
};

export const isStrike = ({ id }: Attack): boolean => id === STRIKE.id;

/** Adds the rules that it looks up to `reads`. */
export class Modes {
  private readonly distances: readonly number[];
  private readonly moving: boolean;

  constructor(
    private readonly scene: Scene<Rules, Combatant>,
    private readonly self: Fighter<Combatant>,
    private readonly keyedTo: number | undefined,
    private readonly reads: string[],
  ) {
    this.distances = scene.teams[other(self.side)].map((foe) => feetBetween(self, foe));
    this.moving = scene.teams.flat().some(({ who }) => modesOf(who.attack).includes(WEAPON));
  }

  /** `undefined` for one that it can never use. */
  attack(id: string): Attack | undefined {
    const { reads, self } = this;
    const { rules, teams } = this.scene;
    if (id === WEAPON) return STRIKE;
    if (!self.who.psionic) return undefined;
    const mode = rules.attacks[id]!;
    const { base, perTwoLevels } = rules.closeRange;
    const range = mode.range === 'close' ? base + perTwoLevels * Math.floor(self.who.level / 2) : mode.range;
    reads.push(`attacks.${id}`, ...(mode.range === 'close' ? ['closeRange'] : []));
    if (!this.moving && this.distances.every((feet) => feet > range)) return undefined;

    const victims = mode.cone ? teams.flat().filter((each) => each !== self) : teams[other(self.side)];
    const met = new Set(
      victims.flatMap(({ who }) => (who.psionic ? [UNANSWERED, ...modesOf(who.defense)] : [NONPSIONIC])),
    );
    reads.push(...[...met].map((column) => `chart.${id}.${column}`));
    const thrown = (notation: string, column: string): Throw => {
      const { count, sides, bonus } = parseThrow(notation);
      return met.has(column) ? { count, sides, bonus: bonus + self.who.damageBonus } : NO_DICE;
    };
    return {
      id: Object.keys(rules.attacks).indexOf(id),
      name: modeName(id, mode),
      cost: mode.cost,
      range,
      cone: mode.cone ?? false,
      level: mode.level ?? 0,
      keyedTo: this.keyedTo ?? ABILITIES.indexOf(mode.ability),
      damages: ABILITIES.indexOf(mode.ability),
      dice: thrown(mode.damage, UNANSWERED),
      stun: thrown(mode.stun ?? mode.damage, NONPSIONIC),
      ignoresHardness: mode.ignoresHardness ?? false,
      chart: [UNANSWERED, NONPSIONIC, ...Object.keys(rules.defenses)].map((column) =>
        met.has(column) ? rules.chart[id]![column]! : 0,
      ),
    };
  }

  /** One on one, the distance can only shrink. */
  alwaysReach(attacks: readonly Attack[]): boolean {
    const steady = !this.moving || this.scene.teams.flat().length === 2;
    return (
      steady &&
      attacks.every((attack) => !isStrike(attack) && this.distances.every((feet) => feet <= attack.range))
    );
  }

  defense(id: string): Defense {
    const { defenses } = this.scene.rules;
    const mode = defenses[id]!;
    this.reads.push(`defenses.${id}`);
    const column = FIRST_DEFENSE_COLUMN + Object.keys(defenses).indexOf(id);
    return { column, name: modeName(id, mode), cost: mode.cost, hardness: mode.hardness, aura: mode.aura };
  }
}
