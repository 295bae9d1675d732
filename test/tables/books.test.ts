// The headings, layouts and notation that books print.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { RULESETS } from '../../src/engine/rulesets/index.js';
import { filesIn } from '../../src/experiment/input/files.js';
import { contextOf } from '../../src/experiment/plan/context.js';
import { rulebookOf } from '../../src/experiment/plan/house-rules.js';
import { rulebookAlone } from '../../src/experiment/plan/rulesets.js';
import { toTerminal } from '../../src/reports/formats/terminal.js';
import { rulebookReport } from '../../src/reports/rulebook.js';
import { loadTable } from '../support/tables.js';

async function read(table, text, wanted) {
  const { changes, warnings } = await loadTable(table, text);
  expect({ changes, warnings }).toEqual({ changes: wanted, warnings: [] });
}
const ranges = (short, medium, long) => ({
  'ego-whip.shortRange': short,
  'ego-whip.mediumRange': medium,
  'ego-whip.range': long,
});

describe('units', () => {
  test.each([
    'Mode,Range (yards)\nEgo Whip,10/20/30',
    'Mode,Range in yards\nEgo Whip,10 / 20 / 30',
    'Mode,Range [yd]†\nEgo Whip,10/20/30',
    'Mode,Range (m)\nEgo Whip,10/20/30 yds.',
    'Mode,Range\nEgo Whip,3"/6"/9"',
    'Mode,Short（yd）,Medium (yd),Long (yd)\nEgo Whip,１０,2.0E+01,+30',
    'Mode,Range (inches)\nEgo Whip,3/6/9',
    'mode,short_yd,medium_yd,long_yd\nego_whip,10,20,30',
    'Mode,Range (yards),,,Cost\n,Short,Medium,Long,\nEgo Whip,10,20,30,7',
    'Mode,Short,Medium,Long\n,yd,(yd),yards\nEgo Whip,10,20,30',
    'Attack modes (ranges in yards)\nMode,S,M,L\nEgo Whip,10,20,30',
    'Mode,Short,Medium,Long\nEgo Whip,10,20,30\nAll ranges are in yards.',
    'Mode,Short,Medium,Long\nEgo Whip,10,20,30\nRanges: yards',
    'Modes, in yds\nMode,Short,Medium,Long\nEgo Whip,10,20,30',
    'Mode,Range*\nEgo Whip,10/20/30\n* In yards',
    'Mode,Range (yd)\nEgo Whip,10/20/30\nMovement is in squares.',
    'Mode,Range\nEgo Whip,30/60/90\nIt must be seen within 10 yards.',
    'Mode,Ego Whip\nShort (yd),10\nMedium (yd),20\nLong (yd),30',
  ])('%j', (text) => read('adnd1.attacks', text, ranges(30, 60, 90)));

  test('metres', () => read('dnd3.attacks', 'Mode,Range (m)\nMind Blast,9.144', { 'mind-blast.range': 30 }));
  test('a table of single fields', () => read('dnd3.melee', 'Rule,Value\nReach (yd),2', { reach: 6 }));
});

