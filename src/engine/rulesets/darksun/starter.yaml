# A psiduel experiment. `psiduel rules darksun` lists every field, mode and ruling.
name: Which attack, and how large a stack?
ruleset: darksun

seed: 1
duels: 100000 # for each cell

# What A and B share. A psionicist's MTHAC0 and psp follow from its level unless you give them.
both:
  level: 7
  mac: 8
  defense: mind-blank

# A tactic is one mode, a list (the first that can be paid for), a map of weights, counter, or none.
a:
  calledShot: false # true makes mind thrust a try at forced entry
  block: never # or stacked, or always: spend an attack on an ego whip block
b:
  attack: ego-whip
  stack: 2

# Each key is a path into this file. Every combination of values is a cell.
vary:
  a.attack: all
  a.stack: { from: 1, to: 5 }

# Most of the chart is reconstructed. If you have the real one, give it here.
# rules:
#   chart: { ego-whip: { mind-blank: -2 } }
#   rulings: { maxStack: 3 }
