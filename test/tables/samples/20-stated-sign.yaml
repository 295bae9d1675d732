ruleset: dnd3
rules: { chart: 20-stated-sign.csv }
both: { class: psion, level: 5, attack: ego-whip }
