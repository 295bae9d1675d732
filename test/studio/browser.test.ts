import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { basename } from 'node:path';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { stored } from '../released/kept.js';
import { BROWSER } from '../support/browser.js';
import { COST, ENTRY, SMALL, servedStudio, soon } from '../support/studio.js';

const { space, home, linkTo, visit } = servedStudio();

test('the server gives out the studio’s own files and nothing else, and --out writes the same ones', async () => {
  const status = (path, options = {}) =>
    new Promise((done) =>
      request(home(), { path, ...options }, (response) => done(response.resume().statusCode)).end(),
    );
  const asked = [
    status('/'),
    status('/../index.js'),
    status('/%2e%2e/cli/main.js'),
    status('/', { method: 'POST' }),
    status('/', { headers: { host: 'other.example' } }),
  ];
  expect(await Promise.all(asked)).toEqual([200, 404, 404, 405, 403]);
  await space.shell('psiduel studio --out site');
  expect(space.read('site/main.js')).toBe(await (await fetch(`${home()}main.js`)).text());
});

describe.runIf(BROWSER)('in a browser', () => {
  test('an edit moves the figures to the command line’s, and is saved, compared and linked', async () => {
    const { page, box, press, see, figures, saved, downloaded, type } = await visit(linkTo(SMALL));
    const before = await figures();
    await type(ENTRY, '-', '4');
    expect(await figures()).not.toBe(before);
    space.write('saved.yaml', await saved());
    space.write('house.yaml', await saved(/^The house rule/));
    const rows = parse(await downloaded('Download CSV'), { bom: true, columns: true, cast: true });
    const [{ cells }, { changes }] = await Promise.all([
      space.json('run', 'saved.yaml'),
      space.json('rules', 'house.yaml'),
    ]);
    expect(rows.filter(({ metric }) => metric === 'winA').map(({ value }) => value)).toEqual(
      cells.map(({ metrics }) => metrics.winA.value),
    );
    expect(changes).toEqual([{ path: 'chart.psychic-crush.thought-shield', from: 2, to: -4 }]);
    expect(await saved(/^The handout/)).toContain('What has changed');
    expect((await downloaded(/^Download A wins.* as PNG/)).subarray(1, 4).toString()).toBe('PNG');

    await box('Files to open').setInputFiles(space.path('saved.yaml'));
    await soon(() => page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);
    await box('What the charts show').selectOption('book');
    await see('rules only, compared with');
    expect(String(await downloaded('Download CSV'))).toContain('metric,difference,low');
    await box('What the charts show').selectOption('');
    await figures();

    await page.locator('.plot .role-mark path[aria-label*="ego whip"]').first().click({ force: true });
    await see(/A attacks with ego whip/);
    await page.goBack();
    await box('What the charts show').waitFor();
    await page.goForward();
    await press('Copy link');
    await see('a link that restores');
    const link = page.url();
    await page.goto('about:blank');
    await page.goto(link);
    await see(/A attacks with ego whip/);
    expect(await box(ENTRY).inputValue()).toBe('-4');
    await press('Best play');
    await soon(() => page.locator('.results .findings').textContent()).toMatch(/crush|whip/i);
  });

  test('half-typed input stays as it is typed, and is never the last good result', {
    tags: 'slow',
  }, async () => {
    const { page, box, press, see, figures, type, saved } = await visit(linkTo(SMALL));
    const before = await figures();
    // However busy the machine is, no time passes between the keys.
    await page.clock.setFixedTime(Date.now());
    await type('attacks: psychic crush, damage', '2', 'x', '6');
    await see('These results are from before the mistake');
    expect(await figures()).toBe(before);
    expect(await box('attacks: psychic crush, damage').getAttribute('aria-invalid')).toBe('true');
    await see('Rules ⚠');
    await press('Undo');
    await type('attacks: mind thrust, cost', '1', '.', '5');
    expect(await box('attacks: mind thrust, cost').inputValue()).toBe('1.5');
    await page.keyboard.press('Control+z');
    await box('Natural saves').selectOption('true');
    expect(await page.locator('.row.changed label').getAttribute('data-mark')).toBe('‡');

    await press('Combatants');
    await type('Level', '9', 'x');
    expect(await box('Level').getAttribute('aria-invalid')).toBe('true');
    await see('Both ⚠');
    await press('Undo');
    await press('B');
    await type('Attack', 'psychic-', 'crush', ',', ' mind', '-thrust');
    await press('Build the attack');
    await type('Condition of line 1', 'foe.points', ' <', ' 20');
    await press('What to vary');
    await box('Something to vary').selectOption('both.level');
    await press('Vary it');
    for (const [pieces, count] of [
      [['3', ',', ' 6, 9'], 6],
      [['3', '-', '6'], 8],
      [['3 to', ' 15', ' by 3'], 10],
    ]) {
      await type('Level of both', ...pieces);
      await see(new RegExp(`^${count} match-ups`));
    }
    expect(await saved()).toContain('attack: [ psychic-crush if foe.points < 20, mind-thrust ]');
    const unlabelled = await page.$$eval('input, select, button', (all) =>
      all.filter(
        (each) => !(each.labels.length || each.ariaLabel || (each.tagName === 'BUTTON' && each.textContent)),
      ),
    );
    expect(unlabelled).toEqual([]);
  });

  test('a paste or a file is taken whole or not at all', { tags: 'slow' }, async () => {
    const { page, box, press, see, paste } = await visit(linkTo(SMALL));
    const changed = () => page.locator('td.changed').count();
    const CORNER = 'chart: ego whip, empty mind';
    for (const [text, message] of [
      ['Empty Mind\tIntellect Fortress', /Nothing was taken/],
      ['1\t2\t3\t4\t5\t6\t7\t8', /8 columns, and from the cursor there is room for 5 rows of 7/],
      ['\tEmpty Mnid\tThought Shield\nEgo Whip\t5\t5', /Nothing was taken.*Empty Mnid/s],
      ['7\tlots', /Nothing was taken.*lots/s],
    ]) {
      await paste(CORNER, text);
      await see(message);
      expect(await changed()).toBe(0);
    }
    await paste(CORNER, '7\t−7\r\n6\t1\r\n');
    await soon(changed).toBe(3);
    await press('Undo');
    await paste(CORNER, 'Higher favours the defender\tEmpty Mind\tNotes\nMind Blast\t6†\tx');
    await see('passed over the column Notes');
    expect(await box('chart: mind blast, empty mind').inputValue()).toBe('-6');
    await box('A file for chart').setInputFiles('test/tables/samples/designer.xlsx');
    await press('Modifiers');
    await soon(() => box('chart: ego whip, thought shield').inputValue()).toBe('1');
  });

  test('drafts outlast a wrong pick, a reload and someone’s link, and undo goes edit by edit', {
    tags: 'slow',
  }, async () => {
    const { link, storage } = stored('studio.json');
    const seed = (value) => localStorage.length === 0 && localStorage.setItem('psiduel', value);
    const { page, box, press, see, type } = await visit(
      linkTo(`${SMALL}cases: [{ name: One }, { name: Two }]`),
      { before: [seed, storage.psiduel] },
    );
    await type(COST, '6');
    await box(ENTRY).focus();
    await type(COST, '7');
    await box('Case').selectOption('2');
    await type(COST, '8');
    await box('Case').selectOption('1');
    expect(await box(COST).inputValue()).toBe('7');
    await press('Start from…');
    await press(/^What is a riposte worth/);
    await page.reload();
    await see('Edits go to riposte.yaml');
    await page.goBack();
    await soon(() => box(COST).inputValue()).toBe('7');
    await page.goto(home() + link);
    await soon(() => box('chart: psychic crush, empty mind').inputValue()).toBe('+4');
    await see('rules only, compared with');
    await page.goto(home());
    await press('Undo');
    expect(await box('Case').inputValue()).toBe('2');
    await press('Undo');
    await soon(() => box(COST).inputValue()).toBe('6');

    await press('Drafts…');
    await press(/^Crush or blast/);
    await soon(() => box('chart: mind blast, empty mind').inputValue()).toBe('lots');
    await see('but found lots');
    expect(await page.locator('.results figure').count()).toBe(0);
  });

  test('a name is redefined with one click, completed, checked and played, and a link’s text is only ever rules', {
    tags: 'slow',
  }, async () => {
    const doubling = Array.from({ length: 40 }, (_, at) => `f${at + 1} = f${at} + f${at}`).join('\n');
    const withRules = (text) => linkTo(`${SMALL}rules: { procedure: ${JSON.stringify(text)} }`);
    const { page, press, see, figures, saved } = await visit(linkTo(SMALL));
    const before = await figures();
    await press('Procedure');
    await page.locator('.cm-content').waitFor();
    await press('Redefine dc');
    await page.keyboard.type(' + attacker.lev', { delay: 30 });
    await soon(() => page.locator('.cm-lintRange-error').allTextContents()).toEqual(['attacker.lev']);
    await see('Procedure ⚠');
    await page.getByRole('option', { name: 'level', exact: true }).click();
    await soon(figures).not.toBe(before);
    expect(await saved()).toBe(`${SMALL}rules:\n  procedure: |\n    dc = usual + attacker.level\n`);

    await page.goto(withRules(`f0 = round\n${doubling}\ndc = usual + f40`));
    await soon(() => page.locator('.faults').textContent()).toMatch(/limit|too /);
    await page.goto(withRules(`step start:\n  usual\n  say "'+(top.ran=1)+'<img src=x onerror=top.ran=1>"`));
    await press('Read a duel');
    await see('<img src=x');
    expect(await page.evaluate(() => top.ran)).toBeUndefined();
  });

  test('modes and members come and go, a monster is picked, and best play is worked out on request', {
    tags: 'slow',
  }, async () => {
    const text = SMALL.replace('[psychic-crush, ego-whip]', 'all');
    const { page, box, press, see, saved, type } = await visit(
      linkTo(`${text}maxRounds: 5\nsearchEffort: 0.01\n`),
    );
    await press('Add, rename or remove attacks…');
    await box('Name of the new mode').fill('Brain Lock');
    await press('Add');
    await see(/^6 match-ups/);
    await type('Name of mind-blast', 'Scream');
    await press('Remove mind thrust');
    await see(/^5 match-ups/);
    await press('Close');
    await page.locator('.plot').getByText('Scream').first().waitFor();
    space.write('modes.yaml', await saved(/^The house rule/));
    expect(Object.keys((await space.json('rules', 'modes.yaml')).tables.attacks)).toEqual([
      'ego-whip',
      'id-insinuation',
      'mind-blast',
      'psychic-crush',
      'brain-lock',
    ]);

    await press('What to vary');
    await press('Stop varying A’s attack');
    await press('Combatants');
    await press('B');
    await press('Add a member');
    await box('Monster').selectOption('intellect-devourer');
    await see(/^B2: Intellect/i);
    await press('Remove this member');
    await press('A');
    await box('Play').selectOption('best');
    await press('Work it out');
    await see(/^1 match-up/);
    expect(String(await saved())).toContain('play: best');
  });

  test('on a phone with Safari’s limits and no WebAssembly, a chart stays in view and a link is copied', {
    tags: 'slow',
  }, async () => {
    const strict = () => {
      for (const name of ['WebAssembly', 'CompressionStream', 'DecompressionStream']) delete window[name];
      history.replaceState = () => {
        throw new DOMException('Too often', 'SecurityError');
      };
      if (!navigator.clipboard) return;
      navigator.clipboard.writeText = async (text) => {
        if (window.event?.type !== 'click') throw new DOMException('Too late', 'NotAllowedError');
        window.copied = text;
      };
    };
    const { page, box, press, see, type } = await visit(linkTo(SMALL), {
      before: [strict],
      viewport: { width: 390, height: 760 },
    });
    await page.locator('.plot svg').first().waitFor();
    await see('no WebAssembly');
    await press('Rules');
    await type(COST, '9');
    const [chart, pane] = await Promise.all(
      ['.plot', '.results'].map((each) => page.locator(each).first().boundingBox()),
    );
    expect(chart.y).toBeGreaterThanOrEqual(pane.y);
    expect(chart.y + chart.height / 2).toBeLessThan(pane.y + pane.height);
    await press('Copy link');
    await see('Copied a link');
    const link = await page.evaluate(() => window.copied);
    await page.goto('about:blank');
    await page.goto(link);
    expect(await box(COST).inputValue()).toBe('9');
  });

  test('every study on offer is opened, edited, saved and opened again with nothing lost', {
    tags: 'slow',
  }, async () => {
    // Workers that never answer, so that the time goes to the files and not to duels.
    const idle = () => {
      Worker.prototype.postMessage = () => {};
    };
    const { page, box } = await visit(linkTo(SMALL), { before: [idle] });
    const press = (text) => page.locator('button', { hasText: text }).dispatchEvent('click');
    const save = async () => {
      await press('Save…');
      const [file] = await Promise.all([page.waitForEvent('download'), press('Your file')]);
      const [name, buffer] = [file.suggestedFilename(), readFileSync(await file.path())];
      const contents = name.endsWith('.zip') ? Object.values(unzipSync(buffer)) : [buffer];
      return { name, buffer, texts: contents.map((each) => strFromU8(each)) };
    };
    const paths = ['experiments', 'experiments/cookbook'].flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => name.endsWith('.yaml'))
        .map((name) => `${folder}/${name}`),
    );
    expect(paths.length).toBeGreaterThan(25);
    await press('Settings');
    for (const path of paths) {
      await press('Start from…');
      await press(new RegExp(` ${basename(path)}$`));
      await box('Search effort').fill('lots');
      const { name, buffer, texts } = await save();
      expect(texts[0].split(/^ *searchEffort: lots\n|, searchEffort: lots/m)).toHaveLength(2);
      expect(texts[0].replace(/^ *searchEffort: lots\n|, searchEffort: lots/m, '')).toBe(
        readFileSync(path, 'utf8'),
      );
      await box('Files to open').setInputFiles({ name, buffer, mimeType: 'text/plain' });
      await page.locator('button:text-is("Undo"):disabled').waitFor();
      expect((await save()).texts).toEqual(texts);
    }
  });

  test('a slow study does not land on one that is picked later', { tags: 'slow' }, async () => {
    const { page, press, see, settled } = await visit(linkTo(SMALL.replace('duels: 500', 'duels: 1e9')));
    await see(/sharpening/);
    await press('Start from…');
    await press('OtherSpace');
    await settled();
    await see(/^30 match-ups/);
    expect(await page.locator('.results').textContent()).not.toMatch(/Small|whip/);
  });

  test('the editions are drawn side by side, and saved with every case', { tags: 'slow' }, async () => {
    const text = readFileSync('experiments/editions.yaml', 'utf8').replace(/^duels: .*/m, 'duels: 50');
    const { page, see, saved, settled } = await visit(linkTo(text));
    await settled();
    await see('Side by side');
    await soon(() => page.locator('.plot').first().textContent()).toMatch(/OD&D.*3\.0|3\.0.*OD&D/s);
    expect(await saved()).toBe(text);
  });
});
