// Games whose best play can be worked out by hand.
import { expect } from 'vitest';

/** Twice a 95% interval, which chance leaves once in 10,000 times. */
export function expectWithin({ value, low, high }, truth) {
  expect(truth).toBeGreaterThanOrEqual(value - 2 * (value - low));
  expect(truth).toBeLessThanOrEqual(value + 2 * (high - value));
}

/** A smash wins at once, but only once the foe has no points to guard with. Each side has enough for one. */
export const PATIENCE = {
  ruleset: 'blank',
  rules: {
    attacks: { jab: { cost: 1 }, smash: { cost: 6 } },
    defenses: { guard: { cost: 1 } },
    procedure:
      'step resolve:\n  if attack = "smash" and defense = none and d4 > 1: target is beaten by "smash"',
  },
  maxRounds: 10,
  duels: 20_000,
  searchEffort: 0.05,
  a: { points: 10, play: 'best' },
  b: { points: 4, attack: 'none', defense: 'guard' },
};

/** Rock, paper, scissors, where a win with rock counts only half the time. */
export const HANDS = {
  ruleset: 'blank',
  rules: {
    attacks: { rock: { cost: 0 }, paper: { cost: 0 }, scissors: { cost: 0 } },
    chart: {},
    procedure: [
      'each has hand = no attack',
      'beats(who, foe) = who.hand != none and (foe.hand = none or (who.hand = "rock" and foe.hand = "scissors" and d2 = 1)',
      '  or (who.hand = "paper" and foe.hand = "rock") or (who.hand = "scissors" and foe.hand = "paper"))',
      'step round:',
      '  in secret:',
      '    for each attacker:',
      '      chooseAttack',
      '      count attacks for attacker',
      '      attacker.hand = attack',
      '  for each attacker where beats(attacker, target): attacker wins by "hand"',
    ].join('\n'),
  },
  maxRounds: 1,
  searchEffort: 0.02,
  both: { play: 'best' },
};
