// A game's folder, as a user would copy or write one.
import { cpSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RULESETS } from '../../src/engine/rulesets/index.js';
import { holds } from '../support/arbitraries.js';
import { workspace } from '../support/cli.js';
import { generated } from '../support/generator.js';
import { exactly, refusal, run } from '../support/run.js';

function withGames() {
  const space = workspace();
  cpSync('src/engine/rulesets', space.path('games'), { recursive: true });
  return space;
}

/** Not `idle`, `rough` or the intervals, which differ where the book alone shows that a side cannot attack. */
const figuresOf = ({ metrics, endings, rough: _, a, b, ...rest }) => [
  rest,
  [a, b].map(({ idle: _, ...side }) => side),
  Object.entries({ ...metrics, ...endings }).map(([name, estimate]) => [name, estimate?.value]),
];

test.each(RULESETS.map((each) => [each.facts.id, each]))(
  'a copy of %s plays the same duels',
  async (id, ruleset) => {
    const space = withGames();
    const text = readFileSync(`src/engine/rulesets/${id}/game.yaml`, 'utf8');
    space.write(`games/${id}/game.yaml`, text.replace(/^basedOn: /m, '$&../'));
    await holds(fc.nat(), 2, async (seed) => {
      const experiment = await generated(ruleset, seed);
      const [shipped, copied] = await Promise.all(
        [id, space.path(`games/${id}`)].map((name) =>
          run({ ...experiment, ruleset: name }, { duels: 200, engine: 'scalar' }),
        ),
      );
      expect(copied.cells.map(figuresOf)).toEqual(shipped.cells.map(figuresOf));
    });
  },
);

test('`init` writes the starter of a game’s folder, which then names that folder', async () => {
  const space = withGames();
  await space.psiduel('init', 'games/otherspace', '--out', 'studies/first.yaml');
  const { rulebooks } = await space.json('run', 'studies/first.yaml', '--duels', '10');
  expect(rulebooks[0].ruleset.id).toBe('./otherspace');
  expect((await staring().psiduel('init', 'stare')).stderr).toMatch(/has no `starter`/);
});

test('a game that is based on `blank` plays as the same house rule does', async () => {
  // The fire wins after the last attack that can be paid for.
  const procedure = `each has burning = false
step resolve:
  target.calm loses d2
  target.burning = true
step turn:
  if attacker.burning: attacker.calm loses 1
  if attacker.calm = 0: attacker is beaten by "panic"
  else: usual
`;
  const attacks = { kindle: { cost: 1 } };
  const space = workspace({
    'fire/game.yaml': { basedOn: 'blank', sheet: { calm: { default: 6 } }, tables: { attacks }, procedure },
  });
  const duel = { a: { points: 1, attack: 'kindle' }, b: { attack: 'none' } };
  const asGame = await exactly({ ...duel, ruleset: space.path('fire') });
  expect(asGame).toMatchObject({ winA: 1, hitsA: 1, damageA: 1.5 });
  expect(asGame).toEqual(
    await exactly({ ...duel, ruleset: 'blank', rules: { sheet: { calm: 6 }, attacks, procedure } }),
  );
});

/** It has no modes and no points. */
const GAME = `name: Staring
ways: [outstared]
procedure: stare.rules
fields:
  stare: { fields: { toBlink: The least roll that makes a foe blink } }
tables:
  stare: { toBlink: 5 }
sheet:
  grit: { min: 0, max: 3, default: 0 }
`;
const RULES = `step start:
  do nothing
step finish:
  do nothing
stalemate = false
step round:
  if d6 + a.grit >= stare.toBlink: b is beaten by "outstared"
`;
const staring = (game = GAME, rules = RULES) =>
  workspace({
    'stare/game.yaml': game,
    'stare/stare.rules': rules,
    'duel.yaml': {
      ruleset: 'stare',
      maxRounds: 1,
      a: { grit: 1 },
      b: {},
      expect: [{ metric: 'winA', max: 0.6 }],
    },
  });

test('every command takes a game’s folder, and a house rule can extend it', { tags: 'slow' }, async () => {
  const space = staring();
  space.write('easy.yaml', { extends: 'stare', stare: { toBlink: 3 } });
  const winA = async (...more) =>
    (await space.json('run', 'duel.yaml', '--engine', 'exact', ...more)).cells[0].metrics.winA.value;
  expect(await winA()).toBeCloseTo(3 / 6, 9);
  expect(await winA('--set', 'ruleset=easy.yaml')).toBeCloseTo(5 / 6, 9);
  expect((await space.psiduel('rules', 'stare')).stdout).toMatch(/toBlink +5.*The least roll/);
  expect((await space.psiduel('replay', 'duel.yaml', '--duel', '1')).stdout).toMatch(/Round 1/);
  expect((await space.psiduel('check', 'duel.yaml')).status).toBe(0);
  expect((await space.psiduel('check', 'duel.yaml', '--set', 'ruleset=easy.yaml')).status).toBe(1);

  await space.psiduel('rules', 'easy.yaml', '--export', 'copy');
  expect(await winA('--set', 'ruleset=copy/house.yaml')).toBeCloseTo(5 / 6, 9);
  await space.psiduel('rules', 'easy.yaml', '--handout', 'easy.md');
  expect(space.read('easy.md')).toMatch(/least roll that makes a foe blink.*3/);

  // Results hold all that a report needs of the game.
  await space.psiduel('compare', 'duel.yaml', 'easy.yaml', '--out', 'out');
  space.write('stare/game.yaml', 'broken: [');
  expect((await space.psiduel('report', 'out/results.json')).stdout).toMatch(/to blink is 3, not 5/);
});

