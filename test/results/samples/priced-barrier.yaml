ruleset: darksun
a: { level: 5, attack: mind-thrust }
b: { level: 5, attack: none }
rules: { defenses: { mental-barrier: { cost: 1 } } }
vary: { b.defense: [none, mental-barrier] }
