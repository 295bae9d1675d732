name: Against how many foes is mind blast worth its 9 points?
description: A level 10 psion spends its 52 points on foes who stand in ranks 20 ft away, and do not attack.
ruleset: dnd3
duels: 20,000
show: [damagePerPointA, damagePerAttackA]

both:
  class: psion
  level: 10
  abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 }
a: { target: spread }
b: { attack: none }

vary:
  a.attack: all
  b.count: { from: 1, to: 12 }

cases:
  - name: Psions behind thought shield
    b: { defense: thought-shield }
  - name: Non-psionics
    b: { psionic: false }
