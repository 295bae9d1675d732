import { describe, expect, test } from 'vitest';
import { playInWords } from '../../src/reports/study/play.js';
import { searchKey } from '../../src/studio/jobs/kept-play.js';
import { BROWSER } from '../support/browser.js';
import { plan, runCell } from '../support/run.js';
import { servedStudio } from '../support/studio.js';

const { linkTo, follow } = servedStudio();

const psions = (effort) => `ruleset: dnd3
duels: 500
maxRounds: 6
searchEffort: ${effort}
both: { class: psion, level: 10 }
a: { play: best }
b: { play: safe }
`;

test('kept play is of the whole day, and outlasts what cannot change it', async () => {
  const keyOf = async (more) => searchKey((await plan(psions(1) + more)).cells[0]);
  const day = (second) => `fights: [{}, ${second}]\n`;
  const keys = ['{}', '{ rest: { hours: 8 } }', '{ b: { level: 4 } }', '{ surprise: a }'].map(day).map(keyOf);
  expect(new Set(await Promise.all(keys)).size).toBe(4);
  expect(await keyOf(`${day('{}')}name: Another\nbyRound: [2]\n`)).toBe(await keys[0]);
});

describe.runIf(BROWSER)('best play in the browser', { tags: 'slow' }, () => {
  test('can be stopped, and then learns what the command line learns', async () => {
    const { page, box, press, see, settled } = await follow(linkTo(psions(500)));
    await press('Work it out');
    await page.locator('progress').waitFor();
    await press('Stop');
    await press('Settings');
    await box('Search effort').fill('0.01');
    await press('Work it out');
    await see(/^1 match-up/);
    await settled();
    await press('Best play');
    const cell = await runCell(psions(0.01));
    expect(cell.play.method).toBe('learned');
    await see(playInWords([cell]));
  });
});
