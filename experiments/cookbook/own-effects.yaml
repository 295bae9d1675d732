# `psiduel solve` finds the best of these.
name: When every mode has its own effect, which are worth their points?
description: Two level 6 psionics each keep to one attack and one defense.
ruleset: ../house-rules/own-effects.yaml
duels: 10,000
show: [winA]

both: { level: 6 }

vary:
  a.attack: all
  a.defense: [none, shield, fortress]
  b.attack: all
  b.defense: [none, shield, fortress]
