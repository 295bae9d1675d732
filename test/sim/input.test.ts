import { describe, expect, test } from 'vitest';
import { decodeText } from '../../src/experiment/input/decode.js';
import { readFeet, readNumber, readWhole } from '../../src/experiment/input/numbers.js';
import { DUEL } from '../support/cli.js';
import { plan, refusal, run } from '../support/run.js';

const BASE = 'ruleset: dnd3\nboth: { points: 30, attack: ego-whip }\n';
const first = async (experiment) => (await plan(experiment)).cells[0];

describe('ordinary files', () => {
  const text = 'name: “Café” – one\nruleset: dnd3\n';
  const utf16 = Buffer.from(text, 'utf16le');
  test.each([
    ['a BOM', Buffer.from(`\uFEFF${text}`)],
    ['CRLF', Buffer.from(text.replaceAll('\n', '\r\n'))],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16 with no BOM', utf16],
    ['big-endian UTF-16', Buffer.from(utf16).swap16()],
    ['Windows-1252', Buffer.from('name: \x93Caf\xe9\x94 \x96 one\nruleset: dnd3\n', 'latin1')],
  ])('%s', (_, bytes) => expect(decodeText(bytes)).toBe(text));

  test.each(['1,000,000', '1_000_000', '1e6', '1M', '"1000000"', '+1000000', '1 000 000'])(
    '%s duels',
    async (typed) => {
      expect((await first(`${BASE}duels: ${typed}`)).settings.duels).toBe(1e6);
      expect((await first(`{ ruleset: dnd3, duels: ${typed}, both: { points: 3 } }\n`)).settings.duels).toBe(
        1e6,
      );
    },
  );

  test.each([
    ['a Markdown fence', `\`\`\`yaml\n${BASE}seed: 7\n\`\`\`\n`],
    ['comments in JSON', '{\n  // mine\n  "ruleset": "dnd3", "seed": 7, "both": { "points": 3 }\n}'],
    ['a tag that says the obvious', `${BASE}seed: !!int 7`],
    ['a name of no letters', `${BASE}name: ""\nseed: 7`],
    ['an empty name', `${BASE}name:\nseed: 7`],
  ])('%s', async (_, typed) => expect((await first(typed)).settings.seed).toBe(7));

  test('curly quotes are quotes, but a name and a seed keep theirs', async () => {
    const { name, cells } = await plan(
      'ruleset: “dnd3”\nname: “Ours”\nseed: “x”\nboth: { “points”: “30”, attack: ‘ego whip’ }',
    );
    expect([name, cells[0].settings.seed]).toEqual(['“Ours”', '“x”']);
    expect(cells[0].sides[0]).toMatchObject({ points: 30, attack: 'ego-whip' });
  });

  test('a merged key is overridden under any spelling', async () => {
    const { sides } = await first(
      `${BASE}a: &a { baseWill: 1, defense: empty-mind }\nb: { <<: *a, base_will: 5, Defence: none }`,
    );
    expect(sides[1]).toMatchObject({ baseWill: 5, defense: 'none' });
  });

  test.each([
    ['byRound: 5,100', /one number 5100 or the list \[5, 100\]/],
    ['vary: { a.pointsScale: [0,5, 1,25] }', /\[0, 5, 1, 25\] or \[0.5, 1.25\]/],
    ['distance: 1.000', /could be 1 or 1000/],
    ['a:\n  pointsScale: 1,250', /could be 1.25 or 1250/],
    ['a: { pointsScale: +50% }', /could be 0.5 or 1.5/],
  ])('%j is refused with both readings', async (line, message) =>
    expect(await refusal(BASE + line)).toMatch(message),
  );

  test.each([
    'a: { points: 50,100 }',
    'vary: { a.points: [50,100] }',
    'byRound: 1,000\nmaxRounds: 1,000',
    'distance: 1.125',
  ])('%j has one reading', async (line) => expect((await plan(BASE + line)).warnings).toEqual([]));

  test('the order of a tactic’s weights makes no difference', async () => {
    const weights = Object.entries({ 'psychic-crush': 3, 'ego-whip': 1 });
    const [one, other] = await Promise.all(
      [weights, weights.toReversed()].map((each) =>
        run({ ...DUEL, a: { attack: Object.fromEntries(each) } }),
      ),
    );
    expect(one).toEqual(other);
  });

  test('signs, shares and distances', () => {
    expect(['−5', '–5', '+3', '40%', '1.1k'].map(readNumber)).toEqual([-5, -5, 3, 0.4, 1100]);
    expect(['1.000', '2.5', '40%', 'six'].map(readWhole)).toEqual([
      undefined,
      undefined,
      undefined,
      undefined,
    ]);
    expect(['20', '80 yd', '9.144 m', "15'"].map(readFeet)).toEqual([20, 240, 30, 15]);
  });

  test('keys in any case, and modes by any name', async () => {
    const { sides, settings, rulebook } = await first(
      'Ruleset: DND3\nMAX_ROUNDS: 7\nRules: { Attacks: { Ego Whip: { Damage: 2D4 + 1 }, mind_thrust: { damage: d4 } } }\n' +
        'Both: { Points: 9 }\nA: { Attack: Psionic Blast, Defence: Tower of Iron Will }\nB: { defense: mind_blank }\n',
    );
    expect(settings.maxRounds).toBe(7);
    expect(sides).toMatchObject([
      { attack: 'mind-blast', defense: 'tower-of-iron-will' },
      { defense: 'empty-mind' },
    ]);
    expect(rulebook.changes.map(({ to }) => to)).toEqual(['2d4+1', '1d4']);
  });
});

