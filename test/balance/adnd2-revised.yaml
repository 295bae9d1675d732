ruleset: adnd2-revised
both: { level: 9, abilities: { wis: 17, int: 16 } }
b: { attack: ego-whip, defense: { mind-blank: 1, thought-shield: 1 } }
vary: { a.attack: all }
baseline: { file: adnd2-revised.json, tolerance: 0.02 }
