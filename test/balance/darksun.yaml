ruleset: darksun
both: { level: 9, mac: 5, stack: 2, calledShot: true }
b: { attack: ego-whip, defense: { mind-blank: 1, thought-shield: 1 } }
vary: { a.attack: all }
baseline: { file: darksun.json, tolerance: 0.02 }
