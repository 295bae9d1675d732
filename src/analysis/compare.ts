// Two rule sets on the same dice.

import { synonyms } from '../engine/names.js';
import type { Played } from '../sim/assemble.js';
import { resultsOf, rulebookResult } from '../sim/assemble.js';
import { differencesOf } from '../sim/differences.js';
import { InputError } from '../sim/input/problems.js';
import type { Estimate } from '../sim/intervals.js';
import { certain } from '../sim/intervals.js';
import { mapPaced } from '../sim/pause.js';
import type { Cell } from '../sim/plan/cells.js';
import { changesOfRules } from '../sim/plan/house-rules.js';
import type { Plan } from '../sim/plan/plan.js';
import { fingerprintOf, unattestedReads } from '../sim/plan/reads.js';
import type { Measures, Results } from '../sim/results.js';
import { sampleAll } from '../sim/schedule.js';
import type { Lab } from '../sim/simulate.js';
import { gameOf, goalOf, playCells, playedOf } from '../sim/simulate.js';
import { keyOf } from './games.js';
import { chanceOf, standingOut } from './holm.js';

type Metrics = Measures['metrics'];
export type Pair = readonly [Cell, Cell];

export interface Difference {
  /** The first cell's own. */
  readonly played: Played;
  /** The second's less the first's. */
  readonly metrics: Metrics;
}

function subtract(before: Metrics, after: Metrics): Metrics {
  const shared = Object.entries(before).filter(([id]) => id in after);
  return Object.fromEntries(
    shared.map(([id, was]) => [id, was && after[id] ? certain(after[id].value - was.value) : null]),
  );
}

/** Damage in two units has no difference. */
function inOneUnit([first, second]: Pair, metrics: Metrics): Metrics {
  const unlike = ['A', 'B'].filter(
    (_, side) => first.profiles[side]!.damageUnit !== second.profiles[side]!.damageUnit,
  );
  return Object.fromEntries(
    Object.entries(metrics).map(([id, estimate]) => [
      id,
      id.startsWith('damage') && unlike.includes(id.at(-1)!) ? null : estimate,
    ]),
  );
}

export async function differences(pairs: readonly Pair[], lab: Lab): Promise<Difference[]> {
  const found: Difference[] = [];
  if (lab.engine === 'exact') {
    const played = await playCells(pairs.flat(), lab);
    return pairs.map((pair, index) => {
      const [before, after] = [played[2 * index]!, played[2 * index + 1]!];
      return {
        played: before,
        metrics: inOneUnit(pair, subtract(before.measures.metrics, after.measures.metrics)),
      };
    });
  }

  const goals = await mapPaced(pairs, lab.signal, ([first, second]) => {
    const goal = goalOf(first, lab.engine);
    const against = {
      game: gameOf(second, lab.engine),
      deadlines: first.settings.byRound.toSorted((left, right) => left - right),
    };
    return fingerprintOf(first) === fingerprintOf(second)
      ? goal
      : { ...goal, game: { ...goal.game, against } };
  });
  await sampleAll(goals, lab.runner, {
    ...lab,
    onTally: (index, tally) => {
      const [pair, goal] = [pairs[index]!, goals[index]!];
      const played = playedOf(pair[0], goal, tally);
      const before = played.measures.metrics;
      const { paired } = tally;
      if (paired === undefined) {
        found[index] = { played, metrics: subtract(before, before) };
        return;
      }
      const facts = [pair[0].rulebook.ruleset.facts, pair[1].rulebook.ruleset.facts] as const;
      const after = playedOf(pair[1], { ...goal, endings: 1, precision: undefined }, paired.second).measures
        .metrics;
      const settled = [before, after].every(({ winA }) => winA!.low === winA!.high);
      const metrics = settled
        ? subtract(before, after)
        : differencesOf(tally, paired, facts, goal.game.against!.deadlines);
      found[index] = { played, metrics: inOneUnit(pair, metrics) };
    },
  });
  return found;
}

/** One edition's name for a mode matches another's, in a value or in a tactic. */
function matchKey({ axes }: Cell): string {
  return keyOf(axes).replace(/"([a-z-]+)"/g, (_, name: string) => `"${synonyms(name)[0]}"`);
}

/** Results whose metrics are `other`'s less `plan`'s. */
export async function comparePlans(plan: Plan, other: Plan, lab: Lab): Promise<Results> {
  if (plan.cells.some(({ axes }) => 'ruleset' in axes))
    throw new InputError('`ruleset` is an axis of this experiment, so it has no one ruleset to replace.');
  const theirs = new Map(await mapPaced(other.cells, lab.signal, (cell) => [matchKey(cell), cell] as const));
  const twins = await mapPaced(plan.cells, lab.signal, (cell) => theirs.get(matchKey(cell)));
  const pairs = plan.cells.flatMap((cell, index): Pair[] => (twins[index] ? [[cell, twins[index]]] : []));
  if (pairs.length === 0) throw new InputError('The two sets of rules have no cell in common.');
  const found = await differences(pairs, lab);
  const results = await resultsOf(
    { ...plan, cells: pairs.map(([cell]) => cell) },
    found.map(({ played }) => played),
    lab.signal,
  );

  const [from, to] = [plan.scenarios[0]!.rulebook, other.scenarios[0]!.rulebook];
  const changes =
    from.ruleset.facts.id === to.ruleset.facts.id ? changesOfRules(to.ruleset, from.tables, to.tables) : [];
  const unmatched = plan.cells.length + other.cells.length - 2 * pairs.length;
  const { cells, warnings, notes, ...head } = results;
  return {
    ...head,
    kind: 'comparison',
    other: { rulebook: rulebookResult(to), changes },
    warnings: [...new Set([...warnings, ...other.warnings])],
    notes: [
      ...new Set([...notes, ...other.notes]),
      ...(unmatched > 0 ? [`Cells that only one of the two has are left out: ${unmatched}.`] : []),
    ],
    cells: await mapPaced(cells, lab.signal, ({ standing: _standing, ...cell }, index) => ({
      ...cell,
      metrics: found[index]!.metrics,
      before: cell.metrics,
      endings: {},
      rounds: { winA: [], winB: [], draw: [] },
      unattested: [...new Set([...cell.unattested, ...unattestedReads(pairs[index]![1])])],
    })),
  };
}

/** The shifts that are more than noise, allowing for how many were looked at, with the largest first. */
export function realShifts<Item>(items: readonly Item[], shiftOf: (item: Item) => Estimate): Item[] {
  const chance = (item: Item): number => {
    const { value, low, high } = shiftOf(item);
    return chanceOf(Math.abs(value), value > 0 ? value - low : high - value);
  };
  // One that is exactly 0 was not at risk of standing out.
  const open = items.filter((item) => shiftOf(item).low !== 0 || shiftOf(item).high !== 0);
  return standingOut(open, chance).sort(
    (left, right) => Math.abs(shiftOf(right).value) - Math.abs(shiftOf(left).value),
  );
}
