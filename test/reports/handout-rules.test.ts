// The rules of a handout, as a player reads them.
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseProcedure } from '../../src/engine/language/parse.js';
import { RULESET_IDS } from '../../src/engine/rulesets/index.js';
import { rulebookOf } from '../../src/experiment/plan/house-rules.js';
import { rulesIn } from '../../src/node/house-rules.js';
import { toMarkdown } from '../../src/reports/formats/markdown.js';
import { handoutOf } from '../../src/reports/handout/handout.js';
import { handoutHtml } from '../../src/reports/handout/html.js';
import { titleOf } from '../../src/reports/handout/wording/terms.js';
import { workspace } from '../support/cli.js';

const pageOf = (rulebook, setting?) => toMarkdown(handoutOf(rulebook, setting).report);

async function pageFor(name) {
  const { rulebook, setting } = await rulesIn(name);
  return pageOf(rulebook, setting);
}

const over = (parent, procedure, more = {}) =>
  pageFor(workspace({ 'house.yaml': { extends: parent, procedure, ...more } }).path('house.yaml'));

const rulesOf = (page) => /## Rules of play\n\n(.*?)\n\n## /s.exec(page)?.[1].replaceAll('\n\n', '\n') ?? '';
const overBook = async (procedure, more?) => rulesOf(await over('dnd3', procedure, more));

const FILES = [
  ...readdirSync('experiments/house-rules').map((name) => `experiments/house-rules/${name}`),
  ...RULESET_IDS.map((id) => `src/engine/rulesets/${id}/starter.yaml`),
];

/** Sums that are written out where they are used, what only reports read, and a step that a game does without. */
const UNDER_NO_HEADING = [
  'half',
  'halved',
  'high',
  'traits',
  'second-pool.yaml when the duel ends',
  'own-effects.yaml defend',
];

