name: Which monsters can a psionic character face?
description: >-
  A character meets each of 1e's psionic monsters alone, mind against mind. The monster picks among its modes at
  random. The tables give no hit points, so both have 30.
ruleset: adnd1
duels: 20000
show: [winA]

both: { hp: 30 }
a:
  name: Character
  attack: { counter: [id-insinuation, psionic-blast, ego-whip, mind-thrust] }
  defense: counter

vary:
  b.monster: all
  # A rolled character has from 1 to 172.
  a.points: [40, 70, 100, 130, 160]
