// What holds of input and of faults whichever command meets them.
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { DUEL, finished, workspace } from '../support/cli.js';

const NAME = '<script> =cmd() a|b ../x __proto__ AD&D 2.5 [house]';
const NEAT = {
  ...DUEL,
  name: NAME,
  duels: 1000,
  show: ['winA'],
  rules: { chart: { 'ego-whip': { 'thought-shield': -5 } } },
  vary: { 'a.points': [30] },
  expect: [{ metric: 'winA', max: 0.9 }],
  tune: { 'rules.attacks.ego-whip.cost': [2, 3] },
};
const AS_TYPED = `Name: '${NAME}'
RULESET: DND3
Duels: 1,000
Show: WinA
Rules: { Chart: chart.csv }
Both: { Points: "30", Base Will: +2 }
A: { Attack: Psychic Crush, Defence: thought_shield }
B: { Attack: Ego Whip, Defence: Mind Blank }
Vary: { A.Points: [3e1] }
Expect: [{ Metric: wina, Max: 90% }]
Tune: { Rules.Attacks.Ego Whip.Cost: [2, 3] }
`;
const HOUSE = { 'house.yaml': 'extends: dnd3\nattacks: { ego-whip: { cost: 2 } }' };
const ABROAD = { LC_ALL: 'tr_TR.UTF-8', TZ: 'Pacific/Chatham' };

/** A command's words after the file, how it is told where to write, and the Markdown that it writes there. */
const COMMANDS = [
  ['run', []],
  ['odds', []],
  ['solve', []],
  ['compare', ['house.yaml']],
  ['compare', ['--sensitivity']],
  ['tune', []],
  ['check', [], (folder) => ['--markdown', `${folder}/report.md`]],
].map(([name, words, into = (folder) => ['--out', folder]]) => ({
  title: [name, ...words].join(' '),
  args: (file, folder) => [name, file, ...words, ...(folder ? into(folder) : [])],
  samples: name !== 'odds',
  // A check's summary tells of the mistakes, for the later steps of a CI job.
  leaves: name === 'check' ? ['out', 'out/report.md'] : [],
}));

describe.each(COMMANDS)('$title', ({ args, samples, leaves }) => {
  test('reads files as they are saved and typed, in any locale, and keeps names as typed', async () => {
    const space = workspace({
      ...HOUSE,
      'neat/duel.yaml': NEAT,
      'typed/duel.yaml': Buffer.from(`\uFEFF${AS_TYPED.replaceAll('\n', '\r\n')}`, 'utf16le'),
      'typed/chart.csv': Buffer.from(
        'Mine: higher favours the attacker;\r\n;Thought Shield\r\nEgo Whip (Dex);\x965\r\n',
        'latin1',
      ),
    });
    const [neat, typed] = await Promise.all([
      space.psiduel(...args('neat/duel.yaml'), '--json'),
      finished(space.start([...args('typed/duel.yaml', 'out'), '--json'], ABROAD)),
    ]);
    expect(neat.status).toBe(0);
    expect(JSON.parse(typed.stdout.replace('typed/', 'neat/'))).toEqual(JSON.parse(neat.stdout));
    expect(marked(space.read('out/report.md'))).toContain(
      NAME.replace('&', '&amp;').replace('<', '&lt;').replace('>', '&gt;'),
    );
  });

  test('refuses mistakes, and a place that cannot be written, before it runs or writes anything', async () => {
    const space = workspace({
      ...HOUSE,
      'wrong.yaml': 'ruleset: dnd3\nboth: { points: 2.5 }\na: { attack: psychic-crsh }',
      'endless.yaml': { ...NEAT, duels: 1e9 },
    });
    const before = space.list();
    expect(
      await Promise.all([
        space.psiduel(...args('wrong.yaml', 'out')),
        space.psiduel(...args('endless.yaml', 'wrong.yaml/out')),
      ]),
    ).toEqual([
      {
        status: 2,
        stdout: '',
        stderr: expect.stringMatching(/^wrong.yaml:2:.*\nwrong.yaml:3:.*psychic-crush`\?\n$/),
      },
      { status: 2, stdout: '', stderr: expect.stringMatching(/^wrong.yaml.*cannot be written: .*\n$/) },
    ]);
    expect(space.list()).toEqual([...before, ...leaves].sort());
  });

  // The odds of one attack are known too soon to interrupt.
  if (!samples) return;
  test('ends with 130 on Ctrl-C, and leaves earlier files', { tags: 'slow' }, async () => {
    const endless = {
      ...NEAT,
      duels: 1e9,
      maxRounds: 5000,
      a: { attack: 'counter', points: 5000 },
      vary: { 'a.hardness': [50] },
    };
    const space = workspace({ ...HOUSE, 'duel.yaml': endless, 'out/report.md': 'earlier' });
    const child = space.start([...args('duel.yaml', 'out'), '--force'], {
      NODE_OPTIONS: `--import=${ANNOUNCE}`,
    });
    child.stderr.on('data', (text) => text.includes('begun') && child.kill('SIGINT'));
    expect((await finished(child)).status).toBe(130);
    expect(space.list('out')).toEqual(['report.md']);
    expect(space.read('out/report.md')).toBe('earlier');
  });
});

/** Says when the first worker starts, which is when the duels do. */
const ANNOUNCE = `data:text/javascript,${encodeURIComponent("process.once('worker', () => console.error('begun'))")}`;

test('a worker that dies ends the command with 3', async () => {
  const space = workspace({ 'duel.yaml': { ...NEAT, duels: 1e9 } });
  // One that dies between tasks loses nothing and is replaced, so each is killed, a little later than the last.
  const kill =
    "let wait = 0; process.on('worker', (worker) => setTimeout(() => worker.terminate(), (wait += 400)).unref())";
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(kill)}` };
  expect(await finished(space.start(['run', 'duel.yaml'], env))).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/^The run failed: .*\n$/),
  });
  expect(space.list()).toEqual(['duel.yaml']);
});

test('ten times the usual duels, rounds and cells each fit in a small heap', { tags: 'slow' }, async () => {
  const space = workspace({
    'duels.yaml': { ...DUEL, duels: 1e7 },
    'rounds.yaml': { ...DUEL, maxRounds: 1000, both: { points: 6000, hardness: 9 } },
    'cells.yaml': {
      ...DUEL,
      duels: 20,
      vary: { 'a.points': { from: 11, to: 60 }, 'b.points': { from: 11, to: 30 } },
    },
  });
  const env = { NODE_OPTIONS: '--max-old-space-size=96' };
  const runs = ['duels', 'rounds', 'cells'].map((name) =>
    finished(space.start(['run', `${name}.yaml`], env)),
  );
  expect((await Promise.all(runs)).map(({ status }) => status)).toEqual([0, 0, 0]);
});

test('10,000 cells and their report fit in a heap of 128 MB', { tags: 'slow' }, async () => {
  const points = { from: 11, to: 110 };
  const space = workspace({
    'cells.yaml': { ...DUEL, duels: 200, vary: { 'a.points': points, 'b.points': points } },
  });
  const env = { NODE_OPTIONS: '--max-old-space-size=128' };
  expect(await finished(space.start(['run', 'cells.yaml'], env))).toMatchObject({ status: 0 });
});
