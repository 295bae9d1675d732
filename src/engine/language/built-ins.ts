// The names that every ruleset has. `compile/specialise/built-ins.ts` says what they do.
import type { Type } from './types.js';
import { ADDRESS, COMBATANT, COMBATANTS, FLAG, modeOf, NUMBER, TEXT, UNKNOWN } from './types.js';

export interface BuiltIn {
  readonly takes: readonly Type[];
  /** It takes any number more of its last. */
  readonly more?: boolean;
  /** A step gives nothing. */
  readonly gives?: Type;
  /** Its arguments are worked out for each combatant, under this name. */
  readonly binds?: string;
  /** What the reference says of it. One without is private to the rulesets. */
  readonly doc?: string;
}

/** What a turn has at hand. They pass on to whatever is read or run, and a parameter or loop of that name sets one. */
export const TURN_NAMES = {
  attacker: COMBATANT,
  target: COMBATANT,
  attack: modeOf('attacks'),
  defense: modeOf('defenses'),
} as const;

export type TurnName = keyof typeof TURN_NAMES;
export const isTurnName = (name: string): name is TurnName => Object.hasOwn(TURN_NAMES, name);

export const BUILT_INS = {
  round: { takes: [], gives: NUMBER, doc: 'The round, from 1. A turn of surprise comes in round 0' },
  a: { takes: [], gives: COMBATANT, doc: 'The combatant A, or in a group, the first of A’s side' },
  b: { takes: [], gives: COMBATANT, doc: 'The combatant B, or in a group, the first of B’s side' },
  everyone: { takes: [], gives: COMBATANTS, doc: 'Every unbeaten combatant, with A’s side first' },
  order: { takes: [], gives: COMBATANTS, doc: 'Every unbeaten combatant, in the order of their turns' },
  min: { takes: [NUMBER, NUMBER], more: true, gives: NUMBER, doc: 'The least of some numbers' },
  max: { takes: [NUMBER, NUMBER], more: true, gives: NUMBER, doc: 'The greatest of some numbers' },
  distance: { takes: [COMBATANT, COMBATANT], gives: NUMBER, doc: 'The feet between two combatants' },
  throws: {
    takes: [NUMBER, NUMBER],
    gives: NUMBER,
    doc: 'The sum of several separate rolls of a formula or a table’s entry, as in `throws(3, attack.damage)`',
  },
  reroll: {
    takes: [UNKNOWN],
    gives: UNKNOWN,
    doc: 'A new roll of a formula or a table’s entry, as in `max(usual, reroll(usual))`',
  },
  rolls: {
    takes: [NUMBER],
    gives: TEXT,
    doc: 'For `say`: how an entry’s dice fell, such as “2d4 rolls 3, 1”',
  },
  unchanged: {
    takes: [UNKNOWN],
    more: true,
    gives: FLAG,
    doc: 'For `say`: true if no later house rule has defined any of these names again',
  },

  inGroups: { takes: [], gives: FLAG },
  /** Whether they are within the first number of feet, or a move of the second would bring them so, allowing for the rounding of positions. */
  near: { takes: [COMBATANT, COMBATANT, NUMBER, NUMBER], gives: FLAG },
  /** Those caught by the best aim of the attacker's cone: its length, its width at each end, and who can be caught. */
  inCone: { takes: [NUMBER, NUMBER, NUMBER, FLAG], gives: COMBATANTS, binds: 'who' },
  /** Moves the first straight at the second, by so many feet. */
  move: { takes: [COMBATANT, COMBATANT, NUMBER] },
  /** Puts the turns in order of the first number and then the second. A tie is rolled for, at the third. */
  orderTurns: { takes: [NUMBER, NUMBER, NUMBER], binds: 'who' },
  /** The same for whole sides, by the number of each one's first. Its members keep their order. */
  orderSides: { takes: [NUMBER, NUMBER], binds: 'who' },
  /** Sets `target` by the attacker's `target` field: who may be one, its strength, and how far `spread` has gone. */
  chooseTarget: { takes: [FLAG, NUMBER, NUMBER], binds: 'target' },
  /** Counts the defense in hand as used by the target, as `choose defense` does by itself. */
  countDefense: { takes: [] },
  /** For `counter`: how an attack against a defense ranks by its average `merit`, on a foe that is psionic or not. */
  rank: { takes: [COMBATANT, modeOf('attacks'), modeOf('defenses'), FLAG], gives: NUMBER },
  /** The same on a psionic foe, at the distance of the foe that suits the attack best. */
  rankAtRange: { takes: [COMBATANT, modeOf('attacks'), modeOf('defenses')], gives: NUMBER },
  /** The numbers from 1 to one that the cell settles. */
  upTo: { takes: [NUMBER], gives: { kind: 'list', of: NUMBER } },
  /** A die of so many sides, and which of several it is, from 0. */
  die: { takes: [NUMBER, NUMBER], gives: NUMBER },
  /** Of a table: a mode's position in it from 0, its number of rows, and the top of the band below a number's, or −1. */
  positionOf: { takes: [UNKNOWN], gives: NUMBER },
  rowsOf: { takes: [UNKNOWN], gives: NUMBER },
  bandBelow: { takes: [UNKNOWN, NUMBER], gives: NUMBER },
  /** The word that an entry has in place of a number, or "". */
  wordIn: { takes: [NUMBER], gives: { kind: 'word' } },
  /**
   * Makes the rest of the block a numbered part of the round, whose attacks are counted apart from others. In it, a
   * die that the ruleset's own steps read outside any attack is rolled once, so that a replay can quote it.
   */
  beginPart: { takes: [NUMBER] },
  /** The part in hand: 0 outside any, and 12 for part 2 within part 1. */
  part: { takes: [], gives: NUMBER },
  /** 1 in the attacker's first attack of this part of the round, or its first time through the part. 0 outside both. */
  attackNumber: { takes: [], gives: NUMBER },
  /** A released address: who rolls, at whom, and for what. In a `pair`, two dice share it. */
  slot: { takes: [COMBATANT, COMBATANT, NUMBER], gives: ADDRESS },
  pair: { takes: [COMBATANT, COMBATANT, NUMBER, NUMBER], gives: ADDRESS },
  /** The slot between the seats of a combatant's place on both sides, and its place in a pair, or 0. */
  facing: { takes: [COMBATANT, NUMBER, NUMBER], gives: ADDRESS },
  /** Whether the steps of another text count a metric. */
  isCounted: { takes: [{ kind: 'word' }], gives: FLAG },
  /** How some d3 fell, as Fudge dice; a number in the notation of an entry; and a way to win, as reports word it. */
  fudgeFaces: { takes: [NUMBER], gives: TEXT },
  writtenLike: { takes: [NUMBER, NUMBER], gives: TEXT },
  wayInWords: { takes: [{ kind: 'word' }], gives: TEXT },
} as const satisfies Readonly<Record<string, BuiltIn>>;

