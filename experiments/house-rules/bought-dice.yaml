# Each point buys a die of damage to hit points. A save halves it, and a failure dazes for a round.
# From dnd-wiki.org/wiki/Psychic_Blast_(3.5e_Power)
extends: blank
name: Bought dice

sheet:
  psionic: true
  dice: 1 # how many it buys for each blast
  hp: 30 # this and the next two are examples
  will: 4
  baseDc: 14

attacks: { psychic-blast: { cost: attacker.dice } }

procedure: |
  each can be dazed, losing its turns

  dc = attacker.baseDc + (attacker.dice - 1) / 2
  save = d20 + target.will
  damageRoll = if target.psionic then (attacker.dice)d8 else (attacker.dice)d6
  damage = if save < dc then damageRoll else damageRoll / 2

  step resolve:
    target.hp loses damage
    say "DC {dc} against a save of {save}."
    say "{target} takes {damage} of the {damageRoll} rolled, and has {target.hp} hp left."
    if save < dc: target is dazed for 1 round
    if target.hp = 0: target is beaten by "wounds"
