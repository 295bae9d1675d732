ruleset: dnd3
duels: 2000
maxRounds: 10
searchEffort: 0.05
rules:
  procedure: |
    the duel has tension = 0
    dc = usual + tension
    step hit:
      usual
      tension += 1
both: { class: psion, level: 5 }
a: { play: best }
b: { attack: ego-whip, defense: empty-mind }
