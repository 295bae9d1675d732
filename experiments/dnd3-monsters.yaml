name: Which monsters can a psion face?
description: >-
  A psion meets each of 3.0's psionic monsters alone, mind against mind. The monster uses its modes at will, and picks
  among them at random. Claws, spells and allies are left out.
ruleset: dnd3
duels: 20000
maxRounds: 500
show: [winA]

a:
  name: Psion
  class: psion
  keyScore: 18
  keyAbility: int
  abilities: { str: 10, dex: 14, con: 12, wis: 14, cha: 12 }
  defense: counter

vary:
  b.monster: all

cases:
  - name: From which level?
    description: The psion answers the monster's last mode, and knows nothing of its abilities.
    a: { attack: counter }
    vary: { a.level: [2, 5, 10, 15, 20] }
  - name: With which attack, at level 10?
    description: One who knows the monster can aim at its lowest ability.
    a: { level: 10 }
    vary: { a.attack: all }
