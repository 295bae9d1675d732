// Lifetimes, conditions, events, standing defenses and movement: what they mean, and that the engines agree.
import { describe, expect, test } from 'vitest';
import { replay } from '../../src/node/replay.js';
import { figures, sample } from '../results/support.js';
import { exactly, plan, refusal } from '../support/run.js';
import { script } from '../support/scripted.js';
import { compareEngines } from './generated/compare.js';
import { under } from './support.js';

/** A game in which A goes first, and a jab always lands. A `|` stands for a line break. */
const game = (text, { rules, both, ...more } = {}) => ({
  ruleset: 'blank',
  maxRounds: 3,
  surprise: 'a',
  both: { points: 10, attack: 'jab', ...both },
  ...more,
  rules: {
    attacks: { jab: { cost: 1 } },
    ...rules,
    procedure: [text].flat().map((each) => `${each.replaceAll('|', '\n')}\n# The end\n`),
  },
});

const storyOf = async (experiment, faces = []) => (await script(experiment, faces)).story;
const said = async (...given) =>
  (await storyOf(...given)).split('\n').flatMap((line) => /<(.*)>/.exec(line)?.[1] ?? []);

async function enginesFor(experiment) {
  const [cell] = (await plan(experiment)).cells;
  return compareEngines(cell);
}

describe('state with a lifetime', () => {
  const text = (lifetime) =>
    `each has n = me.points this ${lifetime}|the duel has m = 0 this ${lifetime}|step resolve:|  a.n += 1|  m += 1|  say "<{a.n} {m}>"`;

  test('goes back to its starting value as a round ends', async () => {
    expect(await said(game(text('round'), { maxRounds: 2 }))).toEqual(['11 1', '12 2', '11 1', '12 2']);
  });

  test('or as any turn does', async () => {
    expect(await said(game(text('turn'), { maxRounds: 1 }))).toEqual(['11 1', '11 1']);
  });

  test('keeps its lifetime when a later rule changes how it begins', async () => {
    const texts = [text('round'), 'each has n = usual + 10'];
    expect(await said(game(texts, { maxRounds: 2 }))).toEqual(['21 1', '22 2', '21 1', '22 2']);
  });

  test('is not carried out of a turn of surprise', async () => {
    const rule =
      'stalemate = false|each has n = 0 this round|step makeAttack:|  attacker.n += 1|  say "<{attacker} {attacker.n}>"';
    const duel = under(rule.replaceAll('|', '\n'), { surprise: 'a', a: { initiative: 50 } });
    expect(await said(duel, [10, 10])).toEqual(['A 1', 'A 1', 'B 1']);
  });
});

