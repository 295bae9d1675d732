import type { JSX } from 'preact';
import type { FieldOf } from '../../engine/fields.js';
import { isTree } from '../../experiment/input/tree.js';
import { fightsOf } from '../../experiment/plan/file-fields.js';
import { inside, topOf, valueIn } from '../model/study.js';
import { read } from '../model/values.js';
import type { Editor } from './editor.js';
import { atTop, faultAt } from './editor.js';
import { Form } from './form.js';
import { Fold } from './inputs.js';
import { Items } from './items.js';

/** The fights that A has in turn, each with its foe and the rest before it. */
export function Day({ editor: given }: { readonly editor: Editor }): JSX.Element {
  const { study, scope } = given;
  const fightsIn = (editor: Editor): unknown => valueIn(study, inside(editor.scope.part, 'fights'));
  const isShared =
    scope.part.path.length > 0 && !Array.isArray(fightsIn(given)) && fightsIn(atTop(given)) !== undefined;
  const editor = isShared ? atTop(given) : given;
  const { b: foe, rest, ...others } = fightsOf(scope.ruleset.combatantFields).fields;
  const layers = [scope.part, topOf(study)].map((part) => valueIn(study, part));
  const sheets = ['b', 'both'].flatMap((key) => layers.map((layer) => read(layer, [key]))).filter(isTree);
  const canRest = 'activities' in scope.tables;
  return (
    <>
      <p class="hint">
        A fights each of these in turn, with the points and the harm that are left. Each foe is B, but for
        what you change.
        {isShared && ' All cases share this day.'}
      </p>
      <Items
        editor={editor}
        list="fights"
        noun="Fight"
        adds={
          fightsIn(editor) === undefined ? { 'Make it a day of fights': [{}, {}] } : { 'Add a fight': [{}] }
        }
      >
        {(path, fight, index) => (
          <>
            {index > 0 && canRest && (
              <Form editor={editor} path={[...path, 'rest']} fields={(rest as FieldOf<'group'>).fields} />
            )}
            <Form editor={editor} path={path} fields={others} inherited={layers} />
            <Fold
              title="Its foe"
              open={faultAt(editor, inside(editor.scope.part, ...path, 'b')) !== undefined}
            >
              {() =>
                Array.isArray(read(fight, ['b'])) ? (
                  <p class="hint">It is a group, which is edited under File.</p>
                ) : (
                  <Form
                    editor={editor}
                    path={[...path, 'b']}
                    fields={(foe as FieldOf<'group'>).fields}
                    inherited={sheets}
                  />
                )
              }
            </Fold>
          </>
        )}
      </Items>
    </>
  );
}
