// Plays the general back end's code. It needs neither the parser nor the compiler, so that a worker starts fast.

import type { Batch, Carried, Sampler } from '../../batch.js';
import { carryInto } from '../../batch.js';
import { BranchingDice } from '../../dice/branching.js';
import type { Dice } from '../../dice/dice.js';
import { DRAW_BITS } from '../../dice/dice.js';
import type { SeedWords } from '../../dice/hash.js';
import { duelKey, hashAt, throwTotal } from '../../dice/hash.js';
import { seededAnswer } from '../../dice/pool.js';
import type { Duel, Narrator } from '../../duel.js';
import type { Ending } from '../../endings.js';
import { bitCount } from '../../groups/ground.js';
import type { placeOf } from '../../language/syntax.js';
import { LIMITS } from '../../limits.js';
import { withPlurals } from '../../words.js';
import type { Asked } from '../game/rows.js';
import { NATIVES } from '../natives.js';
import { INT32 } from '../node.js';
import { batchOf, columnsFor, endings, rounds } from './columns.js';
import { cone, gather, order, rank } from './groups.js';
import type { Rolls } from './rolls.js';
import { BranchingRolls, ThrownRolls } from './rolls.js';

/** A line of the rules that could not be worked out, and why. */
export interface RuleProblem {
  readonly place?: ReturnType<typeof placeOf>;
  readonly message: string;
}

/** One cell's code and numbers, as plain data. Cells of one shape share `code`, which a task then carries once. */
export interface General {
  /** A fault that is left out is passed over. */
  readonly code: {
    readonly key: string;
    readonly source: string;
    readonly faults: readonly (RuleProblem | undefined)[];
  };
  readonly numbers: readonly unknown[];
  readonly columns: number;
  /** Of a fight of a day: how many columns follow those, for what is carried into it and out of it. */
  readonly carried?: number;
  /** Where the cell has open decisions. */
  readonly decisions?: readonly Asked[];
}

/** Whoever answers the open decisions of a code. `address` is the same for one moment in any code of the same rules. */
export interface Players {
  /** `legal` has a bit for each option. */
  choose(decision: number, address: number, legal: number): number;
  /** A typed tactic has answered. */
  hear(decision: number, address: number, answer: number): number;
}

/** A rule divided by 0, or made too large a number. */
export class Fault extends Error {
  /** Where it is known. */
  duel?: number;

  constructor(readonly problem: RuleProblem) {
    super(problem.message);
  }
}

/** What the code may call. */
const HOST = {
  natives: NATIVES,
  hashAt,
  throwTotal,
  seededAnswer,
  cone,
  order,
  rank,
  gather,
  bitCount,
  copy(to: Int32Array | Float64Array, from: ArrayLike<number>, start: number, length: number): void {
    for (let at = 0; at < length; at++) to[at] = from[start + at]!;
  },
  isInt32: (value: number): boolean => value >= INT32.low && value <= INT32.high,
  divide: (top: number, bottom: number): number => (bottom === 0 ? 0 : Math.floor(top / bottom) + 0),
  seeded: (key0: number, key1: number): Pick<Rolls, 'total'> => ({
    total: (slot, count, sides) => throwTotal(key0, key1, slot, count, sides),
  }),
  /** As `oddsOf` and `SeededDice.pick` have it. */
  pick(drawn: number, weights: Float64Array, options: number): number {
    let total = 0;
    for (let option = 0; option < options; option++) total += weights[option]!;
    let option = 0;
    for (let below = weights[0]!; option < options && !(drawn * total < below * 2 ** DRAW_BITS); )
      below += weights[++option]!;
    return option;
  },
  weights: new Float64Array(LIMITS.modesInTactic + 1),
  picked: new Int32Array(LIMITS.combatants),
};

/** Enough for any one study, while a long search stays bounded in memory. */
const SHAPES_KEPT = 512;

function remembered<Made>(known: Map<string, Made>, key: string, make: () => Made): Made {
  if (!known.has(key)) {
    if (known.size === SHAPES_KEPT) known.delete(known.keys().next().value!);
    known.set(key, make());
  }
  return known.get(key)!;
}

/** Room for a cell's numbers, whole and with their fractions. */
class Numbers {
  readonly N: Int32Array;
  readonly F: Float64Array;
  faults: General['code']['faults'] = [];

  constructor(length: number) {
    this.N = new Int32Array(length);
    this.F = new Float64Array(length);
  }

  readonly fail = (fault: number): number => {
    const problem = this.faults[fault];
    if (problem) throw new Fault(problem);
    return 0;
  };

  load({ code, numbers }: General): this {
    for (let at = 0; at < numbers.length; at++)
      if (typeof numbers[at] !== 'object') this.N[at] = this.F[at] = Number(numbers[at]);
    this.faults = code.faults;
    return this;
  }
}

