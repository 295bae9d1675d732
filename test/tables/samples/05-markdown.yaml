ruleset: darksun
rules: { chart: 05-markdown.md }
both: { level: 5, attack: mind-thrust }
a: {}
b: {}
