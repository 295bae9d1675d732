ruleset: blank
rules:
  sheet: { hp: 20 }
  attacks: { jab: {} }
  procedure: |
    step makeAttack:
      chooseAttack
      if attack != none:
        count attacks for attacker
        resolve
    step resolve:
      target.hp loses 5
      if target.hp = 0: target is beaten by "hp"
both: { attack: jab }
