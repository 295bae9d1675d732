// Each form writes what could have been typed, and none leaves a mistake that no form can mend.
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { BROWSER } from '../support/browser.js';
import { SMALL, servedStudio, soon } from '../support/studio.js';

const { linkTo, follow } = servedStudio();

async function opened(text) {
  const controls = await follow(linkTo(text));
  const { page, settled, saved } = controls;
  await settled();
  /** The file, once it has been played without a mistake. */
  const sound = async () => {
    await settled();
    expect(await page.locator('.faults').textContent()).toBe('');
    return parse(await saved());
  };
  return { ...controls, sound };
}

describe.runIf(BROWSER)('the forms', { tags: 'slow' }, () => {
  test('give powers, a day with a rest, and a chart', async () => {
    const { page, box, press, see, sound } = await opened(SMALL);
    await press('Combatants');
    await box('vigor').check();
    await box('concussion').check();
    await press('The day');
    await press('Make it a day of fights');
    await press('Add a fight');
    const second = page.getByRole('group', { name: 'Fight 2' });
    await second.getByLabel('Hours of rest').fill('8');
    await second.getByLabel('Activity').selectOption({ index: 1 });
    await second.getByText('Its foe').click();
    await second.getByLabel('Level', { exact: true }).fill('4');
    await press('Remove fight 3');
    await press('Settings');
    await press('Add a chart');
    await box('Figure').fill('fight2.winA');
    await box('Along').selectOption('a.attack');
    await box('Title').fill('After a night');
    const file = await sound();
    expect(file.both.powers).toEqual(['vigor', 'concussion']);
    expect(file.fights).toEqual([{}, { rest: { hours: 8, activity: expect.any(String) }, b: { level: 4 } }]);
    expect(file.charts).toEqual([{ metric: 'fight2.winA', x: 'a.attack', title: 'After a night' }]);
    await see('After a night');
  });

  test('add a column, a number and a power, and take a column away whole', async () => {
    const { page, box, press, sound } = await opened(SMALL);
    const declare = async (button, noun, name, value) => {
      await press(button);
      await box(`Name of the new ${noun}`).fill(name);
      await box('Its value').fill(value);
      await press('Add');
      await press('Close');
      await soon(() => page.evaluate(() => document.activeElement.textContent)).toBe(`Add a ${noun}…`);
    };
    await declare('Add a column to attacks', 'column', 'Deep bite', '1');
    await box('attacks: ego whip, deep bite').fill('max(');
    await page.getByText(/^ego whip, deep bite: /i).waitFor();
    await box('attacks: ego whip, deep bite').fill('max(1, 3)');
    await declare('Add a number…', 'number', 'edge', '2');
    await page.locator('summary', { hasText: /^Powers$/ }).click();
    await press('Add, rename or remove powers…');
    await box('Name of the new power').fill('Mind Spike');
    await press('Add');
    await press('Close');
    expect((await sound()).rules).toMatchObject({
      columns: { attacks: { deepBite: 1 } },
      attacks: { 'ego-whip': { deepBite: 'max(1, 3)' } },
      numbers: { edge: 2 },
      powers: { 'mind-spike': { name: 'Mind Spike' } },
    });
    await press('Add a column to attacks');
    await press('Remove deep bite');
    await press('Close');
    expect(Object.keys((await sound()).rules)).toEqual(['numbers', 'powers']);
  });

  test('let a monster be picked under `all`, a class be dropped, and play be left to psiduel', async () => {
    const { box, press, see, sound } = await opened(SMALL.replace('[psychic-crush, ego-whip]', 'all'));
    await press('Combatants');
    await press('A');
    await box('Monster').selectOption('blue');
    await sound();
    await see(/^2 match-ups/);
    await press('B');
    await box('Class').selectOption({ label: 'none' });
    await box('Psionic').selectOption('false');
    await box('Play').selectOption('simple');
    await press('Undo');
    expect((await sound()).b).toEqual({ attack: 'ego-whip', class: null, psionic: false });
  });

  test.each([0, 1])('remove a mode from a study with cases, in part %i', async (part) => {
    const { box, press, sound } = await opened(`${SMALL}cases:
  - { name: Dear, rules: { attacks: { ego-whip: { cost: 9 } }, chart: { ego-whip: { empty-mind: 1 } } } }
  - { name: Usual }
`);
    await box('Case').selectOption({ index: part });
    await press('Add, rename or remove attacks…');
    await press('Remove ego whip');
    await press('Close');
    const file = await sound();
    expect(JSON.stringify(file)).toContain('"ego-whip":null');
    expect(file.cases[1].b?.attack).toBe(part === 1 ? 'ego-whip' : undefined);
  });

  test('lead from a stacked bar to its duel, and back to the same place', async () => {
    const { page, see } = await opened(
      `${SMALL}charts: [{ metric: winA }, { metric: draw }, { metric: winB }, { metric: rounds }, { metric: outcomes }]\n`,
    );
    const chart = page.locator('figure').nth(4);
    await chart.scrollIntoViewIfNeeded();
    const bar = chart.locator('path[aria-label*="ego whip"][aria-label*="Stalemate"]');
    await bar.hover({ force: true });
    expect(await bar.evaluate((path) => getComputedStyle(path).cursor)).toBe('pointer');
    await bar.click({ force: true });
    await see('Duel 1: ego whip');
    await page.goBack();
    await soon(() => page.locator('.results').evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0);
  });

  test('take a completion on Tab, and copy the whole of a long definition', async () => {
    const { page, box, press, sound } = await opened(
      'ruleset: adnd1\nduels: 50\nboth: { points: 100, attack: all, defense: all }\n',
    );
    await press('Procedure');
    await box('Find in the ruleset’s text').fill('has points');
    await press('Redefine points');
    expect((await sound()).rules.procedure.trim().split('\n').length).toBeGreaterThan(1);
    await box('Your rules').fill('');
    await page.keyboard.type('stalemate = usua');
    await page.locator('.cm-tooltip-autocomplete').waitFor();
    await page.keyboard.press('Tab');
    expect((await sound()).rules.procedure).toBe('stalemate = usual\n');
  });
});