describe('conditions', () => {
  const stun = (who, length) =>
    `each can be stunned, losing its turns|step resolve:|  if round = 1 and attacker = ${who}: target is stunned for ${length}`;

  test.each([
    ['a', '2 rounds', { attacksA: 5, attacksB: 3 }],
    ['b', '2 rounds', { attacksA: 3, attacksB: 5 }],
    ['a', '2 turns', { attacksA: 5, attacksB: 3 }],
    ['b', '2 turns', { attacksA: 3, attacksB: 5 }],
    ['b', '2 rounds, counting this one', { attacksA: 4, attacksB: 5 }],
    ['b', '0 rounds', { attacksA: 5 }],
    ['b', '-1 turns', { attacksA: 5 }],
    ['b', '1d4 rounds', { attacksA: 2.5 }],
  ])('when %s stuns for %s', async (who, length, counts) => {
    expect(await exactly(game(stun(who, length), { maxRounds: 5 }))).toMatchObject(counts);
  });

  test('are told in a replay', async () => {
    const story = await storyOf(game(stun('b', '1d4 rounds')), [1]);
    expect(story).toContain('House rule: 1d4 rolls 1.\n  A is stunned for 1 round.');
    expect(story).toMatch(
      /Round 2\nA is stunned, and loses its turn.\nB attacks.*\nA is no longer stunned.\nRound 3/,
    );
  });

  test('a longer one replaces a shorter, and one can be ended early', async () => {
    const steps = ['for 3 turns', 'for 1 turn', 'for 4 turns'].map(
      (length) => `  b is in awe ${length}|  say "<{b.aweFor}>"`,
    );
    const text = `each can be in awe|when the duel begins:|${steps.join('|')}|  b is no longer in awe|  say "<{b is not in awe}>"`;
    expect(await said(game(text))).toEqual(['3', '3', '4', 'true']);
  });

  test('a turn counts only if it began with the condition', async () => {
    const text =
      'each can be tired|when a turn begins: say "<{attacker is tired}>"|step resolve: if round = 1: attacker is tired for 1 turn';
    expect((await said(game(text))).join()).toBe('false,false,true,true,false,false');
  });

  test('one that begins as a round ends lasts through the next', async () => {
    const text =
      'each can be stunned, losing its turns|when a round ends: if round = 1: a is stunned for 1 round';
    expect(await exactly(game(text))).toMatchObject({ attacksA: 2 });
  });

  test('of two simultaneous turns, neither stops the other', async () => {
    for (const unit of ['round', 'turn']) {
      const procedure = `each can be stunned, losing its turns\nstep resolve: if round = 1: target is stunned for 1 ${unit}\n`;
      const both = { points: 100, attack: 'ego-whip', defense: 'mind-blank' };
      const counts = await exactly({ ruleset: 'adnd1', maxRounds: 3, rules: { procedure }, both });
      expect(counts).toMatchObject({ attacksA: 2, attacksB: 2, spentA: counts.spentB });
    }
  });

  test('`is` asks and sets any yes or no, of the sheet too', async () => {
    const text = 'step resolve:|  if target is calm: target is not calm|  else: target is calm';
    const story = await storyOf(game(text, { rules: { sheet: { calm: true } }, maxRounds: 2 }));
    expect(story.match(/B is .*/g)).toEqual(['B is no longer calm.', 'B is calm.']);
  });

  test('a tactic can read one', async () => {
    const text = 'each can be dazed|step resolve: if round = 1: target is dazed for 1 round';
    const b = { attack: ['jab if me is not dazed'] };
    expect(await exactly(game(text, { b }))).toMatchObject({ attacksA: 3, attacksB: 2 });
  });

  test('there is no stalemate while they only wait for one to wear off', async () => {
    const text =
      'each can be stunned, losing its turns|when the duel begins: for each who: who is stunned for 4 rounds';
    const counts = await exactly(game(text, { both: { points: 2 }, maxRounds: 50 }));
    expect(counts).toMatchObject({ attacksA: 2, attacksB: 2, rounds: 6 });
  });
});

describe('events', () => {
  test('every ruleset’s come in order, on a lost turn too', async () => {
    const moments = [
      'the duel begins',
      'a round begins',
      'a turn begins',
      'a turn ends',
      'a round ends',
      'the duel ends',
    ];
    const text = `each can be out, losing its turns|step start: b is out for 1 turn|${moments.map((each, at) => `when ${each}: say "<${at}>"`).join('|')}`;
    expect((await said(game(text, { maxRounds: 1 }))).join('')).toBe('01232345');
  });

  test('each answer runs in the order of the texts, with as much as it asks for', async () => {
    const texts = [
      'step resolve: announce struck(target, 3)|when struck(who, n): say "<{attacker} {who} {n}>"|when struck: say "<again>"',
      'when struck(who): say "<{who}>"',
    ];
    expect((await said(game(texts, { maxRounds: 1 }))).slice(0, 3)).toEqual(['A B 3', 'again', 'B']);
  });

  test('two answers roll their own dice', async () => {
    const text =
      'metric same "Same"|the duel has x = 0|when a round ends: x = d6|when a round ends: if x = d6: count same for a';
    expect((await exactly(game(text, { maxRounds: 1 }))).sameA).toBeCloseTo(1 / 6, 12);
  });

  test('one who is beaten as its turn begins does not take it', async () => {
    const text = 'when a turn begins: if attacker = b: attacker is beaten by "poison"';
    expect(await exactly(game(text, { b: { count: 2 }, maxRounds: 1 }))).toMatchObject({ attacksB: 1 });
  });

  test('points that come back, or a poison, are no stalemate', async () => {
    const quiet = { both: { points: 0 }, maxRounds: 6 };
    expect((await exactly(game('when a round ends: if round = 4: a.points += 1', quiet))).attacksA).toBe(1);
    expect((await exactly(game('when a turn ends: if round = 5: b is beaten by "poison"', quiet))).winA).toBe(
      1,
    );
    expect((await exactly(game('when a round ends: a.points loses 1', quiet))).rounds).toBe(0);
  });
});

