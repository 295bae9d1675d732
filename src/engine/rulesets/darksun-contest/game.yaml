name: Brax’s Dark Sun psychic contests
summary: Two minds use a power on one object; the lower successful die wins, and equal dice lock
source: their author’s text
caveat: These are house rules. That a backlash loses, and that two failures go on, are psiduel’s rulings.
gaps: [What a critical or a fumble does to each power, "Surprise, which changes nothing"]
ways: [outdone, struck-by-backlash]

counts:
  backlash: { label: Mean number of backlashes }
  critical: { label: Criticals, minor: true }
  fumble: { label: Fumbles, minor: true }

procedure: [contest.rules]
hidden: [story.rules]
starter: starter.yaml
review:
  builds:
    MTHAC0 16: { mthac0: 16, points: 20, power: { mac: 10, cost: 6 } }
    MTHAC0 20: { mthac0: 20, points: 20, power: { mac: 10, cost: 6 } }
  skip: { first-move: Both roll at once. }

tables:
  contest: { backlash: 4d4, criticalFaces: [5, 10, 15], criticalCost: 1 }
  activities: { sleep: { hours: 8 }, meditation: { hours: 8 } }
  rulings: { cheapCritical: false }

provenance:
  - { status: attested, source: Brax’s house rules for Dark Sun }

fields:
  contest:
    doc: Locks and criticals
    fields:
      backlash: { doc: Psp lost by a mind that cannot pay in a lock, type: dice, formula: any }
      criticalFaces:
        doc: The faces of the d20 that make a success a critical, and a failure a fumble
        item: { doc: A face, min: 1, max: 20 }
      criticalCost: { doc: "The psp that a critical costs, under the ruling cheapCritical", min: 0 }
  activities:
    row:
      fields:
        hours: { doc: The hours of it that restore all of a mind’s psp, min: 1, max: 100 }
  rulings:
    doc: What the source leaves for your group to decide
    fields:
      cheapCritical: { doc: Whether a critical outside a lock costs only the critical cost, type: flag }

sheet:
  name: {}
  mthac0: { doc: Mental THAC0; required, label: MTHAC0, optional: true }
  points: { doc: Psp; required, label: psp, optional: true }
  pointsScale: {}
  reserve: {}
  power:
    doc: A psionic power
    fields:
      mac: { doc: The MAC that a roll must hit to use the power, label: power’s MAC, optional: true }
      cost:
        doc: The psp that the power costs if the roll succeeds
        label: power’s cost
        min: 0
        optional: true
      failCost:
        doc: The psp that the power costs if the roll fails
        label: cost of failure
        min: 0
        default: 1
      range:
        doc: The power’s range; unlimited unless given
        type: distance
        label: power’s range
        optional: true

require:
  - { field: mthac0, that: me.given.mthac0 != none, else: is missing }
  - { field: points, that: me.given.points != none, else: is missing }
  - field: power
    that: me.power.mac != none and me.power.cost != none
    else: "needs a mac and a cost, as in `mac: 10, cost: 6`"
