ruleset: adnd2-revised
maxRounds: 1
both: { level: 4 }
a: { attack: mind-thrust, dice: 5, points: 100 }
b: { attack: none, points: 24 }
vary: { rules.attacks.mind-thrust.damage: ["1d4+1", "1d4 + attacker.level / 4"] }
