import type { JSX } from 'preact';
import { inside, valueIn } from '../model/study.js';
import type { Path } from '../model/values.js';
import type { Editor } from './editor.js';
import { Button, Fault } from './inputs.js';

interface Props {
  readonly editor: Editor;
  /** The list's key in the part that is being edited. */
  readonly list: string;
  /** As in `Goal 2`. */
  readonly noun: string;
  /** For each button, the items that it adds. */
  readonly adds: Readonly<Record<string, readonly object[]>>;
  readonly children: (path: Path, item: unknown, index: number) => JSX.Element;
}

/** A form for each item of a list. One item may have been typed without its list. */
export function Items({ editor, list, noun, adds, children }: Props): JSX.Element {
  const address = inside(editor.scope.part, list);
  const typed = valueIn(editor.study, address);
  const items = [typed ?? []].flat();
  const isList = Array.isArray(typed);
  const add = (added: readonly object[]): unknown =>
    editor.edit(
      isList
        ? added.map((item, at) => [inside(address, String(items.length + at)), item])
        : [[address, [...items, ...added]]],
    );
  return (
    <>
      {items.map((item, index) => {
        const path = isList ? [list, String(index)] : [list];
        const whole = inside(editor.scope.part, ...path);
        const fault = editor.faults.find((each) => JSON.stringify(each.address) === JSON.stringify(whole));
        return (
          <fieldset class="item" key={index} aria-label={`${noun} ${index + 1}`}>
            <div class="controls spread">
              <h4>
                {noun} {index + 1}
              </h4>
              <Button
                look="quiet"
                label={`Remove ${noun.toLowerCase()} ${index + 1}`}
                onClick={() => editor.edit([[items.length > 1 ? whole : address, undefined]])}
              >
                Remove
              </Button>
            </div>
            {children(path, item, index)}
            <Fault message={fault?.message} />
          </fieldset>
        );
      })}
      <div class="controls">
        {Object.entries(adds).map(([label, added]) => (
          <Button key={label} onClick={() => add(added)}>
            {label}
          </Button>
        ))}
      </div>
    </>
  );
}