describe('cells', () => {
  test('come in the order of the axes, the last changing fastest, after the case', async () => {
    const { cells } = await plan({
      ...DUEL,
      cases: [{ name: 'one' }, { name: 'two' }],
      vary: { 'a.points': [1, 2], 'b.level': { from: 5, to: 9, step: 4 } },
    });
    expect(cells.slice(0, 5).map(({ axes }) => Object.values(axes).join())).toEqual([
      'one,1,5',
      'one,1,9',
      'one,2,5',
      'one,2,9',
      'two,1,5',
    ]);
  });

  test('maps merge, tactics are replaced whole, and a case’s side wins over `both` even when that is varied', async () => {
    const { sides } = await first({
      ruleset: 'dnd3',
      both: { abilities: { dex: 14 }, attack: { 'ego-whip': 1 } },
      cases: [{ a: { points: 5, abilities: { wis: 8 }, attack: { 'mind-thrust': 2 } } }],
      vary: { 'both.points': [40, 50] },
    });
    expect(sides).toMatchObject([{ points: 5, abilities: { dex: 14, wis: 8 } }, { points: 40 }]);
    expect(sides[0].attack).toEqual({ 'mind-thrust': 2 });
  });

  test('null takes back an optional value', async () => {
    const { descriptions } = await first({
      ruleset: 'dnd3',
      both: { class: 'psion', points: 99, level: 2 },
      a: { points: null },
    });
    expect(descriptions.map(({ traits }) => traits[1])).toEqual(['3 points', '99 points']);
  });

  test('adding one changes no other', async () => {
    const [alone, among] = await Promise.all(
      [[30], [10, 30]].map((points) => run({ ...DUEL, vary: { 'a.points': points } })),
    );
    expect(among.cells[1].metrics).toEqual(alone.cells[0].metrics);
  });

  test('a value set from outside wins, and pins an axis', async () => {
    const { cells } = await plan(
      { ...DUEL, vary: { 'a.attack': 'all' } },
      { set: { 'a.attack': 'Mind Blast', 'b.points': '1k' } },
    );
    expect(cells.map(({ sides }) => [sides[0].attack, sides[1].points])).toEqual([['mind-blast', 1000]]);
  });

  test('`show` is warned of for a metric that no cell has, and not for one that some have', async () => {
    const file = `${BASE}show: [winA, backlashA]\n`;
    expect((await plan(file)).warnings).toEqual([
      expect.stringMatching(
        /^test.yaml:3:\d+: show: no ruleset of these cells has the metric `?backlashA`?\./,
      ),
    ]);
    const cases = [
      { name: 'Without', ...DUEL },
      { name: 'With', ruleset: 'otherspace', both: { effect: 10 } },
    ];
    expect((await plan({ show: ['backlashA'], cases })).warnings.join()).not.toContain('backlashA');
  });

  test('`show` brings the rounds that it names', async () => {
    expect(Object.keys((await run({ ...DUEL, show: ['WinB@4'] })).cells[0].metrics)).toContain('winB@4');
  });
});

