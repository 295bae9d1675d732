import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { CHART } from '../../experiment/plan/charts.js';
import { HEADINGS, SETTINGS } from '../../experiment/plan/file-fields.js';
import { METRIC } from '../../experiment/plan/metric-names.js';
import { inside, partsOf, topOf, valueIn } from '../model/study.js';
import { axisFields } from './axes.js';
import type { Editor } from './editor.js';
import { atTop } from './editor.js';
import { Form } from './form.js';
import { Button } from './inputs.js';
import { Items } from './items.js';

export function Settings({ editor }: { readonly editor: Editor }): JSX.Element {
  const { study, scope, session } = editor;
  const cases = inside(topOf(study), 'cases');
  const count = partsOf(study).length - 1;
  const isCase = scope.part.path.length > 0;
  const top = atTop(editor);
  const { axis, where, nameOf } = useMemo(() => axisFields(editor), [scope]);
  const chart = {
    metric: { ...METRIC, label: 'figure' },
    ...CHART.fields,
    x: { ...axis, label: 'along' },
    by: { ...axis, label: 'a line or row for each' },
    where,
  };
  const addCase = (): void => {
    const names = partsOf(study).map((part) => valueIn(study, inside(part, 'name')));
    let number = Math.max(2, count + 1);
    while (names.includes(`Case ${number}`)) number++;
    const added = { ...(isCase && (valueIn(study, scope.part) as object)), name: `Case ${number}` };
    editor.edit([count === 0 ? [cases, [{ name: 'Case 1' }, added]] : [inside(cases, String(count)), added]]);
    session.show({ part: Math.max(2, count + 1) });
  };
  const removeCase = (): void => {
    editor.edit([[count === 1 ? cases : scope.part, undefined]]);
    session.show({ part: undefined });
  };
  return (
    <>
      <Form editor={editor} path={[]} fields={HEADINGS} />
      <Form
        editor={editor}
        path={[]}
        fields={SETTINGS.fields}
        inherited={isCase ? [valueIn(study, topOf(study))] : []}
      />
      <div class="controls">
        <Button onClick={addCase}>{isCase ? 'Copy this case' : 'Add a case'}</Button>
        {isCase && <Button onClick={removeCase}>Remove this case</Button>}
      </div>
      <p class="hint">A case is a named variant of the study, with charts of its own.</p>
      <h3>Charts</h3>
      <p class="hint">Those that you ask for come first in the report.</p>
      <Items editor={top} list="charts" noun="Chart" adds={{ 'Add a chart': [{ metric: 'winA' }] }}>
        {(path) => <Form editor={top} path={path} fields={chart} nameOf={nameOf} />}
      </Items>
    </>
  );
}
