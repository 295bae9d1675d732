name: Which psionic attack should a D&D 3.0 psion use?
description: Two level 10 psions, every attack mode against every defense, and then against a mind with no psionics.
ruleset: dnd3
duels: 1,000,000
byRound: [10]

both:
  class: psion
  level: 10
  abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 }

vary:
  a.attack: all

cases:
  - name: Attack against defense
    description: A attacks until its points run out. B only defends, and pays for each defense.
    b: { attack: none }
    vary: { b.defense: all }

  - name: Attack against attack
    description: Both attack, and both defend with thought shield.
    both: { defense: thought-shield }
    vary: { b.attack: all }

  - name: Against a non-psionic
    description: >-
      B has the same abilities and Will save, but no psionics, and does not fight back.
      A wins by dealing three rounds of stun.
    b: { psionic: false }
