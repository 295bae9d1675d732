// The names that every ruleset has, in words.
import type { BuiltInName, CombatantBuiltIn } from '../../../engine/language/built-ins.js';
import type { Predicate } from './terms.js';
import { being } from './terms.js';

/** `{0}` is what it is given first. A yes or no has two forms, of which the second denies it. */
export const BUILT_IN_WORDS: Readonly<Record<BuiltInName, string | Predicate>> = {
  round: 'the number of the round',
  a: 'A',
  b: 'B',
  everyone: 'the unbeaten combatants',
  order: 'the unbeaten combatants in the order of their turns',
  min: 'the lower of {0} and {1}',
  max: 'the higher of {0} and {1}',
  distance: 'the distance in feet between {0} and {1}',
  throws: 'the total of {0} separate rolls of {1}',
  rolls: 'the dice of {0}',
  unchanged: ['the usual rules apply', 'the usual rules do not apply'],
  abs: '{0}, without its sign',
  roundUp: '{0}, rounded up at the end',
  roundDown: '{0}, rounded down at the end',
  reroll: 'a new roll of {0}',
  successes: 'the number of dice in {0} that show {1} or more',
  matches: 'the most dice in {0} that show the same face',
  die: 'a roll of one die with as many sides as {0}',
  upTo: 'the numbers from 1 to {0}',
  nothingCanHappen: ['nobody can ever attack or be beaten again', 'someone may yet attack or be beaten'],
  inGroups: ['a side has several combatants', 'the fight is one against one'],
  orderTurns: 'put the turns in order of {0}, highest first',
  orderSides: 'put the sides in order of {0}, highest first, going by the first member of each',
  chooseTarget: 'the attacker picks a foe as its target, provided that {0}',
  move: '{0} moves straight toward {1} by {2} feet, or until they meet (a number below 0 moves it away)',
  escape: '{0} leaves the fight unbeaten',
  countUse: 'nothing happens',
  isPower: ['{0} is a power', '{0} is not a power'],
  fight: 'the number of the fight in the day',
  anyoneMoves: ['anyone can move', 'nobody can move'],
  near: [
    '{0} is within {2} feet of {1}, or would be after a move of {3} feet',
    '{0} would not be within {2} feet of {1} after a move of {3} feet',
  ],
  inCone: 'those caught in the attacker’s cone ({0} feet long, and from {1} to {2} feet wide) for whom {3}',
  rank: 'how well {1} does against {2} for {0}',
  rankAtRange: 'how well {1} does against {2} for {0} at the best range',
  isCounted: ['a tally is kept of {0}', 'no tally is kept of {0}'],
  positionOf: 'the number of rows above {0} in its table',
  rowsOf: 'the number of rows in {0}',
  bandBelow: 'the top of the band below that of {1} in {0}, or −1 if there is none',
  bottomOf: 'the lowest number that has a row in {0}',
  topOf: 'the highest number that has a row in {0}',
  totalUpTo: 'the total of the entries in {0} up to the row for {1}',
  scaled: '{1} at {0}’s scale of points',
  knows: ['{0} knows {1}', '{0} does not know {1}'],
  written: '{0} as it is written',
  wordIn: 'any word that is given for {0}',
  fudgeFaces: '{0} as Fudge dice',
  writtenLike: '{1} written as {0} is',
  wayInWords: '{0}',
};

/** What follows `the attacker’s`, or for a yes or no, `the attacker`. */
export const FIELD_WORDS: Readonly<Record<CombatantBuiltIn, string | Predicate>> = {
  sheet: 'sheet',
  foes: 'unbeaten foes',
  side: 'side',
  stands: ['is still in the fight', 'is out of the fight'],
  unlimited: ['has unlimited points', 'has limited points'],
  surprises: ['has surprise', 'does not have surprise'],
  attacks: 'attacks',
  defenses: 'defenses',
  lastAttack: 'last attack',
  lastDefense: 'last defense',
  allowed: 'available defenses',
  given: 'sheet',
  waits: being('holding back from all attacks'),
  passes: ['may choose not to defend', 'always defends if it can'],
  place: 'place in its side (from 0)',
};

export const filled = (form: string, given: readonly string[]): string =>
  form.replace(/\{(\d)\}/g, (_, at: string) => given[Number(at)] ?? '');
