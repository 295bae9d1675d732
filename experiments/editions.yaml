name: Psionic combat from 1976 to 2001
description: >-
  Two like characters of level 10 in each edition, who pick their modes at random from those that they
  know and can pay for.
duels: 100,000
show: [winA]

both:
  level: 10
  abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 }
  hp: 30
  # One edition's name for a mode serves in the others.
  attack: { mind-thrust: 1, ego-whip: 1, id-insinuation: 1, psychic-crush: 1, psionic-blast: 1 }
  defense:
    { mind-blank: 1, thought-shield: 1, mental-barrier: 1, intellect-fortress: 1, tower-of-iron-will: 1 }

vary:
  surprise: [none, a]
  a.pointsScale: [1, 1.5, 2]
  b.psionic: [true, false]

cases:
  - name: OD&D
    description: Magic-users, each rolled anew for every duel. Many know few modes, or none.
    ruleset: odnd
    both: { class: magic-user, potential: roll }

  - name: AD&D 1e
    description: Strengths are rolled for every duel, since with fixed ones 1e often rolls no dice at all. Level plays no part.
    ruleset: adnd1
    both: { class: magic-user, points: roll }

  - name: AD&D 2e
    description: Psionicists of The Complete Psionics Handbook, with the Wisdom of 15 that it asks of them.
    ruleset: adnd2
    both: { abilities: { wis: 15 } }

  - name: Revised AD&D 2e
    description: Psionicists of revised Dark Sun and Skills & Powers. They buy one die of damage a hit.
    ruleset: adnd2-revised

  - name: Dark Sun house rules
    description: Psionicists under Brax's house rules for AD&D 2e. They do not stack.
    ruleset: darksun

  - name: D&D 3.0
    description: Psions. A non-psionic has the same Will save.
    ruleset: dnd3
    both: { class: psion }
