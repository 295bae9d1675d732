ruleset: dnd3
rules: { chart: 21-footnotes.csv }
both: { class: psion, level: 5, attack: ego-whip }
