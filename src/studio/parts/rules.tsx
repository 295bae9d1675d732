import type { JSX } from 'preact';
import type { Field } from '../../engine/fields.js';
import { isModeTable } from '../../engine/fields.js';
import { HOUSE_KEYS } from '../../experiment/plan/declared.js';
import { MARKS } from '../../reports/rulebook.js';
import { inside } from '../model/study.js';
import type { Path } from '../model/values.js';
import { read } from '../model/values.js';
import { Declared } from './declared.js';
import type { Editor } from './editor.js';
import { faultAt, flagged } from './editor.js';
import { Form } from './form.js';
import { Grid } from './grid.js';
import { Fold, labelOf } from './inputs.js';

type Part = readonly [Path, Field];

const isEmpty = (field: Field): boolean =>
  field.kind === 'group' && Object.values(field.fields).every(isEmpty);

/** The table that sets modes against modes leads, and then their costs, a house rule's numbers and the rulings. */
function rank([[name = ''], field]: Part): number {
  if (field.kind === 'table' && field.higherFavours) return 0;
  if (isModeTable(name)) return 1;
  return name === 'rulings' || HOUSE_KEYS.includes(name) ? 2 : 3;
}

export function Rules({ editor }: { readonly editor: Editor }): JSX.Element {
  const { ruleset, rules, below } = editor.scope;
  const { procedure: _procedure, tables, ...fields } = ruleset.ruleFields.fields;
  const parts = [
    ...Object.entries(fields).map(([key, field]): Part => [[key], field]),
    ...Object.entries(tables?.kind === 'group' ? tables.fields : {}).map(
      ([key, field]): Part => [['tables', key], field],
    ),
  ]
    .filter(([, field]) => !isEmpty(field))
    .sort((left, right) => rank(left) - rank(right));
  return (
    <>
      <p class="hint">
        Type in a cell, or paste from a spreadsheet, and the charts follow. {MARKS.house}&nbsp;changed,{' '}
        {MARKS.borrowed}&nbsp;borrowed, {MARKS.inferred}&nbsp;inferred, {MARKS.project}&nbsp;this project’s
        own; what has no mark is the source’s.
        {rules.path.length === 0 && ` Edits go to ${rules.file}.`}
      </p>
      {ruleset.facts.caveat && <p class="warning">{ruleset.facts.caveat}</p>}
      {parts.map(([path, field]) => {
        const isFaulty = faultAt(editor, inside(rules, ...path)) !== undefined;
        return (
          <Fold
            key={ruleset.facts.id + path.join()}
            title={flagged(labelOf(path.at(-1) ?? '', field), isFaulty)}
            open={isFaulty || rank([path, field]) < 3 || parts.length < 3}
          >
            {() =>
              field.kind === 'table' ? (
                <Grid editor={editor} path={path} field={field} />
              ) : (
                <Form
                  editor={editor}
                  {...(field.kind === 'group'
                    ? { path: ['rules', ...path], fields: field.fields, inherited: [read(below, path)] }
                    : { path: ['rules'], fields: { [path.join()]: field }, inherited: [below] })}
                />
              )
            }
          </Fold>
        );
      })}
      <p class="hint">
        <Declared editor={editor} path={['numbers']} noun="number" />
        <Declared editor={editor} path={['sheet']} noun="sheet field" owner="target" />
      </p>
    </>
  );
}
