name: From which level does forced entry make psp irrelevant?
description: A calls its mind thrusts. Three called hits in two rounds open a mind however many psp it has left.
ruleset: darksun
duels: 500,000

both: { mac: 5 }
a: { attack: mind-thrust, calledShot: true }

cases:
  - name: Against a deep reserve of psp
    description: B only defends, with mental barrier. Where the lines meet, its psp make no difference.
    b: { attack: none }
    show: [winA, forcedEntryA]
    vary:
      b.points: [50, 150, 1000]
      a.level: { from: 1, to: 20 }

  - name: Against each defense
    description: B only defends, with 1,000 psp.
    b: { attack: none, points: 1000, level: 9 }
    show: [forcedEntryA]
    vary:
      b.defense: all
      a.level: { from: 1, to: 20 }

  - name: Against an equal who stacks
    description: B is of A's level, and answers with mind thrusts stacked five times.
    b: { attack: mind-thrust, stack: 5 }
    show: [winA, forcedEntryA]
    vary:
      a.stack: [1, 5]
      both.level: { from: 1, to: 20 }
