/** How far a number can be trusted to be the book's. */
export const STATUSES = [
  /** Read in a source for this ruleset. */
  'attested',
  /** Worked out from a source's prose or examples. */
  'inferred',
  /** Taken from a related ruleset, to fill a gap. */
  'borrowed',
  /** This project's own, where the rules give none. */
  'project',
  /** Set by the user. */
  'house',
] as const;
export type Status = (typeof STATUSES)[number];

export interface Origin {
  readonly status: Status;
  readonly source: string;
}

/** Origins by path into the rules (`chart`, `chart.ego-whip.empty-mind`). The longest path that fits holds. */
export type Provenance = Readonly<Record<string, Origin>>;

/** The entry of `provenance` that covers a path. The empty path covers whatever no other does. */
export function coveringPath(provenance: Provenance, path: string): string {
  let covering = path;
  while (covering !== '' && !Object.hasOwn(provenance, covering)) {
    covering = covering.slice(0, Math.max(0, covering.lastIndexOf('.')));
  }
  return covering;
}

export function originOf(provenance: Provenance, path: string): Origin {
  return provenance[coveringPath(provenance, path)]!;
}

/** Whether a reader must be told that no source gives the number. A user's own needs no such warning. */
export function isUnattested({ status }: Origin): boolean {
  return status !== 'attested' && status !== 'house';
}
