# Under perfect play, netA is -0.12269011.
ruleset: darksun
maxRounds: 4
a:
  level: 4
  points: 22
  mthac0: 16
  mac: 8
  attack: [mind-thrust, ego-whip]
  defense: [mind-blank, thought-shield, mental-barrier]
  play: best
b:
  level: 4
  points: 28
  mthac0: 15
  mac: 6
  attack: [mind-thrust, psychic-crush]
  defense: [mind-blank, thought-shield, mental-barrier]
  play: best
