import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Mark } from '../model/procedure.js';
import type { Edit } from '../model/study.js';
import type * as CodeMirror from './code-mirror.js';
import type { Desk } from './editor.js';
import { Fault } from './inputs.js';
import { NotLoaded } from './work.js';

let loaded: typeof CodeMirror | undefined;

/** `null` if it could not be loaded. */
export function useCodeMirror(): typeof CodeMirror | undefined | null {
  const [hasFailed, setFailed] = useState<boolean>();
  useEffect(() => {
    import('./code-mirror.js').then(
      (module) => {
        loaded = module;
        setFailed(false);
      },
      () => setFailed(true),
    );
  }, []);
  return hasFailed ? null : loaded;
}

interface Props extends Omit<CodeMirror.Options, 'onText'> {
  readonly desk: Desk;
  readonly text: string;
  readonly marks: readonly Mark[];
  /** A new object moves the cursor. */
  readonly cursor?: { readonly position: number };
  readonly editsOf: (text: string) => readonly Edit[];
}

/** A text to edit, with its mistakes underlined. What is typed on one line is one step to undo. */
export function Code(props: Props): JSX.Element {
  const { text, marks, cursor } = props;
  const codeMirror = useCodeMirror();
  const parent = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState<CodeMirror.CodeBox>();
  const latest = useRef(props);
  const run = useRef({ meantAfterMs: 0 });
  latest.current = props;
  const endRun = (): void => {
    run.current = { meantAfterMs: 0 };
  };

  useLayoutEffect(() => {
    if (!codeMirror || parent.current === null) return;
    const made = new codeMirror.CodeBox(parent.current, latest.current.text, () => ({
      ...latest.current,
      onText: (typed) => latest.current.desk.edit(latest.current.editsOf(typed), run.current),
    }));
    setBox(made);
    return () => made.close();
  }, [codeMirror]);
  useLayoutEffect(() => box?.setText(text), [box, text]);
  useLayoutEffect(() => box?.setMarks(marks), [box, JSON.stringify(marks)]);
  useLayoutEffect(() => cursor && box?.goTo(cursor.position), [box, cursor]);

  return (
    <>
      {codeMirror === null && <NotLoaded what="The editor" />}
      <div
        class="code"
        ref={parent}
        onFocusOut={endRun}
        onPointerDown={endRun}
        onKeyDownCapture={({ key }) => ['Enter', 'ArrowUp', 'ArrowDown'].includes(key) && endRun()}
      />
      {marks.slice(0, 3).map(({ line, message }) => (
        <Fault key={line + message} message={`Line ${line}: ${message}`} />
      ))}
    </>
  );
}
