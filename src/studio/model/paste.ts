// A table that is pasted with its headings, read as a file of it would be.
import type { Field, Tree } from '../../engine/fields.js';
import type { Opened } from '../../experiment/input/files.js';
import { filesIn } from '../../experiment/input/files.js';
import type { Node } from '../../experiment/input/node.js';
import { nodeOf } from '../../experiment/input/node.js';
import { describeProblem } from '../../experiment/input/problems.js';
import { Reader } from '../../experiment/input/reader.js';
import { contextOf } from '../../experiment/plan/context.js';
import { tableNode } from '../../experiment/plan/table-files.js';
import type { Path } from './draft.js';

const SOURCE = 'clipboard';

export interface Pasted {
  /** None, if the table has a mistake. */
  readonly cells: readonly (readonly [Path, string])[];
  readonly messages: readonly string[];
}

/** `undefined` for pasted cells with no headings. */
export async function pastedTable(
  text: string,
  key: string,
  field: Field,
  rules: Tree,
): Promise<Pasted | undefined> {
  const context = contextOf(filesIn(new Map([[SOURCE, text]])));
  const { files, problems, warnings, notes } = context;
  const place = { source: SOURCE };
  const { holdsTable } = await import('../../experiment/input/tables/table.js');
  if (!(await holdsTable(files.open(SOURCE, place) as Opened, { key, field, rules }))) return undefined;
  const node = await tableNode(nodeOf(SOURCE, place), key, field, new Reader({ rules, problems }), context);
  return node === undefined || problems.count > 0
    ? { cells: [], messages: problems.list().map(describeProblem) }
    : { cells: [...cellsOf(node, [key])], messages: [...warnings, ...notes] };
}

function* cellsOf(node: Node, path: Path): Generator<readonly [Path, string]> {
  if (node.kind === 'map') for (const { key, value } of node.entries) yield* cellsOf(value, [...path, key]);
  else yield [path, node.kind === 'scalar' ? node.text : ''];
}
