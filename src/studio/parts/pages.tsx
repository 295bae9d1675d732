// The left half of the studio: which case is edited, and the pages that edit it.

import type { JSX } from 'preact';
import { findName } from '../../engine/names.js';
import { HEADINGS, SETTINGS } from '../../experiment/plan/file-fields.js';
import type { Fault } from '../model/faults.js';
import { isWithin } from '../model/faults.js';
import { useScope } from '../model/hooks.js';
import { whyUnused } from '../model/overrides.js';
import { chainOf, variantsOf } from '../model/scope.js';
import type { Study } from '../model/study.js';
import { caseName, partsOf } from '../model/study.js';
import type { View } from '../model/view.js';
import { PAGES } from '../model/view.js';
import type { Desk, Editor } from './editor.js';
import { flagged } from './editor.js';
import { Files } from './file.js';
import { Goals } from './goals.js';
import { Tabs } from './inputs.js';
import { Procedure } from './procedure.js';
import { Rules } from './rules.js';
import { Settings } from './settings.js';
import { Sides } from './sides.js';
import { Vary } from './vary.js';
import { Guarded } from './work.js';

const TITLES: Readonly<Record<View['page'], string>> = {
  rules: 'Rules',
  procedure: 'Procedure',
  sides: 'Combatants',
  vary: 'What to vary',
  goals: 'Goals',
  settings: 'Settings',
  file: 'File',
};

const FORMS = {
  rules: Rules,
  procedure: Procedure,
  sides: Sides,
  vary: Vary,
  goals: Goals,
  settings: Settings,
};

/** By each key of an experiment that has a form, but for `rules`. */
const PAGE_OF = new Map(
  Object.entries({
    sides: ['both', 'a', 'b', 'fights'],
    vary: ['vary'],
    goals: ['expect', 'tune', 'review'],
    settings: ['charts', ...Object.keys({ ...HEADINGS, ...SETTINGS.fields })],
  }).flatMap(([page, keys]) => keys.map((key) => [key, page as View['page']])),
);

/** The page and the case where a mistake can be mended. `undefined` for one that was typed nowhere. */
export function placeToMend(
  study: Study,
  fault: Fault,
  current: number,
): Pick<View, 'page' | 'part' | 'variant'> | undefined {
  const { address } = fault;
  if (address === undefined) return undefined;
  const { file, path } = address;
  const ofRules = (key = ''): View['page'] => (findName(key, ['procedure']) ? 'procedure' : 'rules');
  if (file !== study.main) {
    const variants = partsOf(study).map((part) =>
      variantsOf(study, part).findIndex(({ ruleset }) => chainOf(study, ruleset).files.at(-1) === file),
    );
    const part = (variants[current] ?? -1) >= 0 ? current : variants.findIndex((each) => each >= 0);
    if (/\.rules$/i.test(file)) return { page: 'procedure', part: current };
    return part < 0 || path.length === 0 || path[0] === 'extends'
      ? { page: 'file', part: current }
      : { page: ofRules(path[0]), part, variant: variants[part] };
  }
  const part = path[0] === 'cases' && path.length > 2 ? Number(path[1]) + 1 : 0;
  const [first = '', second] = path.slice(part > 0 ? 2 : 0);
  const key = findName(first, ['rules', ...PAGE_OF.keys()]);
  if (key === undefined) return { page: 'file', part: current };
  const variant = variantsOf(study, partsOf(study)[part] ?? address).findIndex(
    ({ varied }) => varied && isWithin(fault, varied),
  );
  if (variant >= 0) return { page: ofRules(path[part > 0 ? 5 : 3]), part, variant };
  return { page: PAGE_OF.get(key) ?? ofRules(second), part };
}

interface Props {
  readonly desk: Desk;
  readonly view: View;
  readonly part: number;
  readonly onPick: (page: View['page']) => void;
}

export function Pages({ desk, view, part, onPick }: Props): JSX.Element {
  const { page } = view;
  const { study, faults, session } = desk;
  const scope = useScope(study, part, view.variant);
  const places = faults.flatMap((fault) => placeToMend(study, fault, part) ?? []);
  const parts = partsOf(study);
  const isOfRules = page === 'rules' || page === 'procedure';
  const Form: ((props: { editor: Editor }) => JSX.Element) | undefined =
    page === 'file' ? undefined : FORMS[page];
  return (
    <section class="editor" aria-label="The experiment">
      <div class="head">
        <Tabs
          label="What to edit"
          tabs={PAGES.map((key) => [
            key,
            flagged(
              TITLES[key],
              places.some((each) => each.page === key),
            ),
          ])}
          current={page}
          onPick={(key) => {
            onPick(key);
            session.show({ page: key, part, ...places.find((each) => each.page === key) });
          }}
        />
        {parts.length > 1 && page !== 'file' && page !== 'goals' && (
          <label class="line">
            Editing
            <select
              aria-label="Case"
              value={part}
              onChange={({ currentTarget }) =>
                session.show({ part: currentTarget.selectedIndex, variant: undefined })
              }
            >
              {parts.map((_, index) => (
                <option key={index} value={index}>
                  {flagged(
                    index === 0 ? `All ${parts.length - 1} cases` : caseName(study, index),
                    places.some((place) => place.part === index && place.page !== 'file'),
                  )}
                </option>
              ))}
            </select>
          </label>
        )}
        {isOfRules && scope && scope.variants.length > 1 && (
          <>
            <label class="line">
              Rules
              <select
                aria-label="Which rules"
                value={scope.variants.indexOf(scope.variant)}
                onChange={({ currentTarget }) => session.show({ variant: currentTarget.selectedIndex })}
              >
                {scope.variants.map(({ label }, index) => (
                  <option key={index} value={index}>
                    {label}
                  </option>
                ))}
              </select>
            </label>
            {scope.rules.path.at(-1) === 'rules' && (
              <p class="hint">The study varies its rules. Edits here go to all of them.</p>
            )}
          </>
        )}
      </div>
      <div class="page" key={page}>
        <Guarded>
          {Form === undefined && <Files desk={desk} />}
          {Form && scope && (
            <Form
              key={scope.part.path.join()}
              editor={{ ...desk, scope, whyUnused: whyUnused(study, scope) }}
            />
          )}
          {Form && scope === undefined && (
            <p class="warning">The forms need a file that can be read, and a ruleset. Mend it under File.</p>
          )}
        </Guarded>
      </div>
    </section>
  );
}
