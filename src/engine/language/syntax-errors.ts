// Words for the place where the parser lost its way.
import type { SyntaxNode } from '@lezer/common';

/** Habits from other languages and from books, by the text that follows the fault or stands around it. */
const HABITS: readonly (readonly [RegExp, string])[] = [
  [/==/, 'write `=` to compare, not `==`'],
  [/&&/, 'write `and`, not `&&`'],
  [/\|\|/, 'write `or`, not `||`'],
  [/!(?!=)/, 'write `not`, not `!`'],
  [/^\s*elif\b/, 'write `else if`, not `elif`'],
  [/^\s*while\b/, 'there is no `while`: a rule repeats only with `for each`'],
  [/^\s*(def|function|return)\b/, 'write a formula as `name = …`, and a step as `step name:`'],
  [/\d\.\d/, 'numbers are whole: for one and a half times x, write `x * 3 / 2`'],
  [/[*/]=/, 'there are `=`, `+=`, `-=` and `loses`; to multiply, write `x = x * 2`'],
  [/(?<![dD])%/, 'there is no `%`: a percentage of x is `x * 25 / 100`, and a remainder `x - x / 2 * 2`'],
  [/'/, 'a word stands in double quotes, as in "dex"'],
  [/"/, 'a quote is opened and not closed'],
  [/;/, 'each statement has a line of its own, with no `;`'],
];

const FORMS: Readonly<Record<string, string>> = {
  Step: 'a step opens with `step name:` or `step name(who, amount):`',
  State: 'state is declared as `each has name = 0` or `the duel has name = 0`',
  Metric: 'a metric is declared as `metric name "What reports call it"`',
  Let: 'write `let name = …`',
  Wins: 'write `attacker wins by "way"`',
  Beaten: 'write `target is beaten by "way"`',
  If: 'write `if condition:`, with a colon, and then what is to happen',
  Else: 'write `else:` or `else if condition:`',
  ForEach: 'write `for each who:`, or `for each foe in attacker.foes where …:`',
  Choose: 'write `choose attack where …` or `choose defense where …`',
  Count: 'write `count metric for who`, or `count metric for who: amount`',
  Choice: 'in a formula, write `if … then … else …`, with all three parts',
  Over: 'write `any(… for who in everyone where …)`',
  Index: 'a `[` is not closed',
  Group: 'a `(` is not closed',
  Call: 'a `(` is not closed, or a comma is missing',
  Field: 'a dot is followed by the name of a field',
  Binary: 'a number or a name should follow here',
  Unary: 'a number or a name should follow here',
  Change: 'a number or a formula should follow here',
};

const RESERVED = /^(step|each|the|has|let|wins|loses|is|by|for|in|where|choose|count|say|no|private)\b/;

export function explain(error: SyntaxNode, text: string): string {
  const start = text.lastIndexOf('\n', Math.max(0, error.from - 1)) + 1;
  const line = text.slice(start).split('\n', 1)[0]!;
  const bare = line.replace(/"[^"]*"/g, '').replace(/#.*/, '');
  const habit = HABITS.find(([pattern]) => pattern.test(bare));
  if (habit) return habit[1];

  const word = RESERVED.exec(line.trim())?.[1];
  if (word && /^\s*\w+\s*=/.test(line)) return `\`${word}\` is a word of the language, and cannot be a name`;
  const [found] = /^[^\s#]{1,30}/.exec(text.slice(error.from).replace(/^[ \t]+/, '')) ?? [];
  const opening = found === undefined ? 'this line ends too soon' : `\`${found}\` does not belong here`;
  const form = FORMS[error.parent?.name ?? ''];
  return form === undefined ? opening : `${opening}; ${form}`;
}
