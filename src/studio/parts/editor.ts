import type { Tree } from '../../engine/fields.js';
import type { Ruleset } from '../../engine/ruleset.js';
import type { Problem } from '../../experiment/input/problems.js';
import type { Path } from '../model/draft.js';

/** What every form is given. */
export interface Editor {
  readonly experiment: Tree;
  readonly ruleset: Ruleset;
  /** The ruleset's tables with the draft's `rules` laid over them, mistakes and all. */
  readonly tables: Tree;
  readonly problems: readonly Problem[];
  /** Several values at once are one step to undo. `undefined` takes a value out. */
  set(...changes: (readonly [Path, unknown])[]): void;
}

export function problemAt({ problems }: Editor, path: Path): string | undefined {
  const field = path.join('.');
  return problems.find((problem) => problem.field === field || problem.field?.startsWith(`${field} (`))
    ?.message;
}
