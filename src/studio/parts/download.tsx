import type { JSX } from 'preact';
import { createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import { Button } from './inputs.js';

/** What the results on show are of, and whether they have stopped sharpening. Those of an earlier edit are of nothing. */
export const Finality = createContext<{ readonly of?: object; readonly isFinal: boolean }>({
  isFinal: false,
});

interface Props {
  readonly children: string;
  readonly label?: string;
  readonly onSave: () => unknown;
}

/** A file holds final figures, so one that is asked for sooner waits for them. An edit or a second press calls it off. */
export function Download({ children, label, onSave }: Props): JSX.Element {
  const { of, isFinal } = useContext(Finality);
  const [asked, setAsked] = useState<object>();
  const waits = asked !== undefined && asked === of;
  useLayoutEffect(() => {
    if (waits && isFinal) onSave();
    if (!waits || isFinal) setAsked(undefined);
  }, [waits, isFinal]);
  return (
    <Button
      look="quiet"
      label={waits ? undefined : label}
      disabled={of === undefined}
      onClick={() => (isFinal ? onSave() : setAsked(waits ? undefined : of))}
    >
      {waits ? 'Waiting for the final figures…' : children}
    </Button>
  );
}
