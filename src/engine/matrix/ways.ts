/** What each letter of the defenseless matrix does. */
export const LETTERS = {
  C: 'confused',
  D: 'dazed',
  I: 'idiocy',
  K: 'killed',
  P: 'permanent-loss',
  R: 'robot',
  S: 'sleep-coma',
  W: 'wounded',
} as const;
export type Letter = keyof typeof LETTERS;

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
  ...Object.values(LETTERS),
  ...EFFECTS,
];
export const CRUSHED = 0;
export const OUT_OF_HIT_POINTS = 1;
export const STUNNED_BY_HELM = 2;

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
