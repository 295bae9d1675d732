# Whoever fails a save against ego whip takes 1d6 off its attacks, until it saves at the end of one of its turns.
# From therincreative.com/5epsi-powers-egowhip, a rule for 5e. Here it is laid over 3.0's whip, with that whip's DC.
extends: dnd3
name: A whip that lingers

procedure: |
  each has whipped = false
  each has whipDc = 0

  dc = if attacker is whipped then usual - d6 else usual
  strikeBonus(who, foe) = if who is whipped then usual - d6 else usual

  step hit:
    usual
    if attack = "ego-whip":
      target is whipped
      target.whipDc = dc
      say "The whip lingers on {target}."

  when a turn ends:
    if attacker is whipped:
      let roll = d20 + willBonus(attacker)
      say "{attacker} saves against the whip again: {roll} against DC {attacker.whipDc}."
      if roll >= attacker.whipDc:
        attacker is no longer whipped
        say "It ends."
