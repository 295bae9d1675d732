// The play that has been worked out. That can take minutes, so the browser's storage keeps it.

import { createStore, delMany, get, set, update } from 'idb-keyval';
import { hashOf } from '../../engine/dice/hash.js';
import { valueAt } from '../../experiment/input/tree.js';
import type { Cell } from '../../experiment/plan/cells.js';
import { HOUSE_KEYS, procedureOf } from '../../experiment/plan/declared.js';
import { playsSafe } from '../../experiment/plan/reads.js';
import { worthMetricsOf } from '../../experiment/plan/worths.js';
import { bytesOf } from '../../play/policy.js';
import { kernelKey } from '../../play/workspace.js';
import type { FoundPlay, PlayContext } from '../../sim/play/best-play.js';
import { awaitsSearch } from '../../sim/play/related.js';
import { VERSION } from '../../version.js';

/** The key of the list of the other keys, each with its size, from the oldest on. */
const INDEX = 'index';
const MOST_BYTES = 200e6;

const withoutComments = (text: string): string =>
  text
    .replace(/("[^"\n]*")|#.*/g, '$1')
    .replace(/\s*\n/g, '\n')
    .trim();

/** Of all that a search depends on. A cell's fingerprint will not do, as it depends on what was compiled before. */
export function searchKey(cell: Cell): string {
  const { ruleset, tables } = cell.rulebook;
  const { compiled, settings, alone } = cell;
  const fights = (cell.fights ?? [cell]).map(({ open, sides, rest, settings: { surprise, distance } }) => [
    open,
    sides,
    rest,
    surprise,
    distance,
  ]);
  const rules = { ...tables, procedure: procedureOf(tables).map(withoutComments).filter(Boolean) };
  const values = [...HOUSE_KEYS, ...(playsSafe(cell) ? Object.keys(rules) : compiled.reads.toSorted())].map(
    (path) => valueAt(rules, path.split('.')),
  );
  const text = JSON.stringify([
    VERSION,
    kernelKey(),
    ruleset.facts.id,
    settings.seed,
    settings.searchEffort,
    settings.maxRounds,
    fights,
    alone,
    values,
    worthMetricsOf(cell),
  ]);
  return `${hashOf(text)} ${hashOf(text, 0x2c1b3c6d)}`;
}

let store: ReturnType<typeof createStore> | undefined;
const storeOf = (): ReturnType<typeof createStore> => (store ??= createStore('psiduel play', 'play'));

type Sizes = [key: string, bytes: number][];

/** The oldest, which do not fit beside the later ones. */
const overflowOf = (sizes: Sizes): string[] =>
  sizes
    .filter(
      (_, at) =>
        at < sizes.length - 1 && sizes.slice(at).reduce((sum, [, bytes]) => sum + bytes, 0) > MOST_BYTES,
    )
    .map(([key]) => key);

const ofThisTab = new Map<string, FoundPlay>();
const sizeOf = ({ policy }: FoundPlay): number => 1e4 + bytesOf(policy?.known ?? []);

async function find(cell: Cell): Promise<FoundPlay | undefined> {
  const key = searchKey(cell);
  try {
    const found = ofThisTab.get(key) ?? (await get<FoundPlay>(key, storeOf()));
    if (found) keepInTab(key, found);
    return found;
  } catch {
    return undefined;
  }
}

function keepInTab(key: string, found: FoundPlay): void {
  ofThisTab.set(key, found);
  for (const old of overflowOf([...ofThisTab].map(([each, play]) => [each, sizeOf(play)])))
    ofThisTab.delete(old);
}

async function add(cell: Cell, found: FoundPlay): Promise<void> {
  const key = searchKey(cell);
  keepInTab(key, found);
  try {
    let old: string[] = [];
    await set(key, found, storeOf());
    await update<Sizes>(
      INDEX,
      (before = []) => {
        const sizes: Sizes = [...before.filter(([each]) => each !== key), [key, sizeOf(found)]];
        old = overflowOf(sizes);
        return sizes.slice(old.length);
      },
      storeOf(),
    );
    await delMany(old, storeOf());
  } catch {
    // Storage is full, or switched off. This tab still has it.
  }
}

export const KEPT_PLAY = { find, add } satisfies PlayContext['kept'];

/** Whether its play has yet to be worked out. */
export const lacksPlay = async (cell: Cell): Promise<boolean> => awaitsSearch(cell) && !(await find(cell));
