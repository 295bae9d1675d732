# For `psiduel solve`. Add `--engine exact` for figures with no sampling error.
name: Which pair of D&D 3.0 modes is best to keep to?
description: Two level 10 psions each pick an attack and a defense, and keep to them.
ruleset: dnd3
duels: 50,000

both:
  class: psion
  level: 10
  abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 }

vary:
  maxRounds: [10, 100]
  a.attack: all
  a.defense: all
  b.attack: all
  b.defense: all
