import type { JSX, TargetedKeyboardEvent } from 'preact';
import { useState } from 'preact/hooks';
import { bandsOf } from '../../engine/bands.js';
import type { FieldOf } from '../../engine/fields.js';
import { isModeTable } from '../../engine/fields.js';
import { POWERS } from '../../engine/tactics/options.js';
import { keyInWords } from '../../engine/words.js';
import type { Opened } from '../../experiment/input/files.js';
import { readNumber } from '../../experiment/input/numbers.js';
import { isRequired } from '../../experiment/input/reader.js';
import { levelsOf } from '../../experiment/input/tables/headings.js';
import { fieldAt, isTree, valueAt } from '../../experiment/input/tree.js';
import { groupBy } from '../../experiment/lists.js';
import { capital } from '../../reports/words.js';
import { studyIn } from '../model/drafts.js';
import { isWithin } from '../model/faults.js';
import { bytesIn } from '../model/open.js';
import type { Pasted } from '../model/paste.js';
import { pasted, refuseMistakes, sheetNames, tableIn } from '../model/paste.js';
import { isIndirect, ruleEdits } from '../model/scope.js';
import { inside, topOf, valueIn, withEdits } from '../model/study.js';
import type { Path } from '../model/values.js';
import { fromText, toText } from '../model/values.js';
import { isKnob, knobAt } from '../model/variables.js';
import { Declared } from './declared.js';
import type { Editor } from './editor.js';
import { faultAt, messageOf } from './editor.js';
import { markOf } from './form.js';
import { Button, Fault, FileButton, labelOf, Said, TextInput, Unused } from './inputs.js';
import { Modes } from './modes.js';

interface Props {
  readonly editor: Editor;
  /** Into the rules. */
  readonly path: Path;
  readonly field: FieldOf<'table'>;
}

const STEPS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Enter: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function move(event: TargetedKeyboardEvent<HTMLInputElement>, row: number, column: number): void {
  const [down, across] = STEPS[event.key] ?? [0, 0];
  const { selectionStart, selectionEnd, value } = event.currentTarget;
  const atEdge = across < 0 ? selectionStart === 0 : selectionEnd === value.length;
  const next = event.currentTarget.closest('tbody')?.rows[row + down]?.querySelectorAll('input')[
    column + across
  ];
  if (next === undefined || (down === 0 && (across === 0 || !atEdge))) return;
  event.preventDefault();
  next.focus();
}

/** The table's rows and columns, and the path of each entry. */
function layoutOf({ editor, path: table, field }: Props): {
  rows: Path[];
  columns: string[];
  entries: Path[][];
} {
  const { tables } = editor.scope;
  const levels = levelsOf(field, valueAt(tables, table), tables);
  const keysAt = (path: Path): string[] => {
    const [value, level] = [valueAt(tables, path), levels[path.length - table.length]];
    if (level?.field.kind !== 'table' || level.field.keys) return [...(level?.known ?? [])];
    return !isTree(value) ? [] : level.field.banded ? bandsOf(value) : Object.keys(value);
  };
  const under = (path: Path, depth: number): Path[] =>
    depth === 0 ? [path] : keysAt(path).flatMap((key) => under([...path, key], depth - 1));
  const wide = under(table, levels.length - 1);
  const columns = [...new Set(wide.flatMap(keysAt))].filter((key) => key !== 'name');
  // Rows that each have bands of their own share no columns.
  if (levels.length > 1 && (columns.length <= 12 || levels.at(-1)?.field.kind === 'group'))
    return { rows: wide, columns, entries: wide.map((row) => columns.map((column) => [...row, column])) };
  const rows = under(table, levels.length);
  return { rows, columns: ['value'], entries: rows.map((row) => [row]) };
}

