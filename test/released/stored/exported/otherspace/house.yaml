# OtherSpace, to edit. Name this file as an experiment's `ruleset`.
# Whatever you delete is inherited, and a number that you leave keeps its provenance.

format: 1
extends: otherspace
name: One more
rolls: { fudgeDice: 5, backlashAt: -2, toResist: fair }
rulings: { backlash: loses }
