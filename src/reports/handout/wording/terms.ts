// The names of rule text, as a rulebook would print them.
import { ABILITY_NAMES } from '../../../engine/abilities.js';
import type { Definition } from '../../../engine/language/syntax.js';
import { keyInWords } from '../../../engine/words.js';
import { own } from '../../../experiment/input/tree.js';
import { capital } from '../../words.js';

type Words = Readonly<Record<string, string>>;

export const lookUp = <Value>(known: Readonly<Record<string, Value>>, key: string): Value | undefined =>
  own(known, key) as Value | undefined;

const SHORT_FORMS: Words = {
  dc: 'DC',
  ac: 'AC',
  psp: 'PSP',
  hp: 'hit points',
  ...ABILITY_NAMES,
  will: 'Will',
};

const NAMES: Words = {
  who: 'combatant',
  held: 'standing defense',
  flatFooted: 'flat-footed',
  mostDice: 'limit on dice',
};

/** `baseDc` is `base DC`. */
export const termOf = (name: string): string =>
  lookUp(NAMES, name) ??
  keyInWords(name.replaceAll('_', ' ')).replace(/\p{L}+/gu, (word) => lookUp(SHORT_FORMS, word) ?? word);

/** A field's description, in which any name is spelt as players read it. */
export const docInWords = (doc: string): string =>
  doc.replaceAll('`', '').replace(/\b[a-z]+[A-Z][a-z]\w*/g, (name) => quoted(termOf(name)));

export const quoted = (words: string): string => `“${words}”`;

export const possessive = (owner: string): string => (owner === 'it' ? 'its' : `${owner}’s`);

/** `its points are`, but `its bonus is`. */
export const isPlural = (words: string): boolean =>
  /^[\p{L}’ -]+$/u.test(words) &&
  !/ (of|on|for|in|between|from) /.test(words) &&
  /([^sui’]s|dice)$/.test(words);

/** What is said of someone or something, and its denial: `stuns`, `does not stun`. */
export type Predicate = readonly [yes: string, no: string];

export const being = (words: string): Predicate => [`is ${words}`, `is not ${words}`];

/** A name for a yes or no, if it reads as a verb or an adjective. */
export function predicateOf(name: string): Predicate | undefined {
  const words = termOf(name);
  const [first = '', ...rest] = words.split(' ');
  const then = (verb: string): string => [verb, ...rest].join(' ');
  if (first === 'is') return [words, then('is not')];
  if (first === 'can') return [words, then('cannot')];
  if (first === 'has') return [words, then(/(ed|en)$/.test(rest[0] ?? '') ? 'has not' : 'does not have')];
  if (first === 'in' || (rest.length === 0 && /(onic|less|ous|ible|able)$/.test(first))) return being(words);
  if (!/^[a-z]+[^sui]s$/.test(first)) return undefined;
  return [words, then(`does not ${first.replace(/ies$/, 'y').replace(/(?<=ch|sh|ss|x|o)es$|s$/, '')}`)];
}

/** The yes-or-no formulas that rulesets have in common, with what each is said of. */
export const QUESTIONS: Readonly<Record<string, readonly [subject: string, ...Predicate]>> = {
  usable: ['the attack', ...being('usable')],
  affordable: ['the attack', ...being('affordable')],
  inRange: ['the target', ...being('in range')],
  canRaise: ['the defense', 'can be raised', 'cannot be raised'],
  canAttack: ['the attacker', 'can attack the target', 'cannot attack the target'],
  canUsePower: ['the power', ...being('usable')],
  saveFails: ['the save', 'fails', 'succeeds'],
  stalemate: ['before any round, the duel', 'ends in a draw', 'goes on'],
};

/** The steps that rulesets have in common, by name and number of parameters: a heading, and what it is to run one. */
const STEPS: Readonly<Record<string, readonly [title: string, run: string]>> = {
  'start 0': ['Before round 1', 'do all that comes before round 1'],
  'rollInitiative 0': ['The order of turns', 'settle the order of turns'],
  'round 0': ['Each round', 'play a round'],
  'turn 0': ['A turn', 'the attacker takes a turn'],
  'finish 0': ['After the duel', 'do all that comes after the duel'],
  'pickTarget 0': ['Picking a target', 'the attacker picks a target'],
  'chooseAttack 0': ['Picking an attack', 'the attacker picks an attack'],
  'chooseDefense 0': ['Picking a defense', 'the target picks a defense'],
  'makeAttack 0': ['Making an attack', 'the attacker makes an attack'],
  'useMode 0': ['Using an attack mode', 'the attack mode takes effect'],
  'usePower 0': ['Using a power', 'the attacker uses the power'],
  'defend 0': ['Defending', 'the target defends'],
  'resolve 0': ['Resolving an attack', 'resolve the attack'],
  'hit 0': ['When an attack hits', 'the attack hits'],
  'miss 0': ['When an attack fails', 'the attack fails'],
  'pay 2': ['Paying a cost', '{0} pays {1}'],
  'payForDefense 2': ['Paying for a defense', '{0} pays {1} for its defense'],
  'harm 2': ['Taking damage', '{0} takes damage equal to {1}'],
  'harm 3': ['Taking ability damage', '{0} takes damage to {1} equal to {2}'],
  'stun 2': ['Being stunned', '{0} takes rounds of stun equal to {1}'],
};

export const stepWordsOf = ({ kind, name, parameters }: Definition): readonly [string, string] | undefined =>
  kind === 'step' ? lookUp(STEPS, `${name} ${parameters.length}`) : undefined;

const EVENTS: Words = {
  'a round begins': 'At the start of each round',
  'a round ends': 'At the end of each round',
  'a turn begins': 'At the start of each turn',
  'a turn ends': 'At the end of each turn',
  'the duel begins': 'At the start of the duel',
  'the duel ends': 'At the end of the duel',
  attacked: 'When an attack is made',
  defended: 'When the target has picked its defense',
  rolled: 'When the dice are rolled for an attack',
  powerUsed: 'When a power is used',
};

export function eventTitle(event: string): string {
  const words = termOf(event);
  if (/^\S+ed$/.test(words) && !lookUp(EVENTS, event)) return `When a combatant is ${words}`;
  return lookUp(EVENTS, event) ?? `When ${words.replace(/(?<! is) (\S+(ed|en))$/, ' is $1')}`;
}

const TITLES: Words = { usable: 'Usable attacks', canRaise: 'Usable defenses', canUsePower: 'Usable powers' };

export function titleOf(definition: Definition): string {
  if (definition.kind === 'step' && definition.event !== undefined) return eventTitle(definition.event);
  const condition = definition.kind === 'each' ? definition.condition : undefined;
  const known = stepWordsOf(definition)?.[0] ?? lookUp(TITLES, definition.name);
  return known ?? capital(termOf(condition ?? definition.name));
}
