ruleset: dnd3
duels: 20000
both: { class: psion, level: 10, attack: ego-whip, defense: thought-shield }
vary:
  rules:
    - { name: book }
    - {
        name: beyond half range,
        procedure: "dc = usual + (if distance(attacker, target) > attack.range / 2 then -4 else 0)",
      }
    - { name: wounded, procedure: "dc = usual + (if target.hp < 10 then 5 else 0)" }
