ruleset: darksun
maxRounds: 1
a:
  [
    { level: 5, attack: psychic-blast, at: [0, 0] },
    { name: Ally, level: 5, points: 0, attack: none, defense: mind-blank, at: [10, 0] },
  ]
b: { level: 5, attack: none, at: [20, 0] }
vary: { b.defense: [mental-barrier, mind-blank] }
