import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import { CLI, command, median, row } from './measure.js';

/** Run in the page: from the next edit to the first chart that is drawn anew, and to the last of its duels. */
function timeNextEdit() {
  const results = document.querySelector('.results');
  const heard = (target, event) =>
    new Promise((done) =>
      target.addEventListener(event, () => done(performance.now()), { once: true, capture: true }),
    );
  window.timing = (async () => {
    const start = await heard(window, 'beforeinput');
    const first = await heard(results, 'drawn');
    let sharp = first;
    while (results.dataset.duels !== '110000') sharp = await heard(results, 'drawn');
    return { first: first - start, sharp: sharp - start };
  })();
}

/** Run in the page: the longest gap between two turns of its thread. */
function watchWaits() {
  let last = performance.now();
  setInterval(() => {
    window.longest = Math.max(window.longest, performance.now() - last);
    last = performance.now();
  });
}

/** On the 25 cells of the first screen. Each edit has all of them played again. */
export async function studio() {
  const server = spawn(process.execPath, [CLI, 'studio', '--port', '0']);
  const executablePath = process.env.PSIDUEL_BROWSER ?? command('which', ['chromium']).trim();
  const browser = await chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-background-networking'],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1500, height: 900 } });
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    const timesOf = async (label, texts) => {
      const times = [];
      for (const text of texts) {
        await page.waitForSelector('[aria-busy=false][data-duels="110000"]');
        await page.waitForTimeout(1500);
        await page.getByLabel(label, { exact: true }).selectText();
        await page.evaluate(timeNextEdit);
        await page.keyboard.insertText(text);
        times.push(await page.evaluate(() => window.timing));
      }
      return (key) => median(times.map((each) => each[key]));
    };
    await page.goto(String(await once(server.stdout, 'data')).match(/http\S+/)[0]);
    await press('Settings');
    await page.getByLabel('Duels', { exact: true }).fill('110000');
    await press('Rules');
    const number = await timesOf('attacks: ego whip, cost', ['2', '4', '5', '6', '7']);
    await press('Procedure');
    const formula = await timesOf('Your rules', [
      'dc = usual + attacker.level / 5',
      'damageRoll = if dcDie = 20 then 2 * usual else usual',
      'dc = usual + min(round, 3)',
      'hardness = max(0, usual - 1)',
      'damageRoll = usual + attacker.points / 20',
    ]);
    // Until it is redrawn, the edit has both stopped the learning and been played.
    await press('Combatants');
    const stops = [];
    await page.evaluate(watchWaits);
    for (const level of ['9', '8', '7']) {
      await page.getByLabel('Level', { exact: true }).fill(level);
      await page.getByLabel('Play', { exact: true }).selectOption('best');
      await page.waitForSelector('.results[aria-busy=false]');
      await page.evaluate(() => {
        window.longest = 0;
      });
      await press('Work it out');
      await page.waitForTimeout(4000);
      const [longest, start] = [await page.evaluate(() => window.longest), performance.now()];
      await page.getByLabel('Play', { exact: true }).selectOption('');
      await page.locator('.plot svg').first().waitFor();
      stops.push({ longest, ms: performance.now() - start });
    }
    const worst = (key) => Math.max(...stops.map((each) => each[key]));
    return [
      row(
        'Studio: the longest that the page waits while play is learned',
        worst('longest'),
        { most: 100, unit: ' ms' },
        '',
      ),
      row(
        'Studio: first redraw after an edit that stops the learning',
        worst('ms'),
        { most: 1000, unit: ' ms' },
        'The worst of three',
      ),
      row(
        'Studio: first redraw after a number’s edit',
        number('first'),
        { most: 300, unit: ' ms' },
        'All 25 cells changed',
      ),
      row('Studio: ±0.3% after that edit', number('sharp') / 1000, { most: 2, unit: ' s' }, ''),
      row(
        'Studio: first redraw after a formula’s edit',
        formula('first'),
        { most: 1000, unit: ' ms' },
        'All 25 cells compiled anew',
      ),
    ];
  } finally {
    await browser.close();
    server.kill();
  }
}
