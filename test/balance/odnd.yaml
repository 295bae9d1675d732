ruleset: odnd
both: { points: 90, hp: 20, defense: { mind-blank: 1, thought-shield: 2 } }
b: { attack: { ego-whip: 2, psychic-crush: 1 } }
vary: { a.attack: all }
baseline: { file: odnd.json, tolerance: 0.02 }
