name: How long does a non-psionic last in Dark Sun?
description: A mind with no psp is breached by the first attack that hits it.
ruleset: darksun
duels: 500,000
show: [rounds, winA]

b: { psionic: false, hp: 30, saveVsSpell: 14 }
vary:
  a.level: [3, 5, 7, 9, 13]

cases:
  - name: Until it is breached
    vary: { a.attack: all }

  - name: Until a power lands
    description: The power, of MAC 8 and cost 10, is an example and no book's.
    rules: { rulings: { victory: power } }
    a: { power: { mac: 8, cost: 10 } }
    vary: { a.attack: all }

  - name: Until it is dead
    description: A breaches with mind thrust, and then crushes B's 30 hit points.
    rules: { rulings: { victory: death } }
    a: { attack: [mind-thrust, psychic-crush] }
    vary: { a.stack: [1, 3, 5] }
