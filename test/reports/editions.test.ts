import { expect, test } from 'vitest';
import { toMarkdown } from '../../src/reports/formats/markdown.js';
import { studyReport } from '../../src/reports/study/report.js';
import { blocksIn, chartsIn, expectSoundCharts, findingsIn } from '../support/report.js';
import { run } from '../support/run.js';

test('the comparison answers its four questions first, from the cells of an even fight', async () => {
  const results = await run('experiments/editions.yaml', { duels: 1500 });
  const report = studyReport(results);
  expect(findingsIn(report).slice(0, 5)).toEqual([
    expect.stringMatching(/^Counted in rounds.*seconds of game time.*No length of a round is given for OD&D/),
    expect.stringMatching(
      /^The chance that nobody is beaten.*no mutual defeat, which is a further .* in AD&D 1e/,
    ),
    expect.stringMatching(/^When A has surprise/),
    expect.stringMatching(/^When A’s points scale is 2/),
    expect.stringMatching(/^A non-psionic’s danger.*In AD&D 1e .*cannot be attacked at all/),
  ]);

  const even = results.cells.find(({ axes }) => axes.case === 'D&D 3.0');
  const [, rounds, seconds] = blocksIn(report, 'table')[0].rows[5].map(Number.parseFloat);
  expect(Math.abs(rounds - even.metrics.rounds.value)).toBeLessThan(0.5);
  expect(Math.abs(seconds - 6 * even.metrics.rounds.value)).toBeLessThan(1);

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
    .at(-1)
    .plot({ width: 900 })
    .params.find(({ name }) => name === 'columns').value;
  expect(columns.flat()).toEqual(['blast', 'mind thrust', 'ego whip', 'id insinuation', 'psychic crush']);
  expect(findingsIn(report)).toContainEqual(expect.stringMatching(/^In old, no die decides/));
});
