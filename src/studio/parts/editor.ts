import type { Problem } from '../../experiment/input/problems.js';
import { describeProblem } from '../../experiment/input/problems.js';
import type { Typing } from '../model/drafts.js';
import type { Fault } from '../model/faults.js';
import { isWithin, problemsOf } from '../model/faults.js';
import type { Scope } from '../model/scope.js';
import type { Session } from '../model/session.js';
import type { Address, Edit, Study } from '../model/study.js';
import { topOf } from '../model/study.js';
import type { Path } from '../model/values.js';
import type { View } from '../model/view.js';

/** What any page is given. */
export interface Desk {
  readonly study: Study;
  readonly faults: readonly Fault[];
  readonly session: Session;
  /** Turns to a form, which on a phone may be folded away. */
  showForm(place: Pick<View, 'page' | 'part' | 'variant'>): void;
  /** Several edits are one step to undo, and so are those of one run of `typing`. Gives the study as it then is. */
  edit(edits: readonly Edit[], typing?: Typing): Study;
}

/** What the forms are given. */
export interface Editor extends Desk {
  readonly scope: Scope;
  /** Why the field at a path changes no match-up, if it does not. */
  whyUnused(path: Path): string | undefined;
}

export const faultAt = ({ faults }: Desk, address: Address): string | undefined =>
  faults.find((fault) => isWithin(fault, address))?.message;

export const flagged = (label: string, isFaulty: boolean): string => (isFaulty ? `${label} ⚠` : label);

/** Without its place. The field is flagged, and an editor numbers the lines of its own text. */
export const problemInWords = (problem: Problem): string => describeProblem({ ...problem, place: undefined });

export const messageOf = (error: unknown): string =>
  problemsOf(error).slice(0, 6).map(describeProblem).join('\n');

/** For what only the top of an experiment can have. */
export const atTop = (editor: Editor): Editor => ({
  ...editor,
  scope: { ...editor.scope, part: topOf(editor.study) },
  whyUnused: () => undefined,
});
