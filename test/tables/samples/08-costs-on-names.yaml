ruleset: adnd1
rules: { matrix: 08-costs-on-names.csv }
both: { points: 100, attack: mind-thrust }
a: {}
b: {}