test('the new words are still free as names', async () => {
  const text =
    'when = 1|this(can) = can + when|each has be = this(2)|step announce(longer): say "<{longer}>"|step start: announce(a.be)';
  expect(await said(game(text))).toEqual(['3']);
});

describe('the engines agree on all of them together', () => {
  const text = [
    'each can be stunned, losing its turns|each can be shaken|each has struck = false this round',
    'step resolve:|  if d4 > (if attacker is shaken then 3 else 2): announce landed(target)',
    'when landed(who):|  if who is struck or who is stunned: who is beaten by "shock"|  who is struck',
    '  if d2 = 1: who is stunned for d2 rounds|  else: who is shaken for 2 turns',
    'when a turn ends: if attacker is stunned and d3 = 1: attacker is no longer stunned',
  ].join('|');

  test('one against one', async () => {
    expect(await enginesFor(game(text, { surprise: undefined }))).toEqual(['vector', 'exact']);
  });

  test('in groups', async () => {
    expect(await enginesFor(game(text, { b: { count: 2 }, maxRounds: 2 }))).toContain('exact');
  });
});

test.each([
  ['each has x = 0 this attack|dc = attacker.x', '1:21', 'state lasts `this round` or `this turn`'],
  ['each has x = 0 per round', '1:16', 'lasts `this round` or `this turn`'],
  ['each has x = d6 this round|dc = attacker.x', '1:14', 'to roll anew, set it `when a round begins:`'],
  ['each has x = 0 this round', '1:10', 'nothing uses it'],
  ['step hit: target is shaken for 2 rounds', '1:11', 'declare `each can be shaken`'],
  ['each can be shaken|step hit: target is shakn for 2 rounds', '2:11', 'did you mean `shaken`?'],
  ['each can be shaken|step hit: target is shaken', '2:11', 'say for how long'],
  ['each can be shaken|step hit: target is shaken for 2 minutes', '2:34', 'some `rounds` or `turns`'],
  ['each can be shaken|step hit: target is shaken for 2', '2:33', 'for 2 rounds'],
  ['each can be shaken|step hit: target is shaken until it saves', '2:28', 'or until `who is no longer'],
  ['each can be shaken|step hit: target is not shaken for 2 rounds', '2:11', 'has no length'],
  ['each can be shaken|step hit: target is shaken for true rounds', '2:32', 'should be a number'],
  [
    'each can be shaken|step hit: a is shaken for 1 turn|step miss: b is shaken for 1 round',
    '3:12',
    'counted in turns',
  ],
  ['each can be shaken', '1:13', '`each can be shaken` replaces nothing'],
  ['each can be shaken and slow', '1:20', 'losing its turns'],
  ['each can be stunned', '1:13', 'counted down by these rules already'],
  [
    'each has shakenFor = 0|step hit: target is shaken for 2 rounds',
    '2:11',
    'nothing counts `shakenFor` down',
  ],
  ['each has shaken = false|step hit: target is shaken for 2 rounds', '2:11', 'does not wear off'],
  ['each has shaken = 0|saveFails = target is shaken', '2:13', '`shaken` is a number, and no condition'],
  ['saveFails = target is beaten', '1:13', 'write `not target.stands`'],
  ['saveFails = target is attacker', '1:13', 'write `=` to compare'],
  ['saveFails = attack is whip', '1:13', 'only a combatant has conditions'],
  ['condition shaken', '1:11', '`each can be stunned`'],
  ['when the round ends: a.points += 1', '1:6', 'did you mean `a round ends`?'],
  ['when a turn starts: a.points += 1', '1:6', 'did you mean `a turn begins`?'],
  [
    'when frightened: a.points += 1',
    '1:6',
    'nothing announces `frightened`; these rules have `the duel begins`',
  ],
  ['when target.points = 0: a.points += 1', '1:12', 'use `if` in a step'],
  ['when a round ends: attacker.points += 1', '1:20', 'only within a turn'],
  ['when a round ends: usual', '1:20', 'has no `usual`'],
  ['when a turn ends(who): who.points += 1', '1:6', 'use `attacker`'],
  ['when the duel ends: a.points += d6', '1:33', 'once the duel is over'],
  [
    'step hit: announce ouch|when ouch(who): who.points += 1',
    '2:6',
    'asks for more than `announce ouch` hands on',
  ],
  ['step hit: announce ouch|when ouch: announce ouch', '2:12', '`when ouch` uses itself'],
  ['step hit: announce a turn ends', '1:11', 'psiduel announces `a turn ends` itself'],
  ['step hit: raise ouch', '1:17', '`announce shieldBroken(target)`'],
  ['step hit:|  when a turn ends: a.points += 1', '2:3', 'take its indent away'],
  ['step round: choose defense', '1:13', 'write `choose defense for who`'],
  ['step round: choose attack for a', '1:13', 'only a defense stays up'],
  ['step round: chooseTarget(true, 0, 0)', '1:13', 'use it within a turn'],
  ['dc = total(1 for who in inCone(30, 0, 30, true))', '1:25', 'a cone is aimed by a loop'],
  ['step twice: if d2 = 1: twice|step hit: twice', '1:24', '`twice` uses itself; no step may'],
])('%s', async (text, place, advice) => {
  const message = await refusal(under(text.replaceAll('|', '\n')));
  expect(message).toContain(advice);
  expect(message).toContain(`:${place}`);
});

