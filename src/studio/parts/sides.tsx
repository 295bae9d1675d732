import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SIDE_KEYS } from '../../engine/endings.js';
import { own } from '../../experiment/input/tree.js';
import type { Editor } from './editor.js';
import { Form, Tabs } from './inputs.js';

/** A form for what both share, and one for each side or each combatant in its list. */
export function Sides({ editor }: { readonly editor: Editor }): JSX.Element {
  const { experiment, ruleset, problems } = editor;
  const members = SIDE_KEYS.flatMap((key): (readonly [string, string])[] => {
    const side = experiment[key];
    const name = (who: unknown, plain: string): string => String(own(who, 'name') ?? plain);
    if (!Array.isArray(side)) return [[key, name(side, key.toUpperCase())] as const];
    return side.map(
      (who, index) => [`${key}.${index}`, name(who, `${key.toUpperCase()}${index + 1}`)] as const,
    );
  });
  const tabs = [['both', 'Both'] as const, ...members].map(
    ([key, name]) =>
      [key, problems.some(({ field }) => field?.startsWith(`${key}.`)) ? `${name} ⚠` : name] as const,
  );
  const [picked, setPicked] = useState('both');
  const current = tabs.some(([key]) => key === picked) ? picked : 'both';
  const { attack, defense, ...rest } = ruleset.combatantFields.fields;
  return (
    <>
      <Tabs label="Whose fields" tabs={tabs} current={current} onPick={setPicked} />
      <p class="hint">
        {current === 'both'
          ? 'What both sides share. A side’s own fields win.'
          : 'An empty field is inherited, and shown in grey.'}
      </p>
      <Form
        editor={editor}
        path={current.split('.')}
        fields={{ ...(attack && { attack }), ...(defense && { defense }), ...rest }}
        inherited={current === 'both' ? undefined : experiment.both}
      />
    </>
  );
}
