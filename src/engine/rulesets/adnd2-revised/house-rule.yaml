extends: blank
procedure: combat.rules

sheet:
  psionic: true
  class: [psionicist, wild-talent]
  abilities: { str: 10, dex: 10, con: 10, int: 10, wis: 15, cha: 10 }
  points: meanPoints
  mthac0: baseMthac0
  mac: baseMac
  dice: { from: 1, to: 100 }

columns:
  attacks: { damage: 1d4, shortRange: 0, mediumRange: 0, range: 0 }

attacks:
  mind-thrust: { cost: 2, damage: 1d4, shortRange: 90, mediumRange: 180, range: 270 }
  ego-whip: { cost: 4, damage: 1d6, shortRange: 120, mediumRange: 240, range: 360 }
  id-insinuation: { cost: 6, damage: 1d8, shortRange: 180, mediumRange: 360, range: 540 }
  psychic-crush: { cost: 8, damage: 1d10, shortRange: 150, mediumRange: 150, range: 150 }
  psionic-blast: { cost: 10, damage: 1d12, shortRange: 60, mediumRange: 120, range: 180 }

defenses:
  mind-blank: { cost: 3 }
  thought-shield: { cost: 2 }
  mental-barrier: { cost: 5 }
  intellect-fortress: { cost: 4 }
  tower-of-iron-will: { cost: 6 }

chart:
  mind-thrust:
    { mind-blank: 5, thought-shield: 3, mental-barrier: -2, intellect-fortress: -3, tower-of-iron-will: -5 }
  ego-whip:
    { mind-blank: 3, thought-shield: 4, mental-barrier: 2, intellect-fortress: -4, tower-of-iron-will: -3 }
  id-insinuation:
    { mind-blank: -5, thought-shield: -3, mental-barrier: -1, intellect-fortress: 2, tower-of-iron-will: 5 }
  psychic-crush:
    { mind-blank: 1, thought-shield: -4, mental-barrier: 4, intellect-fortress: -1, tower-of-iron-will: -2 }
  psionic-blast:
    { mind-blank: -3, thought-shield: 2, mental-barrier: -5, intellect-fortress: 4, tower-of-iron-will: 3 }

tables:
  rangeModifiers: { medium: -2, long: -5 }
  growth: { psionicist: 15, lastRolledLevel: 8, perLaterLevel: 3, wildTalent: 10, perWildLevel: 4 }
  scores:
    15: { baseMac: 10, macModifier: 0, psp: 0, attack: 0 }
    16: { baseMac: 9, macModifier: -1, psp: 1, attack: 1 }
    17: { baseMac: 8, macModifier: -1, psp: 2, attack: 1 }
    18: { baseMac: 7, macModifier: -2, psp: 3, attack: 2 }
    19: { baseMac: 6, macModifier: -2, psp: 4, attack: 2 }
    20: { baseMac: 5, macModifier: -3, psp: 5, attack: 3 }
    21: { baseMac: 4, macModifier: -3, psp: 6, attack: 3 }
    22: { baseMac: 3, macModifier: -3, psp: 7, attack: 3 }
    23: { baseMac: 2, macModifier: -4, psp: 8, attack: 4 }
    24: { baseMac: 1, macModifier: -4, psp: 9, attack: 4 }
    25: { baseMac: 0, macModifier: -4, psp: 10, attack: 4 }
  levels:
    1: { mthac0: 20, wildMthac0: 20, modes: 1, attacksInTwoRounds: 2 }
    2: { mthac0: 19, wildMthac0: 20, modes: 1, attacksInTwoRounds: 2 }
    3: { mthac0: 18, wildMthac0: 19, modes: 2, attacksInTwoRounds: 2 }
    4: { mthac0: 17, wildMthac0: 19, modes: 2, attacksInTwoRounds: 2 }
    5: { mthac0: 16, wildMthac0: 18, modes: 3, attacksInTwoRounds: 2 }
    6: { mthac0: 15, wildMthac0: 18, modes: 3, attacksInTwoRounds: 2 }
    7: { mthac0: 14, wildMthac0: 17, modes: 4, attacksInTwoRounds: 3 }
    8: { mthac0: 13, wildMthac0: 17, modes: 4, attacksInTwoRounds: 3 }
    9: { mthac0: 12, wildMthac0: 16, modes: 5, attacksInTwoRounds: 3 }
    10: { mthac0: 11, wildMthac0: 16, modes: 5, attacksInTwoRounds: 3 }
    11: { mthac0: 10, wildMthac0: 15, modes: 5, attacksInTwoRounds: 3 }
    12: { mthac0: 9, wildMthac0: 15, modes: 5, attacksInTwoRounds: 3 }
    13: { mthac0: 8, wildMthac0: 14, modes: 5, attacksInTwoRounds: 4 }
    14: { mthac0: 7, wildMthac0: 14, modes: 5, attacksInTwoRounds: 4 }
    15: { mthac0: 6, wildMthac0: 13, modes: 5, attacksInTwoRounds: 4 }
    16: { mthac0: 5, wildMthac0: 13, modes: 5, attacksInTwoRounds: 4 }
    17: { mthac0: 4, wildMthac0: 12, modes: 5, attacksInTwoRounds: 4 }
    18: { mthac0: 3, wildMthac0: 12, modes: 5, attacksInTwoRounds: 4 }
    19: { mthac0: 2, wildMthac0: 11, modes: 5, attacksInTwoRounds: 4 }
    20: { mthac0: 1, wildMthac0: 11, modes: 5, attacksInTwoRounds: 4 }
  rulings: { maxDice: 100 }
