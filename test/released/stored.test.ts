// What users stored with release 51a89d7 opens whole. That release wrote `stored/`, which is never written again.
import { readdirSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { check, compare, readResults, reportOn } from '../../dist/index.js';
import { readRulebook } from '../../src/node/house-rules.js';
import { oldDraft } from '../../src/studio/model/drafts.js';
import { fromLink } from '../../src/studio/model/link.js';
import { run } from '../support/run.js';
import { areLike, keptFrom, STORED, stored } from './kept.js';

const EXPERIMENT = `${STORED}/duel.yaml`;
const ONE_THREAD = { threads: 1 };

describe.each([
  ['results.json', () => run(`${STORED}/cases.yaml`)],
  ['comparison.json', () => compare(EXPERIMENT, `${STORED}/house.yaml`, ONE_THREAD)],
  ['baseline.json', async () => (await check(EXPERIMENT, { ...ONE_THREAD, update: true })).results],
])('%s', (name, makeAgain) => {
  test('is read with every value, and gives a report', async () => {
    const results = await readResults(`${STORED}/${name}`);
    expect(results).toMatchObject(stored(name));
    const { findings, charts } = reportOn(results);
    expect(findings.length).toBeGreaterThan(0);
    expect(findings.join()).not.toMatch(/undefined|NaN/);
    expect(await charts[0].toSvg()).toMatch(/^<svg/);
  });

  test('has the values that its experiment gives today', async () => {
    expect(await makeAgain()).toMatchObject(keptFrom(stored(name)));
  });
});

test('the baseline passes its own rules, and names the change in others', async () => {
  expect(await check(EXPERIMENT, ONE_THREAD)).toMatchObject({
    passed: true,
    drift: { comparisons: 4, moved: [], added: [], gone: [], changes: [] },
  });
  const { passed, drift } = await check(EXPERIMENT, {
    ...ONE_THREAD,
    set: { ruleset: `${STORED}/house.yaml` },
  });
  expect(passed).toBe(false);
  expect(drift.changes).toMatchObject(stored('comparison.json').other.changes);
});

// Nearly every number is one more than its ruleset's, since a cell that was passed over would be inherited unnoticed.
test.each(readdirSync(`${STORED}/exported`))(
  'the exported house rule for %s has the same tables',
  async (id) => {
    const { rulebook } = await readRulebook(`${STORED}/exported/${id}/house.yaml`);
    expect(rulebook).toMatchObject(stored(`exported/${id}/read.json`));
  },
);

describe('the studio', () => {
  const { link, linked, winA, storage, draft } = stored('studio.json');

  test('opens a link, which plays the same duels', async () => {
    const opened = await fromLink(link);
    expect(opened).toMatchObject(linked);
    const { cells } = await run(opened.experiment);
    expect(
      areLike(
        cells.map(({ metrics }) => metrics.winA.value),
        winA,
      ),
    ).toBe(true);
  });

  test('finds a draft in the browser’s storage, with its wrong value as it was typed', async () => {
    vi.stubGlobal('localStorage', { getItem: (key) => storage[key] ?? null });
    onTestFinished(() => vi.unstubAllGlobals());
    expect(await fromLink(oldDraft())).toMatchObject(draft);
  });
});
