# Under best play, fewer than 0.01% of duels are drawn.
ruleset: blank
maxRounds: 60
duels: 50000
searchEffort: 0.5
rules:
  numbers: { full: 5 }
  sheet: { charges: 0 }
  attacks: { shoot: { cost: 0 }, charge: { cost: 0 }, dodge: { cost: 0 } }
  procedure: |
    each has act = no attack
    usable = attack != "shoot" or attacker.charges > 0
    stalemate = false
    step round:
      in secret:
        for each attacker:
          chooseAttack
          attacker.act = attack
          count attacks for attacker
      at once:
        for each attacker:
          if attacker.act = "shoot":
            if attacker.charges >= full:
              if not (target.act = "shoot" and target.charges >= full): target is beaten by "big shot"
            else if target.act != "shoot" and target.act != "dodge": target is beaten by "shot"
      for each who:
        if who.act = "shoot": who.charges = 0
        if who.act = "charge": who.charges = min(full, who.charges + 1)
a: { play: best }
b: { play: best }
