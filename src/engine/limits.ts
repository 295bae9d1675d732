/** The largest inputs accepted. Within them no count overflows, in any engine. */
export const LIMITS = {
  fileBytes: 1024 * 1024,
  cells: 100_000,
  duels: 1e9,
  rounds: 10_000,
  points: 100_000,
  dice: 100,
  sides: 1000,
  gameNumber: 10_000,
  combatants: 20,
  /** The modes that a combatant can use at a given moment are the bits of one integer. */
  modesInTactic: 30,
} as const;
