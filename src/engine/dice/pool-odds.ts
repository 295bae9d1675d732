// The exact odds of a pool's answers, without going through every way that its dice can fall.
import type { BranchingDice, Fork } from './branching.js';
import { OverBudget } from './branching.js';
import type { Pool, Question } from './pool.js';
import { keptOf, mostRolls, successesOf } from './pool.js';

type Asked = readonly [question: Question, argument: number];

/** An answer to each of some questions. */
interface Way {
  readonly answers: readonly number[];
  chance: number;
}

/** Of the steps that one pool's odds may take: a few seconds. */
const MOST_STEPS = 10_000_000;

/** What one die can come to, the highest first, with the chance of each. */
function valuesOf(pool: Pool): [value: number, chance: number][] {
  const { sides, rerolls = 0 } = pool;
  const values: [number, number][] = [];
  let reached = 1;
  for (let roll = 0, last = mostRolls(pool) - 1; roll <= last; roll++) {
    for (let face = 1; face <= sides; face++) {
      const chance = (reached * (roll > 0 ? 1 : Number(face > rerolls) + rerolls / sides)) / sides;
      if (face < sides || roll === last) values.push([roll * sides + face, chance]);
      else reached = chance;
    }
  }
  return values.reverse();
}

/** Where each die adds its own part to the answer, they are taken one at a time. */
function waysOfSum(count: number, pool: Pool, [question, argument]: Asked): Way[] {
  const parts = valuesOf(pool).map(
    ([value, chance]) => [question === 'total' ? value : successesOf(value, pool, argument), chance] as const,
  );
  let chances = Float64Array.of(1);
  for (let die = 0; die < count; die++) {
    const before = chances;
    chances = new Float64Array(before.length + Math.max(...parts.map(([part]) => part)));
    for (const [part, chance] of parts)
      for (let sum = 0; sum < before.length; sum++) chances[sum + part]! += before[sum]! * chance;
  }
  return [...chances].map((chance, sum) => ({ answers: [sum], chance }));
}

/** Otherwise the values are taken one at a time, from the highest, with how many of the remaining dice show each. */
function waysOf(count: number, pool: Pool, asked: readonly Asked[]): Way[] {
  if (asked.length === 1 && asked[0]![0] !== 'matches' && !pool.cut) return waysOfSum(count, pool, asked[0]!);
  const values = valuesOf(pool);
  const noWays = (): Map<string, Way>[] => Array.from({ length: count + 1 }, () => new Map());
  /** By the number of dice that show a higher value. */
  let ways = noWays();
  ways[0]!.set('', { answers: asked.map(() => 0), chance: 1 });
  let steps = 0;
  for (const [at, [value, own]] of values.entries()) {
    const share = own / values.slice(at).reduce((rest, [, chance]) => rest + chance, 0);
    const next = noWays();
    for (const [placed, before] of ways.entries()) {
      const left = count - placed;
      for (let showing = 0, choices = 1; showing <= left; choices *= (left - showing) / ++showing) {
        const odds = choices * share ** showing * (1 - share) ** (left - showing);
        if (odds === 0) continue;
        const after = (answer: number, index: number): number => {
          const [question, argument] = asked[index]!;
          if (question === 'matches') return Math.max(answer, showing);
          if (question === 'successes') return answer + showing * successesOf(value, pool, argument);
          const [from, to] = keptOf(pool, count, argument);
          return answer + value * Math.max(0, Math.min(to, placed + showing) - Math.max(from, placed));
        };
        steps += before.size;
        if (steps > MOST_STEPS) throw new OverBudget('states');
        const into = next[placed + showing]!;
        for (const way of before.values()) {
          const answers = way.answers.map(after);
          const key = answers.join();
          if (!into.has(key)) into.set(key, { answers, chance: 0 });
          into.get(key)!.chance += way.chance * odds;
        }
      }
    }
    ways = next;
  }
  return [...ways[count]!.values()];
}

export function meanOfPool(count: number, pool: Pool, question: Question, argument: number): number {
  return waysOf(count, pool, [[question, argument]]).reduce(
    (mean, { answers, chance }) => mean + answers[0]! * chance,
    0,
  );
}

/** What has been asked of a throw and answered, and what can follow from asking more. */
interface Known {
  readonly asked: readonly Asked[];
  readonly answers: readonly number[];
  readonly forks: Map<string, Fork<Known>>;
}

/** Past this many ways, what has been worked out is forgotten, which bounds the memory. */
const MOST_KEPT = 1_000_000;

const keyOf = (count: number, { sides, rerolls = 0, explodes = false, cut }: Pool): string =>
  `${count} ${sides} ${rerolls} ${explodes} ${cut}`;

/** For the exact engine: a duel branches on each answer, given those that the same dice have had before. */
export class BranchingPools {
  /** The throws of this step. */
  private readonly thrown = new Map<string, Known>();
  private readonly unasked = new Map<string, Known>();
  private readonly ways = new Map<string, Way[]>();
  private kept = 0;

  open(): void {
    if (this.thrown.size > 0) this.thrown.clear();
    if (this.kept <= MOST_KEPT) return;
    this.kept = 0;
    this.unasked.clear();
    this.ways.clear();
  }

  has(slot: number, count: number, pool: Pool): boolean {
    return this.thrown.size > 0 && this.thrown.has(`${slot} ${keyOf(count, pool)}`);
  }

  /** `dice` take one of the answers, unless it is given. */
  ask(dice: BranchingDice | number, slot: number, count: number, pool: Pool, ...question: Asked): number {
    const kind = keyOf(count, pool);
    if (!this.unasked.has(kind)) this.unasked.set(kind, { asked: [], answers: [], forks: new Map() });
    const known = this.thrown.get(`${slot} ${kind}`) ?? this.unasked.get(kind)!;
    const earlier = known.asked.findIndex((each) => each[0] === question[0] && each[1] === question[1]);
    if (earlier >= 0) return known.answers[earlier]!;
    const key = question.join();
    if (!known.forks.has(key)) known.forks.set(key, this.forkOf(count, pool, known, question));
    const fork = known.forks.get(key)!;
    const next =
      typeof dice === 'number'
        ? fork.answers.find(({ answers }) => answers.at(-1) === dice)!
        : dice.take(fork);
    this.thrown.set(`${slot} ${kind}`, next);
    return next.answers.at(-1)!;
  }

  private forkOf(count: number, pool: Pool, known: Known, question: Asked): Fork<Known> {
    const asked = [...known.asked, question];
    const key = `${keyOf(count, pool)} ${asked}`;
    if (!this.ways.has(key)) {
      this.ways.set(key, waysOf(count, pool, asked));
      this.kept += this.ways.get(key)!.length;
    }
    const open = this.ways
      .get(key)!
      .filter(({ answers, chance }) => chance > 0 && known.answers.every((each, at) => answers[at] === each));
    const total = open.reduce((sum, { chance }) => sum + chance, 0);
    return {
      answers: open.map(({ answers }) => ({ asked, answers, forks: new Map() })),
      chances: open.map(({ chance }) => chance / total),
    };
  }
}
