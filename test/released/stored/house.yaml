extends: dnd3
name: Cheaper blast
attacks: { mind-blast: { cost: 7, damage: 2d4 } }
chart: { psychic-crush: { empty-mind: -3 } }
