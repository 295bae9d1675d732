// Cuts a group's sampler into functions. V8 takes a second to optimise one long function, and begins again whenever
// a rare branch is first taken.

import type { Block, Code, Statement } from '../code.js';
import { blocksOf, changesIn, nodesOf, statementsOf } from '../code.js';
import type { Variable } from '../node.js';
import { isInt32 } from '../node.js';
import { variablesOf } from '../prune.js';

/** A block that is a function of its own. */
export interface Part {
  /** Its parameters, and the variables that nothing else uses. */
  readonly given: readonly Variable[];
  readonly own: readonly Variable[];
}

export interface Parts {
  readonly of: ReadonlyMap<Block, Part>;
  /** What one function changes and another uses, which must be kept outside them all. */
  readonly shared: readonly Variable[];
}

/** In nodes. A shorter block does not repay a call. */
const LONG = 250;
/** Shorter code is optimised soon enough, and is faster in one piece. */
const WORTH_CUTTING = 1000;

/** How often each single variable is named. */
function mentionsIn(statements: readonly Statement[]): Map<Variable, number> {
  const mentions = new Map<Variable, number>();
  for (const statement of statements)
    for (const variable of [
      ...('variable' in statement ? [statement.variable] : []),
      ...nodesOf(statement).flatMap(variablesOf),
    ])
      if (!variable.each) mentions.set(variable, (mentions.get(variable) ?? 0) + 1);
  return mentions;
}

export function partsOf({ start, round, finish, stalemate, day }: Code): Parts {
  const all = [...statementsOf([...start, ...round, ...finish])];
  const everywhere = mentionsIn(all);
  const outside = new Set([...variablesOf(stalemate), ...(day?.carried ?? [])]);
  // What is shared is kept in an array of whole numbers, so it can be no fraction.
  const unfit = new Set(
    all.flatMap((each) => (each.kind === 'set' && !isInt32(each.value) ? [each.variable] : [])),
  );
  const of = new Map<Block, Part>();
  const shared = new Set<Variable>();

  /** Gives the length that the block adds to the function around it. */
  const cut = (block: Block): number => {
    let length = 0;
    for (const statement of block) {
      for (const node of nodesOf(statement)) length += node.size;
      for (const inner of blocksOf(statement)) length += cut(inner);
    }
    if (length < LONG) return length;
    const statements = [...statementsOf(block)];
    const mentions = mentionsIn(statements);
    const changed = new Set(changesIn(block).filter(({ each }) => !each));
    const counters = new Set(statements.flatMap((each) => (each.kind === 'loop' ? [each.variable] : [])));
    const escaping = [...changed].filter(
      (each) => !counters.has(each) && (outside.has(each) || mentions.get(each) !== everywhere.get(each)),
    );
    if (escaping.some((each) => unfit.has(each))) return length;
    for (const each of escaping) shared.add(each);
    of.set(block, { given: [...mentions.keys()].filter((each) => !changed.has(each)), own: [...changed] });
    return 1;
  };
  const length = all.flatMap(nodesOf).reduce((total, { size }) => total + size, 0);
  if (length >= WORTH_CUTTING) for (const block of [start, round, finish]) cut(block);
  return { of, shared: [...shared] };
}