describe('movement', () => {
  const flee = (more, text = 'when a round begins: move(b, a, -20)') =>
    game(`usable = usual and distance(attacker, target) <= 100|${text}`, {
      distance: 30,
      maxRounds: 50,
      b: { attack: 'none' },
      ...more,
    });

  test('one who runs out of range draws the duel there, and a replay tells it', async () => {
    const played = await script(flee(), []);
    expect(played).toMatchObject({ attacksA: 3, rounds: 4, ending: 'stalemate' });
    expect(played.story).toContain('B moves 20 ft away from A (50 ft apart).');
  });

  test('in Dark Sun, a chase ends once the quarry is out of range', async () => {
    const chase = sample('flee');
    expect((await replay(chase, 1)).lines).toContain('  Merko moves 120 ft away from Ayani (240 ft apart).');
    const [[stalemate], [winA]] = [await figures(chase, 'stalemate'), await figures(chase, 'winA')];
    expect(stalemate + winA).toBeCloseTo(1, 5);
  });

  test('one who is closing in is waited for', async () => {
    const counts = await exactly(
      flee({ distance: 200, maxRounds: 6 }, 'when a round begins: move(a, b, 25)'),
    );
    expect(counts.attacksA).toBe(3);
  });

  test.each([
    ['by whole feet', {}],
    ['from a fraction of a foot', { distance: 30.25 }],
    ['in a group', { b: { count: 2, attack: 'none' } }],
  ])('a move stops at the other, and can leave that spot, %s', async (_, more) => {
    const tell = 'say "<{distance(a, b)}>"';
    const steps = ['a, b, 10', 'a, b, 99', 'b, a, -7', 'a, a, -5', 'a, no one, 5'].map(
      (args) => `  move(${args})|  ${tell}`,
    );
    expect(await said(flee({ ...more, maxRounds: 1 }, `step start:|${steps.join('|')}`))).toEqual([
      '20',
      '0',
      '7',
      '7',
      '7',
    ]);
  });

  test('each move rolls its own dice', async () => {
    const text =
      'metric odd "Odd"|when a round begins:|  for each who: move(b, a, -d2)|  if distance(a, b) = 33: count odd for a';
    expect((await exactly(flee({ maxRounds: 1 }, text))).oddA).toBe(1 / 2);
  });

  test.each([
    ['dnd3', { points: 20, attack: 'ego-whip' }],
    ['darksun', { level: 3, attack: 'mind-thrust' }],
    ['darksun-contest', { mthac0: 15, points: 20, power: { mac: 10, cost: 6, range: 60 } }],
    ['odnd', { points: 60, attack: 'ego-whip', defense: 'mind-blank' }],
    ['adnd1', { points: 60, attack: 'ego-whip', defense: 'mind-blank' }],
    ['adnd2', { attack: 'ego-whip' }],
    ['adnd2-revised', { attack: 'ego-whip' }],
  ])('works from a house rule over %s, in lanes too', async (ruleset, both) => {
    const chase = (feet) => ({
      ruleset,
      both,
      distance: 20,
      maxRounds: 2,
      rules: { procedure: `when a round begins: move(b, a, ${feet})\n` },
    });
    expect(await enginesFor(chase('10 - 20 * d2'))).toContain('vector');
    expect((await exactly(chase(-5))).attacksA).toBeGreaterThan(0);
    expect((await exactly(chase(-5000))).attacksA).toBe(0);
  });

  test('3.0’s weapons close in on the vector engine', async () => {
    const b = { psionic: false, attack: 'weapon', weapon: { damage: '1d8', bonus: 5 } };
    const duel = { ruleset: 'dnd3', distance: 100, a: { points: 20, hp: 9, attack: 'mind-blast' }, b };
    expect(await enginesFor(duel)).toContain('vector');
  });

  test('one against one, a cone catches the target only if it is open and near enough', async () => {
    const text = ['30, 0, 30, true', '29, 0, 29, true', '30, 0, 30, false'].map(
      (args, at) => `  for each who in inCone(${args}): say "<${at} {who}>"`,
    );
    expect(await said(flee({ maxRounds: 1 }, `step resolve:|${text.join('|')}`))).toEqual(['0 B']);
  });
});

