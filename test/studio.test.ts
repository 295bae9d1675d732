import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { deflateSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fromLink } from '../src/studio/model/link.js';
import { BROWSER, launch } from './support/browser.js';
import { DUEL, workspace } from './support/cli.js';

const space = workspace({}, afterAll);
let server = null;
let url = '';
beforeAll(async () => {
  server = space.start(['studio', '--port', '0']);
  [url] = String(await once(server.stdout, 'data')).match(/http\S+/);
});
afterAll(() => server.kill());

const linkTo = (text) => `#1.${deflateSync(text).toString('base64url')}`;

test('the server gives out the studio’s own files and nothing else, and --out writes the same ones', async () => {
  const status = (path, options = {}) =>
    new Promise((done) =>
      request(url, { path, ...options }, (response) => done(response.resume().statusCode)).end(),
    );
  const asked = [
    status('/'),
    status('/../index.js'),
    status('/%2e%2e/cli/main.js'),
    status('/', { method: 'POST' }),
    status('/', { headers: { host: 'other.example' } }),
  ];
  expect(await Promise.all(asked)).toEqual([200, 404, 404, 405, 403]);
  await space.psiduel('studio', '--out', 'site');
  expect(space.read('site/main.js')).toBe(await (await fetch(`${url}main.js`)).text());
});

test.each([
  ['cut short', linkTo('{"experiment":{"ruleset":"dnd3"}}').slice(0, -9), /damaged/],
  ['of no ruleset', linkTo('{"experiment":{"ruleset":"dnd9"}}'), /damaged/],
  ['that unpacks to 50 MB', linkTo(' '.repeat(5e7)), /too large/],
  ['of a newer format', '#2.abc', /newer/],
])('a link %s gets a message', (_, link, message) => expect(fromLink(link)).rejects.toThrow(message));

