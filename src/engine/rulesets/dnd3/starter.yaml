# A psiduel experiment. `psiduel rules dnd3` lists every field, mode and ruling.
name: Which attack beats which defense?
ruleset: dnd3

seed: 1
duels: 100000 # for each cell; or `precision: 0.002` to stop when the win rates are that sharp
byRound: [10] # also report who has won by round 10

# What A and B share. Their own fields win.
both:
  class: psion
  level: 10
  abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 }

# A tactic is one mode, a list (the first that can be paid for), a map of weights, or none.
# A line of a list may have a condition: `psychic-crush if me.points >= 20`.
# To have a side play as well as it can, give it `play: best`, and take its modes out of `vary`.
a:
  defense: thought-shield
b:
  attack: [ego-whip, mind-thrust]

# Each key is a path into this file. Every combination of values is a cell.
vary:
  a.attack: all
  b.defense: all
  # both.level: { from: 4, to: 16, step: 6 }

# House rules change any number, ruling or mechanic.
# rules:
#   attacks: { mind-blast: { cost: 7, damage: 2d4 } }
#   chart: { psychic-crush: { empty-mind: -3 } }
#   rulings: { naturalSaves: true }
#   procedure: |
#     damageRoll = if dcDie = 20 then 2 * usual else usual
