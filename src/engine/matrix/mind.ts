import { bitsWhere, lowestBit } from '../bits.js';
import type { Dice } from '../dice/dice.js';
import type { Side } from '../endings.js';
import { affordable, Chooser, NOTHING } from '../tactics.js';
import type { Attack, Defense, Sheet } from './setup.js';
import { lookUp } from './setup.js';

// A mind's row of the state.
const ATTACK_POOL = 0;
const DEFENSE_POOL = 1;
const HP = 2;
/** What picks its column of the defenseless matrix. */
const COLUMN = 3;
// The options of its tactics that it knows, as bit sets.
const KNOWN_ATTACKS = 4;
const KNOWN_DEFENSES = 5;
// Kept only under `counter`: the foe's last attack, and its last defense plus 1, so that 0 is none.
const ATTACK_SEEN = 6;
const DEFENSE_SEEN = 7;
export const MIND_SIZE = 8;

/** A combatant in a duel: its sheet, and a view of its row of the duel's state. */
export class Mind {
  private readonly attackChooser: Chooser;
  private readonly defenseChooser: Chooser;
  /** Filled anew for each choice under `counter`, since the matrix's row moves with its strength. */
  private readonly merits: Float64Array;

  constructor(
    readonly sheet: Sheet,
    readonly side: Side,
    private readonly row: Int32Array,
    private readonly foeDefenses: readonly Defense[],
  ) {
    this.merits = new Float64Array(Math.max(sheet.attacks.options.length, sheet.defenses.length));
    this.attackChooser = new Chooser(sheet.attacks, [this.merits]);
    this.defenseChooser = new Chooser(sheet.defenseMenu, [this.merits]);
  }

  /** It knows every mode until `knows` says otherwise. */
  reset(strength: number, column: number): void {
    const { row } = this;
    row[ATTACK_POOL] = row[DEFENSE_POOL] = strength;
    row[HP] = this.sheet.hp;
    row[COLUMN] = column;
    row[KNOWN_ATTACKS] = row[KNOWN_DEFENSES] = -1;
    row[ATTACK_SEEN] = row[DEFENSE_SEEN] = NOTHING;
  }

  /** Limits it to so many of each table's first modes. */
  knows(attacks: number, defenses: number): void {
    this.row[KNOWN_ATTACKS] = bitsWhere(this.sheet.attacks.options, ({ id }) => id < attacks);
    this.row[KNOWN_DEFENSES] = bitsWhere(this.sheet.defenses, ({ id }) => id < defenses);
  }

  get attackPool(): number {
    return this.row[ATTACK_POOL]!;
  }

  get defensePool(): number {
    return this.row[DEFENSE_POOL]!;
  }

  get hp(): number {
    return this.row[HP]!;
  }

  get column(): number {
    return this.row[COLUMN]!;
  }

  get attackStrength(): number {
    return this.attackPool + this.sheet.boost;
  }

  get totalStrength(): number {
    return this.attackStrength + this.defensePool;
  }

  /** As a bit set of its tactic's options. */
  usableAttacks(): number {
    const { attacks, reserve, leastStrength } = this.sheet;
    return this.attackStrength < leastStrength
      ? 0
      : affordable(attacks.options, this.attackPool - reserve) & this.row[KNOWN_ATTACKS]!;
  }

  chooseAttack(dice: Dice, slot: number): number {
    const seen = this.row[DEFENSE_SEEN]!;
    if (seen !== NOTHING) this.weighAttacks(seen - 1);
    return this.attackChooser.among(this.usableAttacks(), dice, slot, seen === NOTHING ? NOTHING : 0);
  }

  /** Its position in `sheet.defenses`, or `NOTHING`. The attacker has not paid yet. */
  chooseDefense(dice: Dice, slot: number, attacker: Mind, attack: Attack): number {
    const { defenseMenu, defenseChoice } = this.sheet;
    const usable = affordable(defenseMenu.options, this.defensePool) & this.row[KNOWN_DEFENSES]!;
    if (defenseChoice !== 'secret') return this.mostEffective(usable, attack, attacker.totalStrength);
    const seen = this.row[ATTACK_SEEN]!;
    if (seen !== NOTHING) this.weighDefenses(attacker.sheet.attacks.options[seen]!);
    return this.defenseChooser.among(usable, dice, slot, seen === NOTHING ? NOTHING : 0);
  }

  /** Each learns the other's mode. A mind that was surprised shows nothing of how it defends. */
  showModes(attack: number, target: Mind, defense: number | undefined): void {
    if (target.sheet.defenseMenu.counters) target.row[ATTACK_SEEN] = attack;
    if (this.sheet.attacks.counters && defense !== undefined && target.sheet.psionic)
      this.row[DEFENSE_SEEN] = defense + 1;
  }

  drain(attack: number, defense: number): void {
    this.row[ATTACK_POOL] = Math.max(0, this.attackPool - attack);
    this.row[DEFENSE_POOL] = Math.max(0, this.defensePool - defense);
  }

  /** Points come off its attack strength, and what is left of them off its hit points. */
  wound(points: number): void {
    this.row[HP] = Math.max(0, this.hp - Math.max(0, points - this.attackPool));
    this.drain(points, 0);
  }

  /** Of the usable modes that work, the one with the lowest entry, counting its cost if it is `informed`. */
  private mostEffective(usable: number, attack: Attack, strength: number): number {
    const { defenses, defenseChoice } = this.sheet;
    const entries = lookUp(attack.matrix, strength);
    let best = NOTHING;
    let least = Number.POSITIVE_INFINITY;
    for (let left = usable; left !== 0; left &= left - 1) {
      const option = lowestBit(left);
      const { cost, stopsCrush } = defenses[option]!;
      if (attack.crush && !stopsCrush) continue;
      const loss = entries[option]!.entry + (defenseChoice === 'informed' && !attack.crush ? cost : 0);
      if (loss > least || (loss === least && cost >= defenses[best]!.cost)) continue;
      best = option;
      least = loss;
    }
    return best;
  }

  /** A merit is a share of a win: the chance to kill, or the damage over a total strength like its own. */
  private weighAttacks(defense: number): void {
    const { options } = this.sheet.attacks;
    for (let option = 0; option < options.length; option++) {
      const attack = options[option]!;
      const met = defense !== NOTHING && (!attack.crush || this.foeDefenses[defense]!.stopsCrush);
      const cell = met ? lookUp(attack.matrix, this.totalStrength)[defense]! : undefined;
      const entry = cell?.entry ?? lookUp(lookUp(attack.defenseless, this.attackStrength), this.column);
      this.merits[option] =
        entry < 0
          ? 1
          : attack.crush
            ? entry / 100
            : (cell?.damage ?? entry) / Math.max(1, this.totalStrength);
    }
  }

  private weighDefenses(attack: Attack): void {
    const entries = lookUp(attack.matrix, this.totalStrength);
    for (const [option, { stopsCrush }] of this.sheet.defenses.entries())
      this.merits[option] = attack.crush && !stopsCrush ? Number.NEGATIVE_INFINITY : -entries[option]!.entry;
  }
}
