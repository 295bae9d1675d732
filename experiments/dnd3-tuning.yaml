# For `psiduel tune` and `psiduel check`.
name: Can all five D&D 3.0 attacks be made worth using?
description: >-
  Two level 10 psions with Dexterity 14 and Wisdom 14 each keep to one attack and one defense for ten rounds. Only psychic
  crush is then worth using, and two duels in three are drawn.
ruleset: dnd3
duels: 50,000
maxRounds: 10

both:
  class: psion
  level: 10
  abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 }

vary:
  a.attack: all
  a.defense: all
  b.attack: all
  b.defense: all

expect:
  - { viable: a.attack, within: 0.05, maxDraw: 0.5 }

tune:
  rules.attacks.*.cost: { from: 1, to: 12 }
  rules.attacks.*.damage: [1d2, 1d3, 1d4, 1d6, 1d8, 2d4, 1d10, 2d6, 3d4]
  rules.chart.*.empty-mind: { from: -8, to: 8 }
  rules.chart.*.thought-shield: { from: -8, to: 8 }
