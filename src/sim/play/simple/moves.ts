// The search's mutations: from one strategy to others like it.
import type { Strategy } from '../../../engine/tactics/strategy.js';
import type { Line, Test } from '../../../engine/tactics/tactic.js';
import { modesIn } from '../../../engine/tactics/tactic.js';
import type { Choice, Choices } from './choices.js';
import { keyOf, tidied, weighted, weightsOf } from './choices.js';

type Lines = readonly Line[];

/** How often a second change is made with the first. Some gains need two, such as to wait and then to strike. */
const TWO_AT_ONCE = 0.3;
const THRESHOLDS = 4;
const SCANNED_PICKS = 2;

const isMode = (term: string, at: number): Test => ({ term, least: at, not: false });

export class Moves {
  /** The terms that are known to change in these duels. Others are tried less. */
  moving: ReadonlySet<string> = new Set();

  constructor(
    private readonly choices: Choices,
    private readonly random: () => number,
  ) {}

  /** Up to `count` that differ from it and from one another. Lines are also borrowed from `others`. */
  near(from: Strategy, count: number, others: readonly Strategy[]): Strategy[] {
    const found = new Map([[keyOf(from), from]]);
    for (let tries = 0; tries < 4 * count && found.size <= count; tries++) {
      const once = this.changed(from, others);
      const strategy = this.random() < TWO_AT_ONCE ? this.changed(once, others) : once;
      found.set(keyOf(strategy), strategy);
    }
    return [...found.values()].slice(1);
  }

  /** A random strategy, for a restart. */
  fresh(): Strategy {
    return Object.fromEntries(
      this.choices.all.map((choice) => [choice.key, tidied(choice, this.pair(choice))]),
    );
  }

  /** With one more line at the top: each pick that it or `others` use, on each term that changes, high or low. */
  scan(from: Strategy, others: readonly Strategy[]): Strategy[] {
    const tests = this.choices.watchable
      .filter(({ term }) => this.moving.has(term))
      .flatMap(({ term, start, last }): Test[] => {
        if (last) return last.modes.map((_, at) => isMode(term, at));
        // Each scan shifts its thresholds, so that two scans try different ones.
        const shift = this.random();
        const most = Math.max(Number(start), typeof start === 'boolean' ? 0 : THRESHOLDS);
        const spread = Array.from(
          { length: THRESHOLDS },
          (_, at) => 1 + Math.floor((most * (at + shift)) / THRESHOLDS),
        );
        const leasts = new Set(
          typeof start === 'boolean'
            ? []
            : term === 'round'
              ? spread.map((least) => 1 + Math.ceil(least ** 2 / most))
              : spread,
        );
        return [...leasts].flatMap((least) => [true, false].map((not) => ({ term, least, not })));
      });
    return this.choices.all
      .filter(({ key, picks, lines }) => picks.length > 1 && from[key]!.length < lines)
      .flatMap((choice) => {
        const { key, picks } = choice;
        const used = [from, ...others].flatMap((each) => each[key]!.flatMap(modesIn));
        const tried = [...new Set([...[...new Set(used)].slice(0, SCANNED_PICKS), picks.at(-1)!])];
        return tried.flatMap((pick) =>
          tests.map((test) => ({ ...from, [key]: tidied(choice, [{ pick, test }, ...from[key]!]) })),
        );
      });
  }

  /** For each term, the strategy with a first line that waits once that term has changed. */
  probes(from: Strategy): { readonly strategy: Strategy; readonly term: string }[] {
    const choice = this.choices.all.find(({ picks }) => picks.length > 1);
    if (choice === undefined) return [];
    const lines = from[choice.key]!.slice(0, choice.lines - 1);
    return this.choices.watchable.map(({ term, start, last }) => {
      const test = last
        ? { term, least: 0, not: true }
        : { term, least: Math.max(1, Number(start)), not: Number(start) > 0 };
      return { term, strategy: { ...from, [choice.key]: [{ pick: choice.picks.at(-1)!, test }, ...lines] } };
    });
  }

  /** With a line, a line's condition, or a weighted mode taken out. */
  simpler(from: Strategy): Strategy[] {
    const all = this.choices.all.flatMap((choice) => {
      const lines = from[choice.key]!;
      const lighter = (line: Line): Line[] =>
        typeof line.pick === 'object'
          ? line.pick.modes.map((mode) => ({ ...line, pick: weighted(choice, weightsOf(line).set(mode, 0)) }))
          : [];
      return lines
        .flatMap((line, at) => [
          lines.toSpliced(at, 1),
          ...[{ pick: line.pick }, ...lighter(line)].map((each) => lines.with(at, each)),
        ])
        .filter((each) => each.length > 0 || !choice.isAmount)
        .map((each) => ({ ...from, [choice.key]: tidied(choice, each) }));
    });
    return [...new Map(all.map((each) => [keyOf(each), each])).values()].filter(
      (each) => keyOf(each) !== keyOf(from),
    );
  }

