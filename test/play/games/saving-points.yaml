# Four foes in a row, on one store of points. At best A wins 73.9%.
ruleset: blank
duels: 100000
searchEffort: 1
rules:
  numbers: { fights: 4 }
  sheet: { hp: 30, spend: { from: 1, to: 6 } }
  attacks: { ray: { cost: 1 }, claw: { cost: 0 } }
  procedure: |
    each has beat = 0
    initiative(who) = if who = a then 1 else 0
    step resolve:
      if attack = "ray":
        let n = min(attacker.spend, attacker.level, attacker.points + 1)
        pay(attacker, n - 1)
        if d20 >= 6: target.hp loses (n)d6
      else if d20 >= 11: target.hp loses 1d8
      if a.hp = 0: a is beaten by "wounds"
      if b.hp = 0:
        a.beat += 1
        if a.beat = fights: a wins by "day"
        b.hp = b.sheet.hp
a: { level: 6, points: 35, hp: 20, attack: ray, play: best }
b: { hp: 16, attack: claw }
