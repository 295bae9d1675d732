ruleset: dnd3
maxRounds: 1
surprise: a
rules:
  procedure: |
    step turn:
      usual
      makeAttack
a: { class: psion, level: 10, attack: psychic-crush, dcBonus: 30 }
b:
  [
    { name: One, points: 1, abilities: { wis: 2 }, attack: none },
    { name: Two, points: 1, abilities: { wis: 2 }, attack: none },
  ]
