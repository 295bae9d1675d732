# A psiduel experiment. `psiduel rules odnd` lists every field, mode and ruling.
name: What is a level worth in OD&D?
ruleset: odnd

seed: 1
duels: 100000 # for each cell

# With a level, each character is rolled anew for every duel. Give `points` or `powers` to fix it.
both:
  class: magic-user
  potential: roll
  level: 8
  hp: 20
  # A tactic uses only the modes that the character turns out to know.
  attack: [psychic-crush, ego-whip, mind-thrust, psionic-blast]
  defense: [thought-shield, mind-blank]

# Each key is a path into this file. Every combination of values is a cell.
vary:
  a.level: { from: 2, to: 14, step: 2 }

# The matrices are borrowed from AD&D 1e. If you own the book, give its own here.
# rules:
#   rulings: { defenseChoice: instinct, crushDefense: any }
