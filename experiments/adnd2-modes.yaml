name: What decides a psychic contest in AD&D 2e?
description: Two level 5 psionicists with Wisdom 17 and 73 psp. Three tangents make contact.
ruleset: adnd2
duels: 200,000

both: { level: 5, abilities: { wis: 17, con: 16, int: 12 } }

cases:
  - name: Which attack beats which defense?
    description: B only defends. Nearly any attack makes contact in the end, so the question is how soon.
    b: { attack: none }
    byRound: [3]
    show: [winA@3, spentA]
    vary:
      a.attack: all
      b.defense: all

  - name: Wisdom or level?
    description: Both answer the other's last mode. B stays at level 5 with Wisdom 17.
    both: { attack: counter, defense: counter }
    show: [winA]
    vary:
      a.abilities.wis: [15, 16, 17, 18]
      a.level: [1, 2, 5, 10, 20]
