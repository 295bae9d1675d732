// House rules with procedures, declarations and formulas. Most are held to a plain change of numbers that means the same.
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { RULESETS } from '../../src/engine/rulesets/index.js';
import { readRulebook } from '../../src/node/house-rules.js';
import { replay } from '../../src/node/replay.js';
import { exportedRules } from '../../src/reports/formats/house-rule.js';
import { DUEL, workspace } from '../support/cli.js';
import { plan, refusal, run, runCell } from '../support/run.js';
import { loadTable } from '../support/tables.js';

const metricsOf = async (changes) => (await runCell({ ...DUEL, ...changes })).metrics;
const withDc = (dcBonus) => metricsOf({ both: { ...DUEL.both, dcBonus } });
const yaml = (lines) => `ruleset: dnd3\nboth: { points: 30, attack: ego-whip }\n${lines}\n`;

describe('what a house rule declares is read', () => {
  test.each([
    ['a number', { numbers: { edge: 3 }, procedure: 'dc = usual + edge' }],
    ['procedures that stack', { procedure: ['dc = usual + 1', 'dc = usual + 2'] }],
    ['a sheet’s default', { sheet: { edge: 3 }, procedure: 'dc = usual + attacker.edge' }],
    [
      'a derived field',
      { sheet: { edge: '(me.int + me.wis) / 6' }, procedure: 'dc = usual + attacker.edge' },
    ],
    ['a flag', { sheet: { keen: true }, procedure: 'dc = usual + (if attacker.keen then 3 else 0)' }],
    ['a column’s default', { columns: { attacks: { edge: 3 } }, procedure: 'dc = usual + attack.edge' }],
    [
      'a table by bands',
      { tables: { edges: { '0': 9, '1+': 3 } }, procedure: 'dc = usual + edges[attacker.level]' },
    ],
    [
      'a table of rows, by a choice',
      {
        sheet: { school: ['Deep Ice', 'fire'] },
        tables: { schools: { fire: { toHit: 9 }, 'Deep Ice': { toHit: 'attacker.level + 2' } } },
        procedure: 'dc = usual + schools[attacker.school].toHit',
      },
    ],
  ])('%s', async (_, rules) => {
    expect(await metricsOf({ rules })).toEqual(await withDc(3));
  });

  test('a side’s own value and a row’s own entry win over the defaults', async () => {
    const rules = {
      sheet: { edge: 0 },
      columns: { attacks: { edge: 0 } },
      attacks: { 'ego-whip': { edge: 2 } },
      procedure: 'dc = usual + attacker.edge + attack.edge',
    };
    expect(await metricsOf({ rules, a: { ...DUEL.a, edge: 'me.level + 4' } })).toEqual(
      await metricsOf({ a: { ...DUEL.a, dcBonus: 5 }, b: { ...DUEL.b, dcBonus: 2 } }),
    );
  });

  test('files stack, a text that is in force is not applied again, and the whole exports and loads back', async () => {
    const space = workspace({
      'base/house.yaml': 'extends: dnd3\ntables: { edges: edges.csv }\nprocedure: edge.rules',
      'base/edges.csv': 'Edges by level\nLevel,To Hit,Notes,Spare\n1st–4th,+2†,low,1d4\n5+,4,high,—',
      'base/edge.rules': '\uFEFFdc = usual + edges[attacker.level].toHit\r\n',
      'child.yaml': 'extends: base/house.yaml\nnumbers: { more: 1 }\nprocedure: dc = usual + more',
    });
    const ruleset = space.path('child.yaml');
    expect(await metricsOf({ ruleset, rules: { procedure: 'dc = usual + more' } })).toEqual(await withDc(3));
    const { rulebook } = await readRulebook(ruleset);
    expect(rulebook.tables.tables.edges).toEqual({
      '1-4': { toHit: 2, spare: '1d4' },
      '5+': { toHit: 4, spare: 0 },
    });
    for (const [name, content] of exportedRules(rulebook)) space.write(`out/${name}`, content);
    expect((await readRulebook(space.path('out/house.yaml'))).rulebook.tables).toEqual(rulebook.tables);
  });
});

test.each(RULESETS.map(({ facts, starter }) => [facts.id, parse(starter)]))(
  '%s takes declarations and a procedure, and exports them',
  async (ruleset, { vary: _vary, cases: _cases, ...starter }) => {
    const house = {
      numbers: { pace: 2 },
      sheet: { grit: 'pace + 1' },
      tables: { wages: { '0-3': 1, '4+': 10 } },
      procedure:
        'metric earned "Earned"\nstep finish:\n  usual\n  count earned for a: wages[a.grit + 1] * pace',
    };
    const space = workspace({ 'house.json': { extends: ruleset, ...house } });
    const { rulebook } = await readRulebook(space.path('house.json'));
    for (const [name, content] of exportedRules(rulebook)) space.write(name, content);
    const { earnedA, earnedB, winA } = (
      await runCell({ ...starter, duels: 200, ruleset: space.path('house.yaml') })
    ).metrics;
    expect([earnedA.value, earnedB.value]).toEqual([20, 0]);
    expect(winA.value).toBe((await runCell({ ...starter, duels: 200 })).metrics.winA.value);
  },
);

