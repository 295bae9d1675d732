# When an attack fails, its target at once makes one of its own, at the usual cost and at most once a round.
# From dandwiki.com/wiki/Mind_Trap_(DnD_Feat), which is not the official feat of that name.
extends: dnd3
name: A riposte

sheet: { ripostes: true }

procedure: |
  each has hasOpening = false
  each has lastRiposte = -1 # the round

  step miss:
    usual
    if target.ripostes and target.lastRiposte < round and target.stunnedFor = 0:
      target.hasOpening = true
      say "{target} sees an opening."

  # `miss` is a part of `makeAttack`, and nothing may use itself, so the turn makes the ripostes.
  # One that fails can be answered too.
  step turn:
    usual
    for each foe in attacker.foes:
      riposte(foe, attacker)
      riposte(attacker, foe)
    for each who: who.hasOpening = false

  step riposte(attacker, target):
    if attacker.hasOpening and target.stands:
      attacker.hasOpening = false
      attacker.lastRiposte = round
      say "{attacker} ripostes."
      makeAttack