/** One table of the rules, to edit as in a spreadsheet. */
export function Grid(props: Props): JSX.Element {
  const { editor, path: table, field } = props;
  const { study, scope, session } = editor;
  const name = table.at(-1) ?? '';
  const [messages, setMessages] = useState<readonly string[]>([]);
  const [workbook, setWorkbook] = useState<{ file: Opened; sheets: readonly string[] }>();
  const [focused, setFocused] = useState<Path>();
  const knob = focused && !isKnob(study, focused) && knobAt(scope, focused);
  const { rows, columns, entries } = layoutOf(props);
  const indirect = isIndirect(study, scope, table);
  const target = { path: table, field, scope };

  const inWords = (key: string): string =>
    String(
      valueAt(scope.tables, ['attacks', key, 'name']) ??
        valueAt(scope.tables, ['defenses', key, 'name']) ??
        keyInWords(key.replace(/(\d)-/, '$1–')),
    );
  const wordsOf = (path: Path): string => path.slice(table.length).map(inWords).join(', ');
  const entryAt = (path: Path): unknown => {
    const typed = indirect ? undefined : valueIn(study, inside(scope.rules, ...path));
    return typed !== undefined ? typed : valueAt(indirect ? scope.tables : scope.below, path);
  };
  /** What the rules beneath say already is taken out, and keeps its provenance. */
  const change = (path: Path, text: string): readonly [Path, unknown] => {
    const [inherited, value] = [valueAt(scope.below, path), fromText(text)];
    const leaf = fieldAt(scope.ruleset.ruleFields, path.join('.'));
    const isSame =
      toText(inherited) === toText(value) ||
      (typeof inherited === 'number' && readNumber(text) === inherited);
    if (value === '' && leaf && isRequired(leaf)) return [path, value];
    if (isSame) return [path, undefined];
    return [path, value !== '' ? value : leaf?.optional ? null : value];
  };
  const take = async (what: string, load: () => Promise<Pasted>): Promise<void> => {
    try {
      const { cells, messages: notes } = await load();
      const changes = cells
        .filter(([path, text]) => text !== toText(entryAt(path)))
        .map(([path, text]) => change(path, text));
      const after = withEdits(study, ruleEdits(study, scope, changes));
      await refuseMistakes(study, after, scope.rules);
      if (studyIn(session.draft) !== study)
        throw new Error('The study changed while it was read. Try again.');
      session.edit(after);
      setMessages(notes);
    } catch (error) {
      setMessages([`Nothing was taken from ${what}. ${messageOf(error)}`]);
    }
  };
  const paste = (event: ClipboardEvent, row: number, column: number): void => {
    const text = (event.clipboardData?.getData('text/plain') ?? '')
      .replace(/\r\n?/g, '\n')
      .replace(/\n+$/, '');
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    take('the paste', () =>
      pasted(
        text,
        target,
        entries.slice(row).map((paths) => paths.slice(column)),
      ),
    );
  };
  const open = (picked: File): Promise<void> =>
    take(picked.name, async () => {
      const file = { source: picked.name, id: picked.name, bytes: await bytesIn(picked) };
      const sheets = await sheetNames(file);
      setWorkbook(sheets.length > 1 ? { file, sheets } : undefined);
      return tableIn(file, target);
    });

  const whyUnused = new Map(entries.flat().map((path) => [path, editor.whyUnused(['rules', ...path])]));
  const unused = groupBy(
    [...whyUnused.keys()].filter((path) => whyUnused.get(path)),
    (path) => whyUnused.get(path),
  );
  const faults = editor.faults.filter((fault) => isWithin(fault, inside(scope.rules, ...table)));
  return (
    <>
      <div class="scroll">
        <table class="grid" aria-label={labelOf(name, field)}>
          <thead>
            <tr>
              <td />
              {columns.map((column) => (
                <th scope="col" key={column}>
                  {inWords(column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((keys, row) => (
              <tr key={keys.join()}>
                <th scope="row">{wordsOf(keys)}</th>
                {entries[row]?.map((path, column) => {
                  const text = toText(entryAt(path));
                  const { changed, mark, title } = markOf(scope, path, text);
                  const why = whyUnused.get(path);
                  return (
                    <td
                      key={path.join()}
                      class={`${changed ? 'changed' : ''}${why ? ' overridden' : ''}${isKnob(study, path) ? ' knob' : ''}`}
                      data-mark={mark}
                    >
                      <TextInput
                        aria-label={`${name}: ${wordsOf(path)}`}
                        aria-invalid={faultAt(editor, inside(scope.rules, ...path)) !== undefined}
                        title={why ? `Not used, since ${why}` : title}
                        style={{ minWidth: `${Math.max(3, text.length) + 2}ch` }}
                        placeholder={
                          text ? '' : toText(fieldAt(scope.ruleset.ruleFields, path.join('.'))?.default)
                        }
                        desk={editor}
                        text={text}
                        editsOf={(typed) => ruleEdits(study, scope, [change(path, typed)])}
                        onFocus={({ currentTarget }) => {
                          currentTarget.select();
                          setFocused(path);
                        }}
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
      {faults.slice(0, 3).map(({ address, message }) => {
        const where = wordsOf(address?.path.slice(scope.rules.path.length) ?? []);
        return <Fault key={where + message} message={where ? `${where}: ${message}` : message} />;
      })}
      {[...unused].map(([why, paths]) => (
        <Unused
          key={why}
          why={why}
          what={
            paths.length > 1
              ? 'What is struck out is not used'
              : `${capital(paths.map(wordsOf).join())} is not used`
          }
        />
      ))}
      {messages.map((message) => (
        <p class="warning" role="status" key={message}>
          <Said text={message} />
        </p>
      ))}
      {workbook && (
        <p class="hint">
          Read it from:{' '}
          {workbook.sheets.map((sheet, index) => (
            <Button
              look="quiet"
              key={sheet}
              onClick={() => take(sheet, () => tableIn(workbook.file, target, String(index + 1)))}
            >
              {sheet}
            </Button>
          ))}
        </p>
      )}
      <p class="hint">
        {field.doc}.{' '}
        <FileButton look="quiet" label={`A file for ${name}`} onPick={([file]) => file && open(file)}>
          Open a table file…
        </FileButton>
        {table.length === 1 && (isModeTable(name) || name === POWERS) && (
          <>
            <Modes editor={editor} table={name} />
            <Declared
              editor={editor}
              path={['columns', name]}
              noun="column"
              owner={name === 'defenses' ? 'defense' : 'attack'}
            />
          </>
        )}
        {knob && (
          <Button
            look="quiet"
            onClick={() => editor.edit([[inside(topOf(study), 'tune', knob.path), knob.firstValues()]])}
          >
            Let a search change {wordsOf(focused ?? [])}
          </Button>
        )}
      </p>
    </>
  );
}
