name: Which monsters can a 2e psionicist face?
description: >-
  A psionicist meets each of 2e's psionic monsters alone, mind against mind, and whoever makes contact first wins.
  The monster picks among its modes at random. Claws, powers and allies are left out.
ruleset: adnd2
duels: 20000
show: [winA]

a:
  name: Psionicist
  abilities: { wis: 17, con: 16, int: 12 }
  attack: counter
  defense: counter

vary:
  b.monster: all

cases:
  - name: From which level?
    description: It has Wisdom 17, and answers the monster's last mode. Level gives it psp and nothing else.
    vary: { a.level: [1, 2, 5, 10, 20] }
  - name: With which Wisdom, at level 10?
    a: { level: 10 }
    vary: { a.abilities.wis: [15, 16, 17, 18] }
