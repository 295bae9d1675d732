# For `psiduel solve`. Add `--engine exact` for figures with no sampling error.
name: How often does an attack get through the ring?
description: One exchange, in which A attacks and B defends.
ruleset: ../house-rules/ring.yaml
duels: 1,000

a: { defense: none }
b: { attack: none }

vary:
  a.attack: all
  b.defense: all
