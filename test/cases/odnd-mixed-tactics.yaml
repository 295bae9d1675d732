ruleset: odnd
both:
  points: 80
  hp: 20
a:
  attack: { mind-thrust: 2, psychic-crush: 1 }
  defense: [thought-shield, mind-blank]
b:
  potential: 80
  attack: [psionic-blast, psychic-crush]
  defense: { mind-blank: 1, thought-shield: 2 }
