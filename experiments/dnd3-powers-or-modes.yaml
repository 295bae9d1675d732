# It takes about seven minutes on two cores.
name: Does a psion with powers ever pick a mode?
description: Two like psions under best play, each free to use any power within its level, or any mode.
ruleset: dnd3
duels: 40,000
maxRounds: 20
both:
  class: psion
  abilities: { str: 10, dex: 14, con: 16, int: 16, wis: 14, cha: 12 }
  powers: all
  play: best
vary:
  both.level: [1, 3, 5, 10, 15, 20]
show: [useA.powers, useA.attacks, rounds]
