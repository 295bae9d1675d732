// Tactics as they stand in a sentence.
import type { Ability } from '../abilities.js';
import { ABILITY_NAMES } from '../abilities.js';
import type { Tree } from '../fields.js';
import { keyInWords, modeName } from '../words.js';
import type { Tactic } from './tactic.js';
import { ALL, isCounter, isInOrder, linesIn, mayPass, modesOf, NONE, partsOf } from './tactic.js';

type Modes = Readonly<Record<string, { readonly name?: string }>>;

export interface Wording {
  /** A report tells a player what to do, and a description says what a combatant does. */
  readonly me: 'you' | 'it';
  /** What its points are called. */
  readonly points?: string;
}

const IT: Wording = { me: 'it' };

function amountInWords(operator: string, number: number, unit = ''): string {
  const least = operator === '>' ? number + 1 : operator === '<' ? number - 1 : number;
  if (operator === '=') return number === 0 && unit ? `no${unit}` : `${number}${unit}`;
  return `${least}${least === 1 ? unit.replace(/s$/, '') : unit} or ${operator.startsWith('>') ? 'more' : 'less'}`;
}

/** `if you have 12 points or more`. One that is not so simple is given as it was typed. */
export function conditionInWords(condition: string, { me, points = 'points' }: Wording = IT): string {
  const [, order, round] = /^round *(>=|<=) *(\d+)$/.exec(condition) ?? [];
  if (order) return `${order === '>=' ? 'from' : 'up to'} round ${round}`;
  const [, not, whose, key, operator, number] =
    /^(not )?(me|foe)\.(\w+)(?: *(>=|<=|>|<|=) *(\d+))?$/.exec(condition) ?? [];
  if (key === undefined || (not && operator)) return `if ${condition}`;
  const who = whose === 'me' ? me : 'the foe';
  const name =
    key === 'points'
      ? points
      : Object.hasOwn(ABILITY_NAMES, key)
        ? ABILITY_NAMES[key as Ability]
        : keyInWords(key);
  if (operator === undefined) return `if ${who} ${who === 'you' ? 'are' : 'is'} ${not ?? ''}${name}`;
  if (/(s|^hp|^psp)$/.test(name))
    return `if ${who} ${who === 'you' ? 'have' : 'has'} ${amountInWords(operator, Number(number), ` ${name}`)}`;
  const owner = { you: 'your', it: 'its', 'the foe': 'the foe’s' }[who];
  return `if ${owner} ${name} is ${amountInWords(operator, Number(number))}`;
}

const nameOf = (id: string, modes: Modes): string =>
  modeName(id, Object.hasOwn(modes, id) ? modes[id] : undefined);

/** `modes` is the table that its modes come from. */
export function tacticInWords(tactic: Tactic, modes: Modes, wording = IT): string {
  if (tactic === ALL) return 'any mode at random';
  const ids = linesIn(tactic);
  const names: string[] = [];
  for (const [index, [id, condition]] of ids.map(partsOf).entries()) {
    const name = id === NONE ? 'nothing' : nameOf(id, modes);
    const when = condition && conditionInWords(condition, wording);
    const isAgain = when && partsOf(ids[index - 1] ?? '')[0] === id;
    names.push(isAgain ? `${names.pop()}, or ${when}` : when ? `${name} ${when}` : name);
  }
  const isAll = !mayPass(tactic) && modesOf(tactic).length === Object.keys(modes).length;
  if (tactic === 'counter' || (isCounter(tactic) && isAll)) return 'counter';
  if (isCounter(tactic)) return `counter (${names.join(' or ')})`;
  if (typeof tactic === 'string' || isInOrder(tactic) || ids.length === 1)
    return names.join(mayPass(tactic) || wording.me === 'you' ? '; or else ' : ' then ') || 'none';
  const weights = ids.map((id) => tactic[id]);
  if (new Set(weights).size > 1) return `${names.join(' or ')} (${weights.join(':')})`;
  return isAll ? 'any mode at random' : `${names.join(' or ')} at random`;
}

/** A choice that is a number, or a formula such as `if foe.points <= 20 then 5 else 1`. */
export function amountChosenInWords(typed: unknown, wording = IT): string {
  const [, condition, first, rest] = /^if (.+?) then (\d+) else (.+)$/.exec(String(typed)) ?? [];
  if (rest === undefined) return String(typed);
  return `${first} ${conditionInWords(condition!, wording)}; or else ${amountChosenInWords(rest, wording)}`;
}

/** `attacks with ego whip`, `raises no defense`: a phrase for each of the choices given. */
export function choicesInWords(choices: Tree, rules: Tree, wording = IT): string[] {
  return Object.entries(choices).map(([key, value]) => {
    const tactic = value as Tactic;
    if (key === 'attack')
      return tactic === NONE
        ? 'never attacks'
        : `attacks with ${tacticInWords(tactic, rules.attacks as Modes, wording)}`;
    if (key === 'defense')
      return tactic === NONE
        ? 'raises no defense'
        : `defends with ${tacticInWords(tactic, rules.defenses as Modes, wording)}`;
    return `sets ${keyInWords(key)} to ${amountChosenInWords(value, wording)}`;
  });
}
