# Every attack has an effect of its own, and a defense is declared for the whole round.
# From a Swords & Wizardry campaign's Foundry module. Here a stunned mind declares none.
extends: blank
name: Every mode has its own effect

sheet:
  psionic: true
  points: 5 * me.level
  hp: 4 * me.level # an example
  leastToSave: 16 - me.level # an example

columns:
  attacks: { damage: 0, stuns: false }
  defenses: { saveBonus: 0, halvesStun: false, halvesHarm: false }

attacks:
  whip: { cost: 3, stuns: true }
  blast: { cost: 5, damage: force, stuns: true }
  crush: { cost: 5, damage: 2d6 + attacker.level }
defenses:
  shield: { cost: 2, saveBonus: 1, halvesStun: true }
  fortress: { cost: 4, halvesStun: true, halvesHarm: true }

procedure: |
  each can be stunned, losing its turns

  # A defense is paid for once, and meets every attack of the round.
  when a round begins:
    for each who:
      choose defense for who where canRaise and who is not stunned
      pay(who, who.held.cost)
      if who.held != none: say "{who} declares {who.held}, and has {who.points} point(s) left."

  # One who has declared none cannot raise one later.
  step defend: do nothing

  # One roll gives the rounds of stun, a blast's damage, and the points that a psionic loses.
  force = d6 + attacker.level / 2
  save = d20 + defense.saveBonus
  halved(amount, isHalved) = if isHalved then amount / 2 else amount

  step resolve:
    say "{target} rolls {save} to save, needing {target.leastToSave}."
    if save < target.leastToSave:
      if attack.stuns: target is stunned for halved(force, defense.halvesStun) turns
      let drain = if target.psionic then halved(force, defense.halvesHarm) else 0
      target.hp loses halved(attack.damage, defense.halvesHarm) + max(0, drain - target.points)
      target.points loses drain
      say "It fails, and is left with {target.hp} hp, {target.points} point(s) and {target.stunnedFor} round(s) of stun."
      if target.hp = 0: target is beaten by "wounds"
