# A power score that is its Intelligence is rolled in that range.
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
