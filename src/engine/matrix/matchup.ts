// From a cell to its sheets. What the editions read differently is settled here, so that `Mind` need not ask.

import { tacticTraits, warnIdle } from '../combatant.js';
import type { Side } from '../endings.js';
import { other } from '../endings.js';
import { nearestBand } from '../grid.js';
import type { Fighter } from '../groups/roster.js';
import { modeName } from '../names.js';
import type { Profile, Remarks } from '../ruleset.js';
import { menuOf, modesOf } from '../tactics.js';
import type { MatrixRules, Minded } from './fields.js';
import { SHIELD } from './fields.js';
import type { Attack, Defense, MatrixScene, Range, Reading, Sheet } from './setup.js';
import { banded } from './setup.js';
import { LETTERS, WAYS } from './ways.js';

function defensesOf(who: Minded, rules: MatrixRules, { crusherUsesShield }: Reading): readonly string[] {
  if (!who.psionic) return [];
  const crushes =
    crusherUsesShield &&
    SHIELD in rules.defenses &&
    modesOf(who.attack).some((id) => rules.attacks[id]!.special === 'crush');
  return [...new Set([...modesOf(who.defense), ...(crushes ? [SHIELD] : [])])];
}

/** Adds the rules that it looks up to `reads`. */
export function makeSheet(
  scene: MatrixScene,
  { who, side, name }: Fighter<Minded>,
  reading: Reading,
  reads: string[],
): Sheet {
  const { rules } = scene;
  const defense = (id: string): Defense => {
    reads.push(`defenses.${id}`);
    const mode = rules.defenses[id]!;
    return {
      id: Object.keys(rules.defenses).indexOf(id),
      name: modeName(id, mode),
      cost: mode.cost,
      stopsCrush: id === SHIELD || !reading.onlyShieldStopsCrush,
    };
  };
  return {
    name,
    psionic: who.psionic,
    hp: who.hp,
    reserve: who.reserve,
    boost: who.helm ? reading.helmStrength : 0,
    leastStrength: foeOf(scene, side).psionic ? 0 : rules.blast.leastStrength,
    attacks: menuOf(who.psionic ? who.attack : 'none', (id) => makeAttack(scene, side, id, reading, reads)),
    defenses: defensesOf(who, rules, reading).map(defense),
    defenseMenu: menuOf(who.psionic ? who.defense : 'none', defense),
    defenseChoice: rules.rulings.defenseChoice,
  };
}

const foeOf = ({ teams }: MatrixScene, side: Side): Minded => teams[other(side)][0]!.who;
const NO_BANDS = { tops: [], entries: [] };

function makeAttack(
  scene: MatrixScene,
  side: Side,
  id: string,
  reading: Reading,
  reads: string[],
): Attack | undefined {
  const { rules, distance } = scene;
  const foe = foeOf(scene, side);
  const mode = rules.attacks[id]!;
  const { shortRange = mode.range, mediumRange = mode.range } = mode;
  reads.push(`attacks.${id}`);
  if (distance > mode.range || (!foe.psionic && mode.special !== 'blast')) return undefined;
  const range: Range = distance <= shortRange ? 'short' : distance <= mediumRange ? 'medium' : 'long';
  const crush = mode.special === 'crush';
  const attack = {
    id: Object.keys(rules.attacks).indexOf(id),
    name: modeName(id, mode),
    cost: crush && reading.partialCrush ? Math.min(1, mode.cost) : mode.cost,
    price: mode.cost,
    crush,
  };
  if (!foe.psionic)
    return {
      ...attack,
      matrix: NO_BANDS,
      defenseless: NO_BANDS,
      blast: blastOn(foe, range, rules, reading, reads),
    };

  const defenses = defensesOf(foe, rules, reading);
  for (const band of Object.keys(rules.matrix))
    reads.push(...defenses.map((defense) => `matrix.${band}.${id}.${defense}`));
  reads.push(
    ...Object.keys(rules.defenseless).map((band) => `defenseless.${band}.${id}`),
    ...(range === 'short' ? [] : ['range']),
  );
  return {
    ...attack,
    matrix: banded(rules.matrix, (row, before) =>
      defenses.map((defense) => {
        const entry = row[id]![defense]!;
        return {
          entry,
          damage: range === 'short' ? entry : reading.damageAt(range, entry, before?.[id]?.[defense]),
        };
      }),
    ),
    defenseless: banded(rules.defenseless, (row) =>
      banded(row[id]!, (entry) => (typeof entry === 'number' ? entry : ~WAYS.indexOf(LETTERS[entry]))),
    ),
  };
}

function blastOn(
  foe: Minded,
  range: Range,
  rules: MatrixRules,
  reading: Reading,
  reads: string[],
): Attack['blast'] {
  const [saves, effects] = [rules.blastSaves, rules.blastEffects].map((table) =>
    nearestBand(table, reading.wits(foe)),
  ) as [string, string];
  const { magicUser, cleric, helm } = rules.blast;
  const byClass = foe.class === 'magic-user' ? magicUser : foe.class === 'cleric' ? cleric : 0;
  reads.push('blast', `blastSaves.${saves}.${range}`, `blastEffects.${effects}`);
  return {
    save: rules.blastSaves[saves]![range] - byClass - (foe.helm ? helm : 0) - foe.saveBonus,
    effects: banded(rules.blastEffects[effects]!, (effect) => WAYS.indexOf(effect)),
  };
}

/** What is known of a mind before any die is rolled. */
export interface Prospects {
  readonly traits: readonly string[];
  /** The most attack strength that it can have, and the most attack modes that it can know. */
  readonly strength: number;
  readonly modes?: number;
}

export function profileOf(
  { rules }: MatrixScene,
  fighter: Fighter<Minded>,
  sheet: Sheet,
  { traits, strength, modes = Infinity }: Prospects,
  remarks: Remarks,
): Profile {
  const { who } = fighter;
  const { options } = sheet.attacks;
  const known = options.filter(({ id }) => id < modes);
  const reasons: readonly (readonly [boolean, string])[] = [
    [
      options.length === 0,
      sheet.leastStrength > 0
        ? 'only a blast within its range can reach a non-psionic'
        : 'the foe is out of range',
    ],
    [known.length === 0, 'it has too few powers to know those modes'],
    [
      strength + sheet.boost < sheet.leastStrength,
      `it takes an attack strength of ${sheet.leastStrength} to attack a non-psionic`,
    ],
    [known.every(({ cost }) => cost > strength - sheet.reserve), 'it has too few points'],
  ];
  const [, why] = reasons.find(([holds]) => holds) ?? [];
  if (why !== undefined) warnIdle(fighter, why, remarks);
  const helm = who.helm ? ['helm of telepathy'] : [];
  return {
    traits: who.psionic
      ? [...traits, `${who.hp} hp`, ...helm, ...tacticTraits(who, rules)]
      : [`non-psionic ${who.class}`, `Int ${who.abilities.int}`, `Wis ${who.abilities.wis}`, ...helm],
    damageUnit: 'strength points',
    idle: why !== undefined,
  };
}
