ruleset: darksun-contest
both: { mthac0: 16, points: 13, power: { mac: 10, cost: 6 } }
vary: { a.mthac0: [12, 16] }
baseline: { file: darksun-contest.json, tolerance: 0.02 }
