ruleset: darksun
rules: { chart: 14-rows-as-lists.json }
both: { level: 5, attack: mind-thrust }
a: {}
b: {}
