// What the page shows of work that takes a while, or that has failed.

import type { ComponentChildren, JSX } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { InputError } from '../../experiment/input/problems.js';
import type { Progress } from '../../sim/schedule.js';
import { messageOf } from './editor.js';
import { Button, Said } from './inputs.js';

interface WorkingProps {
  readonly children: ComponentChildren;
  readonly progress?: Progress;
  readonly onStop: () => void;
}

export function Working({ children, progress, onStop }: WorkingProps): JSX.Element {
  return (
    <div class="callout" role="status">
      {children}
      <progress aria-label="The work so far" max={progress?.total ?? 1} value={progress?.done ?? 0} />
      <Button onClick={onStop}>Stop</Button>
    </div>
  );
}

/** A mistake in the study is said as it is. Anything else may be tried again. */
export function Failure({
  error,
  retry,
}: {
  readonly error?: unknown;
  readonly retry: () => void;
}): JSX.Element | null {
  if (error === undefined) return null;
  const isMistake = error instanceof InputError;
  return (
    <p class={`warning${isMistake ? ' mistake' : ''}`} role="alert">
      {!isMistake && 'That did not work, and nothing of yours is lost. '}
      <Said text={messageOf(error)} />{' '}
      {!isMistake && (
        <Button look="quiet" onClick={retry}>
          Try again
        </Button>
      )}
    </p>
  );
}

/** A browser does not fetch a part of the page twice. */
export function NotLoaded({ what }: { readonly what: string }): JSX.Element {
  return (
    <p class="warning" role="alert">
      {what} could not be loaded. Your draft is kept.{' '}
      <Button look="quiet" onClick={() => location.reload()}>
        Reload the page
      </Button>
    </p>
  );
}

/** A part of the page that fails says so, and leaves the rest as it is. */
export function Guarded({ children }: { readonly children: ComponentChildren }): ComponentChildren {
  const [error, retry] = useErrorBoundary(console.error);
  return error ? <Failure error={error} retry={retry} /> : children;
}
