ruleset: dnd3
maxRounds: 1
surprise: a
duels: 20000
b: { points: 100, dcBonus: 100, attack: psychic-crush, at: [20, 0] }
rules: { attacks: { psychic-crush: { damage: 6 } } }
cases:
  - {
      name: one guard,
      a: [{ points: 50, attack: none, at: [0, 0] }, { points: 50, attack: none, guard: true, at: [-5, 0] }],
    }
  - {
      name: two guards,
      a:
        [
          { points: 50, attack: none, at: [0, 0] },
          { points: 50, attack: none, guard: true, at: [-5, 0] },
          { points: 50, attack: none, guard: true, at: [-5, 5] },
        ],
    }
  - {
      name: own and guard,
      a:
        [
          { points: 50, attack: none, defense: tower-of-iron-will, at: [0, 0] },
          { points: 50, attack: none, guard: true, at: [-5, 0] },
        ],
    }