test.each([
  [
    'adnd1.attacks',
    'Mode,Point Cost,Short,Medium,Long\nE. Psychic Crush,14,6",—,—',
    { 'psychic-crush.range': 60 },
  ],
  [
    'darksun.attacks',
    'Mode,PSP Cost,PSP Damage\nEgo Whip,5 PSPs,2-8\nMind Thrust,None,2–7',
    { 'ego-whip.cost': 5, 'ego-whip.damage': '2d4', 'mind-thrust.cost': 0, 'mind-thrust.damage': '1d6+1' },
  ],
  [
    'dnd3.attacks',
    'Attack,,Ability,Power\nMode††,Range,Damage,Points\nEgo Whip,30 ft. cone**,1d6 Wisdom†,4',
    {
      'ego-whip.range': 30,
      'ego-whip.cone': true,
      'ego-whip.damage': '1d6',
      'ego-whip.ability': 'wis',
      'ego-whip.cost': 4,
    },
  ],
  ['dnd3.attacks', 'Mode,Level,Stun\nMind Blast,3rd,—', { 'mind-blast.level': 3, 'mind-blast.stun': null }],
  [
    'dnd3.defenses',
    'Defense Mode;Secondary Protection;Power Points\nEmpty Mind;None;1\nTower of Iron Will;4 mental hardness*, 15-ft. radius**;5\nNonpsionic buffer;Ability damage=stun†;n/a',
    { 'tower-of-iron-will.hardness': 4, 'tower-of-iron-will.aura': 15 },
  ],
  ['dnd3.psion', 'Level,Will Save,Power Points/Day\n1st,+2,5\n2nd,+4,3', { '1.points': 5, '2.baseWill': 4 }],
  ['dnd3.psion', 'Level,1st,2nd\nPoints,5,3\nWill,2,4', { '1.points': 5, '2.baseWill': 4 }],
  ['dnd3.bonusPoints', 'Score,1st–2nd,3rd–4th\n12–13,2,—', { '12-13.1-2': 2 }],
  ['dnd3.bonusPoints', 'Level,20–21,22–23\n1–2,4,3', { '20-21.1-2': 4 }],
  ['dnd3.bonusPoints', 'score_min,score_max,levels_1_2,levels_3_4\n12,13,2,0', { '12-13.1-2': 2 }],
  [
    'dnd3.chart',
    'Higher favours the attacker\nAttack,Defense,Modifier\nEgo Whip,Empty Mind,5\n,Mental Barrier,±0',
    { 'ego-whip.empty-mind': 5, 'ego-whip.mental-barrier': 0 },
  ],
  ['dnd3.psion', 'Level,PSP\n1,5\n2,6', { '1.points': 5, '2.points': 6 }],
  ['adnd2.psp', 'Wisdom,PSPs\n15,21', { '15.base': 21 }],
  ['darksun.saves', 'XP,Level,Save\n0,1-4,16', { '1-4': 16 }],
  ['darksun.saves', 'Level,Save\n4-Jan,16\nMay-08,3', { '1-4': 16, '5-8': 3 }],
  ['dnd3.attacks', 'Mode,Damage\nMind Blast,8-Feb', { 'mind-blast.damage': '2d4' }],
  ['dnd3.defenses', 'Mode,Hardness\nEmpty Mind,1-4', { 'empty-mind.hardness': '1d4' }],
  [
    'dnd3.attacks',
    'Mode;Range\nMind Blast;1.200\nEgo Whip;12,5',
    { 'mind-blast.range': 1200, 'ego-whip.range': 12.5 },
  ],
  ['dnd3.attacks', 'Mode,Cost\n---,---\nEgo Whip,2', { 'ego-whip.cost': 2 }],
  ['odnd.potential', 'Potential,Value\n0,5', { 100: 5 }],
  [
    'dnd3.attacks',
    'Mode,Cost\nMind Blast,8\nEgo Whip may cost 4 in the next draft',
    { 'mind-blast.cost': 8 },
  ],
  ['darksun.saves', 'Level,1-4,5-8\nSave,16,14', { '1-4': 16 }],
  ['odnd.potential', 'Psychic potential,Bonus\n91–99,+2%\n00,+4%', { 100: 4 }],
  ['odnd.potential', '91–99,5\n100,3', { '91-99': 5 }],
  ['odnd.defenseless', 'Strength,Attack,91-99,00\nup to 25,Ego Whip,5,6', { '1-25.ego-whip.100': 6 }],
  [
    'adnd1.matrix',
    'Attack,Mind Blank\n01-25\nEgo Whip,9\nStrength 26-50\nEgo Whip,1',
    { '1-25.ego-whip.mind-blank': 9, '26-50.ego-whip.mind-blank': 1 },
  ],
  [
    'adnd1.matrix',
    'Band,Attack,Mind Blank\n1-25,Mind Thrust,12\n,Ego Whip,8\n,Mind Thrust,1\n26-50,Ego Whip,12',
    { '26-50.mind-thrust.mind-blank': 1 },
  ],
  ['adnd1.matrix', 'Band,Letter,Name,Mind Blank\n126 & up,C,Ego Whip,9', { '126+.ego-whip.mind-blank': 9 }],
  [
    'adnd1.matrix',
    'Band,Defense,Ego Whip,Mind Thrust\n1-25,Mind Blank,9,12',
    { '1-25.ego-whip.mind-blank': 9 },
  ],
  [
    'adnd1.blastEffects',
    'Total,Death,Coma,Sleep,Stun\n0-5,01-85,86-00,—,—',
    { '0-5.86-99': null, '0-5.100': null, '0-5.86-100': 'coma' },
  ],
])('%s: %j', read);

describe('a stated sign', () => {
  const TABLE = ',Empty Mind\nEgo Whip,5';
  test.each([
    [`${TABLE}\nPositive modifiers favor the defender.`, -5],
    [`Lower is better for the attacker${TABLE}`, -5],
    [`Chart (+ favours the defense)\n${TABLE}`, -5],
    [`Negative numbers help the defender\n${TABLE}`, 5],
    [`Higher favours the attacker; lower favours the defender\n${TABLE}`, 5],
    [',Empty Mind,Notes\nEgo Whip,5,high hurts the attacker', -5],
  ])('%j', async (text, entry) => {
    const { changes, notes } = await loadTable('dnd3.chart', text);
    expect(changes).toEqual({ 'ego-whip.empty-mind': entry });
    expect(notes.join()).not.toMatch(/does not state/);
  });

  test('is refused if `higherFavours` says otherwise', () =>
    expect(
      loadTable('dnd3.chart', `Higher favours the defender\n${TABLE}`, { higherFavours: 'attacker' }),
    ).rejects.toThrow(/`Higher favours the defender`.*`higherFavours: attacker`; keep one of them/));
});

