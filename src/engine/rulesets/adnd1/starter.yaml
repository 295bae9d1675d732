# A psiduel experiment. `psiduel rules adnd1` lists every field, mode and ruling.
name: Which attack beats which defense in AD&D 1e?
ruleset: adnd1

seed: 1
duels: 100000 # for each cell

# With fixed strengths and fixed modes, 1e rolls no dice at all. `points: roll` makes each duel anew.
both:
  points: roll
  abilities: { int: 17, wis: 17, cha: 14 }
  hp: 30

# A tactic is one mode, a list (the first that can be paid for), a map of weights, counter, or none.
a:
  defense: [thought-shield, mind-blank]
b:
  attack: { mind-thrust: 2, ego-whip: 1 }

# Each key is a path into this file. Every combination of values is a cell.
vary:
  a.attack: all
  b.defense: all

# rules:
#   rulings: { defenseChoice: instinct }
