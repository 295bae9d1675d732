// Each claim is checked here against the cells themselves, by brute force and with none of the code that made it.
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { solveResults } from '../../src/analysis/solve.js';
import { solutionReport } from '../../src/reports/analyses/solution.js';
import { tuningReport } from '../../src/reports/analyses/tuning.js';
import { editionClaims } from '../../src/reports/claims/editions.js';
import { claimsOf } from '../../src/reports/claims/of-panel.js';
import { editionsOf, splitEditions } from '../../src/reports/editions/editions.js';
import { toMarkdown } from '../../src/reports/formats/markdown.js';
import { panelsOf } from '../../src/reports/panels.js';
import { studyReport } from '../../src/reports/study/report.js';
import { chartsIn, findingsIn } from '../support/report.js';
import { run } from '../support/run.js';

const ATTACKS = ['ego-whip', 'id-insinuation', 'mind-thrust', 'psychic-crush', 'psionic-blast'];
const DEFENSES = ['mind-blank', 'thought-shield', 'mental-barrier', 'tower-of-iron-will'];
const AXES = {
  'a.attack': ATTACKS,
  'b.attack': ATTACKS,
  'a.defense': DEFENSES,
  'b.defense': DEFENSES,
  'a.points': [2, 8, 9, 30, 60, 400],
  'b.points': [2, 10, 40, 90, 300, 900],
  'both.points': [4, 20, 50, 120],
  surprise: ['none', 'a', 'b'],
  seed: [1, 2, 3],
};

function experimentOf(random) {
  const some = (options, count) => options.toSorted(() => random() - 0.5).slice(0, count);
  const [one, upTo] = [(options) => some(options, 1)[0], (most) => 1 + Math.floor(random() * most)];
  const side = (attacks) => ({ attack: one(attacks), defense: one(DEFENSES) });
  const paths = some(Object.keys(AXES), one([0, 1, 1, 2, 2, 2, 2, 3]));
  return {
    duels: one([100, 1500, 1500]),
    maxRounds: one([3, 15, 60]),
    byRound: one([[], [], [2]]),
    both: { points: one([15, 60]) },
    a: side(ATTACKS),
    b: side([...ATTACKS, 'none']),
    vary: Object.fromEntries(
      paths.map((path) => [path, some(AXES[path], paths.length > 2 ? 2 : 1 + upTo(5))]),
    ),
    ...one([{}, {}, { show: ['winA', 'rounds'] }, { show: ['netB', 'damagePerPointA'] }]),
    cases: some(['dnd3', 'darksun', 'adnd1'], one([1, 1, 1, 3])).map((ruleset) => ({
      name: ruleset,
      ruleset,
    })),
  };
}

/** Too special for chance to draw. */
const FADING = {
  ruleset: 'darksun',
  duels: 2000,
  both: { mac: 5 },
  a: { attack: 'mind-thrust', calledShot: true },
  b: { attack: 'none' },
  show: ['winA'],
  vary: { 'b.points': [50, 1000], 'a.level': [3, 5, 16, 20] },
};

const above = (upper, lower) => upper.low > lower.high + 1e-12;
const pairsIn = (row) => row.flatMap((first, index) => row.slice(index + 1).map((later) => [first, later]));
const won = ({ metrics }, round) =>
  ['A', 'B'].reduce((sum, side) => sum + metrics[`win${side}${round ? `@${round}` : ''}`].value, 0);

function figureOf({ metrics }, id) {
  if (id in metrics) return metrics[id];
  const [wins, defeats] = [id[3], id[3] === 'A' ? 'B' : 'A'].map(
    (side) => metrics[`win${side}${id.slice(4)}`],
  );
  return { value: wins.value - defeats.value, low: wins.low - defeats.high, high: wins.high - defeats.low };
}

/** The cells that differ only on the claim's axis, the least value first. */
function rowsOf({ panel, axis, id }) {
  const rows = {};
  for (const cell of panel.cells.filter((each) => figureOf(each, id))) {
    const key = JSON.stringify({ ...cell.axes, [axis.path]: null });
    rows[key] = [...(rows[key] ?? []), { cell, position: axis.positionOf(cell), ...figureOf(cell, id) }];
  }
  return Object.values(rows)
    .filter(({ length }) => length > 1)
    .map((row) => row.sort((left, right) => left.cell.axes[axis.path] - right.cell.axes[axis.path] || 0));
}

