import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { BROWSER, launch } from '../support/browser.js';
import { DUEL, workspace } from '../support/cli.js';

test.runIf(BROWSER)(
  'the page works offline, shows names as typed, fits a phone and prints its tables',
  async () => {
    const name = '<script>alert(1)</script> & <img src=x>';
    const space = workspace({
      'duel.json': { ...DUEL, name, a: { name: '</svg>' }, vary: { 'a.attack': 'all', 'b.defense': 'all' } },
    });
    await space.psiduel('run', 'duel.json');
    const browser = await launch();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 375, height: 700 } });
    const heard = [];
    page.on('request', (request) => heard.push(request.url()));
    page.on('console', (message) => heard.push(message.text()));
    const url = pathToFileURL(space.path('out/duel/report.html')).href;
    await page.goto(url);

    expect(heard).toEqual([url]);
    expect(await page.textContent('h1')).toBe(name);
    expect(await page.textContent('h2')).toBe('What was found');
    expect(await page.locator('figure svg').first().textContent()).toContain('</svg>’s attack');
    const layout = await page.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      smallest: Math.min(
        ...[...document.querySelectorAll('svg text')]
          .filter((text) => text.textContent)
          .map((text) => Number.parseFloat(text.getAttribute('font-size')) * text.getScreenCTM().a || 99),
      ),
    }));
    expect(layout.width).toBe(375);
    expect(layout.smallest).toBeGreaterThan(8);

    const tableShows = () => page.evaluate(() => document.querySelector('details table').checkVisibility());
    expect(await tableShows()).toBe(false);
    await page.emulateMedia({ media: 'print' });
    expect(await tableShows()).toBe(true);

    await page.emulateMedia({ media: 'screen' });
    await page.click('section > details summary');
    for (const width of [320, 640, 1000]) {
      await page.setViewportSize({ width, height: 700 });
      const overflow = await page.$$eval('.table', (all) =>
        all.map((each) => each.scrollWidth - each.clientWidth),
      );
      expect(new Set(overflow), `at ${width} px`).toEqual(new Set([0]));
    }
  },
);
