name: With a check in place of points, which attack is best?
description: Two level 10 psions with Concentration +15 defend with thought shield. B uses ego whip.
duels: 20,000
show: [winA]

both: { class: psion, level: 10, abilities: { int: 16 }, concentration: 15, defense: thought-shield }
b: { attack: ego-whip }

vary:
  ruleset: [dnd3, ../house-rules/check-for-points.yaml]
  a.attack: all
