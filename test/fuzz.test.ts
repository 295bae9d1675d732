// Whatever is typed, the answer is a message or a result: never a crash, a hang or a figure that is no number.
import { readdirSync, readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { formatThrow, readThrow } from '../src/engine/dice/notation.js';
import { RULESETS } from '../src/engine/rulesets/index.js';
import { bandKey } from '../src/experiment/input/bands.js';
import { filesIn } from '../src/experiment/input/files.js';
import { nodeOf } from '../src/experiment/input/node.js';
import { readFeet, readNumber, readWhole } from '../src/experiment/input/numbers.js';
import { parseText } from '../src/experiment/input/parse.js';
import { InputError } from '../src/experiment/input/problems.js';
import { rulebookOf } from '../src/experiment/plan/house-rules.js';
import { planExperiment } from '../src/experiment/plan/plan.js';
import { resultsCsv } from '../src/reports/formats/csv.js';
import { exportedRules } from '../src/reports/formats/house-rule.js';
import { toMarkdown } from '../src/reports/formats/markdown.js';
import { reportOf } from '../src/reports/of-results.js';
import { checkedResults } from '../src/sim/results-schema.js';
import { resampled, simulate } from '../src/sim/simulate.js';
import { THIS_THREAD } from '../src/sim/this-thread.js';
import { fromLink } from '../src/studio/model/link.js';
import { holds } from './support/arbitraries.js';
import { damagedTexts, damagedTrees } from './support/damage.js';
import { run } from './support/run.js';

const textsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.yaml'))
    .map((name) => readFileSync(`${folder}/${name}`, 'utf8'))
    // Best play takes seconds, however few the duels.
    .map((text) =>
      /play: .*best/.test(text) ? `${text.replace(/^searchEffort.*\n/m, '')}searchEffort: 0.01\n` : text,
    );
const CASES = textsIn('test/cases');
const caseOf = ({ facts, starter }) =>
  [...CASES, starter].map((text) => parse(text)).find(({ ruleset }) => ruleset === facts.id);

function expectSoundReport(results) {
  const text = toMarkdown(reportOf(results)) + [...resultsCsv(results)].join('');
  expect(text).not.toMatch(/undefined|\[object|NaN[% ]±|±(NaN|Infinity)/);
}

/** Cells that the vector engine has played. */
let onVector = 0;

/** A few duels of the first few cells, on the engine that a user would get and on the scalar one, and their report. */
async function tryOut(root, files) {
  const plan = await planExperiment(root, { files });
  const cells = plan.cells.slice(0, 12).map((cell) => resampled(cell, 2));
  const results = await simulate({ ...plan, cells }, { runner: THIS_THREAD });
  const vector = results.cells.filter(({ engine }) => engine === 'vector').length;
  onVector += vector;
  if (vector > 0) {
    const scalar = await simulate({ ...plan, cells }, { runner: THIS_THREAD, engine: 'scalar' });
    expect(results.cells.map(({ metrics }) => metrics)).toEqual(scalar.cells.map(({ metrics }) => metrics));
  }
  for (const { metrics } of results.cells)
    expect(
      Object.values(metrics)
        .flatMap((each) => Object.values(each ?? {}))
        .every(Number.isFinite),
    ).toBe(true);
  if (cells.length < plan.cells.length) return;
  const stored = JSON.parse(JSON.stringify(results));
  await expect(checkedResults(stored, '')).resolves.toBe(stored);
  expectSoundReport(stored);
}

/** Both kinds of answer must come up, or the damage was too light or too heavy to prove anything. */
async function answers(arbitrary, runs, use) {
  const seen = new Set();
  await holds(arbitrary, runs, async (input) => {
    try {
      await use(input);
      seen.add('result');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).not.toMatch(/undefined|\[object/);
      seen.add('message');
    }
  });
  expect(seen.size).toBe(2);
  expect(Object.keys(Object.prototype)).toEqual([]);
}

/** As `answers`, for inputs that are played. `read` gives what `tryOut` takes. */
async function plays(arbitrary, runs, read) {
  const before = onVector;
  await answers(arbitrary, runs, async (input) => tryOut(...(await read(input))));
  expect(onVector - before, 'cells on the vector engine').toBeGreaterThan(3);
}

test('dice, numbers and bands are read as a value or not at all', () =>
  holds(
    damagedTexts(['2d4+1', 'd%', '1,000,000', '1.5e3', '−40%', '80 yd', '01–25', '126 and up']),
    3000,
    async (text) => {
      const dice = readThrow(text);
      if (dice && Object.values(dice).every(Number.isSafeInteger))
        expect(readThrow(formatThrow(dice))).toEqual(dice);
      for (const read of [readNumber, readFeet, readWhole]) expect(read(text)).not.toBeNaN();
      const band = bandKey(text);
      if (band) expect(bandKey(band)).toBe(band);
    },
  ));

test('experiments with damaged text', { tags: 'slow' }, () =>
  plays(damagedTexts([...CASES, ...RULESETS.map(({ starter }) => starter)]), 300, (text) => [
    parseText(text, 'fuzz.yaml'),
  ]),
);

/** A study with one axis, two cases at a time and two monsters, since each of those is compiled anew. */
function shortForms({ vary = {}, cases, ...study }) {
  const axes = Object.fromEntries(Object.entries(vary).slice(0, 1));
  if (axes['b.monster']) {
    const { combatantFields } = RULESETS.find(({ facts }) => facts.id === study.ruleset);
    axes['b.monster'] = combatantFields.fields.monster.words.slice(0, 2);
  }
  if (cases === undefined) return [{ ...study, vary: axes }];
  const pairs = cases.flatMap((_, index) => (index % 2 === 0 ? [cases.slice(index, index + 2)] : []));
  return pairs.map((pair) => ({ ...study, vary: axes, cases: pair }));
}

test('experiments with wrong values, keys and paths', { tags: 'slow' }, () => {
  const studies = textsIn('experiments')
    // Their characters are too large for even a little best play.
    .filter((text) => !/play: .*best/.test(text))
    .map((text) => parse(text))
    .flatMap(shortForms);
  const withRules = RULESETS.map((ruleset) => ({ ...caseOf(ruleset), rules: ruleset.rules }));
  const plain = CASES.map((text) => parse(text));
  return plays(damagedTrees([...studies, ...withRules, ...plain]), 400, (tree) => [
    nodeOf(tree, { source: 'fuzz' }),
  ]);
});

test('house rules with a damaged CSV table', { tags: 'slow' }, () => {
  const damaged = RULESETS.flatMap((ruleset) => {
    const files = exportedRules(rulebookOf(ruleset));
    return [...files].map(([name, text]) =>
      damagedTexts([text]).map((spoiled) => ({ ruleset, files: new Map([...files, [name, spoiled]]) })),
    );
  });
  return plays(fc.oneof(...damaged), 200, ({ ruleset, files }) => [
    nodeOf({ ...caseOf(ruleset), ruleset: 'house.yaml' }, { source: 'fuzz' }),
    filesIn(files),
  ]);
});

test('damaged results', { tags: 'slow' }, async () => {
  const experiments = [
    { ...caseOf(RULESETS[0]), vary: { 'a.attack': ['ego-whip', 'mind-blast'] } },
    { cases: RULESETS.slice(0, 2).map((ruleset) => ({ ...caseOf(ruleset), name: ruleset.facts.name })) },
  ];
  const stored = await Promise.all(experiments.map((each) => run(each, { duels: 5 })));
  await answers(damagedTrees(JSON.parse(JSON.stringify(stored))), 300, async (tree) => {
    const results = await checkedResults(tree, 'results.json');
    return toMarkdown(reportOf(results)) + [...resultsCsv(results)].join('');
  });
});

test('damaged links', () => {
  const draft = { experiment: caseOf(RULESETS[0]), unedited: {}, kept: {}, tab: 'charts', difference: false };
  const linkTo = (tree) => `#1.${deflateSync(JSON.stringify(tree)).toString('base64url')}`;
  return plays(
    fc.oneof(damagedTexts([linkTo(draft)]), damagedTrees([draft]).map(linkTo)),
    200,
    async (link) => [nodeOf((await fromLink(link)).experiment, { source: 'link' })],
  );
});
