ruleset: darksun
rules: { chart: 03-chart-sign.csv }
both: { level: 5, mac: 6 }
a: {}
b: {}
