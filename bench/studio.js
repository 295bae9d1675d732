import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import { CLI, command, median, row } from './measure.js';

/** From a key in the grid to the first chart that is drawn anew, and to ±0.3% in every cell, on the 25-cell starter. */
export async function studio() {
  const server = spawn(process.execPath, [CLI, 'studio', '--port', '0']);
  const executablePath = process.env.PSIDUEL_BROWSER ?? command('which', ['chromium']).trim();
  const browser = await chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-background-networking'],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1500, height: 900 } });
    await page.goto(String(await once(server.stdout, 'data')).match(/http\S+/)[0]);
    await page.getByRole('button', { name: 'Settings' }).click();
    await page.getByLabel('Duels').fill('110000');
    await page.getByRole('button', { name: 'Rules', exact: true }).click();
    const times = [];
    // B uses ego whip in every cell, so each edit has all 25 played again.
    for (const cost of [2, 4, 5, 6, 7]) {
      await page.waitForSelector('[aria-busy=false][data-duels="110000"]');
      await page.waitForTimeout(1500);
      const timing = page.getByLabel('attacks: ego whip, cost').evaluate(async (input, value) => {
        const results = document.querySelector('.results');
        const start = performance.now();
        const drawn = () =>
          new Promise((done) =>
            results.addEventListener('drawn', () => done(performance.now() - start), { once: true }),
          );
        input.value = value;
        input.dispatchEvent(new Event('input', { bubbles: true }));
        const first = await drawn();
        let sharp = await drawn();
        while (results.dataset.duels !== '110000') sharp = await drawn();
        return [first, sharp];
      }, cost);
      times.push(await timing);
    }
    return [
      row(
        'Studio: first redraw after an edit',
        median(times.map(([first]) => first)),
        { most: 300, unit: ' ms' },
        'All 25 cells changed',
      ),
      row(
        'Studio: ±0.3% after an edit',
        median(times.map(([, sharp]) => sharp)) / 1000,
        { most: 2, unit: ' s' },
        '',
      ),
    ];
  } finally {
    await browser.close();
    server.kill();
  }
}
