# Brax’s Dark Sun house rules, to edit. Name this file as an experiment's `ruleset`.
# Whatever you delete is inherited, and a number that you leave keeps its provenance.

format: 1
extends: darksun
name: One more
attacks: attacks.csv
defenses: defenses.csv
chart: { file: chart.csv, higherFavours: defender }
modifiers: { mediumRange: 3, longRange: 6, calledShot: 6, notice: -2, psionicistNotice: 0, dazed: -4 }
cone: { widthAtOrigin: 16, widthAtEnd: 61 }
recovery: { resealDie: 5, restHours: 9 }
psionicist: psionicist.csv
wildTalent: wildTalent.csv
defaults: { mac: 11, mthac0: 22, points: 13, pointsPerLevel: 11 }
saves: saves.csv
rulings: { victory: breach, maxStack: 6, forcedEntryHits: 4, breachAt: below-zero }
