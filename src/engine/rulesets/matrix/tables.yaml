# AD&D 1e's modes and main matrix, which OD&D borrows.
attacks:
  psionic-blast: { cost: 20, shortRange: 20, mediumRange: 40, range: 60, special: blast }
  mind-thrust: { cost: 4, shortRange: 30, mediumRange: 60, range: 90 }
  ego-whip: { cost: 7, shortRange: 40, mediumRange: 80, range: 120 }
  id-insinuation: { cost: 10, shortRange: 60, mediumRange: 120, range: 180 }
  psychic-crush: { cost: 14, range: 50, special: crush }

defenses:
  mind-blank: { cost: 1 }
  thought-shield: { cost: 2 }
  mental-barrier: { cost: 3 }
  intellect-fortress: { cost: 8 }
  tower-of-iron-will: { cost: 10 }

matrix:
  columns: [mind-blank, thought-shield, mental-barrier, intellect-fortress, tower-of-iron-will]
  1-25:
    psionic-blast: [3, 7, 4, 1, 0]
    mind-thrust: [12, 4, 0, 0, 1]
    ego-whip: [8, 3, 0, 0, 0]
    id-insinuation: [1, 6, 8, 1, 1]
    psychic-crush: [2, 0, 0, 0, 0]
  26-50:
    psionic-blast: [6, 9, 6, 2, 0]
    mind-thrust: [15, 6, 1, 0, 2]
    ego-whip: [12, 4, 0, 0, 0]
    id-insinuation: [2, 8, 10, 3, 3]
    psychic-crush: [5, 2, 1, 0, 0]
  51-75:
    psionic-blast: [10, 12, 9, 4, 1]
    mind-thrust: [18, 9, 2, 2, 3]
    ego-whip: [17, 6, 1, 1, 1]
    id-insinuation: [4, 11, 13, 7, 6]
    psychic-crush: [9, 4, 2, 1, 0]
  76-100:
    psionic-blast: [15, 16, 13, 7, 2]
    mind-thrust: [22, 13, 5, 4, 5]
    ego-whip: [23, 9, 3, 2, 3]
    id-insinuation: [7, 15, 17, 12, 10]
    psychic-crush: [14, 7, 5, 3, 2]
  101-125:
    psionic-blast: [21, 21, 18, 11, 4]
    mind-thrust: [26, 18, 9, 7, 8]
    ego-whip: [30, 13, 6, 4, 6]
    id-insinuation: [11, 20, 22, 18, 15]
    psychic-crush: [20, 11, 9, 6, 4]
  126+:
    psionic-blast: [28, 27, 24, 16, 7]
    mind-thrust: [30, 24, 16, 11, 12]
    ego-whip: [38, 18, 10, 7, 10]
    id-insinuation: [16, 26, 28, 25, 21]
    psychic-crush: [27, 16, 14, 10, 7]
