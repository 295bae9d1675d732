ruleset: dnd3
rules: { attacks: { ego-whip: { damage: "1d6 + -1" } } }
both: { class: psion, level: 5, attack: ego-whip }
a: {}
b: {}
