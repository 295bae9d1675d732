# Found by `psiduel tune`. It meets every goal of its experiment.

format: 1
extends: dnd3
name: Tuned
attacks:
  id-insinuation: { cost: 1 }
  mind-blast: { cost: 6, damage: 1d8 }
  psychic-crush: { cost: 6 }
  ego-whip: { damage: 1d6 }
  mind-thrust: { damage: 1d4 }
chart:
  mind-thrust: { empty-mind: 0 }
  psychic-crush: { empty-mind: -1 }
  id-insinuation: { thought-shield: 5 }
