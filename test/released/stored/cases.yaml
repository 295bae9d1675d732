name: A duel, a group and another edition
duels: 1000
maxRounds: 6
cases:
  - name: Duel
    ruleset: house.yaml
    both: { class: psion, level: 10 }
    a: { attack: [psychic-crush, mind-thrust] }
    b: { attack: none, defense: counter }
  - name: Orcs
    ruleset: dnd3
    a: { class: psion, level: 10, attack: mind-blast }
    b: [{ name: Orc, psionic: false, count: 2 }]
  - name: Dark Sun
    ruleset: darksun
    both: { level: 5, attack: mind-thrust, defense: mind-blank }
    a: {}
    b: {}
