import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { inside, topOf, valueIn } from '../model/study.js';
import { axesOffered } from '../model/variables.js';
import { Axes, variableName } from './axes.js';
import type { Editor } from './editor.js';

export function Vary({ editor }: { readonly editor: Editor }): JSX.Element {
  const { study, scope } = editor;
  const offered = useMemo(() => axesOffered(study, scope), [scope]);
  const shared =
    scope.part.path.length > 0 ? Object.keys(valueIn(study, inside(topOf(study), 'vary')) ?? {}) : [];
  return (
    <>
      <p class="hint">
        Every combination is a match-up. Give a list such as <code>3, 6, 9</code>, a range such as{' '}
        <code>3 to 15 by 3</code>, or <code>all</code>.
        {shared.length > 0 &&
          ` Every case also varies: ${shared.map((path) => variableName(offered, path)).join(', ')}.`}
      </p>
      <Axes editor={editor} under="vary" offered={offered} />
    </>
  );
}
