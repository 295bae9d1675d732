import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SIDE_KEYS } from '../../engine/endings.js';
import { LIMITS } from '../../engine/limits.js';
import { monsterOf } from '../../experiment/plan/monsters.js';
import { addMember, removeMember } from '../model/members.js';
import { inside, listIn, topOf, valueIn } from '../model/study.js';
import type { Path } from '../model/values.js';
import { read } from '../model/values.js';
import { Day } from './day.js';
import type { Editor } from './editor.js';
import { faultAt, flagged } from './editor.js';
import { Form } from './form.js';
import { Button, Tabs } from './inputs.js';

const LEADING = ['name', 'monster', 'play', 'attack', 'defense', 'powers'];
const DAY = 'fights';

/** A form for what both share, and one for each side or each combatant in its list. */
export function Sides({ editor }: { readonly editor: Editor }): JSX.Element {
  const { study, scope } = editor;
  const { part, ruleset } = scope;
  const isCase = part.path.length > 0;
  const here = (path: Path): unknown => valueIn(study, inside(part, ...path));
  const above = (path: Path): unknown =>
    isCase && !Array.isArray(here(path.slice(0, 1)))
      ? valueIn(study, inside(topOf(study), ...path))
      : undefined;
  const paths = SIDE_KEYS.flatMap((side): Path[] => {
    const members = [here([side]), above([side])].find(Array.isArray);
    const whole = members === undefined || !Array.isArray(here([side])) ? [[side]] : [];
    return [...whole, ...(members ?? []).map((_, index) => [side, String(index)])];
  });
  const nameOf = (path: Path): string => {
    const [side = '', index] = path;
    if (side === DAY) return 'The day';
    const given = (key: string): unknown => here([...path, key]) ?? above([...path, key]);
    const plain = side === 'both' ? 'Both' : side.toUpperCase() + (index ? Number(index) + 1 : '');
    const name = given('name') ?? monsterOf(ruleset, given('monster'))?.name;
    return name === undefined ? plain : `${plain}: ${name}`;
  };
  const all = [['both'], ...paths, [DAY]];
  const isFaulty = (path: Path): boolean => faultAt(editor, inside(part, ...path)) !== undefined;
  const [picked, setPicked] = useState((all.find(isFaulty) ?? ['both']).join('.'));
  const path = all.find((each) => each.join('.') === picked) ??
    all.find(([key]) => key === picked[0]) ?? ['both'];
  const [side = '', index] = path;

  const { fields } = ruleset.combatantFields;
  const own = [here(path), index && here([side]), above(path)];
  const monster = monsterOf(ruleset, own.map((each) => read(each, ['monster'])).find(Boolean));
  const atRandom = { attack: 'its own, at random', defense: 'its own, at random' };
  const inherited = [
    ...own.slice(1),
    monster && { ...atRandom, ...monster.fields },
    side !== 'both' && here(['both']),
    above(['both']),
  ];
  const size = listIn(study, inside(part, side)).length;
  // A case that changes the members of the study's list has no list of its own.
  const ownsList = side !== 'both' && 'count' in fields && !Array.isArray(above([side]));
  const tabs = (
    <Tabs
      label="Whose fields"
      tabs={all.map((each) => [each.join('.'), flagged(nameOf(each), isFaulty(each))])}
      current={path.join('.')}
      onPick={setPicked}
    />
  );
  if (side === DAY)
    return (
      <>
        {tabs}
        <Day editor={editor} />
      </>
    );
  return (
    <>
      {tabs}
      <div class="controls spread">
        <p class="hint">
          {side === 'both'
            ? 'What both sides share. A side’s own fields win.'
            : 'An empty field is inherited, and shown in grey.'}
        </p>
        {ownsList && (
          <span>
            <Button
              look="quiet"
              disabled={size >= LIMITS.combatants}
              onClick={() => {
                editor.edit(addMember(study, part, side));
                setPicked(`${side}.${Math.max(1, size)}`);
              }}
            >
              Add a member
            </Button>
            <Button
              look="quiet"
              disabled={size < 2}
              onClick={() => {
                const { edits, word } = removeMember(study, part, side, Number(index));
                editor.edit(edits);
                editor.session.tell(word);
              }}
            >
              Remove this member
            </Button>
          </span>
        )}
      </div>
      <Form
        editor={editor}
        path={path}
        fields={{
          ...Object.fromEntries(LEADING.flatMap((key) => (fields[key] ? [[key, fields[key]]] : []))),
          ...fields,
        }}
        inherited={inherited}
      />
    </>
  );
}
