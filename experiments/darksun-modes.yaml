name: Which Dark Sun attack beats which defense?
description: Two level 9 psionicists, every attack mode against every defense. A result without a * rests on the source's own numbers alone.
ruleset: darksun
duels: 1,000,000
byRound: [5]

both: { level: 9, mthac0: 12, mac: 5, points: 102 }

vary:
  a.attack: all

cases:
  - name: Attack against defense
    description: A attacks until its psp run out. B only defends, and pays its upkeep.
    b: { attack: none }
    vary: { b.defense: all }

  - name: Attack against attack
    description: Both attack, and both hold mind blank.
    both: { defense: mind-blank }
    vary: { b.attack: all }
