// What a gamer would write in a rule does what it means, or is refused with the way to write it.
import { describe, expect, test } from 'vitest';
import { refusal, run, runCell } from '../support/run.js';
import { figures, refused, sample, withRules } from './support.js';

const PSIONS = {
  ...sample('does-nothing'),
  vary: undefined,
  maxRounds: 1,
  surprise: 'b',
  b: { attack: 'none' },
};
const psions = (...lines) => withRules(PSIONS, ...lines);

describe('rolling again', () => {
  test.each([
    'saveDie = max(usual, usual)',
    'saveFails = usual and usual',
    'damageRoll = attack.damage + 1 + attack.damage',
    'saveDie = if usual = 1 then usual else usual',
  ])('%s is refused', async (rule) => {
    expect(await refusal(psions(rule))).toMatch(/is rolled once.*`reroll\(/);
  });

  test('what rolls no dice may be written twice', async () => {
    const [twice, doubled] = await Promise.all(
      ['attacker.level + attacker.level', '2 * attacker.level'].map((bonus) =>
        figures(psions(`dc = usual + ${bonus}`), 'hitRateA'),
      ),
    );
    expect(twice).toEqual(doubled);
  });

  test('`reroll` is a roll of its own', async () => {
    const [again, written] = await Promise.all(
      ['reroll(usual)', 'd20'].map((second) =>
        figures(psions(`saveDie = max(usual, ${second})`), 'hitRateA'),
      ),
    );
    expect(again).toEqual(written);
    expect(again[0]).toBeLessThan((await figures(PSIONS, 'hitRateA'))[0] / 2);
  });

  test('a value that has been rolled cannot be rolled again', async () => {
    expect(await refusal(psions('best(x) = max(x, reroll(x))', 'saveDie = best(usual)'))).toMatch(
      /`x` has been rolled already/,
    );
  });

  test.each([['1d4 + attacker.level / 4'], ['1 + max(1d4, 1)'], ['if hitDie > 1 then 1d4 + 1 else 100']])(
    '`throws` rolls each die of %s',
    async (formula) => {
      const vary = { 'rules.attacks.mind-thrust.damage': ['1d4+1', formula] };
      const [plain, written] = await figures(sample('throws', { vary }), 'winA');
      expect(plain).toBeCloseTo(0.0041, 4);
      expect(written).toBe(plain);
    },
  );

  test('`throws` rolls a formula anew each time', async () => {
    const sure = (rule) => ({
      ...psions('saveFails = true', rule),
      b: { attack: 'none', defense: 'none', abilities: { dex: 12 } },
    });
    expect(await figures(sure('damageRoll = throws(3, usual)'), 'winA')).toEqual([
      Number((1 / 64).toFixed(6)),
    ]);
  });
});

describe('fractions', () => {
  test('`1/2` is a half', async () => {
    const [half, whole] = await Promise.all(
      ['usual + 1/2 * usual', 'usual * 3 / 2'].map((rule) =>
        figures(psions(`damageRoll = ${rule}`), 'damagePerAttackA'),
      ),
    );
    expect(half).toEqual(whole);
  });

  test('a share of the points is compared as a fraction', async () => {
    const written = sample('fraction');
    const attack = ['psychic-crush if 2 * foe.points < foe.sheet.points', 'mind-thrust'];
    const [share, product] = await Promise.all(
      [written, { ...written, a: { attack } }].map((each) => runCell(each)),
    );
    expect(share.metrics).toEqual(product.metrics);
  });
});

describe('a number that is missing', () => {
  const [, beyondHalf, wounded] = sample('missing-is-0').vary.rules.map(({ procedure }) => procedure);

  test('close range counts as its feet', async () => {
    const at = (distance) => figures({ ...psions(beyondHalf), distance }, 'hitRateA');
    expect(await at(25)).toEqual(await figures(PSIONS, 'hitRateA'));
    expect(await at(26)).toEqual(await figures(psions('dc = usual - 4'), 'hitRateA'));
  });

  test.each([
    [wounded, /`target.hp` is read, but was not given; give `hp`/],
    [
      'step hit:\n  target.hp loses 1\n  if target.hp = 0: target is beaten by "wounds"',
      /`target.hp` is read/,
    ],
    ['each has hp = usual + 5\ndc = usual + target.hp', /`hp` is read, but was not given/],
    ['damageRoll = attack.stun', /`attack.stun` is read, but was not given/],
  ])('%s is refused', async (rule, message) => {
    expect(await refused(psions(rule))).toMatch(message);
  });

  test('a word in a number’s place is refused', async () => {
    const experiment = withRules(
      { ...PSIONS, rules: { rulings: { stunToWin: 'never' } } },
      'dc = usual + rulings.stunToWin',
    );
    expect(await refused(experiment)).toMatch(/is `never` here, which is no number/);
  });

  test.each([1, 2])('a rule may ask first, with %i a side', async (count) => {
    const rule = 'dc = usual + (if target.hp != none and target.hp < 10 then 50 else 0) + defense.aura';
    const rate = async (b) =>
      (await runCell({ ...psions(rule), duels: 500, b: { attack: 'none', count, ...b } })).metrics.hitRateA
        .value;
    expect([await rate({ hp: 5 }), (await rate()) < 0.5]).toEqual([1, true]);
  });

  test('a table by modes may not misspell one', async () => {
    const experiment = withRules(
      { ...PSIONS, rules: { tables: { edge: { 'ego-wip': 2 } } } },
      'dc = usual + edge[attack]',
    );
    expect(await refusal(experiment)).toMatch(/`ego-wip`, which is no mode; did you mean `ego-whip`/);
  });
});

describe.each([1, 2])('unlimited points, with %i a side', (count) => {
  const base = { ...sample('unlimited'), maxRounds: 1, both: { count } };
  const under = (...lines) => withRules(base, ...lines);

  test.each([
    sample('unlimited').rules.procedure,
    'dc = usual + attacker.points',
    'step hit:\n  harm(target, "dex", attacker.points / 20)',
    'step hit:\n  let much = attacker.sheet.points - 5\n  target.dex loses much',
    'each has pool = me.points / 2\ndamageRoll = attacker.pool',
  ])('%s is refused', async (rule) => {
    expect(await refused(under(rule))).toMatch(/points that are unlimited; .*`if attacker.unlimited then/);
  });

  test.each([
    ['min(3, attacker.points / 20)', 3],
    ['if attacker.unlimited then 4 else attacker.points', 4],
    ['if attacker.points > 50000 then 2 else 1', 2],
    ['1 + (attacker.sheet.points - attacker.points) / 5', 1],
    ['1 + max(0, attack.cost - attacker.points)', 1],
    ['100 * attacker.points / attacker.sheet.points / 50', 2],
  ])('%s is %i', async (formula, damage) => {
    const regain = 'step round:\n  usual\n  for each who: who.points = min(who.points + 1, who.sheet.points)';
    const { metrics } = await runCell({
      ...under('saveFails = true', `damageRoll = ${formula}`, regain),
      duels: 50,
    });
    expect(metrics.damagePerAttackA.value).toBe(damage);
  });
});

describe('rules that are long or unusual', () => {
  test('rules past the limit are refused at their own line', async () => {
    const message = await refusal('test/results/samples/blames-the-book.yaml');
    expect(message).toMatch(/blames-the-book\.yaml:\d+.*limit of 100,000 parts/);
  });

  test('a step too long for the vector engine plays on the scalar one', async () => {
    const lines = Array.from(
      { length: 700 },
      (_, at) => `  if target.dex < d${2 + (at % 19)}: target.n += ${at % 5}`,
    );
    const experiment = withRules(
      { ruleset: 'dnd3', duels: 20, both: { points: 50, attack: 'ego-whip' } },
      'each has n = 0\ndc = usual + attacker.n / 50\nstep hit:\n  usual',
      ...lines,
    );
    expect(await runCell(experiment)).toEqual(await runCell(experiment, { engine: 'scalar' }));
  });

  test('good play can look at the duel’s own state', { tags: 'slow' }, async () => {
    const [cell] = (await run(sample('duel-state', { searchEffort: 0.01 }))).cells;
    expect(cell.tactics.a.length).toBeGreaterThan(0);
  });
});
