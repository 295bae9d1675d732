# A fight of minds that works like one of swords, with an attack roll, an armor class and hit points of its own.
# From ofsecretandhiddenthings.obsidianportal.com/wiki_pages/mental-combat
extends: blank
name: Psychic hit points

sheet:
  abilities: { int: 10, wis: 10, cha: 10 }
  psyche: (me.int + me.wis + me.cha) / 3
  psychicHp: (me.level)d8

# These numbers are only examples, as is the formula of `modifier`.
tables:
  levels:
    1-4: { armorClass: 10, die: 1d4 }
    5-8: { armorClass: 12, die: 1d6 }
    9+: { armorClass: 14, die: 1d8 }

attacks: { assault: { cost: 0 } }

procedure: |
  modifier(who) = who.psyche / 2 - 5

  attackRoll = d20 + attacker.level / 2 + modifier(attacker)
  armorClass = levels[target.level].armorClass + modifier(target)
  damage = levels[attacker.level].die

  step resolve:
    say "It rolls {attackRoll} against armor class {armorClass}."
    if attackRoll >= armorClass:
      target.psychicHp loses damage
      say "A hit for {damage}: {target} has {target.psychicHp} psychic hit point(s) left."
      if target.psychicHp = 0: target is beaten by "psychic damage"
    else: say "A miss."

  # What reports say of a combatant, in place of its points.
  traits(who) = "level {who.level}"
