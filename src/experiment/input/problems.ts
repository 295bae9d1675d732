/** Where something was typed: a file, or a flag such as `--set`. */
export interface Place {
  readonly source: string;
  readonly line?: number;
  readonly column?: number;
}

export interface Problem {
  readonly place?: Place;
  /** The path of the field, such as `a.attack`. */
  readonly field?: string;
  readonly message: string;
}

export function describePlace({ source, line, column }: Place): string {
  return [source, line, column].filter((part) => part !== undefined).join(':');
}

export function describeProblem({ place, field, message }: Problem): string {
  return [place && describePlace(place), field, message].filter(Boolean).join(': ');
}

const MOST_LISTED = 40;
/** A file with this many mistakes is the wrong file, and finding the rest would only keep its owner waiting. */
const MOST_SOUGHT = 1000;

/** Input that cannot be run. It carries every mistake that was found, not only the first. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[] | string) {
    const all = typeof problems === 'string' ? [{ message: problems }] : problems;
    const lines = all.slice(0, MOST_LISTED).map(describeProblem);
    if (all.length > MOST_LISTED)
      lines.push(`…and ${all.length >= MOST_SOUGHT ? 'many' : all.length - MOST_LISTED} more`);
    super(lines.join('\n'));
    this.problems = all;
  }
}

/** Gathers problems. One part of a file is read for many cells, so each is kept once. */
export class Problems {
  private readonly found = new Map<string, Problem>();
  private readonly fields: string[] = [];

  /** Repeats included, so that a reader can tell whether its own part had any. */
  get count(): number {
    return this.fields.length;
  }

  add(problem: Problem): void {
    this.fields.push(problem.field ?? '');
    this.found.set(describeProblem(problem), problem);
    if (this.found.size >= MOST_SOUGHT) throw new InputError(this.list());
  }

  /** The fields at fault since `count` was as given. */
  fieldsSince(count: number): string[] {
    return this.fields.slice(count);
  }

  /** In the order of the file. */
  list(): Problem[] {
    const sources = [...new Set([...this.found.values()].map(({ place }) => place?.source))];
    return [...this.found.values()].sort(
      (left, right) =>
        sources.indexOf(left.place?.source) - sources.indexOf(right.place?.source) ||
        (left.place?.line ?? 0) - (right.place?.line ?? 0),
    );
  }

  throwIfAny(): void {
    if (this.count > 0) throw new InputError(this.list());
  }
}
