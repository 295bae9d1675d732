// Every file under `experiments/` goes through Open, and has the command line's rules, result and handout.

import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parse as parseCsv } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { run } from '../../src/index.js';
import { readRulebook, rulesIn } from '../../src/node/house-rules.js';
import { handoutOf } from '../../src/reports/handout/handout.js';
import { handoutHtml } from '../../src/reports/handout/html.js';
import { BROWSER } from '../support/browser.js';
import { SMALL, servedStudio } from '../support/studio.js';

const { space, linkTo, follow } = servedStudio();

/** For play that has to be worked out. */
const LONG = 300_000;

const ALL = readdirSync('experiments', { recursive: true })
  .filter((path) => /\.\w+$/.test(path))
  .map((path) => path.replaceAll('\\', '/'));
const textOf = (path) => readFileSync(`experiments/${path}`, 'utf8');
const DOCUMENTS = ALL.filter((path) => path.endsWith('.yaml'));

/** The files that one names, and those that they do. */
function namedBy(path) {
  const typed = textOf(path).replace(/^\s*#.*/gm, '');
  const own = ALL.filter(
    (other) =>
      other !== path &&
      !/^(cookbook\/|[^/]+$)/.test(other) &&
      new RegExp(`[ /[]${basename(other)}`).test(typed),
  );
  return [...new Set(own.flatMap((other) => [other, ...namedBy(other)]))];
}

test('no file there is left out', () => {
  expect(new Set(DOCUMENTS.flatMap((path) => [path, ...namedBy(path)]))).toEqual(new Set(ALL));
});

test.runIf(BROWSER).each(DOCUMENTS)('%s', { tags: 'slow', timeout: 2 * LONG }, async (path) => {
  const { page, press, open, see, settled, saved, downloaded } = await follow(linkTo(SMALL));
  const isHouseRule = 'extends' in parse(textOf(path));
  const quick = isHouseRule ? '' : 'duels: 50\nsearchEffort: 0.01\n';
  const text = textOf(path).replace(/^(duels|precision|searchEffort): .*\n/gm, '') + quick;
  const named = namedBy(path);
  await open({
    [isHouseRule ? basename(path) : 'study.yaml']: text,
    ...Object.fromEntries(named.map((each) => [basename(each), textOf(each)])),
  });
  await see(isHouseRule ? 'is played in' : parse(text).name);
  await settled();
  expect(await page.locator('.faults').textContent()).toBe('');

  // The same files, where the command line finds them.
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    press('Save…').then(() => press(/^The experiment/)),
  ]);
  const folder = path.replace(/\W/g, '-');
  const bytes = readFileSync(await file.path());
  const files = file.suggestedFilename().endsWith('.zip') ? unzipSync(bytes) : { 'study.yaml': bytes };
  for (const [name, content] of Object.entries(files)) space.write(`${folder}/${name}`, content);
  const study = space.path(`${folder}/${Object.keys(files)[0]}`);
  expect(Object.values(files).map((each) => Buffer.from(each).toString())).toEqual(
    expect.arrayContaining([text, ...named.map(textOf)]),
  );

  if (await page.getByRole('button', { name: 'Work it out' }).count()) {
    await press('Work it out');
    await page.locator('.callout').waitFor({ state: 'detached', timeout: LONG });
  }
  await settled();
  const rows = parseCsv(await downloaded('Download CSV'), { bom: true, columns: true });
  const wins = rows.filter(({ metric }) => metric === 'winA').map(({ value }) => Number(value));
  const { cells } = await run(study, { threads: 1 });
  expect(wins).toEqual(cells.map(({ metrics }) => expect.closeTo(metrics.winA.value, 5)));

  const handout = await saved(/^The handout/);
  expect(handout).toContain('This handout was made with psiduel.');
  // The command line gives no handout of a study that has several sets of rules. The studio's is of its house rule.
  const read = await rulesIn(study).catch(() => named.find((each) => each.endsWith('.yaml')));
  if (typeof read === 'object') expect(handout).toBe(handoutHtml(handoutOf(read.rulebook, read.setting)));
  else if (read) expect(handout).toContain((await readRulebook(`experiments/${read}`)).rulebook.name);
});