const isAmong = (row, listed) => listed.some((entries) => entries.some(({ cell }) => cell === row[0].cell));
const isIdle = ({ record, axis }, { cell }) =>
  record && axis.path.endsWith('.attack') && cell[axis.path[0]].idle;
const cannotPay = ({ record, axis, panel }, { cell }) =>
  record &&
  axis.path.endsWith('.defense') &&
  panel.rulebook.tables.defenses[cell.axes[axis.path]].cost > cell[axis.path[0]].fields.points;
const usable = (claim, row) => row.filter((entry) => !isIdle(claim, entry) && !cannotPay(claim, entry));

function leads(claim, row, position, lowest) {
  const rivals = usable(claim, row);
  const own = rivals.find((entry) => entry.position === position);
  const isDecided = !claim.record || rivals.some(({ cell }) => won(cell, claim.record.round) >= 0.05);
  return (
    Boolean(own) && isDecided && !rivals.some((rival) => (lowest ? above(own, rival) : above(rival, own)))
  );
}

const CHECKS = {
  undecided: (claim) => claim.panel.cells.every((cell) => won(cell, claim.record.round) < 0.05),
  level: (claim) =>
    claim.gap <= 0.01 &&
    rowsOf(claim)
      .flatMap(pairsIn)
      .every(([x, y]) => Math.abs(x.value - y.value) <= claim.gap + 1e-12 || !(above(x, y) || above(y, x))),
  leads: (claim) =>
    claim.leaders.length < claim.axis.labels.length &&
    claim.exceptions.length < claim.rows.length &&
    rowsOf(claim).every(
      (row) =>
        claim.leaders.every((position) =>
          leads(claim, row, position, Boolean(claim.lowest) !== claim.last),
        ) !==
        isAmong(
          row,
          claim.exceptions.map((each) => each.row),
        ),
    ),
  depends: (claim) =>
    claim.axis.labels.every(
      (_, position) => !rowsOf(claim).every((row) => leads(claim, row, position, claim.lowest)),
    ) &&
    claim.answers.every(({ row, leaders }) => {
      const own = rowsOf(claim).find((each) => isAmong(each, [row]));
      return leaders.every((position) => leads(claim, own, position, claim.lowest));
    }),
  trend: (claim) =>
    claim.dip <= 0.01 &&
    rowsOf(claim).every((row) => {
      const steps = pairsIn(row).map((pair) => (claim.rises ? pair : pair.toReversed()));
      const neverBack = steps.every(
        ([from, to]) => !above(from, to) || (claim.dip > 0 && from.value - to.value <= 0.01),
      );
      return neverBack && steps.some(([from, to]) => above(to, from)) !== isAmong(row, claim.flat);
    }),
  bothWays: (claim) => {
    const steps = rowsOf(claim).flatMap(pairsIn);
    const find = ([from, to]) => steps.find(([x, y]) => x.cell === from.cell && y.cell === to.cell);
    return above(...find(claim.rise).toReversed()) && above(...find(claim.fall));
  },
  outcome: ({
    panel: {
      cells: [cell],
    },
    ahead,
    undecided,
  }) =>
    undecided === won(cell) < 0.05 &&
    ['A', 'B'].every((side) => (side === ahead) === cell.metrics[`net${side}`].low > 0),
  figure: ({ panel, id }) =>
    panel.cells.length === 1 && (id !== 'roundsToWin' || won(panel.cells[0]) >= 0.05),
  slow: ({ panel, axis, side, round, sure }) =>
    panel.cells
      .filter((cell) => axis.positionOf(cell) === axis.positionOf(sure[0]))
      .every(({ metrics }) => metrics[`win${side}@${round}`].value < 0.05) &&
    sure.every(({ metrics }) => metrics[`win${side}`].value > 0.9),
  fades: (claim) =>
    rowsOf(claim)
      .filter(([{ cell }]) => cell.axes[claim.along.path] >= claim.along.numbers[claim.from])
      .flatMap(pairsIn)
      .every(([x, y]) => Math.abs(x.value - y.value) < 0.01),
  netCost: ({ cells, losing }) =>
    cells.every((cell) => losing.includes(cell) === cell.metrics.damagePerPointA.high < 1),
  draws: ({ panel, mostly }) =>
    panel.cells.every((cell) => mostly.includes(cell) === cell.metrics.draw.value > 0.5),
};

