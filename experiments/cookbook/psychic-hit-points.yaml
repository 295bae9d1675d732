name: With psychic hit points, what is a level worth in Psyche?
description: B is level 6, with a Psyche of 12.
ruleset: ../house-rules/psychic-hit-points.yaml
duels: 20,000
show: [winA]

both: { attack: assault }
b: { level: 6, psyche: 12 }

vary:
  a.level: { from: 4, to: 9 }
  a.psyche: [10, 12, 14, 16, 18]
