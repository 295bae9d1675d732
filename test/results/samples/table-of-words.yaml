ruleset: dnd3
rules:
  tables: { torch: { 1-2: wis, 3-4: con, 5-6: int } }
  procedure: |
    step miss:
      usual
      harm(attacker, torch[d6], 1)
both: { class: psion, level: 5, attack: ego-whip }
a: {}
b: {}
