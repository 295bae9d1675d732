import { expect, test } from 'vitest';
import { DUEL, workspace } from '../support/cli.js';

test('a game in one file can be moved to a house rule, and compared with a change to that', async () => {
  const space = workspace({ 'both.yaml': { ...DUEL, vary: { ruleset: ['dnd3', 'darksun'] } } });
  await space.psiduel('init', 'blank');
  await space.psiduel('rules', 'experiment.yaml', '--export', 'game');
  space.write('dear.yaml', { extends: 'game/house.yaml', attacks: { crush: { cost: 9 } } });
  const { tables } = await space.json('rules', 'experiment.yaml');
  expect((await space.json('rules', 'dear.yaml')).tables.defenses).toEqual(tables.defenses);
  const { warnings, other } = await space.json('compare', 'experiment.yaml', 'dear.yaml', '--duels', '10');
  expect([warnings, other.changes]).toMatchObject([[], [{ path: 'attacks.crush.cost', to: 9 }]]);
  expect((await space.psiduel('rules', 'both.yaml')).stderr).toMatch(/more than one set of rules/);
});

test('a house rule with the name of a ruleset must be told from it, and any other file is no matter', async () => {
  const space = workspace({
    adnd2: { extends: 'dnd3' },
    blank: { extends: 'blank', attacks: { jab: { cost: 1 } } },
    dnd3: 'Notes on the third edition',
    'duel.yaml': { ...DUEL, ruleset: 'adnd2' },
  });
  expect(await space.psiduel('run', 'duel.yaml')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Write `./adnd2` for the file'),
  });
  const { rulebooks } = await space.json('run', 'duel.yaml', '--set', 'ruleset=./adnd2');
  expect(rulebooks[0].ruleset.id).toBe('dnd3');
  expect((await space.json('rules', './blank')).tables.attacks).toHaveProperty('jab');
});
