name: Is attacking worth its price in revised 2e?
description: Two level 9 psionicists with Wisdom 17 and Intelligence 16, which gives MTHAC0 12, MAC 7 and 72 psp.
ruleset: adnd2-revised
duels: 200,000

both: { level: 9, abilities: { wis: 17, con: 15, int: 16 } }

cases:
  - name: Who is drained more?
    description: >-
      B only defends, and A holds no defense. Where A deals less than 1 psp of damage for each psp that it
      spends, attacking drains A more than B.
    b: { attack: none }
    show: [damagePerPointA, winA]
    vary:
      a.attack: all
      b.defense: [none, mind-blank, thought-shield, mental-barrier, intellect-fortress, tower-of-iron-will]

  - name: How many dice?
    description: Both use mind thrust, and hold no defense.
    both: { attack: mind-thrust }
    show: [winA, rounds]
    vary:
      a.dice: [1, 2, 3, 5, 10, 20, 40]
      b.dice: [1, 2, 3, 5, 10, 20, 40]
