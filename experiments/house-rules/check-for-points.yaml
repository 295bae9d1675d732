# There are no points. Each use of a mode takes a Concentration check, and fails without it.
# From enworld.org/threads/alternative-psionics.30427
extends: dnd3
name: A check in place of points

numbers: { baseDc: 20 }
sheet: { points: unlimited }
columns: { defenses: { level: 0 } } # an example: the ruleset gives levels only to attacks

procedure: |
  check(who) = d20 + who.concentration
  attackDc = baseDc + attack.level + attack.cost
  defenseDc = baseDc + defense.level + defense.cost

  step useMode:
    say "Concentration {check(attacker)} against DC {attackDc}."
    if check(attacker) >= attackDc: usual
    else: say "The attack fails."

  step defend:
    usual
    if defense != none:
      say "Concentration {check(target)} against DC {defenseDc}."
      if check(target) < defenseDc:
        say "The defense fails."
        defense = none
