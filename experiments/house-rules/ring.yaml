# Seven modes stand in a ring, and each beats the next three. Both sides pick in secret, and no die is rolled.
# From github.com/rivernihil/5th-ed-modified-zener-psion. Here the modes go by their places.
extends: blank
name: Seven modes in a ring

columns:
  attacks: { place: 0 }
  defenses: { place: 0 }

attacks: &modes
  first: { place: 1 }
  second: { place: 2 }
  third: { place: 3 }
  fourth: { place: 4 }
  fifth: { place: 5 }
  sixth: { place: 6 }
  seventh: { place: 7 }
defenses: *modes

procedure: |
  # How far round the ring the defense is from the attack, from 0 to 6.
  gap = (defense.place - attack.place) mod 7

  # A duel is one exchange. The same mode on both sides fails the attack.
  step resolve:
    say "The defense is {gap} place(s) further round the ring."
    if defense = none or (gap >= 1 and gap <= 3): attacker wins by "breach"
    else: target wins by "parry"

  # There are no points for reports to speak of.
  traits(who) = ""