test('a default can be a formula, and a monster, a check and a trait reach the report', async () => {
  const space = staring(
    `${GAME}  nerve: { default: me.grit * 2 }
monsters: [{ name: Old cat, fields: { grit: 3 } }]
require: { field: nerve, that: me.nerve < 9, else: "is {me.nerve}, which is too much" }
warn: { that: me.grit > 0, else: "{me} has no grit" }
`,
    `${RULES}traits(who) = "nerve {who.nerve}"\n`,
  );
  const { cells, warnings } = await space.json('run', 'duel.yaml', '--set', 'b.monster=old-cat');
  expect([cells[0].a.traits, cells[0].b.traits.at(-1), warnings]).toEqual([['nerve 2'], 'nerve 6', []]);
  expect((await space.json('run', 'duel.yaml')).warnings).toEqual(['B has no grit.']);
  expect((await space.psiduel('run', 'duel.yaml', '--set', 'a.nerve=9')).stderr).toMatch(
    /a\.nerve: is 9, which is too much/,
  );
});

// Each is added at line 10, where two spaces continue the sheet.
test.each([
  ['  luck: { type: numbr }', 'did you mean `number`?'],
  ['  luck: { lable: Luck }', 'did you mean `label`?'],
  ['  luck: { min: 5, max: 1 }', 'has a `min` above its `max`'],
  ['  luck: { min: low }', 'expected a whole number'],
  ['  luck: { max: 3, default: 4 }', 'but found `4`'],
  ['  luck: { label: [a, b] }', 'sheet.luck.label: expected'],
  ['  luck: 3', 'a map such as'],
  ['  luck: { type: word }', 'needs `words`'],
  ['  luck: { words: [good, bad], default: god }', 'did you mean `good`?'],
  ['  luck: { type: ladder }', 'needs `words`'],
  ['  luck: { type: ladder, words: [low, high], default: middling }', 'a rank (low, high)'],
  ['  luck: { type: lettered, words: [K], default: Q }', 'one of the letters K'],
  ['  luck: { type: dice, default: 2d }', 'dice'],
  ['  luck: { type: flag, default: 7 }', 'true or false'],
  ['  luck: { type: list }', 'needs `item`'],
  ['  luck: { type: table }', 'needs `row`'],
  ['  luck: { default: me.grt + 1 }', 'did you mean `grit`?'],
  ['  luck: { default: me.grit + }', 'this line ends too soon'],
  ['  luck: { default: me.grit > 1 }', 'should be a number'],
  [
    '  luck: { words: [best], type: number, standsFor: { best: nothing }, default: best }',
    '`nothing` is not a formula',
  ],
  ['  luck: { formula: choice, cap: stare.most, default: 1 }', 'is not the path of a number'],
  ['  luck: { row: A number }', 'cannot be a table'],
  ['  good luck: {}', 'cannot be a name'],
  ['  grit: {}', 'is given twice'],
  ['  stands: { default: 1 }', 'psiduel adds'],
  ['  level: { type: dice }', 'cannot be changed'],
  ['  play: {}', 'psiduel adds'],
  ['  attack: {}', 'needs defense beside it'],
  ['  count: {}', 'needs at and target beside it'],
  ['  pointsScale: {}', 'needs points beside it'],
  ['require: { that: me.grit > 0 }', 'needs `else`'],
  ['require: { that: me.grit, else: has none }', 'should be a yes or no'],
  ['require: { that: me.grt > 0, else: has none }', 'did you mean `grit`?'],
  ['require: { field: grt, that: me.grit > 0, else: has none }', 'did you mean `grit`?'],
  ['require: me.grit > 0', 'expected a map'],
  ['warn: { that: d6 > 1, else: is unlucky }', 'before anything is rolled'],
  ['warn: { that: me.grit > 0, else: "has {me.grt}" }', 'did you mean `grit`?'],
  ['provenance: { status: atested, source: a book }', 'did you mean `attested`?'],
  ['provenance: { status: attested }', 'needs source'],
  ['provenance: { rules: [stare.toBlnk], status: attested, source: a book }', 'is not in the tables'],
  ['unmarked: { rules: [stare], when: me.grit }', 'should be a yes or no'],
  ['monsters: [{ fields: { grit: 1 } }]', 'needs name'],
  ['monsters: [{ name: Cat, fields: { grit: 9 } }]', 'but found `9`'],
  ['monsters: [{ name: Cat, fields: { grt: 1 } }]', 'did you mean `grit`?'],
  ['monsters: [{ name: Cat, attacks: [claw] }]', '`attacks` is not a field here'],
  ['monsters: [{ name: Cat }, { name: cat }]', 'is given twice'],
  ['monsters: cats.yaml', 'there is no file'],
  ['starter: start.yaml', 'there is no file'],
  ['starter: { ruleset: stare }', 'the name of a file'],
  ['hidden: story.rules', 'there is no file'],
  ['counts: { blinks: { share: true } }', 'needs label'],
  ['waysInWords: { outstard: made to blink }', 'did you mean `outstared`?'],
  ['oneAttack: { b.grt: 1 }', 'a path under `a`, `b` or `rules`'],
  ['nonPsionic: { grt: 0 }', 'did you mean `grit`?'],
  ['basedOn: blnk', 'did you mean `blank`?'],
  ['basedOn: ../stare', 'is based on itself'],
  ['monster: []', 'did you mean `monsters`?'],
  ['format: 99', 'is newer than this psiduel'],
])('%s is refused at its line', async (line, message) => {
  const refused = await refusal(staring(`${GAME}${line}\n`).path('duel.yaml'));
  expect(refused).toMatch(/^\S*game\.yaml:10:\d+: [^\n]*$/);
  expect(refused).toContain(message);
});

