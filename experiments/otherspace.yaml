name: Success and backlash in OtherSpace
description: One use of a power by a psion of fair Psi, against a mind of fair resistance.
ruleset: otherspace
duels: 1,000,000
maxRounds: 1
show: [hitRateA, backlashA]

b: { psionic: false }
vary:
  a.skill: { from: poor, to: legendary }
  a.effect: { from: 2, to: 14, step: 2 }
