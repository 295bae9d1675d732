name: Crush or blast?
description: Two level 10 psions.
ruleset: dnd3
seed: pinned
duels: 2000
maxRounds: 8
byRound: [5]
both: { class: psion, level: 10, abilities: { int: 16 } }
a: { defense: thought-shield }
b: { attack: { ego-whip: 3, mind-thrust: 1 }, defense: empty-mind }
vary: { a.attack: [psychic-crush, mind-blast] }
expect:
  - { metric: winA, max: 0.9 }
baseline: { file: baseline.json, metrics: [winA, rounds], tolerance: { winA: 0.05, rounds: 5% } }
