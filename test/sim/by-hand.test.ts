import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { A, B } from '../../src/engine/endings.js';
import { RULESETS } from '../../src/engine/rulesets/index.js';
import { cellByHand, duelByHand, readyByHand } from '../../src/sim/by-hand.js';
import { replayCell } from '../../src/sim/replay.js';
import { THIS_THREAD } from '../../src/sim/this-thread.js';
import { planOf, studyOf } from '../../src/studio/model/study.js';

async function handOn(text, side = A, isFoeFree = true) {
  const [cell] = (await planOf(studyOf(text))).cells;
  const played = await readyByHand(await cellByHand(cell, side, isFoeFree), { runner: THIS_THREAD });
  return Object.assign((duel, ...moves) => duelByHand(played, duel, side, moves), { played });
}

/** A attacks once. A hit wins, and a miss loses. */
const GUESS = `ruleset: blank
maxRounds: 1
rules:
  attacks: { high: {}, low: {} }
  defenses: { duck: {}, jump: {} }
  chart: { high: { duck: 2, jump: 8 }, low: { duck: 6, jump: 4 } }
  procedure: |
    step resolve:
      say "A went {attack.name}."
      if d10 <= chartEntry: attacker wins by "luck"
      else: target wins by "luck"
a: { attack: high }
b: { attack: none, defense: { duck: 3, jump: 1 } }
`;

const byId = ({ choices }, key) => Object.fromEntries(choices.map((each) => [each.id, each[key]]));
const linesOf = ({ opening, moves }) => [...opening, ...moves.flatMap(({ lines }) => lines)];

describe('a duel by hand', () => {
  test('says what each choice is worth against a typed tactic', async () => {
    const { next } = (await handOn(GUESS, A, false))(1);
    const worths = byId(next, 'worth');
    // High hits 3/4 × 0.2 + 1/4 × 0.8 of the time, and low 3/4 × 0.6 + 1/4 × 0.4.
    expect(worths.high).toBeCloseTo(2 * 0.35 - 1, 5);
    expect(worths.low).toBeCloseTo(2 * 0.55 - 1, 5);
    expect(worths.none).toBeCloseTo(0, 5);
    expect(byId(next, 'chance')).toEqual({ none: 0, high: 0, low: 1 });
  });

  test('says so for B too, given that it has come to the decision', async () => {
    const hand = await handOn(GUESS.replace('attack: high', 'attack: { high: 1, none: 3 }'), B, false);
    const asked = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((duel) => hand(duel).next);
    const defending = asked.find((next) => next?.about === 'defense');
    expect(byId(defending, 'worth').duck).toBeCloseTo(1 - 2 * 0.2, 5);
    expect(byId(defending, 'worth').jump).toBeCloseTo(1 - 2 * 0.8, 5);
  });

  const PSIONS = `ruleset: dnd3
maxRounds: 3
searchEffort: 0.01
both: { class: psion, level: 3, points: 6 }
a: { attack: mind-thrust }
b: { attack: ego-whip }
`;

  /** Up to the first decision of some kind, by the first choice that is not none. */
  function until(hand, duel, about) {
    const moves = [];
    for (let { next } = hand(duel); next && next.about !== about; { next } = hand(duel, ...moves))
      moves.push(next.choices.at(-1).id);
    return moves;
  }

  test('keeps each side’s secret from the other', async () => {
    const hand = await handOn(PSIONS);
    const raised = new Set();
    let defended = 0;
    for (let duel = 1; duel <= 30; duel++) {
      const before = until(hand, duel, 'attack');
      const attacks = hand(duel, ...before).next?.choices.filter(({ id }) => id !== 'none') ?? [];
      const answers = attacks.map(({ id }) =>
        hand(duel, ...before, id)
          .moves.at(-1)
          .lines.find((line) => /B.* raises/.test(line)),
      );
      expect(new Set(answers).size).toBeLessThanOrEqual(1);
      raised.add(answers[0]);

      const moves = until(hand, duel, 'defense');
      const waiting = hand(duel, ...moves);
      if (waiting.next === undefined) continue;
      const after = hand(duel, ...moves, 'none');
      expect(waiting.next.isBlind).toBe(true);
      expect(linesOf(after).slice(0, linesOf(waiting).length)).toEqual(linesOf(waiting));
      expect(linesOf(after)[linesOf(waiting).length]).toMatch(/B attacks with/);
      defended++;
    }
    expect(raised.size).toBeGreaterThan(1);
    expect(defended).toBeGreaterThan(5);
  });

  test.each([
    ['a duel', GUESS.replace('maxRounds: 1', 'maxRounds: 3')],
    ['a day', `${GUESS.replace('target wins by "luck"', 'say "A miss."')}fights: [{}, {}, {}]\n`],
  ])('is the replay of %s, if each move is the one that best play made', async (_, text) => {
    const hand = await handOn(text, A, false);
    for (let duel = 1; duel <= 5; duel++) {
      const moves = [];
      for (let { next } = hand(duel); next; { next } = hand(duel, ...moves))
        moves.push(next.choices.find(({ chance }) => chance === 1).id);
      const told = replayCell(hand.played, duel).lines.filter((line) => !line.includes('['));
      expect(moves.length).toBeGreaterThan(0);
      expect(linesOf(hand(duel, ...moves)).slice(1)).toEqual(told.slice(1));
    }
  });

  test('stops at a move that is not legal', async () => {
    const duel = (await handOn(GUESS))(1, 'sideways', 'high');
    expect([duel.moves, duel.next.about]).toEqual([[], 'attack']);
  });

  test.each([
    [`${PSIONS.replace('attack: ego-whip', 'attack: ego-whip, count: 2')}`, /one against one/],
    [
      'ruleset: blank\nboth: {}\nrules: { procedure: "step round:\\n  a wins by \\"luck\\"" }',
      /nothing to choose/,
    ],
  ])('says why it cannot be had', (text, why) => expect(handOn(text)).rejects.toThrow(why));
});

describe('every starter that has choices can be fought to its end', { tags: 'slow' }, () => {
  const withChoices = RULESETS.filter(
    ({ combatantFields }) => combatantFields.fields.attack?.kind === 'tactic',
  );
  test.each(withChoices.map(({ facts, starter }) => [facts.id, starter]))('%s', async (_, starter) => {
    const text = stringify({
      ...parse(starter),
      searchEffort: 0.01,
      maxRounds: 5,
      expect: undefined,
      tune: undefined,
    });
    for (const side of [A, B]) {
      const hand = await handOn(text, side, side === A);
      const moves = [];
      for (let { next } = hand(1); next; { next } = hand(1, ...moves)) {
        expect(next.choices.every(({ worth }) => Math.abs(worth) <= 1.001)).toBe(true);
        moves.push(next.choices[moves.length % next.choices.length].id);
      }
      expect(linesOf(hand(1, ...moves)).at(-1)).toMatch(/wins|draw/);
      expect(hand(1, ...moves).moves).toHaveLength(moves.length);
    }
  });
});
