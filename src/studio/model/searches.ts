// What searches for good play have found. One can take minutes, so the browser's storage keeps it.
import { hashOf } from '../../engine/dice/hash.js';
import { valueAt } from '../../experiment/input/tree.js';
import type { Cell } from '../../experiment/plan/cells.js';
import { HOUSE_KEYS, procedureOf } from '../../experiment/plan/declared.js';
import type { BestPlay } from '../../experiment/plan/open-choices.js';
import { VERSION } from '../../version.js';

const STORAGE_KEY = 'psiduel searches';
const SEARCHES_STORED = 500;

const withoutComments = (text: string): string =>
  text
    .replace(/("[^"\n]*")|#.*/g, '$1')
    .replace(/\s*\n/g, '\n')
    .trim();

/** Of all that a search depends on. A cell's fingerprint will not do, as it depends on what was compiled before. */
export function searchKey({ rulebook: { ruleset, tables }, compiled, settings, open, sides }: Cell): string {
  const { seed, searchEffort, surprise, distance, maxRounds } = settings;
  const rules = { ...tables, procedure: procedureOf(tables).map(withoutComments).filter(Boolean) };
  const values = [...HOUSE_KEYS, ...compiled.reads.toSorted()].map((path) => valueAt(rules, path.split('.')));
  const text = JSON.stringify([
    VERSION,
    ruleset.facts.id,
    seed,
    searchEffort,
    surprise,
    distance,
    maxRounds,
    open,
    sides,
    values,
  ]);
  return `${hashOf(text)} ${hashOf(text, 0x2c1b3c6d)}`;
}

function stored(): Map<string, BestPlay> {
  try {
    return new Map(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '[]'));
  } catch {
    return new Map();
  }
}

const ofThisTab = new Map<string, BestPlay>();

export const searchesKept = (): ReadonlyMap<string, BestPlay> => new Map([...stored(), ...ofThisTab]);

export function keepSearch(cell: Cell, best: BestPlay): void {
  const key = searchKey(cell);
  ofThisTab.set(key, best);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify([...stored().set(key, best)].slice(-SEARCHES_STORED)));
  } catch {
    // Storage is full, or switched off. This tab still has it.
  }
}
