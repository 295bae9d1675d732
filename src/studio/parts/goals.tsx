// What the user means by balanced, what may change to get there, and how the rules are reviewed.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Field, Fields } from '../../engine/fields.js';
import { EXPECTATION, isStrategy } from '../../experiment/plan/expectations.js';
import { DEFAULT_LEVELS, MEASURES, REVIEW } from '../../experiment/plan/review-checks.js';
import { read } from '../model/values.js';
import { axesIn, knobsOffered } from '../model/variables.js';
import { Axes, axisFields } from './axes.js';
import type { Editor } from './editor.js';
import { atTop } from './editor.js';
import { Form } from './form.js';
import { Button, Fold } from './inputs.js';
import { Items } from './items.js';

const LABELS: Readonly<Record<string, string>> = {
  metric: 'figure',
  min: 'at least',
  max: 'at most',
  over: 'as a mean over',
  at: 'taken under',
  viable: 'every option of',
  within: 'may lose at most',
  maxDraw: 'with draws at most',
  review: 'these checks pass',
};

const BOUNDS = Object.fromEntries(
  Object.entries(MEASURES).map(([id, { label, limit, bound }]) => [
    id,
    {
      ...(REVIEW.fields.bounds as Field & { fields: Fields }).fields[id],
      label: `${label}, ${LABELS[limit]}`,
      default: bound,
    } as Field,
  ]),
);

export function Goals({ editor: given }: { readonly editor: Editor }): JSX.Element {
  const editor = atTop(given);
  const { study, scope, session } = editor;
  const knobs = useMemo(() => knobsOffered(scope), [given.scope]);
  const { axis, where, nameOf } = useMemo(() => axisFields(editor), [given.scope]);
  const all: Fields = { ...EXPECTATION.fields, over: axis, viable: axis, where };
  const fieldsOf = (goal: unknown): Fields => {
    const has = (key: string): boolean => read(goal, [key]) !== undefined;
    const narrowing =
      axesIn(study).length > 0 ? ['over', 'at', 'where'] : ['over', 'at', 'where'].filter(has);
    const keys = has('review')
      ? ['review']
      : has('viable')
        ? ['viable', 'within', 'maxDraw', 'where']
        : ['metric', 'min', 'max', ...narrowing];
    return Object.fromEntries(keys.map((key) => [key, { label: LABELS[key], ...all[key] } as Field]));
  };
  const viable = axesIn(study).find(isStrategy);
  const { bounds: _bounds, ...review } = REVIEW.fields;
  return (
    <>
      <h3>Goals</h3>
      <p class="hint">
        What should hold in every match-up. Give a share as <code>45%</code>.{' '}
        <Button look="quiet" onClick={() => session.show({ tab: 'tuning' })}>
          See whether it does
        </Button>
      </p>
      <Items
        editor={editor}
        list="expect"
        noun="Goal"
        adds={{
          'Bound a figure': [{ metric: 'draw', max: '25%' }],
          ...(viable && { 'Make every option worth using': [{ viable }] }),
          'Pass the review': [{ review: 'all' }],
        }}
      >
        {(path, goal) => <Form editor={editor} path={path} fields={fieldsOf(goal)} nameOf={nameOf} />}
      </Items>
      <h3>Numbers that may change</h3>
      <p class="hint">
        A search tries these values. You can also mark an entry under its table. To pass a review with none
        marked, it moves costs, dice and your own numbers.
      </p>
      <Axes editor={editor} under="tune" offered={knobs} />
      <h3>The review</h3>
      <p class="hint">
        Unless told, it plays the level that both sides have, or else levels {DEFAULT_LEVELS.join(', ')}.
      </p>
      <Form editor={editor} path={['review']} fields={review} />
      <Fold title="Its bounds">
        {() => <Form editor={editor} path={['review', 'bounds']} fields={BOUNDS} />}
      </Fold>
    </>
  );
}
