name: How much better is a whip that lingers?
description: Two level 10 psions defend with empty mind. A uses ego whip.
duels: 20,000
show: [winA, winB]

both: { class: psion, level: 10, abilities: { int: 16 }, defense: empty-mind }
a: { attack: ego-whip }

vary:
  ruleset: [dnd3, ../house-rules/lingering-whip.yaml]
  b.attack: all
