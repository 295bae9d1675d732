ruleset: adnd1
rules: { matrix: 22-band-as-date.csv }
both: { points: 100, attack: ego-whip }