describe('mistakes', () => {
  test('are all given at once, each with its file, line and field', async () => {
    const message = await refusal(
      'ruleset: dnd3\na:\n  attack: psychic-crsh\nb:\n  points: 2.5\nmaxRounds: -1\n',
    );
    expect(message.split('\n')).toEqual([
      expect.stringMatching(/^test.yaml:2:\d+: a.points: is missing/),
      expect.stringMatching(/^test.yaml:3:\d+: a.attack: .*did you mean `psychic-crush`\?/),
      expect.stringMatching(/^test.yaml:5:\d+: b.points: expected a whole number/),
      expect.stringMatching(/^test.yaml:6:\d+: maxRounds: expected a whole number from 1/),
    ]);
  });

  test.each([
    ['duel: 5', /did you mean `duels`/],
    ['seed: 1\nSeed: 2', /given twice; the first is on line 3/],
    ['a: { attack: [ego-whip, Ego Whip] }', /names ego-whip twice/],
    ['a: { attack: { ego-whip: 0 } }', /a weight above 0/],
    ['a: { attack: { all: 1, ego-whip: 1 } }', /`all` is a line by itself/],
    ['rules: { rulings: { victory: deth } }', /did you mean `death`/],
    ['rules: { rulings: { crits: true } }', /`crits` is not a field/],
    ['rules: { attacks: { ego-wip: { cost: 2 } } }', /did you mean `ego-whip`.*To add it/],
    ['rules: { chart: { ego-whip: { empty-mind: } } }', /found nothing/],
    ['rules: { defenses: { wall: { cost: 1, hardness: 1 } } }', /lacks an entry for wall/],
    ['vary: { a.atack: all }', /did you mean `attack`/],
    ['vary: { a.attack: [] }', /an empty list/],
    ['vary: { a.points: { from: 1, to: 5, step: 0 } }', /step of 0/],
    ['vary: { a.points: { from: 5, to: 1 } }', /axis is empty/],
    ['cases: [{ name: x, ruleset: adnd1, a: [one, two] }]', /a.0: expected/],
    ['show: [winner]', /expected a metric/],
    ['a: { stack: 2 }', /`stack`.*darksun/],
    ['cases: [{ name: x, ruleset: darksun, a: { stack: 6 } }]', /a.stack: .*5/],
    ['vary: { a.points: [9] }\nexpect: [{ metric: winA, min: 0, where: { a.points: 8 } }]', /no cell/i],
    ['tune: { rules.attacks.*.price: [1, 2] }', /`price` is not a field/],
    ['duels: lots', /duels: expected a whole number/],
    ['format: 2', /newer than this psiduel/],
    ['a: {\n', /not valid YAML/],
    ['a: !!omap [points: 1]', /`!!omap` for a tag/],
    ['a: !!pairs [points: 1]', /`!!pairs` for a tag/],
    ['a: !!set { points }', /`!!set` for a tag/],
    ['name: !Kung duel', /`!Kung` for a tag.*quotes/],
    ['a:\n\tpoints: 3', /spaces, not tabs/],
  ])('%s', async (line, message) => expect(await refusal(BASE + line)).toMatch(message));

  test.each([
    ['duels: 1000000001', /1,000,000,000/],
    ['maxRounds: 10001', /10,000/],
    ['a: { points: 100001 }', /100,000/],
    ['a: { points: 100000, pointsScale: 2 }', /limit is 100,000 points/],
    ['a: { count: 21 }', /20/],
    ['a: [{ count: 20 }, { count: 1 }]', /21 combatants.*20/],
    ['a: { dcBonus: -10001 }', /-10,000 to 10,000/],
    ['rules: { attacks: { ego-whip: { damage: 101d6 } } }', /100 dice of 1,000 sides/],
    ['rules: { attacks: { ego-whip: { damage: 1d1001 } } }', /100 dice of 1,000 sides/],
    [
      'vary: { a.points: { from: 1, to: 1000 }, b.points: { from: 0, to: 100 } }',
      /101,000 cells; the limit is 100,000/,
    ],
    [
      `x0: &x0 [${'a,'.repeat(99)}a]\n${[1, 2, 3, 4].map((n) => `x${n}: &x${n} [${`*x${n - 1},`.repeat(30)}]`).join('\n')}`,
      /aliases expanded.*1 MB/,
    ],
  ])('past a limit: %s', async (line, message) => expect(await refusal(BASE + line)).toMatch(message));
});

