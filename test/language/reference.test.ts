// What docs/rule-language.md says, on dice that fall as they are told.
import { describe, expect, test } from 'vitest';
import { replayCell } from '../../src/sim/replay.js';
import { exactly, plan, refusal, runCell } from '../support/run.js';
import { script } from '../support/scripted.js';
import { lines, under } from './support.js';

const BARE = 'step start: do nothing\nstalemate = false\n';
const inRound = (...body) => lines('step round:', ...body.map((line) => `  ${line}`));
const inTurn = (...body) => inRound('for each attacker in a.side:', ...body.map((line) => `  ${line}`));

/** A duel with nothing of the ruleset's own in it. */
const game = (texts, { rules, ...more } = {}) => ({
  ...under('', more),
  rules: { ...rules, procedure: [BARE, ...[texts].flat().map((text) => `${text}\n# The end\n`)] },
});
const play = (texts, faces = [], more = {}) => script(game(texts, more), faces);
const said = async (...given) =>
  (await play(...given)).story.split('\n').flatMap((line) => /<(.*)>/.exec(line)?.[1] ?? []);
const say = (formula) => `say "<{${formula}}>"`;
const TWO_FOES = { b: { count: 2 } };

describe('definitions', () => {
  test('a formula is worked out when it is read, and a `let` keeps its value', async () => {
    const text = inRound('let kept = twice', 'a.points -= 5', say('kept'), say('twice'));
    expect(await said(`twice = 2 * a.points\n${text}`)).toEqual(['40', '30']);
  });

  test('house rules stack through `usual`, which hands on its arguments unless it is given others', async () => {
    const texts = [`f(x) = x + 1\n${inRound(say('f(3)'))}`, 'f(x) = usual * 10', 'f(y) = usual + usual(100)'];
    expect(await said(texts)).toEqual(['1050']);
  });

  test('`usual` in a step runs what it was before', async () => {
    const texts = [
      `step tell(x): ${say('x')}\n${inRound('tell(1)')}`,
      lines('step tell(x):', '  usual(x + 1)', '  usual'),
    ];
    expect(await said(texts)).toEqual(['2', '1']);
  });

  test('state is each combatant’s or the duel’s, and lasts from round to round', async () => {
    const state = lines('each has own = me.points', 'the duel has shared = 0');
    const text =
      state + inRound('for each who:', '  who.own += 1', '  shared += 1', `  say "<{who.own} {shared}>"`);
    expect(await said(text, [], { maxRounds: 2, b: { points: 3 } })).toEqual(['21 1', '4 2', '22 3', '5 4']);
  });

  test('`each has` changes how a field of the sheet begins, for the ruleset’s own text too', async () => {
    expect((await play(`each has points = usual + 5\n${inRound('pay(a, 3)')}`)).pointsLeftA).toBe(22);
    expect(await refusal(under('each has points = true'))).toContain('`points` should be a number');
  });

  test('a private name is its own text’s, whatever a later one defines', async () => {
    const texts = [
      `private bonus = 1\n${inRound(say('bonus'))}`,
      `bonus = 2\n${inRound('usual', say('bonus'))}`,
    ];
    expect(await said(texts)).toEqual(['1', '2']);
    expect(await refusal(game([texts[0], inRound(say('bonus'))]))).toContain('`bonus` is not a name');
  });

  test('a line that is indented further goes on with the one before, past a comment', async () => {
    expect(await said(`f = 1 # one\n  # and then\n  + 2\n${inRound(say('f'))}`)).toEqual(['3']);
  });
});

