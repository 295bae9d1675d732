// The yardstick for the general back end: crush against whip as one would first write it, with objects and
// seedrandom's default generator, and with the same things counted.
import seedrandom from 'seedrandom';

const ATTACKS = {
  crush: { cost: 5, dice: 2, sides: 4, ability: 'wis', chart: { empty: -5, shield: 2 } },
  whip: { cost: 3, dice: 1, sides: 4, ability: 'dex', chart: { empty: 1, shield: -4 } },
};
const DEFENSES = { empty: { cost: 1, hardness: 0 }, shield: { cost: 1, hardness: 1 } };

const modifier = (score) => Math.floor((score - 10) / 2);

function combatant(attack, defense) {
  const abilities = { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 };
  return { attack, defense, abilities, points: 60, flatFooted: true, attacks: 0, hits: 0, damage: 0 };
}

function takeTurn(roll, attacker, target) {
  const attack = ATTACKS[attacker.attack];
  attacker.flatFooted = false;
  if (attacker.points < attack.cost) return false;
  attacker.points -= attack.cost;
  attacker.attacks++;
  const defense = DEFENSES[target.defense];
  const defends = !target.flatFooted && target.points >= defense.cost;
  if (defends) target.points -= defense.cost;
  const dc =
    roll(20) + modifier(attacker.abilities[attack.ability]) + (defends ? attack.chart[target.defense] : 8);
  if (roll(20) + 4 + modifier(target.abilities.wis) >= dc) return false;
  let rolled = 0;
  for (let die = 0; die < attack.dice; die++) rolled += roll(attack.sides);
  const damage = Math.max(0, rolled - (defends ? defense.hardness : 0));
  attacker.hits++;
  attacker.damage += damage;
  target.abilities[attack.ability] -= damage;
  return target.abilities[attack.ability] <= 0;
}

function duel(roll) {
  const a = combatant('crush', 'shield');
  const b = combatant('whip', 'empty');
  const [first, second] = (roll(20) - roll(20) || roll(2) - 1.5) > 0 ? [a, b] : [b, a];
  let rounds = 0;
  let winner;
  while (!winner && [a, b].some((each) => each.points >= ATTACKS[each.attack].cost)) {
    rounds++;
    if (takeTurn(roll, first, second)) winner = first;
    else if (takeTurn(roll, second, first)) winner = second;
  }
  const counts = { winA: Number(winner === a), winB: Number(winner === b), rounds };
  for (const [side, { attacks, hits, damage, points }] of [
    ['A', a],
    ['B', b],
  ]) {
    counts[side] = { attacks, hits, damage, spent: 60 - points, pointsLeft: points };
  }
  return counts;
}

/** Gives A's win rate, by which the benchmark checks that this is the same duel. */
export function playWithObjects(duels) {
  const random = seedrandom('1');
  const roll = (sides) => Math.floor(random() * sides) + 1;
  const blank = () => ({ attacks: 0, hits: 0, damage: 0, spent: 0, pointsLeft: 0 });
  const totals = { winA: 0, winB: 0, rounds: 0, A: blank(), B: blank() };
  for (let played = 0; played < duels; played++) {
    const counts = duel(roll);
    totals.winA += counts.winA;
    totals.winB += counts.winB;
    totals.rounds += counts.rounds;
    for (const side of ['A', 'B']) for (const key in counts[side]) totals[side][key] += counts[side][key];
  }
  return totals.winA / duels;
}