describe('lists and dice', () => {
  const value = async (formula, more) =>
    (
      await exactly(
        game(`metric x "X"|step resolve: count x for attacker: ${formula}`, { maxRounds: 1, ...more }),
      )
    ).xA;

  test('`in` asks a list of words on a sheet', async () => {
    const duel = (feats) =>
      under('dc = if "mind-trap" in attacker.feats then 100 else -100', {
        a: { feats },
        rules: { rulings: { naturalSaves: false } },
      });
    expect((await exactly(duel(['disarm-mind', 'mind-trap']))).hitsA).toBeCloseTo(1, 12);
    expect((await exactly(duel(['disarm-mind']))).hitsA).toBe(0);
  });

  test('`for mode in attacks` goes through the whole table', async () => {
    const rules = { attacks: { jab: { cost: 1 }, hook: { cost: 4 }, cross: { cost: 9 } } };
    expect(await value('total(mode.cost for mode in attacks where mode != "hook")', { rules })).toBe(10);
  });

  test('`upTo` rolls a die for each number', async () => {
    expect(await value('max(d2 for n in upTo(attacker.level))', { a: { level: 3 } })).toBe(2 - 1 / 8);
  });

  test('`die` takes its sides from a number', async () => {
    expect(await value('die(attacker.level)', { a: { level: 7 } })).toBeCloseTo(4, 12);
  });
});