export type BuiltInName = keyof typeof BUILT_INS;

/** What can be asked of a list: `any(… for who in everyone)`. `list` joins sentences. */
export const OVER = ['any', 'all', 'total', 'min', 'max', 'first', 'list'] as const;

/** What every combatant has, beside its sheet and its state. */
export const COMBATANT_BUILT_INS = {
  sheet: { takes: [], gives: { kind: 'sheet' }, doc: 'Its fields as they were when the duel began' },
  foes: { takes: [], gives: COMBATANTS, doc: 'Its unbeaten foes' },
  side: { takes: [], gives: COMBATANTS, doc: 'The unbeaten combatants of its side, including itself' },
  stands: { takes: [], gives: FLAG, doc: 'Whether it has not been beaten' },
  unlimited: {
    takes: [],
    gives: FLAG,
    doc: 'Whether it has `points: unlimited`. No rule can change such points',
  },
  surprises: { takes: [], gives: FLAG, doc: 'Whether its side has surprise' },
  attacks: {
    takes: [],
    gives: { kind: 'list', of: modeOf('attacks') },
    doc: 'The attack modes in its tactic',
  },
  defenses: {
    takes: [],
    gives: { kind: 'list', of: modeOf('defenses') },
    doc: 'The defense modes in its tactic',
  },
  /** Those of its defenses that its conditions allow just now. */
  allowed: { takes: [], gives: { kind: 'list', of: modeOf('defenses') } },
  /** Its position in its side, from 0. */
  place: { takes: [], gives: NUMBER },
} as const satisfies Readonly<Record<string, BuiltIn>>;

export type CombatantBuiltIn = keyof typeof COMBATANT_BUILT_INS;