describe.each(FILES)('%s', (file) => {
  test('shows no rule text, and states each definition', async () => {
    const { rulebook, setting } = await rulesIn(file);
    const page = pageOf(rulebook, setting);
    expect(page).not.toMatch(
      /[`{}=]|\b(attacker|target|who|me|attack|defense)\.[a-z]|\b[a-z]+[A-Z][a-z]|\bsay\b/,
    );
    expect(handoutOf(rulebook).notes).toEqual([]);
    for (const text of rulebook.tables.procedure ?? []) {
      for (const [, said] of text.matchAll(/say "(.*)"/g))
        expect(page).not.toContain(said.split(/\{.*?\}/).toSorted((x, y) => y.length - x.length)[0]);
      const headings = [...text.matchAll(/^# ([\w -]+): /gm)].map(([, heading]) => heading);
      const titles = parseProcedure({ text, name: file })
        .definitions.filter(({ name }) => !UNDER_NO_HEADING.some((each) => `${file} ${name}`.endsWith(each)))
        .map(titleOf);
      for (const title of headings.length > 0 ? headings : titles) expect(page).toContain(`**${title}.**`);
    }
  });

  test('changes with each number and sign of its rules', { tags: ['slow'] }, async () => {
    const { rulebook } = await rulesIn(file);
    const [text = ''] = rulebook.tables.procedure ?? [];
    const page = pageOf(rulebook);
    const played = text.replace(/#.*|(if .*: )?\b(say|count) .*|traits\(.*|".*?"/g, (part) =>
      ' '.repeat(part.length),
    );
    const others = { ' + ': ' - ', ' - ': ' + ', ' * ': ' + ', ' / ': ' * ', ' < ': ' <= ', ' <= ': ' < ' };
    Object.assign(others, { ' > ': ' >= ', ' >= ': ' > ', ' and ': ' or ', ' or ': ' and ', ' != ': ' = ' });
    // An author's words are held only to a rule's numbers.
    const parts = /^# [\w -]+: /m.test(text) ? /\d+/g : /\d+| ([-+*/]|[<>]=?|!=|and|or) /g;
    for (const { 0: part, index } of played.matchAll(parts)) {
      const changed =
        text.slice(0, index) + (others[part] ?? Number(part) + 37) + text.slice(index + part.length);
      const tables = { ...rulebook.tables, procedure: [changed] };
      const line = changed.split('\n')[text.slice(0, index).split('\n').length - 1];
      expect(pageOf(rulebookOf(rulebook.ruleset, tables, rulebook.name)), line).not.toBe(page);
    }
  });
});

test.each([
  ['dc = usual + attacker.level / 2', 'Add half the attacker’s level to the DC.'],
  ['dc = (usual - 1) * 2 - (round - 3)', 'The DC is (the usual DC − 1) × 2 − (the number of the round − 3).'],
  ['dc = attacker.level / 2 + 1', 'The DC is the attacker’s level ÷ 2 + 1.'],
  ['dc = 3 * (attacker.level / 2)', 'The DC is 3 × (half the attacker’s level).'],
  ['dc = max(1, usual - 2) + 1', 'The DC is (the usual DC − 2, but at least 1) + 1.'],
  ['dc = abs(a.level - b.level)', 'The DC is the difference between A’s level and B’s level.'],
  [
    'dc = roundUp(target.sheet.wis / 3)',
    'The DC is the target’s starting Wisdom ÷ 3, rounded up at the end.',
  ],
  ['saveDie = 4d6r1kh3', 'The save die is 4d6 (rerolling each 1 once, keeping the highest 3).'],
  [
    'saveDie = max(usual, reroll(usual))',
    'is the higher of the usual save die and a new roll of the usual save die.',
  ],
  [
    'damage = if dcDie = 20 then 150% * usual else usual',
    'If the DC die is 20, the damage is 150% × the usual damage.',
  ],
  ['damage = if target.psionic then usual else 0', 'If the target is not psionic, the damage is 0.'],
  [
    'saveFails = not (save >= dc or round < 2)',
    'if the save is less than the DC and the number of the round is at least 2.',
  ],
  [
    'usable = usual and (attack = "ego-whip" or round > 1)',
    'are met and (the attack is ego whip or the number',
  ],
  [
    'dc = total(foe.level for foe in attacker.foes where foe.psionic)',
    'level over every foe of the attacker that is psionic.',
  ],
  [
    'usable = not any(foe.psionic for foe in attacker.foes)',
    'if the foe is not psionic for every foe of the attacker.',
  ],
  ['step hit: do nothing', '**When an attack hits.** Skip this: nothing happens.'],
  ['step miss: attacker is stunned for 2 turns', 'The attacker is now stunned for its next 2 turns.'],
  ['step hit: target.points loses 1', 'In place of the usual rule, the target loses 1 '],
  ['when a round begins: move(b, a, -120)', 'B moves 120 feet straight away from A.'],
])('%s', async (rule, words) => expect(await overBook(rule)).toContain(words));

test('steps within steps are lists within lists', async () => {
  const procedure = `step miss:
  pay(attacker, 2)
  if round > 3:
    pay(target, 1)
    attacker wins by "patience"
  else: pay(target, 4)`;
  const { rulebook } = await rulesIn(
    workspace({ 'house.yaml': { extends: 'dnd3', procedure } }).path('house.yaml'),
  );
  expect(pageOf(rulebook)).toContain(`- The attacker pays 2.
- If the number of the round is more than 3:
  - The target pays 1.
  - The attacker wins the duel (patience).
- Otherwise, the target pays 4.`);
  expect(handoutHtml(handoutOf(rulebook)).replaceAll('\n', '')).toContain(
    'than 3:<ul><li>The target pays 1.</li><li>The attacker wins the duel (patience).</li></ul></li><li>Otherwise, the target pays 4.</li></ul>',
  );
});

test('what serves only reports and tactics is left out', async () => {
  const procedure = `metric big "Big hits"
each has tally = 0
isBig = damage > 3
merit = usual + 1
step hit:
  usual
  let shown = damage + 1
  target.tally += 1
  if isBig: count big for attacker: target.tally
  say "Ouch {shown}"
save = usual + 1`;
  expect(await overBook(procedure)).toBe('**Save.** Add 1 to the save.');
});

describe('a comment', () => {
  const RULE = 'damageRoll = if dcDie = 20 then usual + bite else usual';
  const SPELT = 'If the DC die is 20, add 3 to the damage roll.';
  const under = (comment) => overBook(`${comment}\n${RULE}`, { numbers: { bite: 3 } });

  test.each([
    ['# Critical hits: a 20 deals {bite} more.', '**Critical hits.** A 20 deals 3 more.'],
    ['# See `dcDie`.\n# For players: a 20 deals three more', '**Damage roll.** A 20 deals three more.'],
    ['# Critical hits: a 20 deals 2 more.', `**Critical hits.** A 20 deals 2 more. ${SPELT}`],
    ['# A lucky blow hurts more.', `**Damage roll.** A lucky blow hurts more. ${SPELT}`],
    ['# These are for arenas.\n', `These are for arenas.\n**Damage roll.** ${SPELT}`],
  ])('for players is printed: %s', async (comment, words) => expect(await under(comment)).toBe(words));

  test.each([
    '# TODO: try 20 and 3.',
    '# `usual` is the old roll.',
    '# Reads dcDie only once.',
    '# was 2 before',
    '# damageRoll = usual + 9',
    "# The mode's damage, with the attacker's `damageBonus`.",
  ])('for programmers is not: %s', async (comment) =>
    expect(await under(comment)).toBe(`**Damage roll.** ${SPELT}`),
  );

  test('that came with a pasted rule does not stand for the edited one', async () => {
    const pasted = '# The DC: its die and all of its modifiers.\ndc = dcDie + attacker.level';
    expect(await overBook(pasted)).toBe('**DC.** The DC is the DC die + the attacker’s level.');
  });

  test('does not hide who wins, and the designer is told', async () => {
    const space = workspace({
      'house.yaml': {
        extends: 'dnd3',
        procedure: '# Luck: a miss matters.\nstep miss: target wins by "parry"',
      },
    });
    const { stderr } = await space.psiduel('rules', 'house.yaml', '--handout', 'page.md');
    expect(space.read('page.md')).toContain('A miss matters. The target wins the duel (parry).');
    expect(stderr).toMatch(/“Luck” does not give who wins/);
  });

  test('over some state does not hide a rule that has nothing to do with it', async () => {
    const procedure =
      '# Shaken: a mind can be shaken.\neach has shaken = 0\nsave = usual + 1\ndc = usual + target.shaken';
    expect(await overBook(procedure)).toContain(
      '**Shaken.** A mind can be shaken.\n**Save.** Add 1 to the save.',
    );
  });
});

test('a rule that a later house rule replaces is left out, and one that it builds on is not', async () => {
  const space = workspace({
    'first.yaml': { extends: 'dnd3', procedure: '# Easy: saves gain 5.\nsave = usual + 5\ndc = usual + 7' },
    'second.yaml': { extends: 'first.yaml', procedure: 'save = saveDie\ndc = usual * 2' },
  });
  expect(rulesOf(await pageFor(space.path('second.yaml')))).toBe(
    '**DC.** Add 7 to the DC.\n**Save.** The save is the save die.\n**DC.** The DC is the usual DC × 2.',
  );
});

test('a formula that only a table uses is stated', async () => {
  const attacks = { 'ego-whip': { damage: 'force' } };
  expect(await overBook('force = d6 + attacker.level', { attacks })).toBe(
    '**Force.** The force is 1d6 + the attacker’s level.',
  );
});

test('a game over `blank` has its name, its round, its own rules and who wins', async () => {
  const starter = await pageFor('src/engine/rulesets/blank/starter.yaml');
  for (const words of [
    '# Thrust, crush and daze',
    '**Each round.** Everyone takes a turn',
    'If the attacker’s dazed count is more than 0, reduce its dazed count by 1',
    '  - The attacker makes an attack.',
    'A side wins when all of its foes are beaten.',
    '| Points | 14 |',
  ])
    expect(starter).toContain(words);
  expect(starter).not.toMatch(/usual|power|standing|rest\b/i);
  expect(await pageFor('experiments/house-rules/ring.yaml')).toMatch(
    /before it learns which attack.*gap is from 1 to 3, the attacker wins.*Otherwise, the target wins/s,
  );
});

test('with no book, the rule that `usual` means is stated too', async () => {
  const procedure = 'usable = usual and round > 1\nstep resolve: attacker wins by "luck"';
  const page = await over('blank', procedure, { attacks: { jab: { cost: 1 } } });
  expect(page).toContain('The attack is usable if the usual conditions are met and');
  expect(page).toContain(
    '**Usable attacks, the usual rule.** An attack is usable if the attacker has the points',
  );
});

test('a game’s folder has its name, all of its rules and its monsters', async () => {
  const space = workspace({
    'stare/game.yaml': {
      name: 'Staring',
      ways: ['outstared'],
      procedure: 'stare.rules',
      fields: { eyes: { fields: { toBlink: 'The most that a foe can bear' } } },
      tables: { eyes: { toBlink: 5 } },
      sheet: { grit: { doc: 'Added to its roll', default: 1 } },
      monsters: [{ name: 'Old <cat>', fields: { grit: 4 } }],
    },
    'stare/stare.rules': `step start: do nothing
step finish: do nothing
stalemate = false
# The round: house rules may replace it.
step round:
  if stare > eyes.toBlink: b is beaten by "outstared"
# For players: A rolls a d6 and adds its grit.
stare = d6 + a.grit`,
  });
  const { rulebook } = await rulesIn(space.path('stare'));
  const page = pageOf(rulebook);
  expect(page).toMatch(/^# Staring\n/);
  expect(page).toContain('**Each round.** If the stare is more than 5, B is beaten (outstared).');
  expect(page).toContain('**Stare.** A rolls a d6 and adds its grit.\n');
  expect(page).toContain('| Grit (added to its roll) | 1 |');
  expect(handoutHtml(handoutOf(rulebook))).toContain('<strong>Old &lt;cat&gt;.</strong> Grit 4.');
});

test('an experiment’s handout has the monsters that fight in it, and no others', async () => {
  const duel = { ruleset: 'dnd3', a: { monster: 'blue' }, b: { monster: 'brain-mole' } };
  const page = await pageFor(workspace({ 'duel.yaml': duel }).path('duel.yaml'));
  expect(page).toMatch(/\*\*Blue\.\*\*.*Wisdom 14.*Attacks: ego whip and mind thrust\./);
  expect([...page.split('## Monsters')[1].matchAll(/\*\*(.+)\.\*\*/g)].map(([, name]) => name)).toEqual([
    'Blue',
    'Brain mole',
  ]);
});

test('an edition has its rulings, and a duel that is in no book is stated whole', async () => {
  expect(await pageFor('dnd3')).toContain(
    'A non-psionic is beaten once its rounds of stun add up to this: 3.',
  );
  expect(await pageFor('otherspace')).toContain('If the save fails, the target is beaten');
});
