ruleset: darksun
duels: 2000
both: { level: 5 }
a:
  attack:
    - "psychic-crush if foe.points / foe.sheet.points < 1 / 2"
    - mind-thrust
b: { attack: ego-whip }
show: [useA]