describe.runIf(BROWSER)('in a browser', () => {
  let browser = null;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser.close());

  async function visit(address) {
    const page = await (await browser.newContext({ viewport: { width: 1400, height: 900 } })).newPage();
    const trouble = [];
    page.on('pageerror', (error) => trouble.push(error.message));
    page.on('console', (message) => message.type() === 'error' && trouble.push(message.text()));
    page.on(
      'request',
      (asked) =>
        /^(data|blob):/.test(asked.url()) || asked.url().startsWith(url) || trouble.push(asked.url()),
    );
    await page.goto(address);
    const settled = () => page.waitForSelector('.results[aria-busy=false]');
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    const saved = async (name) =>
      readFileSync(await (await Promise.all([page.waitForEvent('download'), press(name)]))[0].path());
    return { page, trouble, settled, press, saved };
  }
  const TILE = '.plot path[aria-label*="psychic crush, B’s defense empty mind"]';

  test('an edit moves the chart, a link and a reload restore it, and the saved files give the command line the same numbers', async () => {
    const { page, trouble, settled, press, saved } = await visit(url);
    await settled();
    const tile = () => page.locator(TILE).first().getAttribute('aria-label');
    await expect.poll(tile, { timeout: 20_000 }).toMatch(/±0\.[1-4]$/);
    const before = await tile();
    const entry = (each = page) => each.getByLabel('chart: psychic crush, empty mind');
    await entry().fill('+4');
    await expect.poll(tile, { timeout: 20_000 }).not.toBe(before);
    await settled();

    space.write('saved.yaml', await saved('Save experiment'));
    space.write('house.yaml', await saved('Save house rule'));
    const rows = parse(await saved('Download CSV'), { bom: true, columns: true, cast: true });
    const { cells } = await space.json('run', 'saved.yaml');
    expect(rows.filter(({ metric }) => metric === 'winA').map(({ value }) => value)).toEqual(
      cells.map(({ metrics }) => metrics.winA.value),
    );
    expect((await space.json('rules', 'house.yaml')).changes).toEqual([
      { path: 'chart.psychic-crush.empty-mind', from: -5, to: 4 },
    ]);
    expect((await saved('Download A wins by round 10 as PNG')).subarray(1, 4).toString()).toBe('PNG');

    await press('Copy link');
    await page.getByText('a link that restores').waitFor();
    const other = await visit(page.url());
    expect(await entry(other.page).inputValue()).toBe('+4');
    await other.page.close();
    await page.goto(url);
    expect(await entry().inputValue()).toBe('+4');

    await page.getByLabel('Difference from the unedited rules').check();
    await page.getByText('Results change in 1 of the 25 match-ups').waitFor();
    await expect.poll(tile, { timeout: 20_000 }).toMatch(/: \+[\d.]+\s±0\.[1-4]$/);
    await page.locator(TILE).first().click({ force: true });
    await page.getByText(/attacks with psychic crush for 5 points/).waitFor();
    await press('Best play');
    await page.getByText(/the best for A is/).waitFor();
    expect(trouble).toEqual([]);
    await page.close();
  });

  test('a wrong value is flagged while the last result stays; the grid takes keys and pastes, and undoes', async () => {
    const { page, trouble, settled, press } = await visit(`${url}#1.broken`);
    await page.getByText('This link is damaged').waitFor();
    await page.locator(TILE).first().waitFor();
    const cell = (name) => page.getByLabel(`chart: ${name}`);
    await cell('ego whip, empty mind').fill('lots');
    await page.locator('[aria-invalid=true][aria-label="chart: ego whip, empty mind"]').waitFor();
    expect(await page.locator(TILE).count()).toBeGreaterThan(0);
    await press('Undo');

    await cell('ego whip, empty mind').press('ArrowDown');
    await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', '7\t−7\r\n6\t0\r\n');
      document.activeElement.dispatchEvent(
        new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
      );
    });
    await expect.poll(() => page.locator('td.changed').count()).toBe(3);
    expect(await cell('id insinuation, intellect fortress').inputValue()).toBe('−7');
    await page.keyboard.press('Control+z');
    await expect.poll(() => page.locator('td.changed').count()).toBe(0);

    await cell('ego whip, empty mind').focus();
    await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData(
        'text/plain',
        'Higher favours the defender\tEmpty Mind\tNotes\nMind Blast\t6†\tx',
      );
      document.activeElement.dispatchEvent(
        new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
      );
    });
    await page.getByText('passed over the column `Notes`').waitFor();
    await expect.poll(() => cell('mind blast, empty mind').inputValue()).toBe('-6');

    space.write(
      'book/house.yaml',
      'extends: dnd3\nchart: { file: ours.xlsx, sheet: Modifiers }\nattacks: costs.md',
    );
    space.write('book/costs.md', '| Mode | Cost |\n|-|-|\n| **Ego Whip** | 8 |');
    space.write('book/ours.xlsx', readFileSync('test/tables/samples/designer.xlsx'));
    await page
      .getByLabel('Files to open')
      .setInputFiles(['house.yaml', 'costs.md', 'ours.xlsx'].map((name) => space.path(`book/${name}`)));
    await expect.poll(() => cell('ego whip, thought shield').inputValue(), { timeout: 20_000 }).toBe('1');
    expect(await page.getByLabel('attacks: ego whip, cost').inputValue()).toBe('8');

    space.write('theirs/house.yaml', 'extends: otherspace\nrolls: { fudgeDice: 2 }');
    await page.getByLabel('Files to open').setInputFiles(space.path('theirs/house.yaml'));
    await expect.poll(() => page.getByLabel('Fudge dice').inputValue(), { timeout: 20_000 }).toBe('2');
    for (const tab of ['Combatants', 'What to vary', 'Settings']) {
      await press(tab);
      const unlabelled = await page.$$eval(
        'input, select, button',
        (all) =>
          all.filter(
            (each) =>
              !(each.labels.length || each.ariaLabel || (each.tagName === 'BUTTON' && each.textContent)),
          ).length,
      );
      expect(unlabelled).toBe(0);
    }
    await settled();
    expect(trouble).toEqual([]);
    await page.close();
  });

  test('a house rule with a procedure is played, told and saved whole', async () => {
    const { page, trouble, settled, press, saved } = await visit(url);
    space.write('mirror/duel.yaml', { ...DUEL, ruleset: 'house.yaml', a: { ...DUEL.a, grit: 2 } });
    space.write('mirror/grit.rules', 'save = usual + target.grit * zeal + defense.ward + armor[round]\n');
    space.write('mirror/house.yaml', {
      extends: 'dnd3',
      procedure: 'grit.rules',
      numbers: { zeal: 3 },
      sheet: { grit: 0 },
      columns: { defenses: { ward: 1 } },
      tables: { armor: { 1: 0, '2+': '1d4' } },
      attacks: { 'ego-whip': { damage: 'max(2, 1d4)' } },
    });
    await page
      .getByLabel('Files to open')
      .setInputFiles(space.list('mirror').map((name) => space.path(`mirror/${name}`)));
    await expect.poll(() => page.getByLabel('attacks: ego whip, damage').inputValue()).toBe('max(2, 1d4)');
    await settled();
    space.write('whole.yaml', await saved('Save experiment'));
    const [whole, original] = await Promise.all(
      ['whole.yaml', 'mirror/duel.yaml'].map((file) => space.json('run', file)),
    );
    expect(whole.rulebooks).toEqual(original.rulebooks);
    expect(whole.cells).toEqual(original.cells);
    await press('Read a duel');
    await page.getByText(/target\.grit 2/).waitFor();
    expect(trouble).toEqual([]);
    await page.close();
  });

  test('one member of a group can be varied, and is called by its name', async () => {
    const { page, trouble, press } = await visit(url);
    await page.getByLabel('Start from').selectOption('dnd3-tower.yaml');
    await press('What to vary');
    await press('Stop varying Leader’s defense');
    await page.getByLabel('Vary something').selectOption({ label: 'Warrior’s level' });
    expect(await page.getByLabel('Warrior’s level', { exact: true }).inputValue()).toBe('[3, 5, 7, 9, 11]');
    await page.locator('.plot').getByText('Warrior’s level').first().waitFor();
    expect(trouble).toEqual([]);
    await page.close();
  });
});
