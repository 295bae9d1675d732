# A well-known fix: no defense mode changes the DC, so only its cost and hardness count.
extends: dnd3
name: Flat chart
chart:
  ego-whip:
    &flat {
      empty-mind: 0,
      intellect-fortress: 0,
      mental-barrier: 0,
      thought-shield: 0,
      tower-of-iron-will: 0,
    }
  id-insinuation: *flat
  mind-blast: *flat
  mind-thrust: *flat
  psychic-crush: *flat
