name: D&D 3.0
summary: Attack modes force Will saves and deal ability damage; non-psionics are stunned
source: its System Reference Document
gaps:
  - Ranged weapons, full attacks, critical hits, and any move but closing in
  - Powers, and feats beyond the four of psionic combat and flat bonuses
  - The number of modes that a class knows at each level
surprise: a free turn against a flat-footed foe
roundSeconds: 6
ways: [helpless, dead, stunned, cut-down]

counts:
  hpDamage: { label: Hit point damage }
  recoveryDays: { label: Recovery in days, minor: true }

procedure: [characters.rules, combat.rules, feats.rules, weapons.rules, groups.rules, tactics.rules]
hidden: [story.rules, reports.rules]
starter: starter.yaml
monsters: monsters.yaml
oneAttack: { surprise: b, b.weapon.damage: null, b.weapon.bonus: 0 }

tables: tables.yaml

provenance:
  - { status: attested, source: "the 3.0 SRD, “Psionic Combat”" }
  - { rules: [feats], status: inferred, source: a fan translation of the feats }
  - rules: [feats.adversaryCost, feats.adversaryDamage]
    status: attested
    source: the English text of the feat
  - { rules: [melee], status: attested, source: 3.0’s ordinary combat }
  - rules: [psion, psychicWarrior, bonusPoints]
    status: attested
    source: the 3.0 SRD’s class tables, which agree with a fan translation and PCGen’s data
  - rules: [rulings.stunToWin]
    status: project
    source: psiduel’s measure of a foe held long enough to flee or finish

fields:
  attacks:
    doc: An attack with no stun dice stuns a non-psionic for as many rounds as its damage
    row:
      fields:
        cost: { doc: Power points, per: [attack, round] }
        damage: { doc: Ability damage, type: dice, formula: any }
        ability:
          doc: The ability that it damages and is keyed to
          words: [str, dex, con, int, wis, cha]
        stun:
          doc: Rounds of stun for a non-psionic, where they differ from the damage
          type: dice
          optional: true
          formula: any
        ignoresHardness:
          doc: Whether mental hardness is no help against it
          type: flag
          optional: true
        range:
          doc: Feet, or close range by level
          type: distance
          words: [close]
          standsFor: { close: closeFeet }
        cone:
          doc: Whether it fills a cone that is as wide as it is far from its origin
          type: flag
          optional: true
        level:
          doc: The level of power that it counts as, which adds to the DC of a Concentration check
          min: 0
          orZero: true
          formula: any
  defenses:
    doc: Mental hardness comes off the damage
    alsoLists: [Nonpsionic buffer]
    row:
      fields:
        cost: Power points
        hardness: { doc: Mental hardness, min: 0, formula: any }
        aura: { doc: Allies within this many feet share its hardness, type: distance, orZero: true }
  chart:
    doc: "Added to the save DC: higher favours the attacker"
    label: DC modifiers
    higherFavours: attacker
    row:
      keys: { from: [defenses], extra: [nonpsionic, unanswered] }
      printed: { nonpsionic: Nonpsionic buffer, unanswered: Flat-footed or out of power points }
      row: DC modifier
  closeRange:
    doc: In feet
    label: Close range
    fields:
      base: { doc: Close range at level 1, type: distance }
      perTwoLevels: { doc: The feet that every two levels add, type: distance }
  psion: &class
    doc: By level
    type: bands
    label: Psion
    row:
      doc: A level
      fields:
        points: { doc: Power points, min: 0, per: [day] }
        baseWill: Base Will save
  psychicWarrior: { <<: *class, label: Psychic warrior }
  bonusPoints:
    doc: Rows are key ability scores, and columns are levels. A psion adds up every column that it has reached
    type: bands
    label: A psion’s bonus points
    row:
      doc: A band of scores
      type: bands
      row: { doc: Bonus power points, min: 0 }
  feats:
    doc: For combat feats
    fields:
      adversaryCost: { doc: "The cost of mental adversary, in points", min: 0 }
      adversaryDamage: { doc: The damage that mental adversary adds, min: 0 }
      bastionCost: { doc: "The cost of psychic bastion, in points", min: 0 }
      bastionHardness: { doc: The hardness that psychic bastion adds, min: 0 }
      disarmCost: { doc: "The cost of disarm mind, which no source gives", min: 0 }
      disarmPerCharisma:
        doc: Disarm mind drains this many points, times the attacker’s Charisma modifier
        min: 0
      trapCost: { doc: "The cost of mind trap, in points", min: 0 }
      trapPoints:
        doc: Mind trap drains this many points, plus the defender’s Charisma modifier
        min: 0
      trapDamage:
        doc: Added to the damage that mind trap turns back on an attacker with unlimited points
        min: 0
  melee:
    doc: For weapons
    fields:
      reach: { doc: How near a weapon must be to strike, type: distance }
      stunnedBonus: The bonus to hit a stunned target
      concentrationDc: The DC of a Concentration check, before the damage and the mode’s level are added
  healing:
    doc: Ability points regained in a day
    fields:
      perDay: { doc: Ability points healed in a day without care, min: 1 }
      underCare: { doc: Ability points healed in a day under care, min: 1 }
  rulings:
    doc: Where the text can be read two ways
    fields:
      attackAbility:
        doc: "Whose modifier sets the DC: the attacker’s key ability (the general text and the erratum) or the mode’s own"
        words: [key, mode]
      damageLowersModifiers:
        doc: Whether ability damage lowers attack and Will modifiers at once
        type: flag
      naturalSaves:
        doc: Whether a save of natural 1 always fails and a natural 20 always succeeds
        type: flag
      victory:
        doc: Whether a psionic is beaten when an ability is at 0, or only when Constitution is
        words: [helpless, death]
      stunToWin:
        doc: A non-psionic is beaten once its rounds of stun add up to this
        type: number
        words: [never]
        min: 1
      care:
        doc: Whether a combatant is under care while it recovers, and so heals faster
        type: flag

