// Finds where in a study each mistake was typed, so that its field and its tab can be flagged.

import type { Node } from '../../experiment/input/node.js';
import type { Place, Problem } from '../../experiment/input/problems.js';
import { InputError } from '../../experiment/input/problems.js';
import { parsed } from './document.js';
import { ask } from './planners.js';
import type { Address, Study } from './study.js';
import { isDocument, textIn } from './study.js';
import type { Path } from './values.js';
import { startsWith } from './values.js';

export interface Fault extends Problem {
  readonly address?: Address;
}

export function problemsOf(error: unknown): readonly Problem[] {
  return error instanceof InputError
    ? error.problems
    : [{ message: error instanceof Error ? error.message : String(error) }];
}

/** To the last thing that begins at or before a line and column. */
function pathTo(node: Node, line: number, column: number): Path {
  const children =
    node.kind === 'list'
      ? node.items.map((value, index) => ({ key: String(index), place: value.place, value }))
      : node.kind === 'map'
        ? node.entries
        : [];
  const child = children.findLast(
    ({ place }) => (place.line ?? 0) < line || (place.line === line && (place.column ?? 0) <= column),
  );
  return child ? [child.key, ...pathTo(child.value, line, column)] : [];
}

/** Text that YAML has folded or escaped has the place of its value in its source's name. */
export function inFile(place: Place): Place {
  const [, source, line, column] = /^(.*):(\d+):(\d+)(?: \(in its text\))?$/.exec(place.source) ?? [];
  return source === undefined ? place : { source, line: Number(line), column: Number(column) };
}

function addressOf(study: Study, { place, field = '' }: Problem): Address | undefined {
  const { source: file = '', line, column = 1 } = place ? inFile(place) : {};
  const text = textIn(study, file);
  if (text === undefined) return undefined;
  const root = file === study.main || isDocument(file) ? parsed(text)?.root : undefined;
  if (root === undefined || line === undefined) return { file, path: [] };
  const path = pathTo(root, line, column);
  // What is missing is reported at the map that lacks it, and a map begins where its first key does.
  const part = file === study.main && path[0] === 'cases' ? path.slice(0, 2) : [];
  const keys = field.replace(/ \(.*/, '').split('.');
  const named = [...part, ...(file !== study.main && keys[0] === 'rules' ? keys.slice(1) : keys)];
  const isOfPart = root.place.line === line && root.place.column === column;
  return { file, path: field && (isOfPart || startsWith(named, path)) ? named : path };
}

export const faultsOf = (study: Study, error: unknown): Fault[] =>
  problemsOf(error).map((problem) => ({ ...problem, address: addressOf(study, problem) }));

/** The mistakes in a study's cells. Its goals are left out. */
export const faultsIn = (study: Study): Promise<Fault[]> =>
  ask('plan', study).then(
    () => [],
    (error: unknown) => (error instanceof InputError ? faultsOf(study, error) : Promise.reject(error)),
  );

export const isWithin = ({ address }: Fault, { file, path }: Address): boolean =>
  address?.file === file && startsWith(address.path, path);