describe('short names', () => {
  const TEN = Object.fromEntries(
    ['mind-blank', 'thought-shield', 'mental-barrier', 'intellect-fortress', 'tower-of-iron-will'].flatMap(
      (defense, at) => [
        [`mind-thrust.${defense}`, at + 1],
        [`psychic-crush.${defense}`, -at - 1],
      ],
    ),
  );
  const withKey = readFileSync('test/tables/samples/initials.csv', 'utf8');

  test('by the key under the table', () => read('adnd2.chart', withKey, TEN));
  test('by the usual initials, which are spelt out', async () =>
    expect(await loadTable('adnd2.chart', withKey.replace(/^.*:.*$/gm, ''))).toMatchObject({
      changes: TEN,
      notes: expect.arrayContaining([expect.stringContaining('`MB` as mental-barrier')]),
    }));
  test.each([
    ',MB\nWh,9\nKey: Wh = Ego Whip; MB = Mind Blank',
    ',MB\nWh,9\nWh,Ego Whip\nMB,Mind Blank',
    '| | MB |\n|-|-|\n| EW | 9 |\n\nEW: Ego Whip\nMB: Mind Blank',
    ',m-\new,9',
    ',Mind Blank0\nEgo Whip 4,9',
  ])('%j', (text) => read('adnd2.chart', text, { 'ego-whip.mind-blank': 9 }));
  test('the same initials for an attack and a defense', () =>
    read('dnd3.chart', ',EM,MB\nMB,9,8\nEW,7,6', {
      'mind-blast.empty-mind': 9,
      'mind-blast.mental-barrier': 8,
      'ego-whip.empty-mind': 7,
      'ego-whip.mental-barrier': 6,
    }));
  test('with their costs, in the table of modes', () =>
    read('dnd3.attacks', 'Mode,Damage\nEgo Whip3,1d8\nMind Blast9,1d6', {
      'ego-whip.damage': '1d8',
      'mind-blast.damage': '1d6',
    }));
});

test.each([
  ['dnd3.psion', 'XP,Level,PSP\n0,1,5\n"1,000",2,6', { '1.points': 5, '2.points': 6 }, ['XP']],
  ['darksun.psionicist', 'Level,XP,PSP\n1-2,0,5', {}, ['XP', 'PSP']],
  [
    'dnd3.attacks',
    'Mode,Cost,Old cost,Rating\nEgo Whip,2,3,4',
    { 'ego-whip.cost': 2 },
    ['Old cost', 'Rating'],
  ],
])('%s: %j is read, and its unused columns are named', async (table, text, wanted, unused) => {
  const { changes, warnings } = await loadTable(table, text);
  expect(changes).toEqual(wanted);
  expect(warnings).toEqual(unused.map((name) => expect.stringContaining(`\`${name}\` is passed over`)));
});

test('what stands beside a table is named in one note', async () =>
  expect(
    (
      await loadTable(
        'dnd3.attacks',
        'Mode,Cost,Notes\nEgo Whip,2,x\nMind Blast,8,y\nTotal,10,\nFrom my notebook',
      )
    ).notes,
  ).toEqual([
    'table: passed over the line `Total, 10`, the line `From my notebook` and the column `Notes`.',
  ]));

test.each([
  ['dnd3.attacks', 'Mode,Range (new)\nMind Blast,12', /`new` .* is passed over; distances are in feet/],
])('%s: %j gets one warning', async (table, text, message) =>
  expect((await loadTable(table, text)).warnings).toEqual([expect.stringMatching(message)]),
);

