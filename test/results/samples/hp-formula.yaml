ruleset: dnd3
both: { class: psion, attack: ego-whip, hp: 2 + 4 * me.level }
vary: { both.level: [1, 10] }
