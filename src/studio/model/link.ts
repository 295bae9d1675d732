// A draft in a link: `#1.` and then its JSON, deflated, in URL-safe base 64.
import { LIMITS } from '../../engine/limits.js';
import { RULESET_IDS } from '../../engine/rulesets/index.js';
import { nodeOf } from '../../experiment/input/node.js';
import { InputError } from '../../experiment/input/problems.js';
import { own, treeAt } from '../../experiment/input/tree.js';
import type { Draft } from './draft.js';
import { TABS } from './draft.js';

const FORMAT = 1;
const HUGE = 'This link is too large to open: it exceeds the limit of 1 MB.';

export async function toLink(draft: Draft): Promise<string> {
  const packed = new Blob([JSON.stringify(draft)]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `#${FORMAT}.${text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** It stops at the limit, since a small link can unpack to gigabytes. */
async function unpack(text: string): Promise<string> {
  const bytes = Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (letter) =>
    letter.charCodeAt(0),
  );
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const decoder = new TextDecoder();
  let json = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    json += decoder.decode(chunk.value, { stream: true });
    if (json.length <= LIMITS.fileBytes) continue;
    await reader.cancel();
    throw new InputError(HUGE);
  }
  return json;
}

/** Rejects with an `InputError` that a user can read. */
export async function fromLink(hash: string): Promise<Draft> {
  if (hash.length > LIMITS.fileBytes) throw new InputError(HUGE);
  const [, format, text = ''] = /^#(\d+)\.([\w-]+)/.exec(hash) ?? [];
  if (Number(format) > FORMAT) throw new InputError('This link is from a newer psiduel.');
  try {
    const value: unknown = JSON.parse(await unpack(text));
    nodeOf(value, { source: 'This link' });
    const [experiment, unedited, kept] = [
      treeAt(value, 'experiment'),
      treeAt(value, 'unedited'),
      treeAt(value, 'kept'),
    ];
    if (!RULESET_IDS.some((id) => id === experiment.ruleset)) throw new Error('No ruleset');
    return {
      experiment,
      unedited,
      kept,
      tab: TABS.find((tab) => tab === own(value, 'tab')) ?? 'charts',
      difference: own(value, 'difference') === true,
    };
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError('This link is damaged or cut short, and could not be opened.');
  }
}
