import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Field } from '../../engine/fields.js';
import { MARKS } from '../../reports/rulebook.js';
import type { Editor } from './editor.js';
import { Grid } from './grid.js';
import { Form, labelOf } from './inputs.js';

interface PartProps {
  readonly editor: Editor;
  readonly name: string;
  readonly field: Field;
  readonly open: boolean;
}

/** Drawn only while it is open, since a matrix has hundreds of inputs. */
function Part({ editor, name, field, open }: PartProps): JSX.Element {
  const [shown, setShown] = useState(open);
  return (
    <details open={shown} onToggle={({ currentTarget }) => setShown(currentTarget.open)}>
      <summary>{labelOf(name, field)}</summary>
      {shown && field.kind === 'table' && <Grid editor={editor} name={name} field={field} />}
      {shown && field.kind === 'group' && (
        <Form
          editor={editor}
          path={['rules', name]}
          fields={field.fields}
          inherited={editor.ruleset.rules[name]}
        />
      )}
    </details>
  );
}

export function Rules({ editor }: { readonly editor: Editor }): JSX.Element {
  const { ruleFields, facts } = editor.ruleset;
  // The table that sets modes against modes leads, and then their costs and the rulings.
  const rank = ([name, field]: [string, Field]): number =>
    field.kind === 'table' && field.higherFavours
      ? 0
      : ['attacks', 'defenses', 'rulings'].includes(name)
        ? 1
        : 2;
  const parts = Object.entries(ruleFields.fields).sort((left, right) => rank(left) - rank(right));
  return (
    <>
      <p class="hint">
        Type in a cell, or paste from a spreadsheet, and the charts follow. {MARKS.house} changed,{' '}
        {MARKS.borrowed} borrowed, {MARKS.inferred} inferred; an unmarked number is the source’s.
      </p>
      {facts.caveat && <p class="warning">{facts.caveat}</p>}
      {parts.map((part) => (
        <Part
          key={facts.id + part[0]}
          editor={editor}
          name={part[0]}
          field={part[1]}
          open={rank(part) < 2 || parts.length < 3}
        />
      ))}
    </>
  );
}
