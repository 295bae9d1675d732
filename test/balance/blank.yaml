ruleset: blank
rules:
  sheet: { mind: 0, hp: 12 }
  columns: { attacks: { damage: 1d4 }, defenses: { armor: 0 } }
  attacks: { thrust: { cost: 1, damage: 1d6 }, crush: { cost: 4, damage: 2d6 } }
  defenses: { shield: { cost: 1, armor: 3 } }
  procedure: |
    step resolve:
      if d20 + attacker.mind > 10 + target.mind + defense.armor:
        target.hp loses attack.damage
        if target.hp = 0: attacker wins by "coma"
both:
  points: 14
a:
  mind: 2
  attack: [crush, thrust]
b:
  attack: thrust
  defense: shield
baseline: { file: blank.json, tolerance: 0.02 }
