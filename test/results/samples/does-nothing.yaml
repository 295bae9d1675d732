ruleset: dnd3
duels: 20000
both: { class: psion, level: 10, attack: ego-whip, defense: thought-shield }
vary:
  rules:
    - { name: book }
    - { name: roll twice, procedure: "saveDie = max(usual, usual)" }
    - { name: half again, procedure: "damageRoll = usual + 1/2 * usual" }
