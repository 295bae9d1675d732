ruleset: dnd3
rules:
  rulings: { attackAbility: mode }
both:
  abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 }
  points: 20
  baseWill: 4
a:
  attack: [psychic-crush, mind-thrust]
  defense: { thought-shield: 2, mental-barrier: 1 }
b:
  abilities: { wis: 9, dex: 17 }
  attack: { ego-whip: 1, psychic-crush: 1 }
  defense: [tower-of-iron-will, empty-mind]
