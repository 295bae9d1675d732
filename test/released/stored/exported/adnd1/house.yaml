# AD&D 1e, to edit. Name this file as an experiment's `ruleset`.
# Whatever you delete is inherited, and a number that you leave keeps its provenance.

format: 1
extends: adnd1
name: One more
attacks: attacks.csv
defenses: defenses.csv
matrix: matrix.csv
defenseless: defenseless.csv
blastSaves: blastSaves.csv
blastEffects: blastEffects.csv
blast: { leastStrength: 101, magicUser: 2, cleric: 3, helm: 5 }
range: { medium: 81, long: 81, longInFirstRow: 51 }
strength: { bonusOver: 13, multipliedOver: 17, forTwo: 3, forThree: 5 }
rulings: { defenseChoice: secret }
