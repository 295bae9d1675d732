ruleset: dnd3
surprise: a
maxRounds: 2
rules:
  rulings: { stunToWin: never }
  procedure: |
    step hit:
      if attack = "mind-blast": stun(target, 10)
      else: usual
both: { class: psion, level: 10 }
a: { attack: mind-blast, dcBonus: 40 }
b: { attack: ego-whip }
