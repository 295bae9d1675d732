ruleset: adnd1
both:
  points: 80
  hp: 20
a:
  attack: { mind-thrust: 2, id-insinuation: 1, psychic-crush: 1 }
  defense: [thought-shield, mind-blank]
b:
  attack: ego-whip
  defense: { mind-blank: 1, thought-shield: 2, mental-barrier: 1 }