test.each([
  ['dnd3.attacks', 'Mode;Range (yd)\nMind Blast;1.200', /could be 1.2 or 1200/],
  ['dnd3.attacks', 'Mode,Cots,Damage\nMind Blast,1,1d4\nEgo Whip,2,1d4', /1:2: .*did you mean `cost`/],
  [
    'dnd3.attacks',
    'Mode,Cost,PSP Cost\nMind Blast,1,1\nEgo Whip,2,2',
    /`PSP Cost` is given twice; the first is in column 2/,
  ],
  ['dnd3.attacks', 'Mode,Range\nMind Blast,6"\nEgo Whip,3"', /no scale for inches/],
  ['dnd3.attacks', 'Mode,Range\nMind Blast,—', /range: expected a distance/],
  ['dnd3.attacks', 'Mode,Damage\nMind Blast,02/08/25', /is a date.*2d4/],
  ['adnd1.matrix', 'Attack,Mind Blank\n1-25\nEgo Whip,9\n1/2/2026\nMind Thrust,1', /4:\d: .*is a date/],
  [
    'dnd3.attacks',
    'Mode,Range (squares)\nMind Blast,12\nEgo Whip,6',
    /`squares` .* give the distances in ft, yd or m/,
  ],
  ...[
    'Ranges are in hexes',
    'Ranges are in tens of feet',
    'Movement is in yards',
    'Mind blast’s range is in yards',
    '* In yards',
    'Ranges are in yards\nWidths are in feet',
  ].map((note) => [
    'dnd3.attacks',
    `Mode,Range\nMind Blast,12*\nEgo Whip,6\n${note}`,
    /the unit of its distances in doubt/,
  ]),
  ['dnd3.attacks', 'Mode,Damage\nMind Blast,3-12', /could be 3d4 or 1d10\+2/],
  ['dnd3.attacks', 'Mode;Cost\nMind Blast;2\nEgo Whip,4', /3:1: .*`Ego Whip,4` looks like a row/],
  ['dnd3.attacks', 'Ego Whip,4\nMode,Cost\nMind Blast,2', /1:1: .*`Ego Whip, 4` looks like a row/],
  ['adnd1.matrix', 'Band,Attack,Mind Blank\n1-25,Psychic Crush,00', /could be 0 or 100/],
  ['dnd3.attacks', 'Mode,Drain,Damage\nMind Blast,2,1d4', /`Drain` could be `cost`.*`Notes`/],
  ['darksun.attacks', 'Mode,Cost,Harm\nEgo Whip,2,1d4', /`Harm` could be `damage`/],
  ['adnd2.chart', ',MB,TS\nEW,1,2', /`MB` could be mind-blank or mental-barrier/],
  ['adnd1.attacks', 'Mode,Range\nEgo Whip,4/8/2012', /is a date/],
  ['dnd3.attacks', 'Mode,Damage\nMind Blast,1d4 * foe.level / 4', /2:2: .*`foe`/],
  ['dnd3.attacks', 'Mode   Cost\nEgo Whip   4', /1:1: `Mode Cost` is all one cell/],
  ['dnd3.chart', 'Attack,F\nEgo Whip,1\nMind Blast,2', /1:2: .*`F` is not in this table/],
  [
    'dnd3.chart',
    'Higher favours the defender\n,Empty Mind\nEgo Whip,1\nHigher favours the attacker',
    /keep one of them/,
  ],
  ['dnd3.bonusPoints', 'Score,First\n12-13,2\n14-15,4', /1:2: .*expected a band .* `First`/],
  ['dnd3.bonusPoints', 'Score,1 2,3-4\n12-13,2,1', /1:2: .*expected a band .* `1 2`/],
  ['darksun.saves', 'Level,Poison,Spell\n1-4,13,15', /could be those under `Poison` or `Spell`/],
])('%s: %j gets one error', async (table, text, message) => {
  const error = await loadTable(table, text).catch((thrown) => thrown);
  expect(error.message.split('\n')).toEqual([expect.stringMatching(message)]);
});

test('a table of one’s own is refused if its bands became whole dates, and may have a name like a month’s', async () => {
  const own = (text) =>
    rulebookAlone(
      'h.yaml',
      contextOf(
        filesIn(
          new Map([
            ['h.yaml', 'extends: dnd3\ntables: { armor: a.csv }'],
            ['a.csv', text],
          ]),
        ),
      ),
    );
  await expect(own('Level,Armor\n2026-01-04,1\n2026-05-08,2')).rejects.toThrow(/`2026-01-04` is a date/);
  expect((await own('Rank,Armor\nNovice 2,1\nMaster,5')).tables.tables.armor).toEqual({
    'novice-2': 1,
    master: 5,
  });
});

test('`rules` prints a matrix with a row for each band and attack', () => {
  const adnd1 = RULESETS.find(({ facts }) => facts.id === 'adnd1');
  const printed = toTerminal(rulebookReport(rulebookOf(adnd1)), { columns: 100, bold: String });
  expect(printed).toMatch(/^1-25 +psionic-blast +3 +7 +4 +1 +0\n +mind-thrust +12 +4 +0 +0 +1$/m);
  expect(printed.split('\n').filter((line) => line.length > 100)).toEqual([]);
});
