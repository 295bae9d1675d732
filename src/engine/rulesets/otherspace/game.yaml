name: OtherSpace
summary: A Fudge roll plus Psi must reach an effect’s points; the excess weakens the resistance
source: its page on psionic points
caveat: The source defines one use of a power. The duel around it is psiduel’s own framing.
hasBook: false
gaps: ["What each skill’s effects cost, and what its backlash does"]
surprise: the first turn
ways: [overcome, struck-by-backlash]

counts:
  backlash: { label: Mean number of backlashes }

procedure: [combat.rules]
hidden: [story.rules]
starter: starter.yaml
review:
  builds: { fair psion: { psi: fair, skill: good, resist: good, effect: 8 } }

tables:
  rolls: { fudgeDice: 4, backlashAt: -3, toResist: fair }
  rulings: { backlash: loses }

provenance:
  - { status: attested, source: OtherSpace’s page on psionic points }
  - rules: [rolls.fudgeDice]
    status: inferred
    source: the usual dice of Fudge, which the source does not name
  - { rules: [rulings.backlash], status: project, source: the source leaves a backlash to each skill }

fields:
  rolls:
    doc: How a use of a power is settled
    fields:
      fudgeDice: { doc: A roll is the rank plus this many Fudge dice, min: 0, max: 100 }
      backlashAt: A total of this or less is a backlash
      toResist:
        doc: The target resists if its roll, less the attacker’s total, reaches this
        type: ladder
        words: &ranks [terrible, poor, mediocre, fair, good, great, superb, legendary]
  rulings:
    doc: What the source leaves for your group to decide
    fields:
      backlash: { doc: Whether a backlash loses the duel, words: [loses, harmless] }

sheet:
  name: {}
  psionic: {}
  skill:
    doc: The psionic skill, which is rolled
    type: ladder
    words: *ranks
    default: fair
  psi:
    doc: The Psi attribute, which is never rolled
    type: ladder
    label: Psi
    words: *ranks
    default: fair
  resist:
    doc: The trait that it rolls against the other side’s effect
    type: ladder
    label: resistance
    words: *ranks
    default: fair
  effect:
    doc: The points needed for the effect that it tries, which come off its total; required of a psionic
    min: 0
    optional: true
  injury: { doc: "Its penalty for injuries, which comes off its Psi", min: 0, default: 0 }

require:
  - field: effect
    that: me.given.effect != none or not me.given.psionic
    else: "is missing: give the target points of its effect, or psionic: false"
