ruleset: dnd3
duels: 2000
a: { points: 0, attack: none, defense: thought-shield }
b: { points: 20, attack: ego-whip }
