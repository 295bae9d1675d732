ruleset: darksun
rules: { attacks: 09-attack-table-2e.csv }
both: { level: 5, attack: mind-thrust }
a: {}
b: {}
