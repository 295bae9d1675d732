ruleset: dnd3
both: { class: psion, level: 10, abilities: { int: 16 } }
b: { attack: ego-whip, defense: { thought-shield: 1, mental-barrier: 1 } }
vary: { a.attack: all }
baseline: { file: dnd3.json, tolerance: 0.02 }
