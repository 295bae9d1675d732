# A whole game in one file. `psiduel rules blank` lists every name that its rules can use.
name: Thrust, crush and daze
ruleset: blank
duels: 100000 # for each cell

# The numbers are only examples.
rules:
  # Fields of a combatant, beside points and level, with their defaults.
  sheet: { mind: 0, hp: 12 }

  # Columns of the two tables, beside cost, with their defaults.
  columns:
    attacks: { damage: 1d4, dazes: false }
    defenses: { armor: 0 }

  attacks:
    thrust: { cost: 1, damage: 1d6 }
    crush: { cost: 4, damage: 2d6 }
    daze: { cost: 2, damage: 1d4, dazes: true }
  defenses:
    shield: { cost: 1, armor: 3 }
    blank: { cost: 0, armor: 1 }

  # Read as chartEntry. What is left out is 0.
  chart: { crush: { shield: 2 } }

  # On its turn the attacker picks an attack, the target picks a defense, both pay, and `resolve` runs.
  procedure: |
    each has dazed = 0 # how many more turns it will lose

    step resolve:
      if d20 + attacker.mind + chartEntry > 10 + target.mind + defense.armor:
        target.hp loses attack.damage
        if attack.dazes: target.dazed = 1
        if target.hp = 0: target is beaten by "coma"

    step turn:
      if attacker.dazed > 0: attacker.dazed loses 1
      else: usual # what this step did before it was defined again

# To have both play as well as they can, put `play: best` in the place of `defense`, and take out `vary`.
both: { points: 14, defense: shield }

# Each key is a path into this file. Every combination of values is a cell.
# `psiduel solve` finds the best of them, and `psiduel replay` tells a duel.
vary:
  a.attack: all
  b.attack: all
