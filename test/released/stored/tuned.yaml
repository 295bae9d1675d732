show: [winA]
ruleset: dnd3
duels: 500
rules: {attacks: {mind-blast: {cost: 8}}}
both: {points: 30, baseWill: 2}
a: {attack: psychic-crush, defense: thought-shield}
b: {attack: ego-whip, defense: empty-mind}
expect: [{metric: winA, max: 0.2}]
tune: {rules.attacks.psychic-crush.cost: {from: 1, to: 30}}
