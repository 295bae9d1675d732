# OD&D, to edit. Name this file as an experiment's `ruleset`.
# Whatever you delete is inherited, and a number that you leave keeps its provenance.

format: 1
extends: odnd
name: One more
attacks: attacks.csv
defenses: defenses.csv
matrix: matrix.csv
defenseless: defenseless.csv
blastSaves: blastSaves.csv
blastEffects: blastEffects.csv
blast: { leastStrength: 122, magicUser: 2, cleric: 3, helm: 5 }
range: { medium: 81, long: 51 }
potential: potential.csv
classes: classes.csv
strength: { chancePerLevel: 11, perPower: 3, perMode: 6, helm: 41 }
rulings: { defenseChoice: secret, crushDefense: thought-shield }
