name: At what distance does a psion beat a fighter?
description: >-
  A strong level 5 psion with a spear against a level 5 fighter with a longsword. Stun wins nothing by itself, so the psion
  must blast, walk up and strike. The two sheets are examples, and no book's.
ruleset: dnd3
rules: { rulings: { stunToWin: never } }
duels: 200,000
show: [winA]

a:
  name: Psion
  class: psion
  level: 5
  abilities: { str: 16, dex: 14, con: 12, int: 12, wis: 12, cha: 10 }
  hp: 19
  ac: 14
  concentration: 9
  weapon: { bonus: 6, damage: 1d8+4 }
  attack: [mind-blast, weapon]
b:
  name: Fighter
  psionic: false
  abilities: { str: 16, dex: 12, con: 14, wis: 10 }
  baseWill: 1
  hp: 39
  ac: 17
  speed: 20
  weapon: { bonus: 9, damage: 1d8+5 }
  attack: weapon

vary:
  distance: { from: 5, to: 120, step: 5 }

cases:
  - name: With 19 points
    description: The psion's own points pay for two blasts.
  - name: With more points, or the spear alone
    vary: { a.points: [0, 9, 19, 45] }
