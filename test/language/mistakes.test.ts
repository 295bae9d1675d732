// What a designer is told of the usual slips. A `|` stands for a line break.
import { expect, test } from 'vitest';
import { refusal } from '../support/run.js';
import { resultOf, under } from './support.js';

const SLIPS = [
  // Names
  ['damgeRoll = usual + 1', '1:1', 'replaces nothing, and nothing uses it; did you mean `damageRoll`?'],
  ['hit = 3', '1:1', 'did you mean `step hit:`?'],
  ['step dc:|  usual', '1:6', 'did you mean `dc = …`?'],
  ['dc = usal + 1', '1:6', 'did you mean `usual`?'],
  ['dc = usual + level', '1:14', 'say whose, as in `attacker.level`'],
  ['dc = attacker.levle', '1:6', 'did you mean `level`?'],
  ['dc = attacker.grit', '1:6', 'declare it under `sheet`, or with `each has grit = 0`'],
  ['dc = defense.reflects', '1:6', 'a new one is declared under `columns`'],
  ['dc = defender.level', '1:6', 'the one who is attacked is `target`'],
  ['dc = chart[attack].unanswred', '1:6', 'did you mean `unanswered`?'],
  ['dc = might', '1:6', '`might` is not a name in these rules'],
  ['power = 3', '1:1', 'did you mean `inner power`?'],

  ['dc = floor(usual / 2)', '1:6', '`/` rounds down by itself'],
  ['dc = sum(who.level for who in everyone)', '1:6', 'use any, all, total, min, max, first, best or list'],
  [
    'edge(word) = if word = "wsi" then 2 else 0|dc = usual + edge(attack.ability)',
    '1:24',
    '`wsi` is not something',
  ],
  ['dc = hit', '1:6', '`hit` is a step'],
  ['step hit:|  x = 1', '2:3', 'begin with `let x = …`'],
  ['step hit:|  say "Ouch, {damge}"', '2:15', 'did you mean `damage`?'],
  ['step hit:|  count crits for attacker', '2:3', 'A new one is declared as `metric crits'],
  ['metric crits "Crits"', '1:8', 'nothing counts the metric `crits`'],
  // Words
  ['saveFails = attack = "ego-wip"', '1:22', 'not something that `attack` can be; did you mean `ego-whip`?'],
  ['saveFails = attack = ego-whip', '1:22', 'write `"ego-whip"`'],
  ['saveFails = defense = "none"', '1:23', 'write `none` without quotes'],
  ['dc = abilityBonus(attacker, wis)', '1:29', 'write `"wis"`'],
  [
    'step hit:|  harm(target, "wiz", 3)',
    '2:3',
    '`harm` cannot be used here: `wiz` is not a combatant’s field',
  ],
  ['step hit:|  attacker wins by coma', '2:20', 'write `"coma"`'],
  // Kinds
  ['dc = usual + (dcDie = 20)', '1:15', 'write `if … then 1 else 0`'],
  ['dc = if dcDie then 30 else usual', '1:9', 'compare it, as in `… > 0`'],
  ['saveFails = 1 < dcDie < 5', '1:13', 'compare two at a time'],
  ['saveFails = dcDie = 19 or 20', '1:27', 'write each comparison out'],
  ['step hit:|  target loses 1', '2:3', 'name one of its fields'],
  ['step hit:|  harm(target, 3)', '2:3', 'is written `harm(who, ability, amount)`'],
  ['step hit:|  damage += 3', '2:3', 'define it again outside any step'],
  ['step hit:|  attack.cost = 1', '2:3', 'cannot be changed in a duel'],
  ['modifier = 3', '1:1', 'must keep its form, which is `modifier(score)`'],
  // Places
  ['dc = dc + 1', '1:6', 'for what it was before this rule, write `usual`'],
  ['step hit:|  turn', '2:3', '`turn` uses itself, through'],
  ['dc = usual|dc = usual + 1', '2:1', 'is defined twice in this text'],
  ['step round:|  attacker.points += 1', '2:3', 'only within a turn; elsewhere, use `for each who:`'],
  ['each has x = attacker.level|dc = attacker.x', '1:14', 'here, the combatant is `me`'],
  ['stalemate = saveFails', '1:13', '`saveFails` cannot be used here'],
  ['step finish:|  count hits for a: d6', '2:21', 'none are rolled once the duel is over'],
  ['usable = d6 > 2', '1:10', '`d6` rolls dice'],
  ['dc = total(d6 for who in everyone)', '1:12', 'roll them in a step, with `for each`'],
  // Layout
  ['step hit|  usual', '2:3', 'the line above this one should end in a colon'],
  ['step hit:|  usual|   target.points -= 1', '3:4', 'indented further than the line above'],
  ['step hit:|    usual|  target.points -= 1', '3:3', 'indent matches none of the lines above it'],
  ['step hit:|  if damage > 3:|  usual', '2:3', 'nothing follows this colon'],
  ['step hit:|  else: usual', '2:3', 'has no `if` above it'],
  ['step hit:|  if damage > 3 then usual', '2:17', 'write `if condition:`, with a colon'],
  ['step hit:|  each has x = 0', '2:3', 'a definition cannot stand inside a step'],
  ['dc += 1', '1:1', 'as in `dc = usual + 1`'],
  ['dc: usual + 1', '1:3', 'write a formula as `name = …`'],
  // Habits
  ['dc = usual * .5', '1:14', 'write a 0 before the point'],
  ['dc = usual % 2', '1:12', '`x mod 2`'],
  ['dc = mod(usual, 2)', '1:6', '`x mod 2`'],
  ['dc = 50% of usual', '1:10', '`50% * x`'],
  ['dc = ceil(usual / 2)', '1:6', '`roundUp(x / 2)`'],
  ['dc = round(usual / 2)', '1:6', '`roundDown(x + 0.5)`'],
  ['dc = usual * 0.3333333', '1:14', 'write `1/3`'],
  ['dc = usual + 50%', '1:6', '`x * (100% + 50%)`'],
  ['saveFails = d100 <= 30%', '1:13', 'leave out the % sign'],
  ['saveFails = 30%', '1:13', 'a chance is written as in `d100 <= 30`'],
  ['dc = 1/2', '1:6', 'multiply by it first, as in `1/2 * x`'],
  ['step hit:|  let scale = if dcDie = 20 then 1.5 else 1', '2:15', 'would be rounded down'],
  ['dc = usual mod 1.5', '1:16', 'would be rounded down'],
  ['dc = best(who.level for who in everyone)', '1:6', '`best` and `by` go together'],
  ['dc = usual x 2', '1:12', 'write `*` to multiply'],
  ['dc = (usual + 1', '1:16', 'a `(` is not closed'],
  ['dc = if dcDie = 20 then 30', '1:27', 'with all three parts'],
  ['dc = 30 if dcDie = 20 else usual', '1:9', 'the condition comes first'],
  ['saveFails = dcDie == 20', '1:20', 'write `=` to compare'],
  ['saveFails = dcDie => 19', '1:20', 'write `>=` for at least'],
  ['dc = IF true THEN 1 ELSE 2', '1:9', 'in small letters'],
  ["dc = attacker's level", '1:14', 'a field follows a dot'],
  ['dc = attacker.level d6', '1:21', '`(n)d6`'],
  ['dc = 2d10ro<2', '1:10', '“2 or less” in Roll20 and “under 2” elsewhere'],
  ['dc = 2d10r<2', '1:10', 'write `r2`'],
  ['dc = 2d6!!', '1:10', 'write `!` by itself'],
  ['dc = d6!>5', '1:6', 'Only a die’s top face can explode'],
  ['dc = 2d6!5', '1:10', 'write `!` by itself'],
  ['dc = 4d6d1', '1:9', 'as in `4d6kh3`'],
  ['dc = 4d6 drop lowest', '1:10', 'as in `4d6kh3`'],
  ['dc = 3d6kh4', '1:6', 'this would keep 4 of 3'],
  ['dc = 2d6dl2', '1:6', 'this would drop 2 of 2'],
  ['dc = 4d6kh3dl1', '1:6', 'only once'],
  ['dc = 2d6r6', '1:6', 'every face of a d6'],
  ['dc = d1!', '1:6', 'without end'],
  ['dc = 2d6(3)', '1:6', 'write `*` to multiply'],
  ['dc = 20d100kh1', '1:6', 'at most 1,000 sides in all'],
  ['dc = 1d6 per level', '1:10', 'write `1d6/level`'],
  ['dc = 1d6/2 levels', '1:12', '`(attacker.level / 2)d6`'],
  ['dc = 1d4+1/level', '1:12', '`throws(attacker.level, 1d4 + 1)`'],
  ['step round:|  count hits for a: 1d6/level', '2:21', 'does not say whose level'],
  ['dc = 10d10>=8', '1:6', 'write `successes(10d10, 8)`'],
  ['dc = successes(10d10)', '1:6', 'takes a number and a number'],
  ['dc = successes(5d10 + 1, 8)', '1:6', 'is only a number'],
  ['step hit:|  let pool = 5d10|  target.dex loses matches(pool)', '3:20', '`pool` is only a number'],
  ['dc = successes(4d6kh3, 5)', '1:6', 'drops some dice'],
  ['dc = matches(4d6!)', '1:6', 'leave out its `!`'],
  ['dc = 200d6', '1:6', 'a throw is 1 to 100 dice'],
  ['step hit:|  target.points gains 1', '2:17', 'write `+=` to add'],
];

