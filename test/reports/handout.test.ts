import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RULESET_IDS } from '../../src/engine/rulesets/index.js';
import { readRulebook } from '../../src/node/house-rules.js';
import { toMarkdown } from '../../src/reports/formats/markdown.js';
import { handoutOf } from '../../src/reports/handout/handout.js';
import { handoutHtml } from '../../src/reports/handout/html.js';
import { workspace } from '../support/cli.js';
import { blocksIn } from '../support/report.js';

async function handoutFor(houseRule) {
  const { rulebook } = await readRulebook(workspace({ 'house.yaml': houseRule }).path('house.yaml'));
  return handoutOf(rulebook).report;
}

const changedIn = (handout) =>
  blocksIn(handout, 'table').flatMap(({ title, rows, stressed }) =>
    rows
      .flat()
      .flatMap((text, index) => (stressed.flat()[index] ? `${title}: ${text.replace(/†$/, '')}` : [])),
  );

test('changes are listed in words, and marked in the finished tables', async () => {
  const handout = await handoutFor({
    extends: 'dnd3',
    attacks: { 'ego-whip': { cost: 1, damage: '1d4 + attacker.level / 4' }, 'mind-thrust': null },
    defenses: { 'thought-shield': { hardness: 2 } },
    chart: { 'psychic-crush': { 'empty-mind': 3 } },
    psion: { 5: { points: 12 } },
  });
  expect(blocksIn(handout, 'list')[0].items).toEqual([
    'Ego whip costs 1, not 3.',
    'Ego whip deals 1d4 + the attacker’s level ÷ 4 damage, not 1d4.',
    'Mind thrust is no longer among the attacks.',
    'Thought shield’s hardness is 2, not 1.',
    'In the table “DC modifiers”, psychic crush against empty mind is +3, not −5.',
    'In the table “Psion”, the entry for points at level 5 is 12, not 10.',
  ]);
  expect(changedIn(handout)).toEqual([
    'Attack modes: 1',
    'Attack modes: 1d4 + the attacker’s level ÷ 4',
    'Defense modes: 2',
    'DC modifiers: +3',
    'Psion: 12',
  ]);
  expect(toMarkdown(handout)).toContain('| Mind blast | 9 | 1d4 | Cha | 3d4 |');
  expect(JSON.stringify(blocksIn(handout, 'table'))).not.toContain('thrust');
});

test('a new mode is one change, and its name stays text', async () => {
  const name = '<script>a|b';
  const row = { lance: 0 };
  const attacks = ['ego-whip', 'id-insinuation', 'mind-blast', 'mind-thrust', 'psychic-crush'];
  const handout = await handoutFor({
    extends: 'dnd3',
    name,
    defenses: { lance: { name, cost: 2, hardness: 1 } },
    chart: Object.fromEntries(attacks.map((attack) => [attack, row])),
  });
  expect(blocksIn(handout, 'list')[0].items).toEqual([`${name} is a new defense: cost 2, hardness 1.`]);
  expect(handoutHtml({ report: handout })).not.toContain('<script');
  expect(toMarkdown(handout)).toContain('| **&lt;script>a\\|b†** | **2†** |');
});

test('many changes to the modes are counted, and a mode that goes is still named', async () => {
  const free = { cost: 0, damage: '1d8' };
  const attacks = { 'ego-whip': free, 'mind-blast': free, 'mind-thrust': free, 'psychic-crush': free };
  const handout = await handoutFor({ extends: 'dnd3', attacks: { ...attacks, 'id-insinuation': null } });
  expect(blocksIn(handout, 'list')[0].items).toEqual([
    '8 entries of the table “Attack modes” have changed.',
    'Id insinuation is no longer among the attacks.',
  ]);
  expect(changedIn(handout)).toHaveLength(8);
});

test('every ruleset and shipped house rule has a handout', async () => {
  const files = readdirSync('experiments/house-rules').map((name) => `experiments/house-rules/${name}`);
  for (const name of [...RULESET_IDS.filter((id) => id !== 'blank'), ...files]) {
    const handout = handoutOf((await readRulebook(name)).rulebook).report;
    expect(blocksIn(handout, 'table').length, name).toBeGreaterThan(0);
    expect(toMarkdown(handout) + handoutHtml({ report: handout }), name).not.toMatch(
      /undefined|\[object|NaN|null/,
    );
  }
});

test('the command replaces an earlier handout, and no other file', async () => {
  const table = '| Attack | Cost |\n|---|---|\n| Ego whip | 1 |\n';
  const space = workspace({ 'house.yaml': { extends: 'dnd3', attacks: 'attacks.md' }, 'attacks.md': table });
  const write = (file) => space.psiduel('rules', 'house.yaml', '--handout', file);
  const [kept, unknown, written] = await Promise.all(['attacks.md', 'page.pdf', 'page.html'].map(write));
  expect([kept.status, unknown.status, written.status, (await write('page.html')).status]).toEqual([
    2, 2, 0, 0,
  ]);
  expect(space.read('attacks.md')).toBe(table);
  expect(space.read('page.html')).toContain('<li>Ego whip costs 1, not 3.</li>');
});
