ruleset: dnd3
duels: 20000
rules:
  sheet: { ranks: 0, autohypnosis: 0 }
  tables:
    dcBand: { up to 5: 10, 6-15: 15, 16-25: 20, 26-35: 25, 36+: 30 }
    saveBand: { up to 5: 1, 6-15: 2, 16-25: 3, 26-35: 4, 36+: 5 }
  procedure: |
    skill(who) = d20 + who.ranks + abilityBonus(who, "cha")
    dc = dcBand[skill(attacker)] + chartEntry
    trained = target.ranks > 0 and not target.flatFooted and target.points > 0
    save = usual + (if trained then saveBand[skill(target) + (if target.autohypnosis >= 5 then 2 else 0)] else 0)
    usable = usual and (attack != "mind-blast" or attacker.ranks >= 10)
    step hit:
      if attack = "mind-blast": stun(target, 3d4)
      else: usual
both: { class: psion, level: 10, ranks: 10, abilities: { int: 16, cha: 14 }, defense: empty-mind }
a: { attack: mind-blast }
b: { attack: ego-whip }
