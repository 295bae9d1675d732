# When an attack fails, its target at once makes one of its own, at the usual cost and at most once a round.
# From dandwiki.com/wiki/Mind_Trap_(DnD_Feat), which is not the official feat of that name.
extends: dnd3
name: A riposte

sheet: { ripostes: true }

procedure: |
  # An opening: when an attack fails against a mind that ripostes, that mind has an opening until the turn ends,
  # unless it is stunned or has riposted in this round.
  each has ready = false this turn
  each has riposted = false this round
  step miss:
    usual
    if target.ripostes and not target.riposted and target is not stunned:
      target is ready
      say "{target} sees an opening."

  # As a turn ends: a foe with an opening makes a riposte. If that gives the attacker an opening, it makes one too.
  when a turn ends:
    # `miss` is a part of `makeAttack`, and nothing may use itself, so ripostes come as the turn ends.
    for each foe in attacker.foes:
      riposte(foe, attacker)
      riposte(attacker, foe)

  # Riposte: the mind spends its opening on an attack at the usual cost, if its foe is still in the fight.
  step riposte(attacker, target):
    if attacker is ready and target.stands:
      attacker is no longer ready
      attacker.riposted = true
      say "{attacker} ripostes."
      makeAttack
