# A psiduel experiment. `psiduel rules darksun-contest` lists every field and ruling.
name: How much is a better MTHAC0 worth in a contest?
ruleset: darksun-contest

seed: 1
duels: 100000 # for each cell

# What A and B share. A roll succeeds when MTHAC0 − d20 is at most the power's MAC.
both:
  mthac0: 16
  points: 20
  power: { mac: 10, cost: 6, failCost: 1 }

# Each key is a path into this file. Every combination of values is a cell.
vary:
  a.mthac0: { from: 8, to: 20, step: 2 }

# rules:
#   rulings: { cheapCritical: true }