describe('limits', () => {
  test('a file, a run and a duel may stand right at them', async () => {
    const full = (text) => text.padEnd(2 ** 20, '#');
    expect((await first(full(`${BASE}duels: 1e9\n`))).settings.duels).toBe(1e9);
    const { cells } = await run({
      ruleset: 'dnd3',
      duels: 2,
      maxRounds: 10_000,
      distance: 10_000,
      rules: { attacks: { 'ego-whip': { cost: 0, range: 10_000, damage: '100d1000+10000' } } },
      a: { points: 100_000, attack: 'ego-whip', dcBonus: 10_000, damageBonus: 10_000 },
      b: { psionic: false, baseWill: -10_000, count: 20, at: [0, 5] },
      vary: { 'rules.rulings.stunToWin': ['never'], 'rules.attacks.ego-whip.stun': ['100d1000+10000'] },
    });
    // 10,000 hits of 100 × 500.5 + 20,000 each.
    expect(cells[0].metrics.hitsA.value).toBe(10_000);
    expect(cells[0].metrics.damageA.value / 700_500_000).toBeCloseTo(1, 2);
  });

  test('a file of thousands of mistakes gets the first of them, and is not read to the end', async () => {
    const keys = Array.from({ length: 5000 }, (_, index) => `key${index}: 1`).join('\n');
    expect(await refusal(BASE + keys)).toMatch(/^test.yaml:3:1: `key0`[\s\S]*…and many more$/);
  });
});

describe('warnings', () => {
  test.each([
    [{ a: {} }, /A can never attack: it has no attack tactic/],
    [{ distance: 500 }, /A can never attack: the foe is out of range/],
    [{ both: { points: 4 } }, /A can never attack: it has too few points/],
    [
      { vary: { 'both.points': [30, 40] }, cases: [{ a: { points: 9 }, b: { points: 9 } }] },
      /both.points changes nothing/,
    ],
    [{ both: { points: 5000, hardness: 9 } }, /More than 1% of duels were cut off/],
    [{ precision: 0.001 }, /precision of ±0.001 was not reached/],
  ])('%j', async (change, message) =>
    expect((await run({ ...DUEL, ...change })).warnings.join('\n')).toMatch(message),
  );

  test('what is asked for on purpose gets none', async () => {
    expect((await run({ ...DUEL, maxRounds: 2, b: { attack: 'none' } })).warnings).toEqual([]);
  });
});