test.each(SLIPS)('%s', async (text, place, words) => {
  const [line, column] = place.split(':').map(Number);
  const procedure = text.replaceAll('|', '\n    ');
  const message = await refusal(
    `ruleset: dnd3\nrules:\n  procedure: |\n    ${procedure}\nboth: { points: 9, attack: ego-whip }\n`,
  );
  expect(message).toMatch(new RegExp(`^test.yaml:${line + 3}:${column + 4}: [^\n]+$`));
  expect(message).toContain(words);
});

test.each(['count hits for a: attack.cost', 'choose attack', 'for each mode in a.attacks: do nothing'])(
  'in rules without modes: %s',
  async (line) => {
    const procedure = `step round:\n  for each attacker:\n    ${line}\n`;
    expect(await refusal({ ruleset: 'otherspace', a: {}, b: {}, rules: { procedure } })).toMatch(
      /:3:\d+: these rules have no modes/,
    );
  },
);

test.each([
  'step harm(who, ability, amount):\n  usual(who, "wis", amount)',
  'edge(word) = if word = "str" then 2 else 0\ndc = usual + edge("wis") + edge("str") + edge("con")',
])('a word that one use of a parameter cannot be is no slip: %s', async (procedure) => {
  expect(await resultOf(under(procedure))).toBe('played');
});
