# Truly even sides, with no die to part them.
ruleset: adnd1
duels: 5000
searchEffort: 0.1
both:
  {
    class: magic-user,
    hp: 30,
    play: best,
    abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 },
  }
show: [winA, winB, stalemate, mutual]
vary: { both.points: [30, 55, 100] }
