// The studio's main jobs, in each browser, against the command line's figures.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { QUESTIONS } from '../../src/experiment/plan/review-checks.js';
import { review, run, tune } from '../../src/index.js';
import { openLink } from '../../src/studio/model/link.js';
import { BROWSER, FIREFOX } from '../support/browser.js';
import { COST, ENTRY, SMALL, servedStudio, soon } from '../support/studio.js';

const RULE = 'test/analysis/high-low.yaml';
const FILES = { 'high-low.yaml': readFileSync(RULE, 'utf8') };
const HIGH_LOW = 'ruleset: high-low.yaml\nduels: 200\nboth: { level: 1, attack: all, defense: all }\n';
const FAIR = `ruleset: dnd3
duels: 2000
both: { class: psion, level: 10, defense: thought-shield }
a: { attack: psychic-crush }
b: { attack: ego-whip }
`;

describe.each([
  ['Chromium', BROWSER],
  ['Firefox', FIREFOX],
])('in %s', { tags: 'slow' }, (kind, path) => {
  if (path === undefined) return test.skip('no such browser');
  const { space, linkTo, visit } = servedStudio(kind);

  test('an edit moves the figures, sampled or exact, and a click leads to a duel and back', async () => {
    const { page, box, see, settled, figures, type } = await visit(linkTo(SMALL));
    const winsOf = async (engine) => {
      const rules = { chart: { 'psychic-crush': { 'thought-shield': 5 } } };
      return 100 * (await run({ ...parse(SMALL), rules }, { engine })).cells[0].metrics.winA.value;
    };
    const shown = async () => Number(/psychic crush([\d.]+)%/.exec(await figures())[1]);
    await settled();
    await type(ENTRY, '5');
    expect(Math.abs((await shown()) - (await winsOf('auto')))).toBeLessThanOrEqual(0.5);
    await box('What the charts show').selectOption('duels');
    await see(/2 match-ups, exact chances/);
    expect(await shown()).toBeCloseTo(await winsOf('exact'), 1);
    await box('What the charts show').selectOption('attack');
    await see('Chance to hit');
    await box('What the charts show').selectOption('');
    await see(/500 duels/);
    await page
      .locator('.plot')
      .first()
      .locator('.mark-rect.role-mark path[aria-label*="ego whip"]')
      .click({ force: true });
    await see('Duel 1: ego whip');
    await page.goBack();
    await page.locator('.plot svg').first().waitFor();
  });

  test('the scorecard follows the edits, and a failed check leads to its chart and its duel', async () => {
    const { page, box, press, see, settled } = await visit(linkTo(HIGH_LOW, FILES));
    await press('Review');
    await press('Review the rules');
    await see('High and low passes all 10 checks.');
    await settled('.review');
    expect(await page.locator('.scorecard .stale').count()).toBe(0);
    await box('Last round').fill('5');
    await page.locator('.scorecard .stale').first().waitFor();
    await see('fails 1 of 10 checks');
    await settled('.review');
    await press(QUESTIONS.draws);

    space.write('high-low.yaml', FILES['high-low.yaml'].replace('lastRound: 99', 'lastRound: 5'));
    space.write('study.yaml', HIGH_LOW);
    const { checks } = await review(space.path('study.yaml'), { parent: false });
    await see(checks.draws.sentence);
    await page.locator('.check .plot svg').waitFor();
    expect(await page.locator('.check .story').innerText()).toContain(checks.draws.duel.lines.at(-1));
    await press('Open this match-up as a study');
    await press('Work it out');
    // A review leaves out what its own rules say of who went first.
    const told = async () =>
      (await page.locator('.story').innerText()).split('\n').filter((line) => !/first/i.test(line));
    await soon(told).toEqual(checks.draws.duel.lines.filter((line) => !/first/i.test(line)));
  });

  test('goals are set, numbers are marked, and what a search finds is one step', async () => {
    const { page, box, press, see, settled } = await visit(linkTo(FAIR));
    await box(COST).focus();
    await press('Let a search change psychic crush, cost');
    await press('Tuning');
    await press('Set a goal');
    await press('Bound a figure');
    await box('Figure').fill('winA');
    await box('At most').fill('20%');
    await box('A number that may change').selectOption('rules.chart.psychic-crush.thought-shield');
    await press('Mark it');
    await see('A search may change 2 numbers.');
    await settled('.goals');
    await see('The rules meet 0 of 1 goal.');
    await press('Search for a mend');
    await press('Accept the change');
    await see('The rules meet 1 of 1 goal.');

    const { changes } = await tune({
      ...parse(FAIR),
      expect: [{ metric: 'winA', max: 0.2 }],
      tune: {
        'rules.attacks.psychic-crush.cost': { from: 2, to: 8 },
        'rules.chart.psychic-crush.thought-shield': { from: -1, to: 5 },
      },
    });
    const entries = async () => [await box(COST).inputValue(), await box(ENTRY).inputValue()].map(Number);
    const after = (key, was) => changes.find(({ path }) => path.endsWith(key))?.to ?? was;
    await press('Rules');
    expect(changes.length).toBeGreaterThan(0);
    expect(await entries()).toEqual([after('cost', 5), after('shield', 2)]);
    await press('Undo');
    await page.locator('.goals', { hasText: 'meet 0 of 1' }).waitFor();
    await press('Rules');
    await soon(entries).toEqual([5, 2]);
  });

  // Firefox hung in about one load of ten when planners started their own workers.
  test('every load of the page comes to its figures', async () => {
    const { page, figures } = await visit(linkTo(SMALL));
    const first = await figures();
    for (let loads = 0; loads < 10; loads++) {
      await page.reload();
      expect(await figures()).toBe(first);
    }
  });

  test('a duel is fought on a phone, taken back, and kept by its link', async () => {
    const phone = { viewport: { width: 390, height: 760 } };
    const { page, box, press, see, settled } = await visit(linkTo(HIGH_LOW, FILES), phone);
    const moves = () => page.locator('.move').count();
    const story = () => page.locator('.moves').innerText();
    const move = async () => {
      const before = await moves();
      await settled('.fight');
      const choice = page.locator('.turn fieldset button').nth(1);
      const { y, height } = await choice.boundingBox();
      expect([height >= 40, y + height <= 760]).toEqual([true, true]);
      await choice.click();
      await soon(moves).toBe(before + 1);
    };
    await press('Fight');
    await box('Against').selectOption('typed');
    await press('Get ready');
    await page.locator('.turn').waitFor();
    await move();
    const first = await story();
    expect(first).toMatch(
      /^Your (attack: high|defense: duck)\n.*(gave up \d+ in 100|best choice|No choice was better)/s,
    );
    await move();
    await press('Take back');
    await soon(story).toBe(first);
    await move();
    const second = await story();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    // What was worked out is kept, so nothing has to be pressed.
    await page.reload();
    await soon(story).toBe(second);
    await soon(async () => (await openLink(new URL(page.url()).hash)).view.fight.moves.length).toBe(2);
    const other = await visit(page.url(), phone);
    await other.press('Go on with the duel');
    await soon(() => other.page.locator('.moves').innerText()).toBe(second);

    while (await page.locator('.turn fieldset').count()) await move();
    await see('The duel is over.');
  });
});
