ruleset: odnd
maxRounds: 1
duels: 100
a: { points: 100, attack: ego-whip }
b: { points: 100, potential: 60, attack: none }
vary: { b.defense: [none, mind-blank], distance: [20, 120] }
