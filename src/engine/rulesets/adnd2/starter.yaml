# A psiduel experiment. `psiduel rules adnd2` lists every field, mode and table.
name: Which attack beats which defense in AD&D 2e?
ruleset: adnd2

seed: 1
duels: 100000 # for each cell

# Psp follow from the abilities and the level, unless `points` is given.
both:
  level: 5
  abilities: { wis: 17, con: 16, int: 12 }

# A tactic is one mode, a list (the first that can be paid for), a map of weights, counter, or none.
a:
  defense: [thought-shield, mind-blank]
b:
  attack: mind-thrust
  # monster: mind-flayer      # `psiduel rules adnd2 --monsters` lists them
# Each key is a path into this file. Every combination of values is a cell.
vary:
  a.attack: all
  b.defense: all

# rules:
#   tangents: { toContact: 5 }
