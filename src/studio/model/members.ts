// Adding and removing the members of a side. Axes and cases name them by position, and must go on meaning the same ones.
import { isIndex, isTree } from '../../experiment/input/tree.js';
import { allOf } from '../../reports/words.js';
import { fieldInWords } from './losses.js';
import type { Address, Edit, Study } from './study.js';
import { caseName, inside, listIn, partsOf, valueIn } from './study.js';
import { written } from './values.js';

/** A copy of the last, without its name or its place. */
export function addMember(study: Study, part: Address, side: string): Edit[] {
  const address = inside(part, side);
  const typed = valueIn(study, address) ?? {};
  const members = [typed].flat();
  const copy = ['name', 'at', 'count'].reduce(
    (each, key) => written(each, [key], undefined),
    members.at(-1) as unknown,
  );
  return Array.isArray(typed)
    ? [[inside(address, String(members.length)), copy]]
    : [[address, [typed, copy]]];
}

/** `word` says what else goes with it, if anything does. */
export function removeMember(
  study: Study,
  part: Address,
  side: string,
  position: number,
): { edits: Edit[]; word: string } {
  const lost = new Set<string>();
  /** The keys of a map, where each is `prefix`, a position, and perhaps more. */
  const renumbered = (address: Address, prefix: string): Edit[] => {
    const map = valueIn(study, address);
    if (!isTree(map)) return [];
    const entries = Object.entries(map).flatMap(([key, value]) => {
      const [index = '', ...rest] = key.slice(prefix.length).split('.');
      if (!key.startsWith(prefix) || !isIndex(index) || Number(index) < position) return [[key, value]];
      if (Number(index) > position) return [[prefix + [Number(index) - 1, ...rest].join('.'), value]];
      lost.add(
        prefix
          ? `the axis of ${fieldInWords(key.split('.'))}`
          : `what “${caseName(study, Number(address.path[1]) + 1)}” changed of it`,
      );
      return [];
    });
    return [[address, Object.fromEntries(entries)]];
  };
  const heirs =
    part.path.length > 0
      ? []
      : partsOf(study).filter((each) => listIn(study, inside(each, side)).length === 0);
  const edits: Edit[] = [
    [inside(part, side, String(position)), undefined],
    ...[part, ...heirs].flatMap((each) => renumbered(inside(each, 'vary'), `${side}.`)),
    ...heirs.flatMap((each) => renumbered(inside(each, side), '')),
  ];
  return { edits, word: lost.size === 0 ? '' : `With that member went ${allOf([...lost])}.` };
}