type Factory = (...values: unknown[]) => unknown;

const factoryOf = (source: string, values: object): Factory =>
  new Function(...Object.keys(values), `'use strict'; ${source}`) as Factory;

let loads = 0;

/** What a code gives, with its cell's numbers and with `more` at hand. */
export function loaded<Made>(general: General, more: object): Made {
  const { N, F, fail } = new Numbers(general.numbers.length).load(general);
  const values = { ...HOST, N, F, fail, W: general.numbers, ...more };
  // V8 builds a function's arrays into its code only if no other function has the same source.
  return factoryOf(`${general.code.source} // ${++loads}`, values)(...Object.values(values)) as Made;
}

interface Instance {
  readonly numbers: Numbers;
  readonly duel: {
    (key0: number, key1: number, row: number, maxRounds: number): void;
    /** A group's code makes tables of its own from the numbers. */
    readonly load?: () => void;
  };
  loaded?: GeneralSampler;
}

/** One for all cells of a shape. V8 builds a function's arrays into its code only if it is made once. */
const instances = new Map<string, Instance>();

export class GeneralSampler implements Sampler {
  private readonly instance: Instance;
  private readonly columns: readonly Float64Array[];

  constructor(
    private readonly general: General,
    private readonly maxRounds: number,
    private readonly seed: SeedWords,
  ) {
    const { code, carried = 0 } = general;
    const columns = general.columns + carried;
    // In steps of 16, since groups of any size share their code.
    const room = 16 ** Math.ceil(Math.log2(Math.max(4096, general.numbers.length)) / 4);
    this.columns = columnsFor(columns);
    this.instance = remembered(instances, `${code.key} ${room}`, () => {
      const numbers = new Numbers(room);
      const most = columns + 2 * LIMITS.combatants;
      const { N, F, fail } = numbers;
      const values = {
        ...HOST,
        N,
        F,
        fail,
        endings,
        rounds,
        columns: columnsFor(most),
        counts: new Float64Array(most),
      };
      return {
        numbers,
        duel: factoryOf(`${code.source} // ${room}`, values)(...Object.values(values)) as Instance['duel'],
      };
    });
  }

  play(first: number, size: number, carried: Carried = []): Batch {
    const { instance, maxRounds } = this;
    carryInto(this.columns, this.general.columns, carried);
    const { duel } = instance;
    const [one, other] = this.seed;
    if (instance.loaded !== this) {
      instance.numbers.load(this.general);
      duel.load?.();
    }
    instance.loaded = this;
    let row = 0;
    try {
      for (; row < size; row++)
        duel(duelKey(first + row, one, other), duelKey(first + row, other, ~one), row, maxRounds);
    } catch (error) {
      if (error instanceof Fault) error.duel = first + row;
      throw error;
    }
    return batchOf(this.columns, size, this.general.columns);
  }
}

const factories = new Map<string, Factory>();

interface Steps extends Pick<Duel, 'state' | 'turns' | 'stalemated' | 'end'> {
  begin(rolls: Rolls): Ending;
  turn(rolls: Rolls, round: number, turn: number): Ending;
}

/** `branching` may serve several duels of one code, and keeps what it has learnt of their dice. */
export function duelOf(
  general: General,
  narrator?: Narrator,
  branching = new BranchingRolls(),
  players?: Players,
): Duel {
  const counts = new Float64Array(general.columns);
  const carried = new Int32Array(general.carried ?? 0).fill(1, 0, 1);
  const { code, numbers } = general;
  const { N, F, fail } = new Numbers(numbers.length).load(general);
  const noted = new Set<string>();
  const tell = (line: string): void => {
    // A formula that is read again and again is noted once, until the story moves on.
    const isNote = /^ *House rule: [^:]* is /.test(line);
    if (!isNote || !noted.has(line)) narrator?.say(line);
    if (isNote) noted.add(line);
    else noted.clear();
  };
  const values = {
    ...HOST,
    N,
    F,
    fail,
    W: numbers,
    players,
    counts,
    carried,
    say: (line: () => string) => {
      try {
        tell(withPlurals(line()));
      } catch (error) {
        // A run works out no sentence, so none may stop the replay of one.
        if (!(error instanceof Fault)) throw error;
      }
    },
  };
  const steps = remembered(factories, code.key, () => factoryOf(code.source, values))(
    ...Object.values(values),
  ) as Steps;
  const rollsOf = (dice: Dice | BranchingDice): Rolls =>
    dice instanceof BranchingDice ? branching.open(dice) : new ThrownRolls(dice);
  return {
    ...steps,
    counts,
    carried,
    begin: (dice) => steps.begin(rollsOf(dice)),
    turn: (dice, round, turn) => steps.turn(rollsOf(dice), round, turn),
  };
}
