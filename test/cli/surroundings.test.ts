// Odd machines, and odd names.
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { toTerminal } from '../../src/reports/formats/terminal.js';
import { CLI, DUEL, workspace } from '../support/cli.js';

const node = `"${process.execPath}"`;

test.each([`${node} --jitless`, ...(process.platform === 'linux' ? [`ulimit -v 8000000; ${node}`] : [])])(
  'without WebAssembly (%#), duels are played on the scalar engine',
  { tags: 'slow' },
  async (start) => {
    const space = workspace({ 'e.yaml': { ...DUEL, vary: { 'a.points': [20, 30] } } });
    const psiduel = (args) => space.shell(`${start} "${CLI}" ${args} e.yaml --json --threads 1`);
    const { cells } = await space.json('run', 'e.yaml');
    expect(JSON.parse((await psiduel('run')).stdout).cells).toEqual(
      cells.map((cell) => ({ ...cell, engine: 'scalar' })),
    );
    for (const args of ['run --engine vector', 'solve', 'run --set both.play=simple'])
      expect(await psiduel(args)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('needs WebAssembly'),
      });
  },
);

test('no output has a control character of a name', { tags: 'slow' }, async () => {
  const name = (word) => `${word}\u001b[31m\u0007\u009b\u202e`;
  const rules = {
    name: name('House'),
    attacks: { 'ego-whip': { name: name('Whip'), cost: 2 } },
    procedure: `# ${name('Why')}\ndc = usual + 1`,
  };
  const space = workspace({
    'e.yaml': {
      ...DUEL,
      name: name('Title'),
      rules,
      a: [{ ...DUEL.a, name: name('Ann') }, DUEL.a],
      cases: [{ name: name('One') }, { name: 'Two' }],
      vary: { 'b.name': [name('Bo'), 'Cy'] },
      expect: [{ metric: 'winA', max: 0.01 }],
    },
  });
  const { stdout, stderr } = await space.shell(
    `psiduel run e.yaml --out out; psiduel rules e.yaml; psiduel rules e.yaml --handout out/handout.md
    psiduel replay e.yaml --duel 1 --where case=Two --where b.name=Cy
    psiduel check e.yaml --markdown out/check.md --junit out/junit.xml`,
  );
  // JSON keeps a name as it was typed.
  const files = space.list('out').filter((file) => /\.(csv|md|html|svg|xml)$/.test(file));
  const outputs = {
    stdout,
    stderr,
    ...Object.fromEntries(files.map((file) => [file, space.read(`out/${file}`)])),
  };
  expect(files).toEqual(expect.arrayContaining(['results.csv', 'handout.md', 'junit.xml']));
  expect(outputs['results.csv']).toContain('One [31m');
  expect(Object.keys(outputs).filter((key) => /(?!\n)\p{Cc}|\u202e/u.test(outputs[key]))).toEqual([]);
});

test('a table in a terminal is aligned by the room that names take', () => {
  const rows = ['心灵冲击', '🧠 blast', '👩‍🚀', 'e\u0301go whip'].map((name) => [name, '5%']);
  const table = { kind: 'table', title: '', keys: 1, columns: ['攻击', '胜率'], rows, note: '' };
  const report = { title: '', lead: [], sections: [{ heading: '', blocks: [table] }] };
  const lines = toTerminal(report, { columns: 80, bold: String }).trim().split('\n');
  expect(lines.map((line) => stringWidth(line))).toEqual(Array(6).fill(14));
});
