ruleset: odnd
rules: { potential: 12-percent-cells.csv }
both: { points: 100, attack: mind-thrust }
a: {}
b: {}
