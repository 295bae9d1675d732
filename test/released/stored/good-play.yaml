ruleset: dnd3
maxRounds: 4
searchEffort: 0.02
both: { points: 8, baseWill: 1, keyAbility: int, abilities: { str: 3, dex: 4, int: 5, wis: 6, cha: 2 } }
a: { play: best }
b: { attack: ego-whip, defense: thought-shield }