test.each([
  ['toBlink: 5', 'toBlink: high', 'game.yaml:7:21: tables.stare.toBlink: expected a whole number'],
  ['toBlink: 5', '', 'game.yaml:7:10: tables.stare: lacks toBlink'],
  [
    '  stare: { toBlink',
    '  star: { toBlink',
    'game.yaml:7:3: tables: `star` is not a field here; did you mean `stare`?',
  ],
  ['fields:\n', 'fields:\n  most: { default: 1 }\n', 'game.yaml:5:3: fields.most: needs `fields` or `row`'],
  [
    'fields:\n',
    'fields:\n  chart: {}\n',
    'game.yaml:5:3: fields.chart: takes its keys from `attacks` and `defenses`',
  ],
  [
    'fields:\n',
    'fields:\n  odds: { keys: { from: [stair] }, row: A number }\n',
    'game.yaml:5:3: fields.odds: takes its keys from `stair`',
  ],
  [
    'fields:\n',
    'fields:\n  numbers: { fields: {} }\n',
    'game.yaml:5:3: fields.numbers: is a key of every house rule',
  ],
  ['stalemate = false', '', 'game.yaml:3:12: procedure: must define `stalemate`'],
  ['a.grit', 'a.grt', 'stare.rules:7:11: `grt` is not a combatant’s field'],
  ['a.grit', 'a.points', 'stare.rules:7:11: a combatant has no `points`'],
  [
    'do nothing',
    'for each attacker in everyone: choose attack',
    'stare.rules:2:34: these rules have no modes',
  ],
  [
    'stalemate = false',
    'stalemate = false\ntraits(who) = who.grit > 1',
    'stare.rules:6:1: `traits` should be a sentence',
  ],
  [
    'stalemate = false',
    'stalemate = false\ntraits = "tough"',
    'stare.rules:6:1: psiduel itself uses `traits`, which must have the form `traits(who)`',
  ],
  ['stalemate = false', 'stalemate = 3', 'stare.rules:5:1: `stalemate` should be a yes or no'],
  ['step round:', 'step round(who):', 'stare.rules:6:6: psiduel itself uses `round`'],
])('with %j as %j, a game is refused at its line', async (old, typed, message) => {
  const space = staring(GAME.replace(old, typed), RULES.replace(old, typed));
  expect(await refusal(space.path('duel.yaml'))).toContain(message);
});

test('a default that goes by itself is refused at its line', async () => {
  const space = staring(`${GAME}  luck: { default: me.luck + 1 }\n`, RULES.replace('a.grit', 'a.luck'));
  expect(await refusal(space.path('duel.yaml'))).toMatch(/game\.yaml:10:\d+: .*itself/);
});

test.each([
  ['game', 'step resolve: target.points loses die(6)', 12],
  ['game', 'die = 3', 4],
  ['house rule', 'step resolve: target.points loses die(6)', 12],
  ['house rule', 'die = 3', 4],
])('`12/die` in the tables of a %s, beside `%s`, costs %i', async (owner, procedure, cost) => {
  const isHouse = owner !== 'game';
  const attacks = (cost) => ({ attacks: { kindle: { cost } } });
  const space = workspace({
    'fire/game.yaml': {
      basedOn: 'blank',
      fields: { attacks: { row: { fields: { cost: { per: ['die'] } } } } },
      tables: attacks(isHouse ? 1 : '12/die'),
      procedure: `${procedure}\n`,
    },
  });
  const duel = { maxRounds: 1, a: { points: 20, attack: 'kindle' }, b: { points: 20, attack: 'none' } };
  const rules = isHouse ? attacks('12/die') : {};
  expect((await exactly({ ...duel, ruleset: space.path('fire'), rules })).spentA).toBeCloseTo(cost, 9);
});

test('an empty `game.yaml` is called empty', async () =>
  expect((await staring('').psiduel('run', 'duel.yaml')).stderr).toMatch(/game.yaml:1:1: is empty/));
