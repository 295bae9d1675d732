# A psiduel experiment. `psiduel rules adnd2-revised` lists every field, mode and ruling.
name: Which attack beats which defense in revised 2e?
ruleset: adnd2-revised

seed: 1
duels: 100000 # for each cell

# MTHAC0, MAC and psp follow from the class, level and abilities. `points: roll` rolls the psp for each duel.
both:
  level: 9
  abilities: { wis: 17, con: 15, int: 16 }
  dice: 3 # the most damage dice that it buys after a hit

# A tactic is one mode, a list (the first that can be paid for), a map of weights, counter, or none.
a:
  defense: thought-shield
b:
  attack: mind-thrust

# Each key is a path into this file. Every combination of values is a cell.
vary:
  a.attack: all
  b.defense: all

# rules:
#   rulings: { maxDice: 2 }
