import { render } from 'preact';
import { RULESET_IDS } from '../engine/rulesets/index.js';
import { findSolverAt } from '../sim/matrix-game.js';
import type { Draft } from './model/draft.js';
import { problemsOf, stored } from './model/hooks.js';
import type { Book } from './model/library.js';
import { libraryOf } from './model/library.js';
import { fromLink } from './model/link.js';
import { startWorkers } from './model/workers.js';
import { App } from './parts/app.js';

/** The files of `experiments/`, which the build puts here. */
declare const EXAMPLES: readonly Book[];

const runner = startWorkers(new URL('worker.js', document.baseURI));
const library = libraryOf(EXAMPLES);
findSolverAt(new URL('highs.wasm', document.baseURI).href);

/** The link, or else what was last edited here, or else a starter. */
async function show(): Promise<void> {
  let greeting = '';
  let first: Draft | undefined;
  for (const link of [location.hash, stored()].filter(Boolean)) {
    first ??= await fromLink(link ?? '').catch((error: unknown) => {
      greeting ||= problemsOf(error)[0]?.message ?? '';
      return undefined;
    });
  }
  first ??= await library.starter(RULESET_IDS[0] ?? '');
  render(
    <App key={performance.now()} first={first} greeting={greeting} library={library} runner={runner} />,
    document.getElementById('app') as HTMLElement,
  );
}

addEventListener('hashchange', show);
show();
