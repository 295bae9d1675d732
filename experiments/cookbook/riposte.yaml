name: What is a riposte worth?
description: Two psions use psychic crush behind thought shield.
duels: 20,000
show: [winA, rounds]

both: { class: psion, abilities: { int: 16 }, attack: psychic-crush, defense: thought-shield }
vary: { both.level: [5, 10, 15] }

cases:
  - { name: By the book, ruleset: dnd3 }
  - { name: Only A ripostes, ruleset: ../house-rules/riposte.yaml, b: { ripostes: false } }
  - { name: Both riposte, ruleset: ../house-rules/riposte.yaml }