describe('values', () => {
  test.each([
    ['(0 - 7) / 2', '-4'],
    ['7 / -2', '-4'],
    ['2 + 3 * 4 - 1 - 1', '12'],
    ['max(1, 5, 3) − min(2, 4) × 2', '1'],
    ['total(who.points for who in everyone where who != a)', '20'],
    ['max(-5 for who in everyone)', '-5'],
    ['min(5 for who in everyone where false)', '0'],
    ['if all(false for who in everyone where false) then 1 else 0', '1'],
    ['if first(who for who in everyone where false) = none then 1 else 0', '1'],
  ])('%s is %s', async (formula, value) => {
    expect((await said(inRound(say(formula))))[0].replace('−', '-')).toBe(value);
  });

  test.each(['vector', 'scalar', 'exact'])(
    'a table’s ends serve beyond it, on the %s engine',
    async (engine) => {
      const rules = { tables: { bonus: { '2-3': 1, '4-5': 10 } } };
      const experiment = game(inRound('count hits for a: bonus[round]'), { rules, maxRounds: 7 });
      expect((await runCell(experiment, { engine, duels: 8 })).metrics.hitsA.value).toBe(43);
    },
  );

  test.each(['vector', 'scalar', 'exact'])(
    '`/` rounds down whatever it divides by, on the %s engine',
    async (engine) => {
      const rounds = Array.from({ length: 9 }, (_, index) => index + 1);
      const divisors = {
        2: () => 2,
        3: () => 3,
        '-3': () => -3,
        knob: () => 7,
        round: (round) => round,
        '-round': (round) => -round,
      };
      for (const [text, divisor] of Object.entries(divisors)) {
        const procedure = inRound(`count hits for a: 50 + (3 * round - 17) / ${text}`);
        const experiment = game(procedure, { rules: { numbers: { knob: 7 } }, maxRounds: 9 });
        const total = rounds.reduce(
          (sum, round) => sum + 50 + Math.floor((3 * round - 17) / divisor(round)),
          0,
        );
        expect((await runCell(experiment, { engine, duels: 8 })).metrics.hitsA.value, text).toBe(total);
      }
    },
  );

  test.each([1000, -1000])(
    'state that grows by %i a round outlasts the lanes, and never wraps',
    async (step) => {
      const text = lines(
        'the duel has x = 0',
        `step round: x += ${step}`,
        'step finish: count hits for a: max(x, -x)',
      );
      const { engine, metrics } = await runCell(game(text, { maxRounds: 70 }), {
        engine: 'vector',
        duels: 8,
      });
      expect([engine, metrics.hitsA.value]).toEqual(['vector', 70_000]);
    },
  );

  test('`round` is 0 at the start, and `stalemate` reads the next', async () => {
    const text = lines(`step start: ${say('round')}`, 'stalemate = round = 3', inRound(say('round')));
    expect(await said(text, [], { maxRounds: 9 })).toEqual(['0', '1', '2']);
  });

  test('a new attacker has no modes and its first foe for a target, and a new target has no defense', async () => {
    const tell = 'say "<{attacker} {target} {attack.cost} {defense.cost}>"';
    const steps = lines(`step byAnother(attacker): ${tell}`, `step atAnother(target): ${tell}`);
    const text = steps + inTurn('choose attack', 'choose defense', 'byAnother(b)', 'atAnother(a)', tell);
    expect(await said(text)).toEqual(['B A 0 0', 'A A 3 0', 'A B 3 1']);
  });
});

describe('statements', () => {
  test('`loses` stops at 0, and `-=` does not', async () => {
    const text = inRound(
      'a.points loses 25',
      'b.points -= 25',
      say('a.points'),
      say('b.points + 10'),
      say('b.sheet.points'),
    );
    expect(await said(text)).toEqual(['0', '5', '20']);
  });

  test('the first branch that holds is taken', async () => {
    const text = inRound(`if round = 1: ${say(1)}`, `else if round < 3: ${say(2)}`, `else: ${say(3)}`);
    expect(await said(text, [], { maxRounds: 3 })).toEqual(['1', '2', '3']);
  });

  test('`for each` passes over one who is beaten before it is come to', async () => {
    const text = inRound('for each who:', '  count hits for who', '  b is beaten by "dead"');
    expect(await play(text, [], TWO_FOES)).toMatchObject({ ending: 'timeout', hitsA: 1, hitsB: 1 });
  });

  test('a win ends the duel at once, in a way of its own', async () => {
    const text = inRound('count hits for a', 'b wins by "coma"', 'count hits for a');
    expect(await play(text)).toMatchObject({ ending: 'winB:coma', hitsA: 1 });
  });

  test.each([{}, TWO_FOES])('after a win none of the losers stands, with %j', async (more) => {
    const finish = 'step finish:\n  for each who where who.stands: count hits for who';
    const text = `${inRound('a wins by "coma"')}\n${finish}`;
    expect(await play(text, [], more)).toMatchObject({ ending: 'winA:coma', hitsA: 1, hitsB: 0 });
  });

  test.each([
    ['true', 'mutual'],
    ['who = a', 'winB:dead'],
  ])('`at once` lets its block finish, where %s', async (who, ending) => {
    const text = inRound(
      'at once:',
      `  for each who where ${who}: who is beaten by "dead"`,
      '  count hits for a',
      'count hits for a',
    );
    expect(await play(text)).toMatchObject({ ending, hitsA: 1 });
  });

  test('`choose` follows the tactic among the modes that its condition allows', async () => {
    const choose = (condition) => [`choose attack where ${condition}`, say('attack.cost')];
    const text = inTurn(...['true', 'attack.cost < 5', 'false'].flatMap(choose));
    expect(await said(text, [], { a: { attack: ['psychic-crush', 'ego-whip'] } })).toEqual(['5', '3', '0']);
  });

  test('`count` adds 1 or its amount, and nothing below 0', async () => {
    const text = `metric luck "Luck"\n${inRound('count luck for b', 'count luck for b: 4', 'count luck for b: -2')}`;
    expect(await play(text)).toMatchObject({ luckA: 0, luckB: 5 });
  });

  test('`say` gives signs and plurals', async () => {
    expect(await said(inRound('say "<{+round}, {round} point(s), {a.points} point(s)>"'))).toEqual([
      '+1, 1 point, 20 points',
    ]);
  });
});

