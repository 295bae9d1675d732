facts:
  id: adnd2
  name: AD&D 2e
  summary: The Complete Psionics Handbook’s contests of power scores; three tangents make contact
  source: public transcriptions of The Complete Psionics Handbook
  caveat: That contact wins, and that a coin gives the initiative, are psiduel’s rulings.
  gaps: [What follows contact, Ejection, The optional results of special rolls]
  surprise: a round in which the other side does not attack
  roundSeconds: 60
  ways: [contacted]
damageUnit: tangents

provenance:
  "":
    {
      status: attested,
      source: "transcriptions of The Complete Psionics Handbook, of which two or three agree",
    }
  contact: { status: attested, source: one transcription of the Contact power }

fields:
  attacks: { doc: "Ranges are in feet. An attack whose checks both fail costs half" }
  attacks.cost: { per: [attack, round] }
  attacks.modifier: { doc: Added to Wisdom for its power score }
  attacks.shortRange: { kind: distance, doc: There is no penalty up to this distance }
  attacks.mediumRange: { kind: distance, doc: Beyond here it is at long range }
  attacks.range: { kind: distance, doc: As far as it reaches }
  defenses: { doc: A defense lasts the whole round. It costs half if it fails every check that it rolls }
  defenses.cost: { per: [round] }
  defenses.modifier: { doc: Added to Wisdom for its power score }
  defenses.maintainable: { doc: Whether it is stronger when it was up in the last round too }
  chart: { doc: "Added to the attacker’s score: higher favours the attacker", higherFavours: attacker }
  rangeModifiers: { label: Range, doc: Added to the attacker’s score }
  rangeModifiers.medium: { doc: The modifier at medium range }
  rangeModifiers.long: { doc: The modifier at long range }
  tangents: { label: Tangents, doc: Each contest that an attacker wins is a tangent }
  tangents.toContact: { doc: How many tangents make contact, min: 1 }
  tangents.upkeep: { doc: The psp that it costs each round to keep any number of tangents, per: [round] }
  tangents.maintained: { doc: Added to the score of a maintainable defense that was up in the last round too }
  contact: { label: Contact, doc: "The cost of Contact in psp, by the non-psionic’s level" }
  psp:
    {
      label: Psp by ability,
      doc: "The base goes by Wisdom. The modifier is added for Intelligence and Constitution, and for Wisdom at each later level",
    }
  psp.base: { doc: "The psp at level 1, by Wisdom" }
  psp.modifier: { doc: "Added once for Intelligence and Constitution, and for Wisdom at each later level" }
  growth: { label: Psp by level, doc: What a psionicist gains as it rises }
  growth.perLevel: { doc: "The psp gained at each level after the first, before the modifier for Wisdom" }
  sheet.psionic: { doc: Whether it has psionics; a non-psionic ignores its points and tactics, label: mind }
  sheet.points: { doc: Psp; by its abilities and level unless given, label: psp }
  sheet.score:
    {
      doc: "A power score that it uses for all its modes, as a monster does; if this is 0, its scores go by Wisdom",
      min: 0,
      label: power score,
    }

# A power score that is its Intelligence is rolled in that range.
monsters:
  - name: Aboleth
    fields: { level: 8, score: 12 + d2, points: 250 }
    attacks: [ego-whip, id-insinuation, psychic-crush]
    defenses: [thought-shield, intellect-fortress, tower-of-iron-will]
    sources: 1
    note: Its line gives one more attack mode, and does not say which.
  - name: Brain mole
    fields: { level: 6, score: 12, points: 100 }
    attacks: [mind-thrust]
    defenses: [mind-blank]
    sources: 1
  - name: Couatl
    fields: { level: 9, score: 16 + d2, points: d100 + 110 }
    attacks: all
    defenses: all
    sources: 1
    note: Its attack modes are given as “any”.
  - name: Elder brain
    fields: { level: 20, score: 20, points: d200 + 450 }
    attacks: [ego-whip, id-insinuation, psionic-blast]
    defenses: all
    sources: 1
    note: Its list of powers also names mind thrust and psychic crush, and its double range is not modelled.
  - name: Githyanki
    fields: { score: 14 + d4, points: d100 + 150 }
    attacks: all
    defenses: all
    sources: 1
    note: Its level is its Hit Dice, from 3 to 11, and has no bearing here.
  - name: Githzerai
    fields: { score: 14 + d4, points: d100 + 150 }
    attacks: all
    defenses: all
    sources: 1
    note: Its level is its Hit Dice, from 1 to 9, and has no bearing here.
  - name: Intellect devourer
    fields: { level: 6, score: 10 + d2, points: 200 }
    attacks: [ego-whip, id-insinuation]
    defenses: [mind-blank, thought-shield, intellect-fortress]
    sources: 1
  - name: Ki-rin
    fields: { level: 9, score: 18 + d2, points: 200 }
    attacks: all
    defenses: all
    sources: 1
  - name: Mind flayer
    fields: { level: 10, score: 16 + d2, points: d100 + 250 }
    attacks: [ego-whip, id-insinuation]
    defenses: all
    sources: 1
  - name: Shedu (lesser)
    fields: { level: 9, score: 14 + d2, points: 100 }
    attacks: all
    defenses: all
    sources: 1
  - name: Shedu (greater)
    fields: { level: 14, score: 16 + d2, points: 200 }
    attacks: all
    defenses: all
    sources: 1

leftOut:
  Cerebral parasite: It has no modes, and its drain is not modelled.
  Ustilagor: Only psionic blast can attack it, which is not modelled.
  Su-monster: It is immune to telepathic attack.
  Thought eater: It has no modes, and its drain is not modelled.