sheet:
  name: {}
  psionic: {}
  abilities:
    fields:
      str: { words: [none] }
      dex: { words: [none] }
      con: { words: [none] }
      int: { words: [none] }
      wis: { words: [none] }
      cha: { words: [none] }
  class:
    doc: Fills in points and baseWill by level
    words: [psion, psychic-warrior]
    optional: true
  level: Its level, which sets its close range and what its class gives it
  points: { doc: Power points; required of a psionic without a class, optional: true }
  pointsScale: {}
  reserve: {}
  baseWill:
    doc: Its Will save before the Wisdom modifier; by default its class’s, or else 0
    label: base Will
    optional: true
  initiative: { doc: "Its bonus to initiative, on top of its Dexterity modifier", default: 0 }
  keyAbility:
    doc: The ability that sets its DCs and bonus points; by default its highest
    words: [str, dex, con, int, wis, cha]
    optional: true
  keyScore: { doc: The score of whichever ability is its keyAbility, min: 1, optional: true }
  feats:
    doc: Its combat feats
    optional: true
    item: { doc: A feat, words: [mental-adversary, psychic-bastion, disarm-mind, mind-trap] }
  dcBonus: { doc: Added to the DC of its attacks, label: DC bonus, default: 0 }
  damageBonus: { doc: Added to the damage of its attacks, default: 0 }
  hardness: { doc: "Mental hardness of its own, with or without a defense", min: 0, default: 0 }
  attack: { doc: "How it attacks: with modes, or with `weapon`", extra: [weapon] }
  defense: {}
  guard:
    doc: Whether it raises tower of iron will when only an ally within its aura is attacked
    type: flag
    default: false
  hp: { doc: Hit points; required if a foe is armed, label: hit points, min: 1, optional: true }
  ac: { doc: "Its armor class, including its Dexterity modifier", label: AC, default: 10 }
  speed: { doc: Feet in one move, type: distance, default: 30 }
  concentration: { doc: Concentration bonus, label: Concentration, default: 0 }
  weapon:
    doc: A weapon, with Strength included
    fields:
      bonus: { doc: "The weapon’s attack bonus, including Strength", default: 0 }
      damage:
        doc: The weapon’s damage, including Strength; without this the combatant is unarmed
        type: dice
        optional: true
  count: {}
  at: {}
  target: {}

nonPsionic: { points: 0 }

require:
  - field: points
    that: me.given.points != none or me.given.class != none
    else: "is missing: give points, or a class and level, or psionic: false"
  - field: level
    that: me.given.class = none or (me.given.points != none and me.given.baseWill != none) or hasClassLevel(me)
    else: the {className(me)}’s table has no level {me.given.level}; give points and baseWill instead
  - field: abilities
    that: me.given.keyScore != none or not lacksBonusRow(me)
    else: the table of bonus points has no score {ownKeyScore(me)}; give points instead
  - field: keyScore
    that: me.given.keyScore = none or not lacksBonusRow(me)
    else: the table of bonus points has no score {ownKeyScore(me)}; give points instead
  - field: pointsScale
    that: me.given.pointsScale <= 1 or not takesClassPoints(me) or scaled(me, classPoints(me)) <= 100000
    else: gives {scaled(me, classPoints(me))} points; the limit is 100,000 points
  - field: hp
    that: me.given.hp != none or not facesWeapon(me)
    else: "is missing: a foe is armed, so it needs hit points"
  - field: weapon
    that: armed(me) or not (strikes(me) or me.weapon.bonus != 0)
    else: "needs its damage, as in `bonus: 8, damage: 1d8+3`"
