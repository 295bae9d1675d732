ruleset: adnd1
rules: { matrix: 07-band-mid-block.csv }
both: { points: 100, attack: mind-thrust }
a: {}
b: {}
