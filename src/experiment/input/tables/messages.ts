// What is said of a table as it is read. Whatever is skipped is named, once.

import { either, quote } from '../../../engine/suggest.js';
import type { Scalar } from '../node.js';
import type { Place, Problems } from '../problems.js';
import { describeProblem } from '../problems.js';

export interface Findings {
  readonly problems: Problems;
  readonly warnings: Set<string>;
  readonly notes: Set<string>;
  readonly signal?: AbortSignal;
}

export class TableMessages {
  private readonly said = new Set<string>();
  private readonly unread = new Set<string>();

  constructor(
    private readonly source: string,
    private readonly field: string,
    private readonly findings: Findings,
  ) {}

  fault(place: Place, message: string): undefined {
    if (this.isNew(message)) this.findings.problems.add({ place, field: this.field, message });
  }

  warn(place: Place, message: string): undefined {
    if (this.isNew(message)) this.findings.warnings.add(describeProblem({ place, message: `${message}.` }));
  }

  note(message: string): void {
    this.findings.notes.add(`${this.source}: ${message}.`);
  }

  passOver(what: 'line' | 'column' | 'words' | 'struck-out or hidden text', { text, place }: Scalar): void {
    this.unread.add(text === '' ? `${what} ${place.column}` : `the ${what} ${quote(text)}`);
  }

  /** Names all that was passed over, in one note. */
  finish(): void {
    const unread = [...this.unread];
    if (unread.length > 0) this.note(`passed over ${either(unread, 'and')}`);
  }

  private isNew(message: string): boolean {
    return !this.said.has(message) && Boolean(this.said.add(message));
  }
}
