import { expect, test } from 'vitest';
import { solveResults } from '../../src/analysis/solve.js';
import { solutionReport } from '../../src/reports/analyses/solution.js';
import { chartFiles } from '../../src/reports/document.js';
import { nobodyBeaten } from '../../src/reports/editions/editions.js';
import { toMarkdown } from '../../src/reports/formats/markdown.js';
import { studyReport } from '../../src/reports/study/report.js';
import { wilson } from '../../src/sim/intervals.js';
import { blocksIn, chartsIn, expectShortCaptions, expectSoundCharts, findingsIn } from '../support/report.js';
import { run } from '../support/run.js';

test('the comparison answers its four questions first, from the cells of an even fight', {
  tags: 'slow',
}, async () => {
  const results = await run('experiments/editions.yaml', { duels: 1500 });
  const report = studyReport(results);
  expect(findingsIn(report).slice(0, 5)).toEqual([
    expect.stringMatching(/^Fair duels with nobody beaten are most common in D&D 3.0/),
    expect.stringMatching(
      /^Winning a fair duel takes the most rounds in Dark Sun.*not counting D&D 3.0, where hardly any is won/,
    ),
    expect.stringMatching(
      /^When A has surprise, A gains most in OD&D.*In OD&D it wins 4\d ±\d more duels in 100/,
    ),
    expect.stringMatching(/^With A’s points multiplier at 2/),
    expect.stringMatching(/^A non-psionic is in most danger.*In AD&D 1e .*cannot be attacked at all/),
  ]);

  const even = results.cells.find(({ axes }) => axes.case === 'AD&D 1e');
  const [rounds, seconds] = blocksIn(report, 'table')[0].rows[1].slice(-2).map(Number.parseFloat);
  expect(Math.abs(rounds - even.metrics.roundsToWin.value)).toBeLessThan(0.06);
  expect(Math.abs(seconds - 6 * even.metrics.roundsToWin.value)).toBeLessThan(1);
  expect([...chartFiles(report).values()]).toEqual(
    expect.arrayContaining(['adnd-1e-win-rate', 'dnd-3-0-win-rate', 'win-rate-by-surprise']),
  );
  expectShortCaptions(report);

  expect(results.notes).toContain('AD&D 1e has no `both.level`, so its cells skip that.');
  expect(toMarkdown(report)).toMatch(/borrowed from AD&D 1e[\s\S]*not AD&D 2e’s own/);
  expectSoundCharts({ sections: report.sections.slice(0, 2) });
});

test('a mode stands beside its other names, damage never does, and a duel without dice is called one', async () => {
  const report = studyReport(
    await run({
      duels: 50,
      both: { points: 60, attack: 'ego-whip', defense: 'mind-blank' },
      cases: [
        { name: 'old', ruleset: 'adnd1' },
        { name: 'new', ruleset: 'dnd3' },
      ],
      vary: { 'a.attack': 'all' },
    }),
  );
  const together = chartsIn({ sections: report.sections.slice(0, 2) });
  expect(together.map(({ title }) => title).join()).not.toMatch(/damage/i);
  const columns = together
    .at(0)
    .plot({ width: 900 })
    .params.find(({ name }) => name === 'rows').value;
  expect(columns.flat()).toEqual(['blast', 'mind thrust', 'ego whip', 'id insinuation', 'psychic crush']);
  expect(findingsIn(report)).toContainEqual(expect.stringMatching(/^In old, no die decides/));
});

test('best play stands beside typed play, and is never averaged with it', async () => {
  const report = studyReport(
    await run({
      duels: 200,
      maxRounds: 3,
      searchEffort: 0.01,
      both: { points: 20, attack: 'ego-whip', defense: 'thought-shield' },
      cases: [
        { name: 'old', ruleset: 'darksun' },
        { name: 'new', ruleset: 'dnd3' },
      ],
      vary: { 'both.play': [null, 'best'] },
      labels: { 'both.play': { values: { null: 'habit' } } },
    }),
  );
  const glance = blocksIn(report, 'table').find(({ title }) => title === 'At a glance');
  expect(glance.rows.map(([name]) => name.replace('*', ''))).toEqual([
    'old with habit',
    'old with best play',
    'new with habit',
    'new with best play',
  ]);
  expect(toMarkdown(report)).not.toMatch(/over play/);
});

test('a short axis that favours neither side is compared value by value, and `solve` sets its games side by side', async () => {
  const file = {
    duels: 300,
    both: { attack: 'psychic-crush', points: 60 },
    cases: ['darksun', 'dnd3'].map((ruleset) => ({ name: ruleset, ruleset })),
  };
  const found = findingsIn(studyReport(await run({ ...file, vary: { 'both.points': [1, 60] } })));
  expect(found[0]).toMatch(/^With psp at 1: Duels with nobody beaten are about as common in each edition/);
  expect(found[1]).toMatch(/^With psp at 60: /);

  const results = await run({ ...file, vary: { 'a.attack': 'all', 'b.attack': 'all' } });
  const solution = await solveResults(results);
  const report = solutionReport(results, solution);
  const [{ rows }] = blocksIn(report, 'table');
  expect(rows.map((row) => [row[0], Number.parseFloat(row.at(-2).replace('<', ''))])).toEqual(
    solution.games.map(({ axes, metrics }) => [axes.case, expect.closeTo(100 * metrics.winB.value, -0.7)]),
  );
  expect(chartsIn(report)[0].title).toBe('Attack at best play, side by side');
  expectShortCaptions(report);
  expectSoundCharts({ sections: report.sections.slice(0, 1) });
});

test('duels with nobody beaten have the interval of one share, also beside mutual defeats', () => {
  const [stalemate, timeout, mutual, draw] = [30, 20, 10, 60].map((count) => wilson(count, 100));
  const cells = [{ duels: 100, metrics: { stalemate, timeout, mutual, draw } }];
  expect(nobodyBeaten({ cells })).toEqual(wilson(50, 100));
});

test('the share with nobody beaten keeps the luck of learning in its interval', () => {
  const [stalemate, timeout] = [
    { value: 0.8, low: 0.7, high: 0.9 },
    { value: 0, low: 0, high: 0 },
  ];
  const cell = { metrics: { stalemate, timeout, draw: stalemate }, duels: 1e5, play: { method: 'learned' } };
  expect(nobodyBeaten({ cells: [cell] })).toEqual(stalemate);
});
