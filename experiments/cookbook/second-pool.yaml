name: What is a second pool worth?
description: Two psions use psychic crush behind mental barrier. Under the house rule, only A has a buffer.
duels: 20,000
show: [winA]

both: { class: psion, abilities: { int: 16 }, attack: psychic-crush, defense: mental-barrier }
vary: { both.level: [4, 6, 8, 10, 14] }

cases:
  - { name: By the book, ruleset: dnd3 }
  - { name: A has a buffer, ruleset: ../house-rules/second-pool.yaml, b: { percentInBuffer: 0 } }
