import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launch } from './browser.js';
import { workspace } from './cli.js';

/** Few duels, and a chart of two tiles. */
export const SMALL = `name: Small
ruleset: dnd3
duels: 500
show: [winA]
both: { class: psion, level: 10, defense: thought-shield }
b: { attack: ego-whip }
vary: { a.attack: [psychic-crush, ego-whip] }
`;
export const ENTRY = 'chart: psychic crush, thought shield';
export const COST = 'attacks: psychic crush, cost';

/** A file of `experiments/`, with few duels. */
export const bundled = (path) =>
  readFileSync(`experiments/${path}`, 'utf8').replace(/^duels: .*/m, 'duels: 50');

export const soon = (read) => expect.poll(read, { timeout: 30_000 });

/** Serves the studio, and starts a browser, for the tests of one file. */
export function servedStudio(kind = 'Chromium') {
  const space = workspace({}, afterAll);
  let server = null;
  let browser = null;
  let url = '';
  beforeAll(async () => {
    server = space.start(['studio', '--port', '0']);
    [url] = String(await once(server.stdout, 'data')).match(/http\S+/);
  });
  afterAll(async () => {
    server.kill();
    await browser?.close();
  });

  const linkTo = (text, files = {}) =>
    `${url}#2.${deflateSync(JSON.stringify({ study: { main: 'a.yaml', files: { 'a.yaml': text, ...files } } })).toString('base64url')}`;

  /** `trouble` gets what the page throws, and what it asks of any server but that of `address`. */
  async function newTab(address, { before, viewport = { width: 1400, height: 900 } } = {}) {
    const own = new URL('/', address).href;
    browser ??= await launch(kind);
    const context = await browser.newContext({ viewport });
    if (before) await context.addInitScript(...before);
    const page = await context.newPage();
    const trouble = [];
    page.on('pageerror', (error) => trouble.push(error.message));
    page.on('console', (message) => message.type() === 'error' && trouble.push(message.text()));
    page.on(
      'request',
      (asked) =>
        /^(data|blob):/.test(asked.url()) || asked.url().startsWith(own) || trouble.push(asked.url()),
    );
    return { page, trouble };
  }

  /** In a browser that has never seen the studio. `expected` matches the errors that the test itself causes. */
  async function visit(address, { expected, ...options } = {}) {
    const { page, trouble } = await newTab(address, options);
    onTestFinished(async () => {
      await page.context().close();
      expect(trouble.filter((each) => !expected?.test(each))).toEqual([]);
    });
    await page.goto(address);
    return controlsOf(page);
  }

  let shared = null;

  /** As a link that is pasted into the address bar of an open studio, which saves loading it. */
  async function follow(link) {
    shared ??= await newTab(link);
    const { page, trouble } = shared;
    onTestFinished(() => expect(trouble.splice(0)).toEqual([]));
    await page.keyboard.press('Escape');
    const before = await page.$('main');
    await page.goto(link);
    await before?.waitForElementState('hidden');
    return controlsOf(page);
  }

  function controlsOf(page) {
    const box = (name) => page.getByLabel(name, { exact: true });
    const press = (name) => page.getByRole('button', { name, exact: typeof name === 'string' }).click();
    const settled = (part) =>
      page.waitForSelector(`${typeof part === 'string' ? part : '.results'}[aria-busy=false]`, {
        timeout: 90_000,
      });
    const downloaded = async (name) =>
      readFileSync(await (await Promise.all([page.waitForEvent('download'), press(name)]))[0].path());
    return {
      page,
      box,
      press,
      settled,
      downloaded,
      see: (text) => page.getByText(text).first().waitFor(),
      text: (selector) => page.locator(selector).first().innerText(),
      open: (files) =>
        box('Files to open').setInputFiles(
          Object.entries(files).map(([name, text]) => ({
            name,
            mimeType: 'text/plain',
            buffer: Buffer.from(text),
          })),
        ),
      against: (rules) => box('What the charts show').selectOption(rules).then(settled),
      figures: () => settled().then(() => page.locator('table.figures').first().textContent()),
      saved: (what = /^The experiment/) =>
        press('Save…')
          .then(() => downloaded(what))
          .then(String),
      /** Over what is there, waiting for the results after each piece. */
      type: async (name, ...pieces) => {
        await box(name).selectText();
        for (const piece of pieces) {
          await page.keyboard.type(piece);
          await settled();
        }
      },
      paste: (name, text) =>
        box(name).evaluate((input, pasted) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData('text/plain', pasted);
          input.dispatchEvent(
            new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
          );
        }, text),
    };
  }

  return { space, home: () => url, linkTo, visit, follow };
}
