// A study in a link: `#2.` and then its JSON, deflated, in URL-safe base 64.
import { Unzlib, zlibSync } from 'fflate';
import type { Tree } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { RULESET_IDS } from '../../engine/rulesets/index.js';
import { nodeOf } from '../../experiment/input/node.js';
import { InputError } from '../../experiment/input/problems.js';
import { isTree, own, treeAt } from '../../experiment/input/tree.js';
import { EXPERIMENT_FORMAT } from '../../experiment/plan/file-fields.js';
import { toYaml } from '../../reports/formats/house-rule.js';
import type { Study } from './study.js';
import { bytesOf, fromBase64, studyOf, toBase64 } from './study.js';
import type { View } from './view.js';
import { viewOf } from './view.js';

export interface Linked {
  readonly study: Study;
  /** The study as it was first opened, which a difference can be taken from. */
  readonly opened: Study;
  readonly view: View;
}

/** What a link of format 1 holds: one case, with all of its house rules under `rules`. */
export interface OneCase {
  readonly experiment: Tree;
  readonly unedited: Tree;
  readonly kept: Tree;
  readonly tab: View['tab'];
  readonly difference: boolean;
}

const FORMAT = 2;
const DAMAGED = 'This link is damaged or cut short, and could not be opened.';
const HUGE = 'This link is too large to open: it exceeds the limit of 1 MB.';
/** It can unpack to a thousand times as much. */
const BYTES_AT_ONCE = 512;

/** At once, since Safari refuses the clipboard after an `await`. `undefined` if it would be too large to open. */
export function toLink({ study, opened, view }: Linked): string | undefined {
  const json = new TextEncoder().encode(JSON.stringify({ study, view, ...(opened !== study && { opened }) }));
  if (json.length > LIMITS.fileBytes) return undefined;
  const text = toBase64(zlibSync(json)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return text.length < LIMITS.fileBytes - 3 ? `#${FORMAT}.${text}` : undefined;
}

/** The Adler-32 sum that ends a packed text. fflate does not test it, and a wrong letter could change a number. */
function checksumOf(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  for (const byte of bytes) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

/** It stops at the limit, since a small link can unpack to gigabytes. */
function unpack(text: string): string {
  const packed = fromBase64(text.replaceAll('-', '+').replaceAll('_', '/'));
  const room = new Uint8Array(LIMITS.fileBytes);
  let size = 0;
  const stream = new Unzlib((chunk) => {
    if (size + chunk.length > room.length) throw new InputError(HUGE);
    room.set(chunk, size);
    size += chunk.length;
  });
  for (let at = 0; at < packed.length; at += BYTES_AT_ONCE)
    stream.push(packed.subarray(at, at + BYTES_AT_ONCE), at + BYTES_AT_ONCE >= packed.length);
  const bytes = room.subarray(0, size);
  if (new DataView(packed.buffer).getUint32(packed.length - 4) !== checksumOf(bytes))
    throw new Error(DAMAGED);
  return new TextDecoder().decode(bytes);
}

function decoded<Made>(hash: string, make: (value: unknown) => Made): Made {
  if (hash.length > LIMITS.fileBytes) throw new InputError(HUGE);
  const [, format, text = ''] = /^#(\d+)\.([\w-]+)/.exec(hash) ?? [];
  if (Number(format) > FORMAT) throw new InputError('This link is from a newer psiduel.');
  try {
    const value: unknown = JSON.parse(unpack(text));
    nodeOf(value, { source: 'This link' });
    return make(value);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(DAMAGED);
  }
}

/** Throws if it is not a study. */
export function checkedStudy(value: unknown): Study {
  const [main, files] = [own(value, 'main'), treeAt(value, 'files') as Study['files']];
  if (typeof main !== 'string' || typeof own(files, main) !== 'string') throw new Error('No experiment');
  for (const content of Object.values(files)) if (typeof content !== 'string') bytesOf(content);
  return { main, files };
}

/** Reads a link of format 1. */
export async function fromLink(hash: string): Promise<OneCase> {
  return decoded(hash, (value) => {
    const experiment = treeAt(value, 'experiment');
    if (!RULESET_IDS.some((id) => id === experiment.ruleset)) throw new Error('No ruleset');
    return {
      experiment,
      unedited: treeAt(value, 'unedited'),
      kept: treeAt(value, 'kept'),
      tab: viewOf(value).tab,
      difference: own(value, 'difference') === true,
    };
  });
}

function written({ experiment, kept }: OneCase, rules: unknown): Study {
  const filled = Object.entries({ ...experiment, rules }).filter(
    ([key, value]) => key === 'both' || !isTree(value) || Object.keys(value).length > 0,
  );
  return studyOf(toYaml({ format: EXPERIMENT_FORMAT, ...Object.fromEntries(filled), ...kept }));
}

/** A link of any format. Rejects with an `InputError` that a user can read. */
export async function openLink(hash: string): Promise<Linked> {
  if (hash.startsWith('#1.')) {
    const old = await fromLink(hash);
    return {
      study: written(old, old.experiment.rules),
      opened: written(old, old.unedited),
      view: viewOf({ tab: old.tab, against: old.difference && 'opened' }),
    };
  }
  return decoded(hash, (value) => {
    const study = checkedStudy(own(value, 'study'));
    const opened = own(value, 'opened');
    return { study, opened: opened ? checkedStudy(opened) : study, view: viewOf(own(value, 'view')) };
  });
}
