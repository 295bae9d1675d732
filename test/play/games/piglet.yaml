# Neller and Presser's coin game, in which the first player wins 6 times in 11.
ruleset: blank
maxRounds: 200
duels: 200000
searchEffort: 0.5
surprise: a
rules:
  numbers: { goal: 3 }
  sheet: { hold: { from: 1, to: 9 } }
  attacks: { flip: { cost: 0 } }
  procedure: |
    each has score = 0
    step resolve:
      if (attacker.hold)d2 = 2 * attacker.hold:
        attacker.score += attacker.hold
        if attacker.score >= goal: attacker wins by "goal"
a: { attack: flip, play: best }
b: { attack: flip, play: best }
