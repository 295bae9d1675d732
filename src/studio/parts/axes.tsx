// Paths, each with its values: what is varied, or what a search may change.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Field } from '../../engine/fields.js';
import { choice, list, optional, text } from '../../engine/fields.js';
import { keyInWords } from '../../engine/words.js';
import { isTree } from '../../experiment/input/tree.js';
import { groupBy } from '../../experiment/lists.js';
import { capital } from '../../reports/words.js';
import { inside, valueIn } from '../model/study.js';
import { fromAxisText, isSameKey, toAxisText } from '../model/values.js';
import type { Variable } from '../model/variables.js';
import { axesIn, axesOffered, isNumeric } from '../model/variables.js';
import type { Editor } from './editor.js';
import { faultAt } from './editor.js';
import { Button, Fault, TextInput, Unused } from './inputs.js';

const WORDS = {
  vary: {
    picker: 'Something to vary',
    prompt: 'A field, a rule or a table’s entry…',
    add: 'Vary it',
    stop: 'Stop varying',
  },
  tune: {
    picker: 'A number that may change',
    prompt: 'A number, or a column of them…',
    add: 'Mark it',
    stop: 'Unmark',
  },
};

const GROUPS: Readonly<Record<string, string>> = { a: 'A', b: 'B', both: 'Both sides', fights: 'The day' };

function groupOf({ path }: Variable): string {
  const [first = '', table = ''] = path.split('.');
  return first === 'rules' ? `Rules: ${keyInWords(table)}` : (GROUPS[first] ?? 'The duel');
}

const variableAt = (offered: readonly Variable[], path: string): Variable | undefined =>
  offered.find((each) => each.path === path) ?? offered.find((each) => isSameKey(each.path, path));

export const variableName = (offered: readonly Variable[], path: string): string =>
  variableAt(offered, path)?.name ?? capital(path);

interface Props {
  readonly editor: Editor;
  readonly under: keyof typeof WORDS;
  readonly offered: readonly Variable[];
}

export function Axes({ editor, under, offered }: Props): JSX.Element {
  const [picked, setPicked] = useState('');
  const words = WORDS[under];
  const map = inside(editor.scope.part, under);
  const typed = valueIn(editor.study, map);
  const axes = Object.entries(isTree(typed) ? typed : {});
  const free = offered.filter((each) => !axes.some(([path]) => path === each.path));
  const add = (): void => {
    editor.edit([[inside(map, picked), variableAt(offered, picked)?.firstValues()]]);
    setPicked('');
  };
  return (
    <>
      {axes.map(([path, values]) => {
        const address = inside(map, path);
        const fault = faultAt(editor, address);
        const [field, name] = [variableAt(offered, path)?.field, variableName(offered, path)];
        const isLong =
          Array.isArray(values) &&
          path.startsWith('rules') &&
          values.some((each) => isTree(each) || String(each).includes('\n'));
        return (
          <div class="axis" key={path}>
            <label for={`${under}-${path}`}>{name}</label>
            <TextInput
              id={`${under}-${path}`}
              desk={editor}
              disabled={isLong}
              text={
                isLong
                  ? `House rules, which are edited under ${path === 'rules' ? 'Rules' : 'File'}`
                  : toAxisText(values)
              }
              aria-invalid={fault !== undefined}
              editsOf={(text) => [
                [address, fromAxisText(text, field ? isNumeric(field) : / to /.test(text))],
              ]}
            />
            <Button label={`${words.stop} ${name}`} onClick={() => editor.edit([[address, undefined]])}>
              Remove
            </Button>
            <Fault message={fault} />
            <Unused why={editor.whyUnused([under, path])} />
          </div>
        );
      })}
      <div class="axis">
        <select
          aria-label={words.picker}
          value={picked}
          onChange={({ currentTarget }) => setPicked(currentTarget.value)}
        >
          <option value="">{words.prompt}</option>
          {[...groupBy(free, groupOf)].map(([group, members]) => (
            <optgroup key={group} label={group}>
              {members.map(({ path, name }) => (
                <option key={path} value={path}>
                  {name}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
        <Button disabled={picked === ''} onClick={add}>
          {words.add}
        </Button>
      </div>
    </>
  );
}

/** The fields by which a goal or a chart names a study's axes, and what those are called. */
export function axisFields(editor: Editor): {
  axis: Field;
  where: Field;
  nameOf(option: string): string | undefined;
} {
  const words = axesIn(editor.study);
  const offered = axesOffered(editor.study, editor.scope);
  return {
    axis: optional(choice('', words)),
    where: {
      ...list('The match-ups that it is about, such as a.attack: ego-whip', text('')),
      label: 'only where',
    },
    nameOf: (option) => (words.includes(option) ? variableName(offered, option) : undefined),
  };
}
