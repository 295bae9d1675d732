// Cells share their parts, and each is worked out from how it differs from the one before. None may keep what was another's.
import { expect, test } from 'vitest';
import { DUEL } from '../support/cli.js';
import { plan, run } from '../support/run.js';

const SWEEPS = {
  'numbers of each side': { 'a.points': [2, 30], 'b.abilities.wis': [8, 18], 'both.level': [1, 9] },
  'tactics and settings': {
    'a.attack': ['ego-whip', 'counter', ['mind-blast if round < 2', 'mind-thrust']],
    'b.defense': ['none', 'mental-barrier'],
    surprise: ['none', 'b'],
  },
  'rules and sizes of groups': {
    'rules.attacks.ego-whip.cost': [1, 9],
    'b.count': [1, 2, 3],
    'b.psionic': [true, false],
  },
};

async function cellsOf(vary) {
  const file = { ...DUEL, duels: 200, vary };
  const [{ cells: planned }, { cells }] = [await plan(file), await run(file)];
  const nameOf = ({ axes }) => JSON.stringify(Object.entries(axes).sort());
  return Object.fromEntries(
    cells.map((cell, at) => [nameOf(cell), { ...cell, reads: planned[at].compiled.reads }]),
  );
}

test.each(Object.entries(SWEEPS))('a cell is the same whichever came before it, over %s', async (_, vary) => {
  const backward = Object.entries(vary).map(([path, values]) => [path, values.toReversed()]);
  expect(await cellsOf(Object.fromEntries(backward.toReversed()))).toEqual(await cellsOf(vary));
});

test('a warning about a side is counted for every cell that shares the side', async () => {
  const { warnings } = await plan({ ...DUEL, vary: { 'a.points': [0, 30], 'b.points': [10, 20, 30] } });
  expect(warnings).toEqual([expect.stringContaining('in 3 match-ups')]);
});