  private changed(from: Strategy, others: readonly Strategy[]): Strategy {
    const open = this.choices.all.filter(({ picks }) => picks.length > 1);
    if (open.length === 0) return from;
    const choice = this.byWeight(open, ({ lines }) => lines);
    const lines = from[choice.key]!;
    const at = this.upTo(lines.length);
    const line = lines[at];
    const borrowed = this.among(others)?.[choice.key] ?? [];
    // Most modes are poor in any one fight, so those that are in use are tried more.
    const used = [...lines, ...borrowed, { pick: choice.picks.at(-1)! }].flatMap(modesIn);
    const pick = this.among<string | number>(this.random() < 0.5 ? used : choice.picks);
    const tested = lines.flatMap((each, index) => (each.test ? [index] : []));
    const nudged = (index: number): Lines =>
      lines.with(index, { ...lines[index]!, test: this.nudged(lines[index]!.test!) });
    const moves: [number, () => Lines][] = [
      [6, () => lines.toSpliced(this.upTo(lines.length + 1), 0, { pick, test: this.test() })],
      [1, () => lines.toSpliced(this.upTo(lines.length + 1), 0, { pick })],
      [1, () => this.pair(choice)],
      [2, () => [...lines.map((each) => ({ ...each, test: each.test ?? this.test() })), { pick }]],
      [
        line && lines.length < choice.lines ? 4 : 0,
        () => lines.toSpliced(at, 1, ...this.either(line!), { pick }),
      ],
      [line && !choice.isAmount ? 4 : 0, () => lines.toSpliced(at, 1, ...this.saving(line!, pick))],
      [choice.isAmount ? 0 : 3, () => this.reweighted(choice, lines, pick as string)],
      [2 * tested.length, () => nudged(this.among(tested))],
      [line ? 2 : 0, () => lines.with(at, { ...line!, pick })],
      [line ? 3 : 0, () => lines.with(at, { pick: line!.pick, test: this.test() })],
      [lines.length > 1 ? 1 : 0, () => lines.toSpliced(at, 1)],
      [at > 0 ? 1 : 0, () => lines.toSpliced(at - 1, 2, line!, lines[at - 1]!)],
      [borrowed.length > 0 ? 1 : 0, () => borrowed],
      [
        borrowed.length > 0 ? 2 : 0,
        () => lines.toSpliced(this.upTo(lines.length + 1), 0, this.among(borrowed)),
      ],
    ];
    return { ...from, [choice.key]: tidied(choice, this.byWeight(moves, ([weight]) => weight)[1]()) };
  }

  /** With more or less of a mode in its last line, which then picks by weight. */
  private reweighted(choice: Choice, lines: Lines, mode: string): Lines {
    const weights = weightsOf(lines.at(-1));
    const mean = [...weights.values()].reduce((sum, weight) => sum + weight) / weights.size;
    weights.set(mode, (weights.get(mode) ?? mean) * this.among(weights.has(mode) ? [0.5, 2] : [1 / 3, 1, 3]));
    return [...lines.slice(0, -1), { ...lines.at(-1), pick: weighted(choice, weights) }];
  }

  /** One pick while a number is high, and another once one has run low, with nothing between. */
  private saving({ pick }: Line, other: Line['pick']): Lines {
    const [high, low] = [this.test(), this.test()];
    if (high === undefined || low === undefined || this.isOfModes(high) || this.isOfModes(low))
      return [{ pick }];
    const [early, late] = this.random() < 0.5 ? [pick, other] : [other, pick];
    return [
      { pick: late, test: { ...low, not: true, ...(this.random() < 0.5 && { least: 1 }) } },
      { pick: early, test: { ...high, not: false } },
    ];
  }

  /** A line's pick on either of two conditions, such as while points last and when the foe is nearly beaten. */
  private either({ pick, test }: Line): Lines {
    return [
      { pick, test: test ?? this.test() },
      { pick, test: this.test() },
    ];
  }

  private pair({ picks }: Choice): Lines {
    return [{ pick: this.among(picks), test: this.test() }, { pick: this.among(picks) }];
  }

  private test(): Test | undefined {
    const { watchable } = this.choices;
    if (watchable.length === 0) return undefined;
    // A number with a long way to fall has more thresholds worth trying.
    const { term, start, last } = this.byWeight(
      watchable,
      (each) =>
        (this.moving.has(each.term) ? 10 : 1) * Math.sqrt(Math.min(50, Math.max(2, Number(each.start)))),
    );
    if (last) return isMode(term, this.upTo(last.modes.length));
    const not = this.random() < 0.5;
    if (typeof start === 'boolean') return { term, least: 1, not };
    // Running out, or nearly, is when most changes.
    const least = 1 + Math.floor(Math.max(start, 4) * this.random() ** (start > 20 ? 1.5 : 1));
    return { term, least: term === 'round' ? least + 1 : least, not };
  }

  private isOfModes({ term }: Test): boolean {
    return this.choices.watchable.some((each) => each.term === term && each.last);
  }

  private nudged(test: Test): Test {
    const { start, last } = this.choices.watchable.find(({ term }) => term === test.term)!;
    if (last) return { ...isMode(test.term, this.upTo(last.modes.length)), not: this.random() < 0.25 };
    if (typeof start === 'boolean') return { ...test, not: !test.not };
    const step = Math.ceil(Math.max(3, start / 3) * this.random() ** 2);
    return { ...test, least: Math.max(1, test.least + this.among([-step, step])) };
  }

  private upTo(count: number): number {
    return Math.floor(this.random() * count);
  }

  private among<Item>(items: readonly Item[]): Item {
    return items[this.upTo(items.length)]!;
  }

  private byWeight<Item>(items: readonly Item[], weightOf: (item: Item) => number): Item {
    let left = this.random() * items.reduce((total, item) => total + weightOf(item), 0);
    for (const item of items) {
      left -= weightOf(item);
      if (left < 0) return item;
    }
    return items[0]!;
  }
}
