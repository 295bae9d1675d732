# For `psiduel run`, `check` and `tune`. Give `tune` a `--budget`, since each candidate is played well.
name: Does best play in D&D 3.0 use all five attacks?
description: Two like psions, who both play their best, under a house rule.
ruleset: house-rules/quick-duels.yaml
duels: 30,000
byRound: [8]
show: [useA.attacks, won@8]

both:
  class: psion
  abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 }
  play: best

vary:
  both.level: [5, 10, 15]

expect:
  - { metric: useA.attacks, min: 10% }
  - { metric: won@8, min: 50% }

tune:
  rules.attacks.ego-whip.damage: [2d10 + 2, 3d8, 2d10 + 3, 2d10 + 4]
  rules.attacks.id-insinuation.damage: [2d8, 1d12 + 3, 2d6 + 3, 2d8 + 1]
  rules.attacks.mind-blast.damage: [2d8 + 2, 2d8 + 3, 2d8 + 4]
  rules.attacks.mind-thrust.damage: [1d8 + 1, 1d12, 2d6, 2d6 + 1]
  rules.attacks.psychic-crush.damage: [3d6 + 2, 3d6 + 3, 3d6 + 4]
  rules.defenses.*.cost: { from: 0, to: 3 }
