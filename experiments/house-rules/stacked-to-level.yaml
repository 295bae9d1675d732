# Cheaper attacks with stronger dice, of which a psionicist can buy one for each of its levels.
# From geocities.cmolabs.net/YAHOOIDS/A/r/Area51/dunes/3429/house.htm
extends: adnd2-revised
name: Stacked to level

attacks:
  mind-thrust: { cost: 2, damage: 1d4 }
  ego-whip: { cost: 3, damage: 1d6+1 }
  id-insinuation: { cost: 5, damage: 1d8+2 }
  psychic-crush: { cost: 6, damage: 1d10+3 }
  psionic-blast: { cost: 8, damage: 1d12+4 }

procedure: |
  mostDice = min(usual, attacker.level)

  # Raising a defense never helps the attacker.
  chartEntry = min(usual, 0)