function holdsOfEditions({ kind, order, highest, lowest }) {
  if (kind === 'diceless') return true;
  return (
    [highest, lowest].every((group) => 2 * group.length <= order.length) &&
    highest.every((each) => !order.some((other) => above(other.estimate, each.estimate))) &&
    lowest.every((each) => !order.some((other) => above(each.estimate, other.estimate))) &&
    (kind !== 'length' || order.every(({ panel }) => panel.cells.some((cell) => won(cell) >= 0.05)))
  );
}

test('every claim is true of the cells that it speaks of, and is worded whole', {
  tags: 'slow',
}, async () => {
  const random = seedrandom('claims');
  const seen = new Set();
  for (const experiment of [FADING, ...Array.from({ length: 45 }, () => experimentOf(random))]) {
    const results = await run(experiment);
    const panels = panelsOf(results);
    for (const claim of panels.flatMap(claimsOf)) {
      seen.add(claim.kind);
      expect(
        CHECKS[claim.kind](claim),
        `${claim.kind} of ${claim.axis?.path} in ${JSON.stringify(experiment)}`,
      ).toBe(true);
    }
    const editions = editionsOf(panels);
    for (const claim of (editions ? splitEditions(editions) : []).flatMap((split) =>
      editionClaims(split.editions),
    )) {
      seen.add(claim.kind);
      expect(holdsOfEditions(claim), `${claim.kind} in ${JSON.stringify(experiment)}`).toBe(true);
    }
    const said = findingsIn(studyReport(results));
    expect(said.join('\n')).not.toMatch(/undefined|NaN|–| {2}| [.,;]|\bcells?\b|\bloss\b|noise/);
  }
  expect([...Object.keys(CHECKS), 'edge', 'length', 'unbeaten'].filter((kind) => !seen.has(kind))).toEqual(
    [],
  );
});

describe('a report does not say', () => {
  const PSIONS = { ruleset: 'dnd3', duels: 2000, both: { class: 'psion', level: 10 } };
  const said = async (experiment) => findingsIn(studyReport(await run({ ...PSIONS, ...experiment })));

  test('that an axis makes no difference, where its effects cancel on average', async () => {
    const crossed = {
      b: { attack: 'none' },
      rules: {
        attacks: { 'id-insinuation': { damage: '1d4', ignoresHardness: false } },
        defenses: { 'mental-barrier': { cost: 1, hardness: 0 } },
        chart: {
          'ego-whip': { 'empty-mind': 10, 'mental-barrier': -10 },
          'id-insinuation': { 'empty-mind': -10, 'mental-barrier': 10 },
        },
      },
      vary: { 'a.attack': ['ego-whip', 'id-insinuation'], 'b.defense': ['empty-mind', 'mental-barrier'] },
    };
    expect((await said(crossed))[1]).toBe(
      'B’s best defense depends on A’s attack. Against ego whip it is mental barrier. Against id insinuation it is empty mind.',
    );
    expect(await said({ ...crossed, show: ['damageA'] })).toContain(
      'A’s damage is lowest against different defenses, depending on A’s attack. With ego whip, it is lowest against mental barrier. With id insinuation, it is lowest against empty mind.',
    );
  });

  test('that the attack which wins most is best, where it loses far more', async () => {
    const [first] = await said({
      both: {
        ...PSIONS.both,
        defense: 'empty-mind',
        abilities: { dex: 14, con: 12, int: 16, wis: 14, cha: 12 },
      },
      b: { attack: 'mind-thrust' },
      vary: { 'a.attack': ['mind-thrust', 'psychic-crush'] },
    });
    expect(first).toMatch(
      /^A seldom wins, but comes off best with mind thrust\. .*psychic crush, it wins 1\d%.* loses 8\d%/,
    );
  });

  test('that wins rise with points, where they also fall', async () => {
    const [first] = await said({
      a: { attack: ['mind-blast', 'mind-thrust'], abilities: { int: 18 } },
      b: { attack: 'none', defense: 'none', abilities: { int: 5, cha: 18 } },
      vary: { 'a.points': [1, 8, 9, 17] },
    });
    expect(first).toMatch(
      /^Raising A’s points sometimes helps A, and sometimes hurts\. .*[Gg]oing from 8 to 9 takes A’s wins from 9\d%.* to under 1%/,
    );
  });

  test('that neither side wins, where one does', async () => {
    const duel = {
      ...PSIONS,
      duels: 100,
      maxRounds: 3,
      a: { attack: 'none', defense: 'mental-barrier', abilities: { wis: 12 } },
      b: { attack: 'psychic-crush' },
    };
    // With five wins in a hundred, B's interval still overlaps A's.
    const { cells } = await run({ ...duel, vary: { seed: Array.from({ length: 100 }, (_, seed) => seed) } });
    const { seed } = cells.find(({ metrics }) => metrics.winB.value === 0.05);
    expect((await said({ ...duel, seed }))[0]).toMatch(/^B wins more often than A\. B wins 5%/);
  });

  test('that a goal is still unmet, where tuning broke it', async () => {
    const verdict = (subject, value) => ({
      subject,
      metric: subject,
      axes: {},
      max: 0.5,
      met: value <= 0.5,
      estimate: { value, low: value, high: value },
    });
    const tuning = {
      met: false,
      changes: [],
      tried: 3,
      before: [verdict('draw', 0.9), verdict('winA', 0.1)],
      after: [verdict('draw', 0.6), verdict('winA', 0.7)],
      comparison: await run({ ...PSIONS, duels: 10 }),
    };
    expect(toMarkdown(tuningReport(tuning, true))).toMatch(
      /broken by these changes:\n\n- winA is 70.0%.*\n\nStill unmet:\n\n- draw is 60.0%.*\n\n/,
    );
  });

  test('a build’s fields, where it has a name', async () => {
    const [first] = await said({
      both: { ...PSIONS.both, level: 7, attack: ['psychic-crush', 'mind-thrust'] },
      vary: {
        a: [
          { name: 'Egoist', abilities: { str: 16 } },
          { name: 'Seer', abilities: { wis: 18 } },
        ],
      },
    });
    expect(first).toMatch(/^(Egoist|Seer) does best\. As (Egoist|Seer), A wins/);
  });

  test('that an attack is worth using where hardly any duel is won, or where it cannot be paid for', async () => {
    const solved = async (change) => {
      const results = await run({
        ...PSIONS,
        duels: 500,
        maxRounds: 12,
        vary: { 'a.attack': 'all', 'b.attack': 'all' },
        ...change,
      });
      return findingsIn(solutionReport(results, await solveResults(results))).join('\n');
    };
    const drawn = await solved({ both: { class: 'psion', level: 3 } });
    expect(drawn).toMatch(/^When both sides choose well, hardly any duel is won/);
    expect(drawn).not.toMatch(/(is|are) worth|the best for/);
    const lost = await solved({ a: { points: 8 }, b: { points: 200 } });
    expect(lost).toContain('Mind blast cannot be used at all');
    expect(lost).not.toMatch(/A’s attack, only [^.]*mind blast|Every choice of A’s/);
  });
});

