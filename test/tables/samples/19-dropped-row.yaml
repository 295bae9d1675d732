ruleset: dnd3
rules: { chart: 19-dropped-row.csv }
both: { class: psion, level: 5, attack: mind-thrust }
