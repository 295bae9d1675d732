ruleset: dnd3
duels: 20000
both: { class: psion, level: 10, attack: psychic-crush }
rules:
  procedure: |
    each has readyAt = 0
    usable = usual and round >= attacker.readyAt
    step useMode:
      attacker.readyAt = round + 2
      usual
