name: What do cheaper attacks, stacked to level, do to revised 2e?
description: Two level 5 psionicists buy up to 9 dice a hit, behind thought shield. B uses mind thrust.
duels: 20,000
show: [winA]

both:
  level: 5
  abilities: { wis: 17, con: 15, int: 16 }
  dice: 9
  defense: thought-shield
b: { attack: mind-thrust }

vary:
  ruleset: [adnd2-revised, ../house-rules/stacked-to-level.yaml]
  a.attack: all
