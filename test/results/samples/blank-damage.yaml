ruleset: blank
duels: 2000
both: { points: 20, attack: jab }
rules: { sheet: { hp: 10 }, attacks: { jab: { cost: 1 } } }
vary:
  rules.procedure:
    - "step resolve:\n  target.hp loses d6\n  if target.hp <= 0: target is beaten by \"ko\""
    - "step resolve:\n  target.hp -= d6\n  if target.hp <= 0: target is beaten by \"ko\""
    - "step resolve:\n  target.hp = target.hp - d6\n  if target.hp <= 0: target is beaten by \"ko\""
    - "each has wounds = 0\nstep resolve:\n  target.wounds += d6\n  if target.wounds >= target.hp: target is beaten by \"ko\""
