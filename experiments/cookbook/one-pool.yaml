name: What does one pool do to 1e?
description: Both have Int 12, Wis 17, Cha 18 and 30 hit points, and defend with mind blank. B uses ego whip.
duels: 20,000
show: [winA]

both: { abilities: { int: 12, wis: 17, cha: 18 }, hp: 30, defense: mind-blank }
b: { attack: ego-whip }

vary:
  ruleset: [adnd1, ../house-rules/one-pool.yaml]
  a.attack: [psionic-blast, ego-whip, id-insinuation]