test('in a table’s file, a book’s notation comes before a formula, and a chart’s sign turns formulas too', async () => {
  const attacks =
    'Mode,Damage\nEgo Whip,2-8\nMind Blast,"max(2, 1d4 + attacker.level)"\nMind Thrust,1d4 + 1d6';
  expect((await loadTable('dnd3.attacks', attacks)).changes).toEqual({
    'ego-whip.damage': '2d4',
    'mind-blast.damage': 'max(2, 1d4 + attacker.level)',
    'mind-thrust.damage': '1d4 + 1d6',
  });
  const chart = ',Empty Mind\nEgo Whip,round - 1\nMind Blast,1d4';
  expect((await loadTable('dnd3.chart', chart, { higherFavours: 'defender' })).changes).toEqual({
    'ego-whip.empty-mind': '-(round - 1)',
    'mind-blast.empty-mind': '-(1d4)',
  });
});

test.each([
  ['Ward,School,Heat\n2,Fire,5\n0,Ice,1d2', 'its names in the middle'],
  ['School,Ward,,Heat\nFire,2,,5\nIce,—,,1d2\nTotal,2,,6', 'a total and an empty column'],
  [',Bonuses,\nSchool,Ward,Heat\nFire,2,5\nIce,0,1d2', 'headings in two rows'],
])('a table of one’s own is read from %j, with %s', async (text) => {
  const space = workspace({ 'house.yaml': 'extends: dnd3\ntables: { schools: t.csv }', 't.csv': text });
  expect((await readRulebook(space.path('house.yaml'))).rulebook.tables.tables.schools).toEqual({
    fire: { ward: 2, heat: 5 },
    ice: { ward: 0, heat: '1d2' },
  });
});

const whip = (entry) => `rules: { attacks: { ego-whip: { ${entry} } } }`;
const many = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n    ');

test.each([
  [whip('damage: 2x6'), /^test.yaml:3:41: .*expected dice.*found `2x6`$/],
  [whip('cost: three'), /expected a whole number.*found `three`$/],
  [whip('cost: n/a'), /expected a whole number.*found `n\/a`$/],
  ['show: [mineA]\nrules: { procedure: metric mine }', /^[^\n]*:4:\d+: [^\n]*$/],
  [whip('cost: 2 * 3'), /expected a whole number/],
  [whip('cost: attaker.level'), /did you mean `attacker`/],
  [whip('damage: 1d4 + attacker.levle'), /:3:\d+: rules.attacks.ego-whip.damage: .*did you mean `level`/],
  [whip('cost: 1d4'), /rolls dice/],
  [whip('damage: max(1, 1d4)'), /:3:41: .*in quotes$/],
  [whip('damage: chart[attack][defense]'), /^[^\n]*in quotes$/],
  ['rules:\n  procedure: |\n\n    # Why\n    save = usual + targt.level', /^test.yaml:7:20: .*`target`/],
  ['rules:\n  procedure: |\n    damageRol = 1', /^test.yaml:5:5: .*`damageRoll`/],
  ['rules:\n  procedure:\n    dc = 1\n    save = 2', /`procedure: \|`/],
  ['rules:\n  procedure:\n    dc = 1\n    step miss:\n      usual', /^test.yaml:4:3: .*`procedure: \|`/],
  ['procedure: dc = 1', /belongs under `rules`/],
  [
    'rules: { procedure: dc = attack.keen, attacks: { ego-whip: { keen: 1 } } }',
    /`columns: { attacks: { keen: 0 } }`/,
  ],
  ['rules: { procedure: absent.rules }', /no file `absent.rules`/],
  ['rules: { numbers: { dc: 1 } }', /`dc` is a name of these rules already/],
  ['rules: { numbers: { my-edge: 1 } }', /write `myEdge`/],
  ['rules: { sheet: { wis: 1 } }', /`wis` is a field of a combatant already/],
  ['rules: { sheet: { school: fire } }', /\[fire, …\]/],
  ['rules: { columns: { attacks: { cost: 1 } } }', /`cost` is a column of attacks already/],
  ['rules: { tables: { t: { 1-4: 1, 6+: 2 } } }', /gap between/],
  ['rules: { tables: { t: { a: { x: 1, y: 1 }, b: { x: 2 } } } }', /`b` lacks y/],
  [
    'rules: { numbers: { edge: 1, egde: 2 }, procedure: dc = edge }',
    /no rule reads `egde`; did you mean `edge`/,
  ],
  ['rules: { sheet: { e: 1 }, procedure: dc = attacker.e }\na: { e: me.wiz }', /^test.yaml:4:\d+: .*`wis`/],
  ['tune: { rules.attacks.ego-whip.cost: [1, attacker.levle] }', /did you mean `level`/],
  [
    'rules:\n  procedure: |\n    metric hits "x"\n    step miss: count hits for target',
    /`hits` is a metric already/,
  ],
  [`rules:\n  procedure: |\n    ${many(21, (each) => `metric m${each} "x"`)}`, /no more than 20 metrics/],
  [
    `rules:\n  procedure: |\n    step miss:\n    ${many(51, (each) => `  if round = ${each}: a wins by "w${each}"`)}`,
    /no more than 50 ways/,
  ],
])('%j is refused', async (lines, message) => expect(await refusal(yaml(lines))).toMatch(message));

