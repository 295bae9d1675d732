// Costs such as `3/round`.
import { expect, test } from 'vitest';
import { plan, refusal, runCell } from '../support/run.js';
import { loadTable } from '../support/tables.js';

const load = (table, heading, entry) =>
  loadTable(
    table,
    `Mode,${heading}\n${table.endsWith('attacks') ? 'Ego Whip' : 'Thought Shield'},"${entry}"`,
  );

test('a Dark Sun defense of 3/round costs 30 in ten rounds', async () => {
  const { metrics } = await runCell({
    ruleset: 'darksun',
    maxRounds: 10,
    duels: 100,
    a: { level: 9, attack: 'none', defense: 'tower-of-iron-will' },
    b: { level: 9, mthac0: 30, points: 1000, attack: 'mind-thrust' },
    rules: { defenses: { 'tower-of-iron-will': { cost: '3/round' } } },
  });
  expect(metrics.spentA.value).toBe(30);
});

test.each([
  ...[
    '9/round',
    '9 / Round',
    '9/rd.',
    '9 per round',
    '9 a round',
    '9 PSPs/round†',
    '9 (per round)',
    '9 psp each round',
  ].map((entry) => ['darksun.defenses', 'Cost', entry, 9]),
  ['darksun.defenses', 'PSPs/rd', '9', 9],
  ['darksun.defenses', 'Cost (per round)', '9', 9],
  ['adnd2.defenses', 'Cost per Round', '9/round', 9],
  ['adnd2-revised.defenses', 'Cost', '9/round', 9],
  ['adnd2-revised.attacks', 'Cost per Die', '9/die', 9],
  ['darksun.attacks', 'Cost', '9/attack', 9],
  ['dnd3.defenses', 'Cost', '9 per use', 9],
  ['adnd1.defenses', 'Cost', '9/attack', 9],
  ['darksun.defenses', 'Cost', '12 / (round)', '12 / (round)'],
  ['darksun.defenses', 'Cost', 'max(1, 12 / round)', 'max(1, 12 / round)'],
  ['darksun.defenses', 'Cost', 'if round = 1 then 5 else 2', 'if round = 1 then 5 else 2'],
])('%s: a %s of %j is read', async (table, heading, entry, wanted) => {
  const { changes, warnings } = await load(table, heading, entry);
  expect([Object.values(changes), warnings]).toEqual([[wanted], []]);
});

test.each([
  ['darksun.attacks', 'Cost', '3/round', /count it per attack; write just `3` for each attack/],
  ['darksun.defenses', 'Cost', '3/attack', /count it per round; write just `3` for each round/],
  ['darksun.defenses', 'Cost', '3/turn', /count it per round/],
  ['dnd3.defenses', 'Cost', '3 PP per round', /count it per attack/],
  ['adnd1.defenses', 'Cost per Round', '3', /1:2: .*count it per attack; head it just `cost`/],
  ['dnd3.attacks', 'Cost', '2/die', /count it per attack or round/],
  ['darksun.defenses', 'Cost', '5+2/round', /`if round = 1 then 5 else 2`.*`5 \+ 2 \* \(round - 1\)`/],
  ['darksun.defenses', 'Cost', '2/round + 5', /is not one amount per round/],
  ['darksun.defenses', 'Cost', 'target.level/round', /is not one amount per round/],
  ['darksun.attacks', 'Damage', '1d4/round', /write just `1d4`.*`1d4 \* round`/],
  ['darksun.attacks', 'Damage', '1d4+1/round', /do not count it so/],
  ['darksun.attacks', 'Damage (per level)', '1d4', /`per level` .* is not read/],
])('%s: a %s of %j is refused', (table, heading, entry, message) =>
  expect(load(table, heading, entry)).rejects.toThrow(message),
);

test('a house rule’s own column may be per anything, but a slash before `round` is asked about', async () => {
  const withUpkeep = (upkeep) => ({
    ruleset: 'dnd3',
    both: { points: 9, attack: 'ego-whip' },
    rules: { columns: { defenses: { upkeep: 0 } }, defenses: { 'empty-mind': { upkeep } } },
  });
  expect((await plan(withUpkeep('2 per round'))).cells[0].rulebook.tables.defenses['empty-mind'].upkeep).toBe(
    2,
  );
  expect(await refusal(withUpkeep('2/round'))).toMatch(/two ways; write just `2`.*`2 \/ \(round\)`/);
});

test('a rate in a chart is refused whichever its sign', () =>
  expect(
    loadTable('dnd3.chart', ',Empty Mind\nEgo Whip,2/round', { higherFavours: 'defender' }),
  ).rejects.toThrow(/is per round/));

test('a house rule’s own `die` is divided by', async () => {
  const rules = { numbers: { die: 3 }, attacks: { 'ego-whip': { cost: '12/die' } } };
  const both = { points: 9, attack: 'ego-whip' };
  const { metrics } = await runCell({ ruleset: 'dnd3', duels: 10, maxRounds: 1, both, rules });
  expect(metrics.spentA.value).toBe(4);
});

test('a step named `die` is nothing to divide by', async () => {
  const rules = { procedure: 'step die:\n  do nothing\n', attacks: { 'ego-whip': { cost: '12/die' } } };
  expect(await refusal({ ruleset: 'dnd3', both: { points: 9, attack: 'ego-whip' }, rules })).toMatch(
    /is per die/,
  );
});