test('a mean that few duels contribute to is marked, and an interval without the mark can be trusted', async () => {
  const rare = {
    ruleset: 'dnd3',
    maxRounds: 5,
    duels: 100,
    both: { class: 'psion', level: 10, attack: 'psychic-crush' },
    a: { initiative: 17, dcBonus: 50 },
    rules: { attacks: { 'psychic-crush': { damage: '4d6+10' } } },
  };
  const [exact] = (await run(rare, { engine: 'exact' })).cells;
  const { cells } = await run({ ...rare, vary: { seed: Array.from({ length: 200 }, (_, seed) => seed) } });
  for (const id of ['damageA', 'damageB', 'damagePerAttackB', 'spentB', 'pointsLeftB', 'recoveryDaysA']) {
    const { value } = exact.metrics[id];
    const misses = cells.filter(
      ({ metrics: { [id]: found }, rough }) =>
        found && !rough?.includes(id) && (value < found.low || value > found.high),
    );
    expect(misses.length, id).toBeLessThan(20);
  }
  expect(cells.filter(({ rough }) => rough?.includes('damagePerAttackA'))).toEqual([]);
  expect(exact.rough).toBeUndefined();
  const { seed } = cells.find(({ rough }) => rough?.includes('damagePerAttackB'));
  expect(toMarkdown(studyReport(await run({ ...rare, seed })))).toMatch(/†.*\n\n.*†\sFew duels contribute/);
});

test.each([
  [{}, 'D&D 3.0, from its System Reference Document.'],
  [
    { rules: { attacks: { 'ego-whip': { cost: 1 } } } },
    'D&D 3.0 with house rules, changed from its System Reference Document.',
  ],
])('a chart credits the book only with its own rules: %j', async (more, credit) => {
  const results = await run({
    ruleset: 'dnd3',
    duels: 100,
    both: { points: 20, attack: 'ego-whip' },
    vary: { 'a.attack': ['ego-whip', 'mind-thrust'] },
    ...more,
  });
  const [chart] = chartsIn(studyReport(results));
  expect(chart.source).toContain(credit);
});
