// What to say of a name that means nothing where it stands.

import { nearest, quote } from '../suggest.js';
import { TURN_NAMES } from './built-ins.js';
import type { Scope } from './check-context.js';
import type { Program } from './program.js';
import { headingOf } from './program.js';
import type { Definition, Site } from './syntax.js';

/** Names from other languages and from the table. */
const HABITS: readonly (readonly [RegExp, string])[] = [
  [/^(floor|int|trunc)$/, '`/` rounds down by itself, and so does `roundDown(x)`'],
  [/^ceil(ing)?$/, 'write `roundUp(x)`, as in `roundUp(x / 2)`'],
  [/^(mod|modulo|rem|remainder)$/, 'a remainder is written `x mod 2`'],
  [
    /^(best|worst|highest|lowest)$/,
    'the best of a list is `best(foe for foe in attacker.foes by foe.points)`',
  ],
  [/^(hits|success|countFaces|countDice)$/, 'how many dice show 8 or more is `successes(10d10, 8)`'],
  [
    /^(adv|advantage|disadvantage|keep|explode)$/,
    'write it on the dice, as in `2d20kh1`, `2d20kl1` or `2d6!`',
  ],
  [/^(d|rand|random|roll)$/, 'dice are written `d20`, `2d6` or `(n)d6`, with a fixed number of sides'],
  [/^(defender|opponent|enemy|victim)$/, 'the one who is attacked is `target`'],
  [/^(sum|total|any|all|first)$/, 'a list is asked as in `total(who.points for who in everyone)`'],
  [/^yes$/, 'write `true`'],
];

const WORDS = ['usual', 'true', 'false', 'none', ...Object.keys(TURN_NAMES)];

/** `otherwise` is the advice where nothing like the name is known. */
export function unknownValue(
  program: Program,
  name: string,
  { source, from }: Site,
  scope: Scope,
  otherwise = '`psiduel rules` lists those that are',
): string {
  if (program.stepNamed(name, source))
    return `${quote(name)} is a step, which is run on a line of its own and has no value`;
  if (name === 'me') return '`me` is at hand only where a combatant’s field or state gets its first value';
  if (/^(levels?|lvl)$/i.test(name) && /\/\s*$/.test(source.text.slice(0, from)))
    return `write \`1d6/level\` for a die for each level, \`throws(attacker.level, 1d4 + 1)\` for any other amount for each, or \`x / attacker.level\` to divide`;
  const whose = scope.inTurn ? 'attacker' : scope.locals.has('me') ? 'me' : 'who';
  if (program.fieldNamed(name, source))
    return `${quote(name)} is a combatant’s; say whose, as in \`${whose}.${name}\``;
  const habit = HABITS.find(([pattern]) => pattern.test(name))?.[1];
  const guess = nearest(name, [...scope.locals.keys(), ...WORDS, ...program.namesSeenFrom('values', source)]);
  const advice = habit ?? (guess ? `did you mean ${quote(guess)}?` : otherwise);
  return `${quote(name)} is not a name in these rules; ${advice}`;
}

export function outsideTurn(name: string, { source }: Site, { locals, within }: Scope): string {
  const opening = `${quote(name)} is at hand only within a turn`;
  if (source.shipped) return opening;
  if (locals.has('me')) return `${opening}; here, the combatant is \`me\``;
  const way =
    within?.definition.kind === 'step' ? '`for each who:`' : '`a`, `b` or `any(… for who in everyone)`';
  return `${opening}; elsewhere, use ${way}`;
}

/** For a definition that was most likely meant to replace an inner one. */
export function adviceOnInner(program: Program, definition: Definition): string {
  const inner = program.innerLike(definition);
  return inner ? `; to replace the ruleset’s, write ${quote(headingOf(inner))}` : '';
}
