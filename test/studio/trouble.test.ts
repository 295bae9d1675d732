// Long work does not hold up the page and can be stopped, and a failure says so and loses nothing.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { forPage } from '../../src/studio/model/messages.js';
import { BROWSER } from '../support/browser.js';
import { bundled, COST, SMALL, servedStudio, soon } from '../support/studio.js';

const { home, linkTo, visit } = servedStudio();

test.each([
  [
    "it divides by 0, in duel 3. To see it, run `psiduel replay` with --where 'a.b=c'",
    'it divides by 0, in duel 3.',
  ],
  ['`orc` is not a monster; `psiduel rules dnd3 --monsters` lists them', '`orc` is not a monster'],
  ['Too large. Sample it with --engine auto, or make it smaller.', 'Too large.'],
  ['These are the first 9; results.csv has them all.', 'These are the first 9; the CSV has them all.'],
  ['A well--made rule. It stays.', 'A well--made rule. It stays.'],
])('a page has no advice for the command line: %s', (text, shown) => expect(forPage(text)).toBe(shown));

describe.runIf(BROWSER)('the studio', { tags: 'slow' }, () => {
  test('compiles nothing on the page’s thread, and ends a planner that does not hear a stop', async () => {
    const watch = () => {
      window.compiled = 0;
      for (const name of ['Module', 'Instance', 'compile', 'instantiate'])
        WebAssembly[name] = () => window.compiled++;
    };
    const { page, box, see, settled, figures } = await visit(linkTo(SMALL), { before: [watch] });
    const before = await figures();
    const planner = page.workers().find((worker) => worker.url().endsWith('planner.js'));
    await planner.evaluate(() => {
      self.onmessage = () => {
        for (;;);
      };
    });
    await box(COST).fill('9');
    await box(COST).fill('12');
    await settled();
    await see(/500 duels/);
    expect(await figures()).not.toBe(before);
    expect(await page.evaluate(() => window.compiled)).toBe(0);
  });

  test('stops a search at will, and offers its best so far', async () => {
    const { page, press, see } = await visit(linkTo(bundled('dnd3-tuning.yaml')));
    await press('Tuning');
    await press('Search for a mend');
    await see('The best so far');
    await press('Stop');
    await see('have not been confirmed');
    const changes = await page.locator('table', { hasText: 'The best so far' }).locator('tbody tr').count();
    await press('Accept the change');
    await soon(() => page.locator('td.changed').count()).toBe(changes);
  });

  test.each([
    ['planner.js', 'Charts', /did not work.*could not be loaded/s, '.plot svg'],
    ['worker.js', 'Charts', /did not work.*worker could not be loaded/s, '.plot svg'],
    ['highs.wasm', 'Best play', /did not work/, '.findings'],
    ['vega', 'Charts', 'This chart could not be loaded', '.plot svg'],
    ['code-mirror', 'Procedure', 'The editor could not be loaded', '.cm-content'],
  ])('says that %s is missing, and goes on when it is back', async (file, tab, message, shown) => {
    let isMissing = true;
    const host = createServer(async ({ url }, response) => {
      if (isMissing && url.startsWith(`/${file}`)) return response.writeHead(404).end();
      const served = await fetch(new URL(url, home()));
      response.setHeader('content-type', served.headers.get('content-type'));
      response.end(Buffer.from(await served.arrayBuffer()));
    }).listen(0, '127.0.0.1');
    onTestFinished(() => host.close().closeAllConnections());
    await once(host, 'listening');
    const address = `http://127.0.0.1:${host.address().port}/`;
    const study = SMALL.replace('] }', '], b.defense: [empty-mind, thought-shield] }');
    const { page, box, press, see } = await visit(linkTo(study).replace(home(), address), {
      expected: /404|Failed to (load|fetch)|wasm/i,
    });
    await box(COST).fill('7');
    await press(tab);
    await see(message);
    isMissing = false;
    await page
      .getByRole('button', { name: /^(Try again|Reload the page)$/ })
      .first()
      .click();
    await page.locator(shown).first().waitFor();
    await press('Rules');
    expect(await box(COST).inputValue()).toBe('7');
  });
});
