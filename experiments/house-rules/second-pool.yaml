# Up to half of the points go into a buffer, from which a mode costs half, and at least 1.
# From realmshelps.net/charbuild/feat/Psionic_Combat_Buffer. Here halves round down, and the buffer pays first.
extends: dnd3
name: A second pool

sheet: { percentInBuffer: 50 }

procedure: |
  each has buffer = 0

  when the duel begins:
    for each who where who.percentInBuffer > 0 and who.psionic and not who.unlimited:
      who.buffer = who.points * min(50, who.percentInBuffer) / 100
      who.points -= who.buffer
      say "{who} puts {who.buffer} point(s) into its buffer, and keeps {who.points}."

  half(cost) = max(1, cost / 2)

  canPay(who, cost, reserve) = usual or half(cost) <= who.buffer

  step pay(who, cost):
    if cost > 0 and half(cost) <= who.buffer:
      who.buffer -= half(cost)
      count spent for who: half(cost)
      say "{who} pays {half(cost)} from its buffer ({who.buffer} left)."
    else if cost > 0:
      usual
      say "{who} pays {cost} point(s) ({who.points} left)."

  when the duel ends:
    for each who: count pointsLeft for who: who.buffer
