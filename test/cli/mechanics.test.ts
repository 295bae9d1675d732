// A house rule with a procedure, through the commands.
import { expect, test } from 'vitest';
import { DUEL, workspace } from '../support/cli.js';

const PROCEDURE = `metric reflected "Damage reflected"
# <b>Thrown</b> \`\`\` back
step miss:
  count reflected for target: bite
  harm(attacker, attack.ability, bite)
`;
const RULES = { numbers: { bite: 1 }, procedure: PROCEDURE };
const FILES = {
  'mirror.rules': PROCEDURE,
  'house.yaml': 'extends: dnd3\nnumbers: { bite: 1 }\nprocedure: mirror.rules',
  'duel.json': {
    ...DUEL,
    duels: 2000,
    ruleset: 'house.yaml',
    show: ['reflectedB'],
    baseline: { file: 'base.json', metrics: ['reflectedB'] },
    tune: { 'rules.numbers.bite': [1, 2] },
  },
};

test('stored results hold an axis of house rules whole, and its reports show the text as typed', async () => {
  const space = workspace({
    'duel.json': { ...DUEL, vary: { rules: [{ name: 'Book' }, { name: 'Mirror', ...RULES }] } },
  });
  const { cells } = await space.json('run', 'duel.json', '--out', 'first');
  expect(cells.map(({ axes }) => axes)).toEqual([{ rules: 'Book' }, { rules: 'Mirror' }]);
  await space.psiduel('report', 'first/results.json', '--out', 'again');
  expect(space.read('again/report.md')).toBe(space.read('first/report.md'));
  expect(space.read('again/report.md')).toContain(`\`\`\`\`text\n${PROCEDURE}\`\`\`\``);
  expect(space.read('again/report.html')).toContain('# &lt;b&gt;Thrown&lt;/b&gt;');
  expect(space.read('again/report.md')).toContain('damage reflected');
  expect((await space.json('replay', 'duel.json', '--where', 'rules=mirror')).counts).toHaveProperty(
    'reflectedA',
  );
});

test('compare, sensitivity and a baseline see its numbers, its metric and its text', {
  tags: 'slow',
}, async () => {
  const space = workspace(FILES);
  const [compared, { numbers }] = await Promise.all([
    space.json('compare', 'duel.json', 'dnd3'),
    space.json('compare', 'duel.json', '--sensitivity'),
    space.json('check', 'duel.json', '--update'),
  ]);
  expect(compared.other.changes).toEqual([
    { path: 'procedure', from: [PROCEDURE], to: null },
    { path: 'numbers.bite', from: 1, to: null },
  ]);
  const bite = numbers.find(({ path }) => path === 'numbers.bite');
  expect(bite.down.shift.value).toBeCloseTo(-compared.cells[0].before.reflectedB.value, 9);

  space.write('mirror.rules', PROCEDURE.replace('target: bite', 'target: 2 * bite'));
  const { status, stdout } = await space.psiduel('check', 'duel.json');
  expect(status).toBe(1);
  expect(stdout).toMatch(/reflectedB[\s\S]*the procedure was[\s\S]*the procedure is[\s\S]*2 \* bite/);
});

test('a baseline tells what was edited in a house rule on an axis', async () => {
  const withBite = (bite) => ({
    ...DUEL,
    baseline: 'base.json',
    vary: { rules: [{ name: 'Book' }, { ...RULES, name: 'Mirror', numbers: { bite } }] },
  });
  const space = workspace({ 'duel.json': withBite(1), 'edited.json': withBite(9) });
  await space.json('check', 'duel.json', '--update');
  const { drift } = JSON.parse((await space.psiduel('check', 'edited.json', '--json')).stdout).files[0];
  expect(drift).toMatchObject({ added: [], changes: [{ path: 'numbers.bite', from: 1, to: 9 }] });
  expect(new Set(drift.moved.map(({ axes }) => axes.rules))).toEqual(new Set(['Mirror']));
});

test('tune finds a number by the house rule’s own metric, and writes a file that meets the goal', {
  tags: 'slow',
}, async () => {
  const goal = { ...DUEL, expect: [{ metric: 'roundsPaidA', min: 4, max: 4 }], maxRounds: 1 };
  const procedure = 'metric roundsPaid "Paid"\nstep finish: count roundsPaid for a: wage\n';
  const space = workspace({
    'goal.json': {
      ...goal,
      rules: { numbers: { wage: 1 }, procedure },
      tune: { 'rules.numbers.wage': { from: 0, to: 6 } },
    },
    'tuned.json': { ...goal, ruleset: 'tuned.yaml' },
  });
  const { stdout } = await space.psiduel('tune', 'goal.json', '--write', 'tuned.yaml');
  expect(stdout).toContain('take numbers.wage out of');
  const { rulebooks, cells } = await space.json('run', 'tuned.json');
  expect(rulebooks[0].tables).toMatchObject({ numbers: { wage: 4 }, procedure: [procedure] });
  expect(cells[0].metrics.roundsPaidA.value).toBe(4);
});

test('a division by 0 stops a run on workers with its line and a duel, which replays up to there', async () => {
  const space = workspace({
    'odd.rules': '# Oops\ndamageRoll = usual / (20 - dcDie)',
    'duel.json': { ...DUEL, duels: 5e6, rules: { procedure: 'odd.rules' } },
  });
  const ran = await space.psiduel('run', 'duel.json', '--threads', '2');
  const [, duel] = /^odd\.rules:2:\d+: this divides by 0, in duel (\d\d?)\./m.exec(ran.stderr);
  const told = await space.psiduel('replay', 'duel.json', '--duel', duel);
  expect([ran.status, told.status]).toEqual([2, 2]);
  expect(told.stdout).toMatch(/^Round 1\n.* attacks with /m);
  expect(told.stderr).toMatch(/^odd\.rules:2:\d+: this divides by 0/);
});

test('`rules` lists the names that a house rule can use, and shows both texts', async () => {
  const { stdout } = await workspace(FILES).psiduel('rules', 'house.yaml');
  expect(stdout).toMatch(/^step harm\(who, ability, amount\) +Ability damage/m);
  expect(stdout).toContain('  dc = dcDie');
  expect(stdout).toContain('    count reflected for target: bite');
  expect(stdout).not.toMatch(/^(inRange|step tellSave) /m);
});
