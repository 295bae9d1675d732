facts:
  id: adnd2-revised
  name: Revised AD&D 2e
  summary: Revised Dark Sun and Skills & Powers; a MTHAC0 roll, and dice bought to drain a mind’s psp
  source: a public transcription of revised Dark Sun, and excerpts of Skills & Powers
  caveat: Most of its numbers have one source. That Skills & Powers prints the same chart is inferred.
  gaps: ["Attacks on an open mind, and closing it again"]
  surprise: a round in which the other side does not attack
  roundSeconds: 60
  pointsUnit: psp
  ways: [open]
  waysInWords: { open: left with an open mind }
damageUnit: psp

provenance:
  "": { status: attested, source: "a transcription of revised Dark Sun, and excerpts of Skills & Powers" }
  chart: { status: attested, source: one transcription of revised Dark Sun }
  levels:
    {
      status: attested,
      source: "revised Dark Sun; a wild talent’s MTHAC0 is from Roll20’s sheet, as the sources differ",
    }
  rulings.maxDice:
    { status: attested, source: "the book sets no cap, and 100 is the most dice that psiduel throws" }

fields:
  attacks: { doc: "Ranges are in feet. The cost buys one die of damage, and a miss costs half of that" }
  attacks.cost: { per: [die] }
  attacks.damage: { kind: dice, doc: The psp that each die takes from the target, per: [die] }
  attacks.shortRange: { kind: distance, doc: There is no penalty up to this distance }
  attacks.mediumRange: { kind: distance, doc: Beyond here it is at long range }
  attacks.range: { kind: distance, doc: As far as it reaches }
  defenses: { doc: "A defense is paid for each round, and lasts the whole round" }
  defenses.cost: { per: [round] }
  chart: { doc: "Added to the roll: higher favours the attacker", higherFavours: attacker }
  rangeModifiers: { label: Range, doc: Added to the roll }
  rangeModifiers.medium: { doc: The modifier at medium range }
  rangeModifiers.long: { doc: The modifier at long range }
  growth:
    { label: Psp by level, doc: "The psp that each class begins with and gains, before its dice and bonuses" }
  growth.psionicist: { doc: The psp that a psionicist begins with }
  growth.lastRolledLevel: { doc: The last level at which a psionicist gains a d6, min: 1, max: 30 }
  growth.perLaterLevel: { doc: The psp that a psionicist gains at each level after that }
  growth.wildTalent: { doc: The psp that a wild talent begins with }
  growth.perWildLevel: { doc: The psp that a wild talent gains at each later level }
  scores: { label: Abilities, doc: A score below the first row uses the first row }
  scores.baseMac: { doc: "The base MAC, by Wisdom" }
  scores.macModifier: { doc: "Added to the MAC, by Intelligence" }
  scores.psp: { doc: "Bonus psp for each of Wisdom, Intelligence and Constitution" }
  scores.attack: { doc: "Added to the roll, by Intelligence" }
  levels: { label: Levels, doc: A wild talent attacks once a round }
  levels.mthac0: { doc: A psionicist’s MTHAC0 }
  levels.wildMthac0: { doc: A wild talent’s MTHAC0 }
  levels.modes: { doc: "The attack modes that a psionicist knows, and as many defense modes" }
  levels.attacksInTwoRounds:
    { doc: "Attacks in two rounds; if the number is odd, the extra one comes in even rounds", min: 1, max: 4 }
  rulings: { doc: Rules that your group may want to change }
  rulings.maxDice: { doc: The most dice that one hit can buy, min: 1, max: 100 }
  sheet.psionic: { doc: Whether it has psionics; a non-psionic ignores its points and tactics, label: mind }
  sheet.class: { doc: "Sets its MTHAC0, psp and rate of attack" }
  sheet.points: { doc: "Psp; by its class, abilities and level unless given, or `roll`", label: psp }
  sheet.mthac0: { doc: Mental THAC0; by its class and level unless given, label: MTHAC0 }
  sheet.mac: { doc: Mental armor class; by its Wisdom and Intelligence unless given, label: MAC }
  sheet.dice: { doc: The most damage dice that it buys after a hit, label: dice bought }
