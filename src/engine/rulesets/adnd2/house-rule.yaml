extends: blank
procedure: combat.rules

sheet:
  psionic: true
  abilities: { str: 10, dex: 10, con: 10, int: 10, wis: 15, cha: 10 }
  points: basePoints
  score: 0

columns:
  attacks: { modifier: 0, shortRange: 0, mediumRange: 0, range: 0 }
  defenses: { modifier: 0, maintainable: false }

attacks:
  mind-thrust: { cost: 2, modifier: -2, shortRange: 90, mediumRange: 180, range: 270 }
  ego-whip: { cost: 4, modifier: -3, shortRange: 120, mediumRange: 240, range: 360 }
  id-insinuation: { cost: 5, modifier: -4, shortRange: 180, mediumRange: 360, range: 540 }
  psychic-crush: { cost: 7, modifier: -4, shortRange: 150, mediumRange: 150, range: 150 }
  psionic-blast: { cost: 10, modifier: -5, shortRange: 60, mediumRange: 120, range: 180 }

defenses:
  mind-blank: { cost: 0, modifier: -7, maintainable: true }
  thought-shield: { cost: 1, modifier: -3 }
  mental-barrier: { cost: 3, modifier: -2 }
  intellect-fortress: { cost: 4, modifier: -3 }
  tower-of-iron-will: { cost: 6, modifier: -2 }

chart:
  mind-thrust:
    { mind-blank: 5, thought-shield: -2, mental-barrier: -4, intellect-fortress: -4, tower-of-iron-will: -5 }
  ego-whip:
    { mind-blank: 5, thought-shield: 0, mental-barrier: -3, intellect-fortress: -4, tower-of-iron-will: -3 }
  id-insinuation:
    { mind-blank: -3, thought-shield: 2, mental-barrier: 4, intellect-fortress: -1, tower-of-iron-will: -3 }
  psychic-crush:
    { mind-blank: 1, thought-shield: -3, mental-barrier: -1, intellect-fortress: -3, tower-of-iron-will: -4 }
  psionic-blast:
    { mind-blank: 2, thought-shield: 3, mental-barrier: 0, intellect-fortress: -1, tower-of-iron-will: -2 }

tables:
  rangeModifiers: { medium: -2, long: -5 }
  tangents: { toContact: 3, upkeep: 1, maintained: 1 }
  contact: { 1-5: 3, 6-10: 8, 11-15: 13, 16+: 18 }
  psp:
    15: { base: 20, modifier: 0 }
    16: { base: 22, modifier: 1 }
    17: { base: 24, modifier: 2 }
    18: { base: 26, modifier: 3 }
  growth: { perLevel: 10 }
