// What the rule text is given of a combatant.
import type { Sheet } from '../compile/cell-data.js';
import { unwatched } from '../compile/reading.js';
import { A, other } from '../endings.js';
import type { Fighter } from '../groups/roster.js';
import { feetBetween } from '../groups/roster.js';
import type { Remarks, Scene } from '../ruleset.js';
import { isInOrder, modesOf } from '../tactics.js';
import type { Needs } from './character.js';
import { makeCharacter } from './character.js';
import type { Combatant, Rules } from './fields.js';
import { NATURAL_DEFENSE } from './fields.js';

export type DarkSunScene = Scene<Rules, Combatant>;

const WITHOUT_PSIONICS = { attack: 'none', defense: 'none', stack: 1, calledShot: false, block: 'never' };

const attacksOf = ({ psionic, attack }: Combatant): readonly string[] => (psionic ? modesOf(attack) : []);

/** Where mental barrier has a price, a psionic must ask for it and pay. A non-psionic has it by nature. */
export function hasFreeBarrier({ psionic }: Combatant, { defenses }: Rules): boolean {
  return !psionic || defenses[NATURAL_DEFENSE]!.cost === 0;
}

export function needsOf({ rules, teams, surprise }: DarkSunScene, { side }: Fighter<Combatant>): Needs {
  const { victory } = rules.rulings;
  const attackers = teams[other(side)].map(({ who }) => who).filter((foe) => attacksOf(foe).length > 0);
  const isSubtle = (foe: Combatant): boolean =>
    foe.calledShot && attacksOf(foe).some((id) => rules.attacks[id]!.special === 'subtle');
  return {
    save:
      (victory !== 'breach' && attackers.length > 0) ||
      (surprise === other(side) && attackers.some(isSubtle)),
    hp: victory === 'death' && attackers.length > 0,
  };
}

export function sheetOf(scene: DarkSunScene, fighter: Fighter<Combatant>, remarks: Remarks): Sheet {
  const { rules, teams } = scene;
  const { who, path, side } = fighter;
  if (!Object.hasOwn(rules.defenses, NATURAL_DEFENSE)) {
    remarks.error('rules.defenses', `${NATURAL_DEFENSE} cannot be removed: every mind falls back on it`);
    return { fields: {}, private: {} };
  }
  const { maxStack } = unwatched(rules.rulings);
  if (who.psionic && who.stack > maxStack)
    remarks.error(
      `${path}.stack`,
      `expected a whole number from 1 to ${maxStack} (the ruling maxStack), but found ${who.stack}`,
    );
  const { attacksInTwoRounds, saveVsSpell, ...character } = makeCharacter(
    fighter,
    rules,
    needsOf(scene, fighter),
    remarks,
  );
  return {
    fields: {
      ...who,
      ...character,
      ...(!who.psionic && WITHOUT_PSIONICS),
      get saveVsSpell(): number {
        return saveVsSpell();
      },
    },
    private: {
      attacksInTwoRounds,
      fallback: heldBy(who, rules).findLast((id) => !who.psionic || rules.defenses[id]!.cost === 0),
      blocksWith: who.psionic && who.block !== 'never' ? blockMode(rules, path, remarks) : undefined,
      ...forCones(scene, fighter),
      isAlone: teams[side].length === 1,
      isOfA: side === A,
    },
  };
}

/** The defenses that a combatant can come to hold. Once one is free, it never falls back on mental barrier. */
function heldBy(who: Combatant, rules: Rules): readonly string[] {
  const chosen = who.psionic ? modesOf(who.defense) : [];
  const free = chosen.findIndex((id) => rules.defenses[id]!.cost === 0);
  if (free < 0) return hasFreeBarrier(who, rules) ? [...chosen, NATURAL_DEFENSE] : chosen;
  return isInOrder(who.defense) ? chosen.slice(0, free + 1) : chosen;
}

function blockMode({ attacks }: Rules, path: string, remarks: Remarks): string | undefined {
  const id = Object.keys(attacks).find((each) => attacks[each]!.special === 'block');
  if (id === undefined) remarks.error(`${path}.block`, 'these rules have no attack mode that can block');
  return id;
}

/** What matters only where a cone can catch an ally. */
function forCones({ rules, teams }: DarkSunScene, { side }: Fighter<Combatant>): Sheet['private'] {
  const [allies, foes] = [teams[side], teams[other(side)]];
  const hasCone = ({ who }: Fighter<Combatant>): boolean =>
    attacksOf(who).some((id) => rules.attacks[id]!.special === 'cone');
  if (allies.length === 1 || !allies.some(hasCone)) return {};
  const inRangeOf = (foe: Fighter<Combatant>): readonly string[] =>
    attacksOf(foe.who).filter((id) =>
      allies.some((ally) => feetBetween(foe, ally) <= rules.attacks[id]!.range),
    );
  return {
    chartedDefenses: [...new Set(foes.flatMap(({ who }) => heldBy(who, rules)))],
    fearedAttacks: [...new Set(foes.flatMap(inRangeOf))],
  };
}
