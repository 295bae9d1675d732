name: Who wins a Dark Sun psychic contest?
description: The lower successful die wins, so a good MTHAC0 counts twice. The power is an example and no book's.
ruleset: darksun-contest
duels: 1,000,000
show: [winA, backlashA]

both: { mthac0: 16, points: 30, power: { mac: 8, cost: 6 } }
vary:
  a.points: [6, 12, 30]
  a.mthac0: { from: 8, to: 20, step: 2 }
