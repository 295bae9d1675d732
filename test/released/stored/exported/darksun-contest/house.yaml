# Brax’s Dark Sun psychic contests, to edit. Name this file as an experiment's `ruleset`.
# Whatever you delete is inherited, and a number that you leave keeps its provenance.

format: 1
extends: darksun-contest
name: One more
contest:
  backlash: 4d4+1
  criticalFaces: [ 6, 11, 16 ]
  criticalCost: 2
rulings: { cheapCritical: false }
