import { expect, test, vi } from 'vitest';
import * as psiduel from '../../dist/index.js';
import { RULESET_IDS, rulesetById } from '../../src/engine/rulesets/index.js';
import { DUEL, workspace } from '../support/cli.js';

/** Empties every object and list that a value holds. */
function spoil(value) {
  if (typeof value !== 'object' || value === null) return;
  for (const key of Object.keys(value)) {
    spoil(value[key]);
    delete value[key];
  }
}

async function expectOwnCopy(give) {
  const first = await give();
  const before = JSON.stringify(first);
  spoil(first);
  expect(JSON.stringify(await give())).toBe(before);
}

test.each(RULESET_IDS)('editing results of %s changes no later run', (id) => {
  const file = workspace({ 'duel.yaml': rulesetById(id).starter }).path('duel.yaml');
  return expectOwnCopy(() => psiduel.run(file, { duels: 5 }));
});

test('nor does editing a comparison, a replay or a chart', async () => {
  await expectOwnCopy(() => psiduel.compare(DUEL, 'dnd3'));
  await expectOwnCopy(() => psiduel.replay(DUEL, 1));
  const results = await psiduel.run(DUEL);
  await expectOwnCopy(() => psiduel.reportOn(results).charts.map(({ spec }) => spec));
});

test('no part of a sweep’s results is in two places, where one edit would change both', async () => {
  const partsOf = (value) =>
    typeof value === 'object' && value !== null ? [value, ...Object.values(value).flatMap(partsOf)] : [];
  const parts = partsOf(await psiduel.run({ ...DUEL, vary: { 'a.points': [10, 20] } }));
  expect(new Set(parts).size).toBe(parts.length);
});

test('a misspelt option is refused, and another function’s gets a warning', async ({ onTestFinished }) => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await expect(psiduel.run(DUEL, { dules: 10 })).rejects.toThrow(
    /`dules` is not an option.*did you mean `duels`/,
  );
  await expect(psiduel.replay(DUEL, 1, { were: {} })).rejects.toThrow(/`where`/);
  const { warnings } = await psiduel.run(DUEL, { png: true });
  expect(warnings).toEqual([expect.stringMatching(/^Ignored: `png`/)]);
  expect(warn.mock.calls.map(([message]) => message)).toEqual(warnings);
});

test('a check has a report, and what has none gets a message', async () => {
  const space = workspace();
  const checking = psiduel.check({ ...DUEL, expect: [{ metric: 'winA', min: 0.99 }] }, { threads: 1 });
  await psiduel.writeReport(await checking, space.root);
  expect(space.read('report.md')).toMatch(/^# Balance check failed[\s\S]*NOT MET[\s\S]*seed 1/);
  await expect(psiduel.writeReport(checking, space.root)).rejects.toThrow(/await it first/);
  expect(() => psiduel.reportOn(undefined)).toThrow(psiduel.InputError);
});
