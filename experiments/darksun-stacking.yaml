name: Is stacking worth its price in Dark Sun?
description: Two level 9 psionicists. A stack multiplies cost and damage alike, so it buys speed and not efficiency.
ruleset: darksun
duels: 1,000,000

both: { level: 9, mthac0: 12, mac: 5, points: 102 }

cases:
  - name: Stack against stack
    description: Both use mind thrust behind mental barrier.
    both: { attack: mind-thrust }
    show: [winA, rounds]
    vary:
      a.stack: { from: 1, to: 5 }
      b.stack: { from: 1, to: 5 }

  - name: Stacking each attack
    description: B answers with unstacked mind thrusts.
    b: { attack: mind-thrust }
    show: [winA]
    vary:
      a.attack: all
      a.stack: { from: 1, to: 5 }

  - name: Who is drained more?
    description: >-
      B only defends. Where A deals less than 1 psp of damage for each psp that it spends,
      attacking drains A more than B.
    b: { attack: none }
    show: [damagePerPointA, restHoursA, restHoursB]
    vary:
      a.attack: all
      b.defense: all
