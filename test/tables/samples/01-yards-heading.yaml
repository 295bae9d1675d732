ruleset: darksun
rules: { attacks: 01-yards-heading.csv }
distance: 30 yd
both: { level: 4 }
a: { attack: psychic-crush }
b: { attack: none }
