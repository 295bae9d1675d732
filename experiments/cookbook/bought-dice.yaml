# `psiduel solve` finds the best of these.
name: How many dice are worth buying?
description: Two psionics with 15 points and 30 hit points each buy the same number of dice for every blast.
ruleset: ../house-rules/bought-dice.yaml
duels: 20,000
show: [winA]

both: { points: 15, attack: psychic-blast }

vary:
  a.dice: [1, 2, 3, 5]
  b.dice: [1, 2, 3, 5]
