ruleset: blank
duels: 20000
rules:
  sheet: { hp: 30, wisMod: 3, conSave: 2, saveDc: 14, dice: { from: 1, to: 10 } }
  attacks:
    crush: { cost: 6 * attacker.dice }
  tables:
    conditions:
      {
        1: blinded,
        2: deafened,
        3: frightened,
        4: incapacitated,
        5: paralyzed,
        6: stunned,
        7: unconscious,
        8: twice,
      }
  procedure: |
    metric contacts "Contacts"
    each has out = 0
    each has frightened = 0

    step afflict(roll):
      if conditions[roll] = "twice":
        afflict(d8)
        afflict(d8)
      else if conditions[roll] = "frightened": target.frightened += 1
      else if roll >= 4: target.out += 1

    step resolve:
      if (if attacker.frightened > 0 then min(d20, d20) else d20) + attacker.wisMod >= 12:
        let fails = d20 + target.conSave < attacker.saveDc
        let rolled = (attacker.dice)d6
        target.hp loses (if fails then rolled else rolled / 2)
        if target.hp = 0: target is beaten by "hp"
        if fails:
          count contacts for attacker
          afflict(d8)

    step turn:
      if attacker.out > 0: attacker.out loses 1
      else: usual
      attacker.frightened loses 1
both: { points: 120, attack: crush }
a: { dice: 5 }
b: { dice: 2 }
