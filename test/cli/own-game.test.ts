import { expect, test } from 'vitest';
import { DUEL, workspace } from '../support/cli.js';

test('a game in one file can be moved to a house rule, and `compare` says when it must be', async () => {
  const space = workspace({ 'both.yaml': { ...DUEL, vary: { ruleset: ['dnd3', 'darksun'] } } });
  await space.psiduel('init', 'blank');
  await space.psiduel('rules', 'experiment.yaml', '--export', 'game');
  space.write('dear.yaml', { extends: 'game/house.yaml', attacks: { crush: { cost: 9 } } });
  const { tables } = await space.json('rules', 'experiment.yaml');
  expect((await space.json('rules', 'dear.yaml')).tables.defenses).toEqual(tables.defenses);
  const { warnings } = await space.json('compare', 'experiment.yaml', 'dear.yaml', '--duels', '10');
  expect(warnings).toEqual([
    expect.stringMatching(/own `rules` win over dear.yaml at attacks.crush.cost, so/),
  ]);
  expect((await space.psiduel('rules', 'both.yaml')).stderr).toMatch(/more than one set of rules/);
});

test('a file with the name of a later ruleset wins, with a warning, and may extend that ruleset', async () => {
  const space = workspace({
    adnd2: { extends: 'dnd3' },
    blank: { extends: 'blank', attacks: { jab: { cost: 1 } } },
    'duel.yaml': { ...DUEL, ruleset: 'adnd2' },
  });
  const { rulebooks, warnings } = await space.json('run', 'duel.yaml');
  expect(rulebooks[0].ruleset.id).toBe('dnd3');
  expect(warnings).toEqual([expect.stringMatching(/adnd2. is read in place of the ruleset adnd2/)]);
  expect((await space.json('rules', 'blank')).tables.attacks).toHaveProperty('jab');
});
