/** Of the defenseless matrix. The rule text says what each does. */
export const LETTERS = ['C', 'D', 'I', 'K', 'P', 'R', 'S', 'W'] as const;
export type Letter = (typeof LETTERS)[number];

/** What a blast can do to a non-psionic. */
export const EFFECTS = [
  'death',
  'coma',
  'sleep',
  'stun',
  'confuse',
  'enrage',
  'panic',
  'feeblemind',
  'insanity',
  'permanent-insanity',
  'temporary-insanity',
  'mild-insanity',
] as const;

export const WAYS: readonly string[] = [
  'crushed',
  'out-of-hit-points',
  'stunned-by-helm',
  'confused',
  'dazed',
  'idiocy',
  'killed',
  'permanent-loss',
  'robot',
  'sleep-coma',
  'wounded',
  ...EFFECTS,
];

export const WAYS_IN_WORDS: Readonly<Record<string, string>> = {
  crushed: 'killed by psychic crush',
  'stunned-by-helm': 'stunned by its target’s helm',
  idiocy: 'left an idiot',
  'permanent-loss': 'stripped of a power for good',
  robot: 'made a robot',
  'sleep-coma': 'in a coma',
  wounded: 'psychically wounded',
  death: 'dead',
  coma: 'in a coma',
  sleep: 'asleep',
  stun: 'stunned',
  confuse: 'confused',
  enrage: 'enraged',
  panic: 'panicked',
  feeblemind: 'feebleminded',
  insanity: 'insane',
  'permanent-insanity': 'permanently insane',
  'temporary-insanity': 'temporarily insane',
  'mild-insanity': 'mildly insane',
};
