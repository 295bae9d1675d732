name: When does tower of iron will pay for a party?
description: >-
  Side A is a level 10 psion among level 7 psychic warriors, who all use psychic crush. Side B is three level 10 psions.
  The leader's tower costs 5 points a use, and gives its hardness to the warriors within 10 ft.
ruleset: dnd3
duels: 20,000
show: [winB, damageB]

both:
  abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 10 }
a:
  - { name: Leader, class: psion, level: 10, attack: psychic-crush, reserve: 30 }
  - {
      name: Warrior,
      class: psychic-warrior,
      level: 7,
      attack: psychic-crush,
      defense: thought-shield,
      reserve: 6,
    }
b: { count: 3, class: psion, level: 10, defense: empty-mind, target: spread }

vary:
  a.0.defense: [thought-shield, mental-barrier, tower-of-iron-will]
  a.1.count: [1, 2, 3, 4, 6]

cases:
  - name: Against mind blast
    b: { attack: mind-blast }
  - name: Against psychic crush
    b: { attack: psychic-crush }
  - name: Against psychic crush, guarding
    description: The leader also raises the tower whenever a warrior is attacked.
    a: { 0: { guard: true } }
    b: { attack: psychic-crush }
