ruleset: otherspace
both: { effect: 8 }
vary: { a.skill: [fair, great] }
baseline: { file: otherspace.json, tolerance: 0.02 }
