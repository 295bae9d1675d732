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
  # `upkeep` is paid each round, where `cost` would be paid for each attack that it meets.
  defenses: { upkeep: 0, saveBonus: 0, halvesStun: false, halvesHarm: false }

attacks:
  whip: { cost: 3, stuns: true }
  blast: { cost: 5, damage: force, stuns: true }
  crush: { cost: 5, damage: 2d6 + attacker.level }
defenses:
  shield: { upkeep: 2, saveBonus: 1, halvesStun: true }
  fortress: { upkeep: 4, halvesStun: true, halvesHarm: true }

procedure: |
  each has held = no defense
  each has stunnedFor = 0

  canRaise = defense.upkeep <= target.points and target.stunnedFor = 0

  step round:
    for each attacker: declare(attacker)
    usual

  step declare(target):
    chooseDefense
    target.held = defense
    pay(target, defense.upkeep)
    if defense != none: say "{target} declares {defense}, and has {target.points} point(s) left."

  step defend: defense = target.held

  step turn:
    if attacker.stunnedFor > 0:
      attacker.stunnedFor loses 1
      say "{attacker} is stunned, and loses its turn."
    else: usual

  # One roll gives the rounds of stun, a blast's damage, and the points that a psionic loses.
  force = d6 + attacker.level / 2
  save = d20 + defense.saveBonus
  halved(amount, isHalved) = if isHalved then amount / 2 else amount

  step resolve:
    say "{target} rolls {save} to save, needing {target.leastToSave}."
    if save < target.leastToSave:
      if attack.stuns: target.stunnedFor = max(target.stunnedFor, halved(force, defense.halvesStun))
      let drain = if target.psionic then halved(force, defense.halvesHarm) else 0
      target.hp loses halved(attack.damage, defense.halvesHarm) + max(0, drain - target.points)
      target.points loses drain
      say "It fails, and is left with {target.hp} hp, {target.points} point(s) and {target.stunnedFor} round(s) of stun."
      if target.hp = 0: target is beaten by "wounds"
