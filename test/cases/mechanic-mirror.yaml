ruleset: dnd3
rules:
  columns: { defenses: { reflects: 0 } }
  defenses: { mirror: { cost: 2, hardness: 0, reflects: 3 } }
  chart:
    {
      ego-whip: { mirror: -1 },
      id-insinuation: { mirror: -1 },
      mind-blast: { mirror: -1 },
      mind-thrust: { mirror: -1 },
      psychic-crush: { mirror: -1 },
    }
  procedure: |
    step miss:
      usual
      if defense.reflects > 0: harm(attacker, attack.ability, defense.reflects)
both:
  abilities: { dex: 9, int: 14, wis: 10 }
  keyAbility: int
  points: 18
  baseWill: 1
  level: 9
a:
  attack: psychic-crush
  defense: thought-shield
b:
  attack: ego-whip
  defense: mirror
