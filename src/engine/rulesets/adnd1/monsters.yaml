# From public transcriptions of the Monster Manuals and the Fiend Folio. `points` is half of a stat block's
# psionic ability, rounded down.
- name: Aboleth
  fields: { points: 125, range: null }
  attacks: [ego-whip, id-insinuation, psychic-crush]
  defenses: [thought-shield, intellect-fortress, tower-of-iron-will]
  sources: 2
- name: Agathion
  fields: { points: 88, range: null }
  attacks: [psionic-blast, mind-thrust, ego-whip, id-insinuation, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier, intellect-fortress, tower-of-iron-will]
  sources: 1
- name: Brain mole
  fields: { points: 121, range: 30 }
  attacks: [mind-thrust]
  sources: 2
  note: Its figure is an attack strength, and it reaches 30 ft.
- name: Juiblex
  fields: { points: 112, range: null }
  attacks: [psionic-blast, mind-thrust, ego-whip, id-insinuation, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier, intellect-fortress, tower-of-iron-will]
  sources: 2
- name: Orcus
  fields: { points: 175, range: null }
  attacks: [psionic-blast, mind-thrust, ego-whip, id-insinuation, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier, intellect-fortress, tower-of-iron-will]
  sources: 2
- name: Yeenoghu
  fields: { points: 150, range: null }
  attacks: [psionic-blast, mind-thrust, ego-whip, id-insinuation, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier, intellect-fortress, tower-of-iron-will]
  sources: 2
- name: Succubus
  fields: { points: 100, range: null }
  attacks: [id-insinuation]
  defenses: [thought-shield, intellect-fortress]
  sources: 2
- name: Type II demon
  fields: { points: 50, range: null }
  attacks: [psychic-crush]
  defenses: [mind-blank, thought-shield]
  sources: 2
  note: One source gives it no attack mode.
- name: Type III demon
  fields: { points: 50, range: null }
  attacks: [psychic-crush]
  defenses: [mind-blank]
  sources: 2
  note: It knows psychic crush but not thought shield, so it has no defense while it crushes.
- name: Type IV demon
  fields: { points: 75, range: null }
  attacks: [psionic-blast, ego-whip, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier]
  sources: 2
- name: Type V demon
  fields: { points: 65, range: null }
  attacks: [psionic-blast, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier]
  sources: 2
- name: Type VI demon
  fields: { points: 90, range: null }
  attacks: [psionic-blast, mind-thrust, ego-whip, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier]
  sources: 2
- name: Asmodeus
  fields: { points: 183, range: null }
  attacks: [psionic-blast, mind-thrust, ego-whip, id-insinuation, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier, intellect-fortress, tower-of-iron-will]
  sources: 2
- name: Baalzebul
  fields: { points: 156, range: null }
  attacks: [psionic-blast, mind-thrust, ego-whip, id-insinuation, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier, intellect-fortress, tower-of-iron-will]
  sources: 2
- name: Dispater
  fields: { points: 133, range: null }
  attacks: [psionic-blast, mind-thrust, ego-whip, id-insinuation, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier, intellect-fortress, tower-of-iron-will]
  sources: 2
- name: Geryon
  fields: { points: 106, range: null }
  attacks: [psionic-blast, mind-thrust, ego-whip, id-insinuation, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier, intellect-fortress, tower-of-iron-will]
  sources: 2
- name: Horned devil
  fields: { points: 56, range: null }
  attacks: [mind-thrust, ego-whip]
  defenses: [mind-blank, thought-shield, mental-barrier]
  sources: 2
- name: Ice devil
  fields: { points: 83, range: null }
  attacks: [ego-whip, id-insinuation]
  defenses: [mind-blank, thought-shield, mental-barrier]
  sources: 2
- name: Pit fiend
  fields: { points: 106, range: null }
  attacks: [psionic-blast, ego-whip, psychic-crush]
  defenses: [thought-shield, mental-barrier, intellect-fortress]
  sources: 2
- name: Duergar
  fields: { points: (d20 + 70) / 2, range: null }
  attacks: [mind-thrust, ego-whip, id-insinuation]
  defenses: [mind-blank, thought-shield, mental-barrier]
  sources: 1
  note: Its stat line also gives 2 points a level, which is not modelled.
- name: Githyanki
  fields: { points: (d101 + 149) / 2, range: null }
  attacks: [psionic-blast, mind-thrust, ego-whip, id-insinuation, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier, intellect-fortress]
  sources: 1
- name: Githzerai
  fields: { points: (d130 + 120) / 2, range: null }
  attacks: [psionic-blast, mind-thrust, ego-whip, id-insinuation, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier, intellect-fortress, tower-of-iron-will]
  sources: 1
- name: Gray ooze (very large)
  fields: { points: d101 + 20, range: 60 }
  attacks: [psychic-crush]
  sources: 1
  note: Its figure is an attack strength. It only retaliates, within 60 ft; here it is taken to have been provoked.
- name: Intellect devourer
  fields: { points: 100, range: null }
  attacks: [ego-whip, psychic-crush]
  defenses: [mind-blank, thought-shield]
  sources: 2
  note: Its description names id insinuation where its stat line has psychic crush. The line stands.
- name: Ki-rin
  fields: { points: (d71 + 129) / 2, range: null }
  attacks: [psionic-blast, mind-thrust, ego-whip, id-insinuation, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier, intellect-fortress, tower-of-iron-will]
  sources: 1
- name: Mind flayer
  fields: { points: (d100 + 240) / 2, range: null }
  attacks: [mind-thrust]
  defenses: [mind-blank, thought-shield, mental-barrier]
  sources: 3
  note: Its description is of a psionic blast, where its stat line has mind thrust. The line stands.
- name: Shedu
  fields: { points: (d31 + 69) / 2, range: null }
  attacks: [psionic-blast, mind-thrust, ego-whip, id-insinuation, psychic-crush]
  defenses: [mind-blank, thought-shield, mental-barrier, intellect-fortress, tower-of-iron-will]
  sources: 2
