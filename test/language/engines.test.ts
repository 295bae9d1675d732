// The engines agree with each other, and with a plain interpreter, on rule text that nobody wrote.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holds } from '../support/arbitraries.js';
import { plan } from '../support/run.js';
import { compareEngines } from './generated/compare.js';
import { amendedGame, experimentOf, wholeGame } from './generated/games.js';
import { interpret } from './generated/interpreter.js';

const PATHS = 500;

/** Gives how often each kind of comparison could be made. */
async function tryGames(make, options, runs) {
  const made = {};
  await holds(fc.noBias(fc.integer()), runs, async (seed) => {
    const game = make(seed, options);
    const experiment = experimentOf(game);
    try {
      for (const [index, cell] of (await plan(experiment)).cells.entries()) {
        const truth = make === wholeGame ? interpret({ ...game, knob: game.knobs[index] }, PATHS) : undefined;
        for (const kind of compareEngines(cell, truth)) made[kind] = (made[kind] ?? 0) + 1;
      }
    } catch (cause) {
      // Rules that nobody wrote can be as pointless as `max(usual, usual)`, which is refused.
      if (cause.problems?.every(({ message }) => /is rolled once/.test(message))) return;
      throw new Error(`${experiment.rules.procedure.join('\n')}\n${JSON.stringify(experiment)}`, { cause });
    }
  });
  return made;
}

function expectReached(made, least) {
  for (const [kind, times] of Object.entries(least))
    expect(made[kind] ?? 0, kind).toBeGreaterThanOrEqual(times);
}

test('with small numbers', { tags: 'slow' }, async () => {
  expectReached(await tryGames(wholeGame, { size: 'small' }, 16), {
    vector: 16,
    interpreter: 8,
    'left to chance': 4,
  });
});

test('with numbers near the limit of the lanes', { tags: 'slow' }, async () => {
  const made = await tryGames(wholeGame, { size: 'lanes' }, 14);
  expectReached(made, { vector: 4, 'general only': 4, interpreter: 6 });
});

test('with numbers near 32 bits', { tags: 'slow' }, async () => {
  expectReached(await tryGames(wholeGame, { size: 'words' }, 12), {
    'general only': 4,
    fault: 1,
    interpreter: 4,
  });
});

test('in groups', { tags: 'slow' }, async () => {
  expectReached(await tryGames(wholeGame, { size: 'small', groups: true }, 12), {
    interpreter: 4,
    exact: 8,
    vector: 8,
  });
});

test('with large dice and many rounds', async () => {
  const made = await tryGames(wholeGame, { size: 'small', sides: [6, 20, 100, 1000], rounds: 80 }, 5);
  expectReached(made, { vector: 2 });
});

test.each([false, true])('over the ruleset’s own procedure, with groups %s', async (groups) => {
  const made = await tryGames(amendedGame, { size: 'small', groups }, 4);
  expectReached(made, groups ? { 'general only': 4 } : { vector: 4 });
});
