# It takes about ten minutes on two cores.
name: Psionic combat from 1976 to 2001, played well
description: >-
  Two like characters of level 10 in each edition. They pick their modes at random, or else both play
  their best.
duels: 30,000

both:
  level: 10
  abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 }
  hp: 30
  # One edition's name for a mode serves in the others. Best play has the same modes to choose from.
  attack: { mind-thrust: 1, ego-whip: 1, id-insinuation: 1, psychic-crush: 1, psionic-blast: 1 }
  defense:
    { mind-blank: 1, thought-shield: 1, mental-barrier: 1, intellect-fortress: 1, tower-of-iron-will: 1 }

vary:
  both.play: [null, best]

labels:
  both.play: { values: { "null": random play, best: best play } }

charts:
  - { metric: outcomes, x: case, by: both.play, title: How duels end }
  - { metric: roundsToWin, x: case, by: both.play, title: Rounds to a win }
  - { metric: useA.attacks, x: case, where: { both.play: best }, title: The attacks of best play }

cases:
  - name: OD&D
    description: Magic-users with the same strength, who know every mode.
    ruleset: odnd
    both: { class: magic-user, points: 80 }

  - name: AD&D 1e
    description: Magic-users with the same strength. Level plays no part.
    ruleset: adnd1
    both: { class: magic-user, points: 80 }

  - name: AD&D 2e
    description: Psionicists of The Complete Psionics Handbook, with the Wisdom of 15 that it asks of them.
    ruleset: adnd2
    both: { abilities: { wis: 15 } }

  - name: Revised AD&D 2e
    description: Psionicists of revised Dark Sun and Skills & Powers. At random they buy one die of damage a hit.
    ruleset: adnd2-revised

  - name: Dark Sun house rules
    description: Psionicists under Brax's house rules for AD&D 2e. At random they do not stack.
    ruleset: darksun

  - name: D&D 3.0
    description: Psions.
    ruleset: dnd3
    both: { class: psion }