test('a name that nothing reads gets a warning', async () => {
  const rules = { numbers: { idle: 1 }, procedure: 'step miss: target.points += 1' };
  expect((await plan({ ...DUEL, rules })).warnings).toEqual([
    expect.stringContaining('no rule reads `idle`'),
  ]);
});

describe('vary', () => {
  const rules = {
    numbers: { edge: 0 },
    sheet: { grit: 0 },
    columns: { attacks: { keen: 0 } },
    procedure: 'dc = usual + edge + attacker.grit + attack.keen',
  };

  test.each([
    ['rules.numbers.edge', [0, 3]],
    ['rules.sheet.grit', [0, 3]],
    ['both.grit', [0, 'me.level + 2']],
    ['rules.columns.attacks.keen', [0, 'attacker.level + 2']],
    ['rules.procedure', ['', 'dc = usual + 3']],
    ['rules', [{ name: 'Book' }, { numbers: { more: 3 }, procedure: 'dc = usual + more' }]],
  ])('%s', async (path, values) => {
    const { cells, warnings } = await run({ ...DUEL, rules, vary: { [path]: values } });
    expect(cells.map(({ metrics }) => metrics)).toEqual([await withDc(0), await withDc(3)]);
    expect(warnings).toEqual([]);
  });

  test('cells that differ only in their numbers share a compiler', async () => {
    const { cells } = await plan({ ...DUEL, rules, vary: { 'rules.numbers.edge': [1, 2] } });
    expect(cells[0].rulebook.ruleset).toBe(cells[1].rulebook.ruleset);
  });

  test('a definition that only one value uses is no slip, and a case passes over another’s field and metric', async () => {
    const vary = { 'rules.attacks.ego-whip.cost': [1, 'price'] };
    expect((await plan({ ...DUEL, rules: { procedure: 'price = round' }, vary })).cells).toHaveLength(2);
    const procedure = 'metric braced "Braced"\nstep miss: count braced for target: target.grit';
    const { cells } = await run({
      ...DUEL,
      both: { ...DUEL.both, grit: 2 },
      show: ['bracedA'],
      cases: [{ name: 'Book' }, { name: 'Grit', rules: { sheet: { grit: 0 }, procedure } }],
    });
    const { bracedA, attacksB, hitsB } = cells[1].metrics;
    expect(cells[0].metrics).not.toHaveProperty('bracedA');
    expect(bracedA.value).toBeCloseTo(2 * (attacksB.value - hitsB.value), 9);
  });
});

test('a side is described with the declared fields that it sets', async () => {
  const rules = { sheet: { grit: 0, brave: false, school: ['fire', 'ice'] } };
  const { a, b } = await runCell({ ...DUEL, rules, a: { ...DUEL.b, grit: 2, brave: true, school: 'Fire' } });
  expect(a.traits).toEqual([...b.traits, 'grit 2', 'brave']);
});

test('a replay does not describe a stalemate rule that has been replaced', async () => {
  const { lines } = await replay({ ...DUEL, rules: { procedure: 'stalemate = round > 1' } }, 1);
  expect(lines.at(-1)).toBe('A draw by stalemate after 1 round, as the house rule has it.');
});

test('a fault that no sampled duel meets leaves the run alone, though no die seemed to matter', async () => {
  const procedure = 'step start:\n  let rare = d1000 - 1\n  if 2000 / rare != 1999: a wins by "forfeit"';
  const { winA } = await metricsOf({ duels: 5, rules: { procedure } });
  expect([winA.value, winA.low < 1]).toEqual([1, true]);
});
