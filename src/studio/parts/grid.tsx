import type { JSX, TargetedKeyboardEvent } from 'preact';
import { useState } from 'preact/hooks';
import { bandsOf } from '../../engine/bands.js';
import type { FieldOf } from '../../engine/fields.js';
import { originOf } from '../../engine/provenance.js';
import { keyInWords } from '../../engine/words.js';
import { readNumber } from '../../experiment/input/numbers.js';
import { levelsOf } from '../../experiment/input/tables/headings.js';
import { isTree, valueAt } from '../../experiment/input/tree.js';
import { MARKS } from '../../reports/rulebook.js';
import type { Path } from '../model/draft.js';
import { fromText, toText } from '../model/draft.js';
import { pastedTable } from '../model/paste.js';
import type { Editor } from './editor.js';
import { problemAt } from './editor.js';
import { Fault, labelOf, TextInput } from './inputs.js';

interface Props {
  readonly editor: Editor;
  readonly name: string;
  readonly field: FieldOf<'table'>;
}

const STEPS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Enter: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** One table of the rules, to edit as in a spreadsheet. */
export function Grid({ editor, name, field }: Props): JSX.Element {
  const { ruleset, tables } = editor;
  const [messages, setMessages] = useState<readonly string[]>([]);
  const levels = levelsOf(field, tables[name], tables);
  const keysAt = (path: Path): string[] => {
    const [value, level] = [valueAt(tables, path), levels[path.length - 1]];
    if (level?.field.kind === 'table' && level.field.keys) return [...level.known];
    const keys = !isTree(value)
      ? []
      : level?.field.kind === 'table' && level.field.banded
        ? bandsOf(value)
        : Object.keys(value);
    return keys.filter((key) => valueAt(value, [key]) !== null || level?.field.kind === 'group');
  };
  const under = (path: Path, depth: number): Path[] =>
    depth === 0 ? [path] : keysAt(path).flatMap((key) => under([...path, key], depth - 1));
  const wide = under([name], levels.length - 1);
  const columns = [...new Set(wide.flatMap(keysAt))].filter((key) => key !== 'name');
  // Rows that each have bands of their own share no columns.
  const long = levels.length === 1 || columns.length > 12;
  const rows = long ? under([name], levels.length) : wide;
  const pathsOf = (row: Path): Path[] => (long ? [row] : columns.map((column) => [...row, column]));

  const change = (path: Path, text: string): readonly [Path, unknown] => {
    const [own, value] = [valueAt(ruleset.rules, path), fromText(text)];
    const optional = levels.at(-1)?.field.kind === 'group' && text === '';
    if (toText(own) === toText(value) || (typeof own === 'number' && readNumber(text) === own))
      return [['rules', ...path], undefined];
    return [['rules', ...path], optional ? null : value];
  };
  const paste = async (event: ClipboardEvent, row: number, column: number): Promise<void> => {
    const text = (event.clipboardData?.getData('text/plain') ?? '')
      .replace(/\r\n?/g, '\n')
      .replace(/\n+$/, '');
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    const table = await pastedTable(text, name, field, tables);
    // With no headings, the pasted cells land where the cursor is.
    const cells =
      table?.cells ??
      text.split('\n').flatMap((line, down) =>
        line.split('\t').flatMap((cell, across) => {
          const path = rows[row + down] && pathsOf(rows[row + down] ?? [])[column + across];
          return path ? [[path, cell.trim()] as const] : [];
        }),
      );
    setMessages(table?.messages ?? []);
    if (cells.length > 0) editor.set(...cells.map(([path, cell]) => change(path, cell)));
  };
  const move = (event: TargetedKeyboardEvent<HTMLInputElement>, row: number, column: number): void => {
    const [down, across] = STEPS[event.key] ?? [0, 0];
    const { selectionStart, selectionEnd, value } = event.currentTarget;
    const atEdge = across < 0 ? selectionStart === 0 : selectionEnd === value.length;
    const next = event.currentTarget.closest('tbody')?.rows[row + down]?.querySelectorAll('input')[
      column + across
    ];
    if (next === undefined || (down === 0 && (across === 0 || !atEdge))) return;
    event.preventDefault();
    next.focus();
  };

  const faults = editor.problems.filter((problem) => problem.field?.startsWith(`rules.${name}`));
  return (
    <>
      <div class="scroll">
        <table class="grid" aria-label={labelOf(name, field)}>
          <thead>
            <tr>
              <td />
              {(long ? ['value'] : columns).map((column) => (
                <th scope="col" key={column}>
                  {keyInWords(column.replace(/(\d)-/, '$1–'))}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((keys, row) => (
              <tr key={keys.join()}>
                <th scope="row">{wordsOf(keys)}</th>
                {pathsOf(keys).map((path, column) => {
                  const value = valueAt(tables, path);
                  const own = valueAt(ruleset.rules, path);
                  const changed = toText(value) !== toText(own);
                  const { status, source } = originOf(ruleset.provenance, path.join('.'));
                  return (
                    <td
                      key={path.join()}
                      class={changed ? 'changed' : ''}
                      data-mark={changed ? MARKS.house : own === undefined ? '' : MARKS[status]}
                    >
                      <TextInput
                        aria-label={`${name}: ${wordsOf(path)}`}
                        aria-invalid={problemAt(editor, ['rules', ...path]) !== undefined}
                        title={changed ? `Changed from ${toText(own) || 'nothing'}` : `${status}: ${source}`}
                        style={{ minWidth: `${Math.max(3, toText(value).length) + 2}ch` }}
                        value={value}
                        onText={(text) => editor.set(change(path, text))}
                        onFocus={({ currentTarget }) => currentTarget.select()}
                        onKeyDown={(event) => move(event, row, column)}
                        onPaste={(event) => paste(event, row, column)}
                      />
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {faults.slice(0, 3).map(({ field: path = '', message }) => (
        <Fault key={path + message} id="" message={`${wordsOf(path.split('.').slice(1))}: ${message}`} />
      ))}
      {messages.map((message) => (
        <p class="warning" role="status" key={message}>
          {message}
        </p>
      ))}
      <p class="hint">{field.doc}.</p>
    </>
  );
}

function wordsOf(path: Path): string {
  return path
    .slice(1)
    .map((key) => keyInWords(key.replace(/(\d)-/, '$1–')))
    .join(', ');
}
