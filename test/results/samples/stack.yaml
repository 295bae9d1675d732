ruleset: darksun
maxRounds: 1
duels: 20000
a: { level: 13, mthac0: 1, points: 100, attack: mind-thrust, stack: if foe.points < 100 then 5 else 1 }
b: { level: 13, points: 100, attack: none }
