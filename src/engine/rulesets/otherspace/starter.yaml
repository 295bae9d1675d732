# A psiduel experiment. `psiduel rules otherspace` lists every field and ruling.
name: How large an effect should a psion try?
ruleset: otherspace

seed: 1
duels: 100000 # for each cell

# Ranks run terrible, poor, mediocre, fair, good, great, superb, legendary; or give a number.
both:
  psi: fair
  resist: good
  effect: 8

# Each key is a path into this file. Every combination of values is a cell.
vary:
  a.skill: { from: mediocre, to: superb }
  a.effect: { from: 6, to: 11 }

# rules:
#   rulings: { backlash: harmless }
