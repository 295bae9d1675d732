# For `psiduel solve`.
name: How does best play in Dark Sun shift with level?
description: Two psionicists of one level each pick an attack, a defense and a stack, and keep to them.
ruleset: darksun
duels: 10,000

both: { mac: 5 }

vary:
  both.level: [3, 7, 13]
  a.attack: all
  a.defense: all
  a.stack: [1, 3, 5]
  b.attack: all
  b.defense: all
  b.stack: [1, 3, 5]