describe('a defense that stays up', () => {
  const raise = 'when the duel begins:|  choose defense for b|  pay(b, b.held.cost)';
  const shields = {
    rules: { defenses: { shield: { cost: 2 }, wall: { cost: 3 } } },
    b: { attack: 'none', defense: 'shield' },
  };

  test('is paid for once, and meets each attack until it is dropped', async () => {
    const text = `${raise}|step resolve:|  say "<{defense} {target.points}>"|  if round = 2: target.held = none`;
    expect(await said(game(text, shields))).toEqual(['shield 8', 'shield 8', 'shield 6']);
    expect(await storyOf(game(text, shields))).toMatch(/B holds shield\..*It meets B’s shield\./s);
  });

  test.each([{}, { count: 2 }])('is drawn once, with %o', async (more) => {
    const text = `${raise}|metric walls "Walls"|the duel has n = 0|step resolve: if defense = "wall": n += 1|when the duel ends: count walls for a: n * n`;
    const duel = game(text, { ...shields, b: { attack: 'none', defense: { shield: 1, wall: 1 }, ...more } });
    expect((await exactly(duel)).wallsA).toBe(9 / 2);
    expect(await enginesFor(duel)).toContain(more.count ? 'exact' : 'vector');
  });

  test.each(['dnd3', 'odnd', 'adnd1'])('works in %s', async (ruleset) => {
    const defense = 'tower-of-iron-will';
    const procedure = `metric met "Met"\nwhen the duel begins: choose defense for b\nwhen attacked: count met for b: if target.held = "${defense}" then 1 else 0\n`;
    const duel = {
      ruleset,
      maxRounds: 2,
      rules: { procedure },
      a: { points: 60, attack: 'ego-whip' },
      b: { points: 60, attack: 'none', defense },
    };
    expect(await exactly(duel)).toMatchObject({ metB: expect.closeTo(2, 9), spentB: 0 });
  });

  test('a whole game may keep its defenses by hand', async () => {
    const duel = sample('standing-defense', { maxRounds: 1 });
    // A thrust of d10 less d6 cannot beat B, whose blast stuns A if it comes first. A shield costs 1, and a thrust 2.
    expect(await figures(duel, 'spentB', 'scalar')).toEqual([1 + 7]);
    expect(await figures(duel, 'spentA', 'scalar')).toEqual([1 + 2 / 2]);
  });

  test('a `held` of a house rule’s own stays its own', async () => {
    const own =
      'each has held = no defense|step round:|  for each target:|    chooseDefense|    target.held = defense|  usual';
    expect((await exactly(game(own, shields))).spentB).toBe(6);
    expect(await refusal(game(`each has held = no defense|${raise}`, shields))).toContain(
      'which your `held` hides',
    );
  });
});

test('Dark Sun’s conditions wear off, and its events can be answered', async () => {
  const procedure =
    'when the duel begins: a is dazed for 2 rounds\nwhen attacked: say "<{attacker is dazed}>"\nwhen breached(who): say "<{who}>"\n';
  const duel = {
    ruleset: 'darksun',
    rules: { procedure },
    a: { level: 3, attack: 'mind-thrust' },
    b: { points: 1, attack: 'none' },
  };
  expect(await said(duel, [1, 1, 1, 1, 1, 20, 4, 4])).toEqual(['true', 'true', 'false', 'B']);
});

test.each([
  'each can be out, losing its turns|when a round ends: if round < 4: for each who: who is out for d2 turns',
  'each can be sick|step resolve: target is sick for d4 rounds|when a turn ends: if attacker is sick and d4 = 1: attacker is beaten by "fever"',
  'each can be spent|usable = attacker is not spent and round < 7|step resolve: attacker is spent for 2 rounds',
  'each has rested = true this round|step resolve: attacker is not rested|when a round ends: for each who where who is rested and round < 5: who.points += 1',
  'usable = usual and distance(a, b) < 10|when a round begins: move(a, b, if round < 3 then -5 else 5 * d2)',
])('a stalemate cuts nothing short under %s', async (text) => {
  for (const b of [{}, { count: 2 }]) {
    const [called, playedOut] = await Promise.all(
      [[text], [text, 'stalemate = false']].map((texts) =>
        exactly(game(texts, { both: { points: 1 }, b, distance: 15, maxRounds: 9 })),
      ),
    );
    expect(called.attacksA).toBeGreaterThan(0);
    for (const name of ['winA', 'winB', 'attacksA', 'attacksB'])
      expect(called[name]).toBeCloseTo(playedOut[name], 9);
  }
});
