import { describe, expect, test } from 'vitest';
import { ADDRESS_MS } from '../../src/studio/model/session.js';
import { BROWSER } from '../support/browser.js';
import { bundled, COST, SMALL, servedStudio, soon } from '../support/studio.js';

const { linkTo, follow } = servedStudio();

describe.runIf(BROWSER)('no work is lost', { tags: 'slow' }, () => {
  test('an edit outlasts a reload that follows at once, even where storage is full', async () => {
    const { page, box, press } = await follow(linkTo(SMALL));
    await box(COST).fill('6');
    await box(COST).blur();
    await box(COST).fill('7');
    await page.reload();
    expect(await box(COST).inputValue()).toBe('7');
    await press('Undo');
    await soon(() => box(COST).inputValue()).toBe('6');

    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    });
    page.on('dialog', (dialog) => dialog.accept());
    await box(COST).fill('8');
    await box(COST).fill('9');
    await page.reload();
    expect(await box(COST).inputValue()).toBe('9');
  });

  test('a reload keeps the draft and its page, though the address changes as it begins', async () => {
    const { page, box, press } = await follow(linkTo(SMALL));
    await box(COST).fill('6');
    await box(COST).blur();
    // The address bar is a moment behind. Here that moment ends just when the reload has begun.
    await page.evaluate((delay) => {
      const usual = setTimeout;
      window.setTimeout = (run, ms) =>
        ms === delay ? addEventListener('beforeunload', run, { capture: true }) : usual(run, ms);
      return new Promise((caughtUp) => usual(caughtUp, delay));
    }, ADDRESS_MS);
    const older = page.url();
    await box(COST).fill('7');
    await press('Procedure');
    expect(page.url()).toBe(older);
    await page.reload();
    await box('Your rules').waitFor();
    await press('Rules');
    expect(await box(COST).inputValue()).toBe('7');
    await press('Undo');
    await soon(() => box(COST).inputValue()).toBe('6');
  });

  test('an experiment and its house rule of the same name join, and an edit is a change from them', async () => {
    const { box, press, see, open, against, text } = await follow(linkTo(SMALL));
    await open({ 'riposte.yaml': bundled('cookbook/riposte.yaml') });
    await see('there is no file');
    await open({ 'riposte.yaml': bundled('house-rules/riposte.yaml') });
    await see(/^9 match-ups/);
    expect(await text('.results h2')).toBe('What is a riposte worth?');
    await box('Case').selectOption('3');
    await see('Edits go to riposte.yaml');
    await box(COST).fill('1');
    await against('opened');
    await see('Psychic crush costs 1, not 5.');

    await open({ 'riposte.yaml': bundled('house-rules/riposte.yaml') });
    await see('takes the place of the one that this study had');
    await press('Undo');
    await soon(() => box(COST).inputValue()).toBe('1');
  });

  test('a house rule that opens as another draft says so, and where the edits are', async () => {
    const { box, press, open, text } = await follow(linkTo(SMALL.replace('Small', 'Mine')));
    await box(COST).fill('6');
    await open({ 'house.yaml': 'extends: dnd3\nattacks: { ego-whip: null }' });
    await soon(() => text('.notice')).toMatch(
      /another draft\. Your edits to “Mine” are under Drafts.*B’s attack was ego-whip, and is now none/,
    );
    await press('Drafts…');
    await press(/^Mine 1 edit/);
    await soon(() => box(COST).inputValue()).toBe('6');
    await open({ 'pool.yaml': bundled('house-rules/one-pool.yaml') });
    await soon(() => text('.notice')).toMatch(/another draft.*pool.yaml is played in the starter of/);
  });

  test('a double click removes one thing', async () => {
    const { page, press, saved } = await follow(
      linkTo(
        `${SMALL.replace(/vary.*/, 'vary: { a.attack: all, both.level: [5], distance: [10] }')}a: [{ hp: 1 }, { hp: 2 }, { hp: 3 }]`,
      ),
    );
    // With time for the page to move the next thing under the pointer.
    const twice = async (name) => {
      await press(name);
      await page.waitForTimeout(100);
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    };
    await press('Add, rename or remove attacks…');
    await twice('Remove id insinuation');
    await press('Close');
    await press('What to vary');
    await twice('Stop varying Level of both');
    await press('Combatants');
    await press('A1');
    await twice('Remove this member');
    const file = await saved();
    expect(file.match(/\S+: null/g)).toEqual(['id-insinuation: null']);
    expect(file).toContain('vary: { a.attack: all, distance: [10] }\na: [{ hp: 2 }, { hp: 3 }]');
  });

  test('a typo leaves the last good result on show, whatever follows it', async () => {
    const { page, box, press, see, figures, type } = await follow(linkTo(SMALL));
    const book = await figures();
    await press('Procedure');
    await box('Your rules').click();
    await page.keyboard.insertText('dc = usual + 9');
    await soon(figures).not.toBe(book);
    const good = await figures();
    await page.keyboard.type(' +');
    await see('These results are from before the mistake');
    expect(await figures()).toBe(good);

    await press('Rules');
    for (let cost = 10; cost < 24; cost++) {
      await box(COST).fill(String(cost));
      await box(COST).blur();
    }
    await page.reload();
    expect(await figures()).toBe(good);
    await page.locator('.behind .plot svg').first().waitFor();

    await page.goto(linkTo(SMALL));
    await soon(() => box(COST).inputValue()).toBe('5');
    await type(COST, '40');
    const dear = await figures();
    await page.clock.setSystemTime(Date.now() + 60_000);
    await page.keyboard.type('x');
    await see('These results are from before the mistake');
    expect(await figures()).toBe(dear);
    expect(dear).not.toBe(book);
  });

  test('best play that was found outlasts a comment and a reload, but not a change of the rules', async () => {
    const { page, box, press, see, settled, text } = await follow(
      linkTo(
        SMALL.replace(
          /vary.*/,
          'a: { attack: ego-whip }\nmaxRounds: 3\nsearchEffort: 0.01\nrules: { procedure: dc = usual + round }',
        ),
      ),
    );
    await settled();
    await press('Combatants');
    await press('A');
    await box('Play').selectOption('best');
    await press('Work it out');
    await see(/^1 match-up/);
    const results = () => settled().then(() => page.locator('.results .findings').allInnerTexts());
    const found = await results();
    expect(found).not.toEqual([]);
    await press('Procedure');
    await box('Your rules').click();
    await page.keyboard.insertText(' # tiring');
    expect(await results()).toEqual(found);
    await page.reload();
    expect(await results()).toEqual(found);
    await box('Your rules').fill('dc = usual - round');
    expect(await text('.callout')).toContain('has to be worked out');
  });

  test('an edit of an anchored or merged value changes that one place', async () => {
    const { box, press, saved } = await follow(
      linkTo(
        'ruleset: dnd3\nduels: 50\na: &psion { class: psion, level: 10, hp: 30 }\nb: { <<: *psion, attack: ego-whip }\n',
      ),
    );
    await press('Combatants');
    await press('B');
    await box('Hit points').fill('');
    expect(await saved()).toContain('hp: 30 }\nb: { class: psion, level: 10, attack: ego-whip }');
    await press('Undo');
    await press('A');
    await box('Level').fill('5');
    expect(await saved()).toContain(
      'level: 5, hp: 30 }\nb: { class: psion, level: 10, hp: 30, attack: ego-whip }',
    );
  });

  test('a change of a tactic’s kind says what it drops, and switching back restores that', async () => {
    const tactic = 'psychic-crush if foe.points < 20, ego-whip';
    const { box, press, see } = await follow(
      linkTo(SMALL.replace('attack: ego-whip', `attack: [${tactic}]`)),
    );
    await press('Combatants');
    await press('B');
    await press('Build the attack');
    for (const kind of ['weights', 'counter']) {
      await box('How a mode is picked').selectOption(kind);
      await see(`This drops the conditions of “${tactic}”`);
    }
    await box('How a mode is picked').selectOption('order');
    expect(await box('Attack').inputValue()).toBe(tactic);
  });

  test('the builder keeps a line of several modes, and gives it a condition', async () => {
    const { box, press, type } = await follow(
      linkTo(SMALL.replace('attack: ego-whip', 'attack: [{ ego-whip: 3, none: 1 }, mind-thrust]')),
    );
    await press('Combatants');
    await press('B');
    await press('Build the attack');
    await type('Condition of line 1', 'round < 3');
    expect(await box('Attack').inputValue()).toBe('{ego-whip: 3, none: 1, if: round < 3}, mind-thrust');
    await box('How a mode is picked').selectOption('weights');
    await soon(() => box('Attack').inputValue()).toBe('ego-whip: 1, none: 1, mind-thrust: 1');
  });

  test('the removal of a mode says what else goes', async () => {
    const { press, see, saved, text } = await follow(linkTo(SMALL));
    await press('Add, rename or remove attacks…');
    await press('Remove ego whip');
    expect(await text('dialog [role=alert]')).toMatch(
      /^B’s attack was ego-whip, and is now none.* A’s attack is now varied over psychic-crush/,
    );
    await press('Undo that');
    await press('Close');
    expect(await saved()).toBe(SMALL);
    await press('Best play');
    await press('Have both play their best, turn by turn');
    await see(/B’s attack was ego-whip, and is no longer given/);
  });
});
