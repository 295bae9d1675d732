ruleset: dnd3
rules: { attacks: 10-attack-table-30.csv }
both: { class: psion, level: 5, attack: mind-thrust }
a: {}
b: {}
