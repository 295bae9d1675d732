// Cells that come in together, from the clipboard or from a file. All of them are taken, or none.
import type { Field } from '../../engine/fields.js';
import { counted } from '../../engine/words.js';
import type { Opened } from '../../experiment/input/files.js';
import { filesIn } from '../../experiment/input/files.js';
import type { Node } from '../../experiment/input/node.js';
import { nodeOf } from '../../experiment/input/node.js';
import { InputError } from '../../experiment/input/problems.js';
import { Reader } from '../../experiment/input/reader.js';
import { contextOf } from '../../experiment/plan/context.js';
import { tableNode } from '../../experiment/plan/table-files.js';
import { faultsIn, isWithin } from './faults.js';
import type { Scope } from './scope.js';
import type { Address, Study } from './study.js';
import type { Path } from './values.js';

export interface Pasted {
  readonly cells: readonly (readonly [Path, string])[];
  readonly messages: readonly string[];
}

/** A table of the rules, by its path in them. */
export interface Target {
  readonly path: Path;
  readonly field: Field;
  readonly scope: Scope;
}

const rulesFor = ({ path, scope: { tables } }: Target): Scope['tables'] =>
  path.length > 1 ? { [path.join('.')]: (tables.tables as Scope['tables'])[path[1] ?? ''] } : tables;

/** By the reader of tables in files. Rejects with an `InputError`. */
export async function tableIn(file: Opened, target: Target, sheet?: string): Promise<Pasted> {
  const { source, bytes } = file;
  const context = contextOf(filesIn(new Map([[source, bytes]])));
  const { problems, warnings, notes } = context;
  const { path, field } = target;
  const reader = new Reader({ rules: rulesFor(target), problems });
  const node = await tableNode(
    nodeOf({ file: source, sheet }, { source }),
    path.join('.'),
    field,
    reader,
    context,
  );
  problems.throwIfAny();
  const cells = node ? [...cellsOf(node, path)] : [];
  if (cells.length === 0) throw new InputError('It has headings, but no entries.');
  return { cells, messages: [...warnings, ...notes] };
}

export async function sheetNames(file: Opened): Promise<string[]> {
  const { sheetsIn } = await import('../../experiment/input/tables/formats.js');
  return (await sheetsIn(file)).map(({ name }, index) => name || `Table ${index + 1}`);
}

function* cellsOf(node: Node, path: Path): Generator<readonly [Path, string]> {
  if (node.kind === 'map') for (const { key, value } of node.entries) yield* cellsOf(value, [...path, key]);
  else yield [path, node.kind === 'scalar' ? node.text : ''];
}

/** `room` is the grid from the cursor on, where cells land that come without headings. */
export async function pasted(
  text: string,
  target: Target,
  room: readonly (readonly Path[])[],
): Promise<Pasted> {
  const file = { source: 'clipboard', id: 'clipboard', bytes: new TextEncoder().encode(text) };
  const { holdsTable } = await import('../../experiment/input/tables/table.js');
  const wanted = { key: target.path.join('.'), field: target.field, rules: rulesFor(target) };
  if (await holdsTable(file, wanted)) return tableIn(file, target);
  const lines = text.split('\n').map((line) => line.split('\t'));
  const width = lines.reduce((most, line) => Math.max(most, line.length), 0);
  const size = (rows: number, columns: number): string =>
    `${counted(rows, 'row')} of ${counted(columns, 'column')}`;
  if (lines.length > room.length || width > (room[0]?.length ?? 0))
    throw new InputError(
      `It has ${size(lines.length, width)}, and from the cursor there is room for ${size(room.length, room[0]?.length ?? 0)}.`,
    );
  const cells = lines.flatMap((line, down) =>
    line.map((cell, across) => [room[down]?.[across] as Path, cell.trim()] as const),
  );
  return { cells, messages: [] };
}

/** Rejects if `after` has a mistake within these rules that `before` did not. */
export async function refuseMistakes(before: Study, after: Study, rules: Address): Promise<void> {
  const mistakes = async (study: Study): Promise<string[]> =>
    (await faultsIn(study))
      .filter((fault) => isWithin(fault, rules))
      .map(({ field, message }) => [field?.replace(/^rules\./, ''), message].filter(Boolean).join(': '));
  const found = await mistakes(after);
  const old = found.length > 0 ? await mistakes(before) : [];
  const fresh = found.filter((message) => !old.includes(message));
  if (fresh.length > 0) throw new InputError(fresh.map((message) => ({ message })));
}
