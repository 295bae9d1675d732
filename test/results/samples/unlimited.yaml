ruleset: dnd3
duels: 2000
a: { points: unlimited, attack: ego-whip }
b: { points: 0, attack: none }
rules: { procedure: "damageRoll = usual + attacker.points / 20" }
