# One pool pays for attack and defense, and takes the damage. The stronger attacks need high scores.
# From nagorascorner.blogspot.com/2023/10/tinkering-with-psionics.html. Here the pool enters both matrices.
extends: adnd1
name: One pool

sheet: { points: pool }

columns: { attacks: { leastInt: 0, leastWis: 0, leastCha: 0 } }
attacks:
  psionic-blast: { leastCha: 17 }
  mind-thrust: { leastInt: 18 }
  id-insinuation: { leastWis: 15 }
  psychic-crush: { leastInt: 15, leastWis: 15, leastCha: 15 }

procedure: |
  high(score) = if score > 14 then 1 else 0
  pool = 2 * ((me.int + me.wis + me.cha) * (high(me.int) + high(me.wis) + high(me.cha)) + d10)

  usable =
    usual and attacker.int >= attack.leastInt and attacker.wis >= attack.leastWis
    and attacker.cha >= attack.leastCha

  # Attack strength is the one pool, and there is no other.
  each has defensePoints = 0
  defenseStrength(who) = who.points
  step payForDefense(who, cost): pay(who, cost)
  step harm(who, amount): who.points loses amount
