# D&D 3.0, to edit. Name this file as an experiment's `ruleset`.
# Whatever you delete is inherited, and a number that you leave keeps its provenance.

format: 1
extends: dnd3
name: One more
attacks: attacks.csv
defenses: defenses.csv
chart: { file: chart.csv, higherFavours: attacker }
closeRange: { base: 26, perTwoLevels: 6 }
psion: psion.csv
psychicWarrior: psychicWarrior.csv
bonusPoints: bonusPoints.csv
melee: { reach: 6, stunnedBonus: 3, concentrationDc: 11 }
healing: { perDay: 2, underCare: 3 }
rulings:
  attackAbility: key
  damageLowersModifiers: true
  naturalSaves: false
  victory: helpless
  stunToWin: 4
  care: false
