# Found by `psiduel tune`. It meets every goal of its experiment.

format: 1
extends: dnd3
name: Tuned
attacks:
  mind-blast: { cost: 8 }
  psychic-crush: { cost: 7 }