describe('dice', () => {
  const LUCK = 'luck = d6\n';
  const read = (formula) => [`let x = ${formula}`, say('x')];

  test('a formula’s die is rolled once an attack, also through `usual`', async () => {
    const text =
      LUCK + inTurn('choose attack', ...read('luck'), ...read('luck'), 'choose attack', ...read('luck'));
    expect(await said([text, 'luck = usual + 10 * usual'], [4, 2])).toEqual(['44', '44', '22']);
  });

  test('so is a table’s, and `attack = …` begins an attack', async () => {
    const text = inTurn(
      'choose attack',
      ...read('attack.damage'),
      ...read('attack.damage'),
      'attack = attack',
      ...read('attack.damage'),
    );
    expect(await said(text, [3, 1])).toEqual(['3', '3', '1']);
  });

  test('each target has its own, and so has each combatant that a formula is given', async () => {
    const ofTargets = inTurn(
      'choose attack',
      'for each target in a.foes:',
      ...read('luck').map((line) => `  ${line}`),
    );
    expect(await said(LUCK + ofTargets, [5, 6], TWO_FOES)).toEqual(['5', '6']);
    const text = `luck(who) = d6\n${inTurn('choose attack', ...['a', 'b', 'a'].flatMap((who) => read(`luck(${who})`)))}`;
    expect(await said(text, [1, 2])).toEqual(['1', '2', '1']);
  });

  test('a die in a step is rolled each time that its line runs', async () => {
    const text =
      lines('step roll:', ...read('d6').map((line) => `  ${line}`)) + inTurn('choose attack', 'roll', 'roll');
    expect(await said(text, [1, 2])).toEqual(['1', '2']);
  });

  test('and so is a formula’s, outside any attack', async () => {
    expect(await said(LUCK + inRound(...read('luck'), ...read('luck + 10 * luck')), [1, 2])).toEqual([
      '1',
      '22',
    ]);
  });

  test.each(['d6', 'luck'])('a first value of %s is rolled once a duel, for each', async (die) => {
    const text = `${die === 'luck' ? LUCK : ''}each has might = ${die}\n${inRound('say "<{a.might} {b.might}>"')}`;
    expect(await said(text, [3, 5], { maxRounds: 2 })).toEqual(['3 5', '3 5']);
  });

  test('`(n)d6` with another `n` is another throw, and below 1 it is 0', async () => {
    const text = `pool(n) = (n)d6\n${inTurn('choose attack', ...[2, 1, 2, 0, -3].flatMap((count) => read(`pool(${count})`)))}`;
    expect(await said(text, [[3, 4], 1])).toEqual(['7', '1', '7', '0', '0']);
  });

  test('two dice of one formula are two throws', async () => {
    const text = `luck = if d6 = d6 then 1 else 0\n${inTurn('choose attack', 'count hits for a: luck')}`;
    expect((await exactly(game(text))).hitsA).toBeCloseTo(1 / 6, 12);
  });

  test('comments and edits elsewhere move no die', async () => {
    const rolled = async (text) => {
      const [cell] = (
        await plan(game(`${text}\n${inRound('count hits for a: other', 'count damage for a: luck')}`))
      ).cells;
      return [1, 2, 3].map((duel) => replayCell(cell, duel).counts.damageA);
    };
    const first = await rolled('luck = d1000\nother = 1');
    expect(new Set(first).size).toBe(3);
    expect(await rolled('other = d4 + d8\n\n# Luck\nluck = 0 + d1000')).toEqual(first);
  });
});

describe.each(['auto', 'scalar', 'exact'])('the %s engine stops with the line', (engine) => {
  test.each([
    ['6 / (d4 - 1)', 'divides by 0'],
    ['d4 * 1000000000', 'exceeds the limit'],
    ['2147483647 + d4', 'exceeds the limit'],
    ['2147483647 * -16777217', 'exceeds the limit'],
    ['(100 + d2)d1', 'more than the limit of 100 dice'],
  ])('at %s', async (formula, words) => {
    const run = runCell(game(inRound(`count hits for a: ${formula}`)), { engine, duels: 100 });
    await expect(run).rejects.toThrow(new RegExp(`:2:\\d+: .*${words}`));
  });
});
