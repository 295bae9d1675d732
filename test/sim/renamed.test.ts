import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { plan, refusal } from '../support/run.js';

const named = (rules, more = {}) => ({
  ruleset: 'dnd3',
  rules: {
    attacks: { 'ego-whip': { name: 'Soul Lash' } },
    powers: { vigor: { name: 'Second Wind' } },
    ...rules,
  },
  both: { class: 'psion', level: 10, attack: 'mind-thrust' },
  ...more,
});

test('a renamed mode goes by its name in tactics, axes, charts and a table’s headings', async () => {
  const space = workspace({ 'chart.csv': ',Empty Mind\nSoul Lash,6\n' });
  const { cells } = await plan(
    named(
      { chart: { 'soul lash': { 'thought-shield': 7 } } },
      {
        b: { attack: ['Soul Lash if round > 1', 'mind-thrust'], powers: ['second wind'] },
        vary: { 'a.attack': ['soul-lash'], 'rules.attacks.soul-lash.cost': [2] },
      },
    ),
  );
  const [{ axes, sides, rulebook }] = cells;
  expect(axes).toEqual({ 'a.attack': 'ego-whip', 'rules.attacks.ego-whip.cost': 2 });
  expect(sides[1]).toMatchObject({ attack: ['ego-whip if round > 1', 'mind-thrust'], powers: ['vigor'] });
  expect(rulebook.tables.chart['ego-whip']['thought-shield']).toBe(7);
  const [fromFile] = (await plan(named({ chart: space.path('chart.csv') }))).cells;
  expect(fromFile.rulebook.tables.chart['ego-whip']['empty-mind']).toBe(6);
});

test('rule text that calls it so is told what to write', async () => {
  const procedure = 'dc = usual + (if attack = "soul lash" then 1 else 0)\n';
  expect(await refusal(named({ procedure }))).toContain('for `soul lash` write `"ego-whip"`');
});
