// Rule text arrives in links from strangers, so no name or string in it may mean anything to JavaScript.
import { afterEach, expect, test } from 'vitest';
import { replayCell } from '../../src/sim/replay.js';
import { plan, runCell } from '../support/run.js';
import { lines, resultOf, under } from './support.js';

const NAMES = ['constructor', '__proto__', 'toString', 'globalThis', 'N'];
const STRINGS = [
  "'; globalThis.reached = true; '",
  '`; globalThis.reached = true; `',
  '\\',
  '\\u0022; globalThis.reached = true; //',
  '*/ globalThis.reached = true; /*',
  'x\u2028globalThis.reached = true',
  '$& $1 $` </script>',
  '__proto__',
  'constructor',
];

const inherited = () => [Object, Object.prototype, Array.prototype].map((each) => Reflect.ownKeys(each));
const before = inherited();

afterEach(() => {
  expect(globalThis.reached).toBeUndefined();
  expect(inherited()).toEqual(before);
});

const game = (...texts) => lines(...texts, 'step start: do nothing', 'stalemate = false');

test.each(NAMES)('`%s` is a name like any other', async (name) => {
  const procedure = game(
    `each has ${name} = 2`,
    `${name}(${name}) = ${name} + 1`,
    `step ${name}:`,
    `  let ${name} = a.${name} + b["${name}"]`,
    `  count hits for a: ${name}`,
    'step round:',
    `  a.${name} += ${name}(4)`,
    `  ${name}`,
    `  for each ${name}: count damage for ${name}: ${name}.${name}`,
  );
  for (const engine of ['vector', 'scalar', 'exact']) {
    const { metrics } = await runCell(under(procedure), { engine, duels: 8 });
    expect([metrics.hitsA.value, metrics.damageA.value, metrics.damageB.value]).toEqual([9, 7, 2]);
  }
});

test.each(NAMES.slice(0, 3))('`%s` means nothing until it is defined', async (name) => {
  const holders = [
    '',
    'a.',
    'a.sheet.',
    'a.weapon.',
    'attack.',
    'attacks.',
    'rulings.',
    'chart[attack].',
    'everyone.',
  ];
  const texts = [
    ...holders.map((holder) => `dc = ${holder}${name}`),
    ...['a', 'attack', 'chart', 'chart[attack]'].map((holder) => `dc = ${holder}["${name}"]`),
    ...[name, `a.${name} = 1`, `count ${name} for a`, `choose ${name}`, `let x = no ${name}`].map(
      (line) => `step hit: ${line}`,
    ),
    `dc = ${name}(1 for who in everyone)`,
  ];
  for (const text of texts) expect(await resultOf(under(text)), text).toBe('refused');
});

test.each(NAMES.slice(0, 3))('a key `%s` that comes up only in play finds nothing', async (name) => {
  const rules = { tables: { bonus: { fire: 3 } } };
  const procedure = game(
    'the duel has key = "fire"',
    'step round:',
    `  key = "${name}"`,
    '  count hits for a: 1 + bonus[key]',
  );
  expect((await runCell(under(procedure, { rules }), { duels: 8 })).metrics.hitsA.value).toBe(1);
});

// A name that is declared in YAML starts with a letter.
test.each(['constructor', 'toString', 'hasOwnProperty'])('`%s` can be declared', async (name) => {
  const rules = {
    numbers: { [name]: 1 },
    sheet: { [name]: 10 },
    columns: { attacks: { [name]: 100 } },
    tables: { bonus: { [name]: 1000 } },
  };
  const procedure = game(
    `metric ${name} "Odd"`,
    'step round:',
    '  for each attacker:',
    '    choose attack',
    `    count ${name} for attacker: ${name} + a.${name} + attack.${name} + bonus.${name.toLowerCase()}`,
  );
  expect((await runCell(under(procedure, { rules }), { duels: 8 })).metrics[`${name}A`].value).toBe(1111);
});

test.each(STRINGS)('%j stays text', async (text) => {
  const procedure = game(
    `metric odd "${text}"`,
    `the duel has word = "${text}"`,
    'step round:',
    `  say "${text}$\{round}${text}"`,
    `  if word = "${text}": count odd for a`,
    `  if d1 = 1: a wins by "${text}"`,
  );
  const [cell] = (await plan(under(procedure))).cells;
  const replay = replayCell(cell, 1);
  expect(replay.lines).toContain(`  ${text}$1${text}`);
  expect([replay.ending, replay.counts.oddA]).toEqual([`winA:${text}`, 1]);
  for (const engine of ['vector', 'scalar', 'exact'])
    expect((await runCell(under(procedure), { engine, duels: 8 })).endings[`winA:${text}`].value).toBe(1);
});
