// From the files that a user picks to a study. Nothing is refused for a mistake that the studio could mend.

import { unzipSync } from 'fflate';
import { MODE_TABLES } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { rulesetById } from '../../engine/rulesets/index.js';
import { textOf } from '../../experiment/input/decode.js';
import { TOO_BIG } from '../../experiment/input/parse.js';
import { InputError } from '../../experiment/input/problems.js';
import { treeAt } from '../../experiment/input/tree.js';
import { parsed } from './document.js';
import { unnamed } from './modes.js';
import { chainOf, scopeOf } from './scope.js';
import type { Content, Study } from './study.js';
import {
  baseName,
  inside,
  isDocument,
  partsOf,
  studyOf,
  textIn,
  toBase64,
  topOf,
  valueIn,
  withEdits,
} from './study.js';
import { read } from './values.js';

type Picked = ReadonlyMap<string, Content>;

const MOST_FILES = 200;

/** Every text in a document that could be the path of a file. */
export function pathsIn(content: Content | undefined): string[] {
  const texts = (value: unknown): string[] => {
    if (typeof value === 'object') return Object.values(value ?? {}).flatMap(texts);
    return typeof value === 'string' && !value.includes('\n') ? [value.trim()] : [];
  };
  return typeof content === 'string' ? texts(parsed(content)?.value) : [];
}

/** A path as it is typed in the file `from`. It may begin with `../`. */
export function resolved(path: string, from: string): string {
  const folders: string[] = [];
  for (const name of [...from.split('/').slice(0, -1), ...path.split(/[\\/]/)]) {
    if (name === '..' && folders.length > 0 && folders.at(-1) !== '..') folders.pop();
    else if (name !== '.' && name !== '') folders.push(name);
  }
  return folders.join('/');
}

/** A file, and all that it leads to. Files that were picked together have no folders, and are found by name. */
function withNamed(start: string, picked: Picked): Map<string, Content> {
  const found = new Map([[start, picked.get(start) ?? '']]);
  for (const [from, content] of found)
    for (const typed of from === start || isDocument(from) ? pathsIn(content) : []) {
      const path = [resolved(typed, from), baseName(typed)].find((each) => picked.has(each));
      if (path !== undefined) found.set(path, picked.get(path) as Content);
    }
  return found;
}

function byName(files: Iterable<readonly [string, Content]>): Record<string, Content> {
  return Object.fromEntries([...files].map(([path, content]) => [baseName(path), content]));
}

/** An experiment with its files. The cookbook's studies have the names of their house rules, and so take another. */
function beside(files: Record<string, Content>, name: string, text: Content): Study {
  const main = Object.hasOwn(files, name) ? `study-of-${name}` : name;
  return { main, files: { [main]: text, ...files } };
}

export function studyFrom(path: string, picked: Picked): Study {
  const [[, text] = ['', ''], ...named] = withNamed(path, picked);
  return beside(byName(named), baseName(path), text);
}

function contentOf(name: string, bytes: Uint8Array): Content {
  return /\.xlsx$/i.test(name) ? { base64: toBase64(bytes) } : textOf(bytes, name);
}

export async function bytesIn(file: File): Promise<Uint8Array> {
  if (file.size > LIMITS.fileBytes) throw new InputError(`${file.name} ${TOO_BIG}`);
  return new Uint8Array(await file.arrayBuffer());
}

function unzipped(name: string, bytes: Uint8Array): [string, Uint8Array][] {
  let count = 0;
  try {
    return Object.entries(
      unzipSync(bytes, {
        filter: (entry) => {
          if (!/\.(ya?ml|json|rules|txt|[ct]sv|md|html?|xlsx)$/i.test(entry.name)) return false;
          if (entry.originalSize > LIMITS.fileBytes) throw new InputError(`${entry.name} ${TOO_BIG}`);
          if (++count > MOST_FILES) throw new InputError(`${name} has more than ${MOST_FILES} files.`);
          return !entry.name.startsWith('__MACOSX');
        },
      }),
    );
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${name} is damaged.`);
  }
}

/** In the open study if that is of the same game, and otherwise in its ruleset's starter. */
async function withHouseRule(name: string, picked: Picked, current: Study): Promise<Study> {
  const files = byName(withNamed(name, picked));
  const { id } = chainOf({ main: '', files }, baseName(name));
  if (id === undefined)
    throw new InputError(
      `${name} extends no ruleset that is here. Pick it together with the files that it names.`,
    );
  const [top, ...cases] = partsOf(current).map((part) => valueIn(current, inside(part, 'ruleset')));
  const fits = chainOf(current, top).id === id && cases.every((each) => each === undefined);
  const home = fits ? current : studyOf(rulesetById(id).starter);
  const joined = beside(files, home.main, textIn(home, home.main) ?? '');
  const study = withEdits(joined, [
    [inside(topOf(joined), 'rules'), undefined],
    [inside(topOf(joined), 'ruleset'), baseName(name)],
  ]);
  const [before, after] = [await scopeOf(home, 0), await scopeOf(study, 0)];
  return MODE_TABLES.reduce((each, table) => {
    const kept = treeAt(after?.tables, table);
    const gone = Object.keys(treeAt(before?.tables, table)).filter((mode) => !Object.hasOwn(kept, mode));
    return withEdits(each, unnamed(each, partsOf(each), table, gone));
  }, study);
}

/** Files that were picked together. `isNew` is false for files that the open study names, which are added to it. */
export async function opened(
  given: readonly (readonly [string, Uint8Array])[],
  current: Study,
): Promise<{ study: Study; isNew: boolean }> {
  const picked: Picked = new Map(
    given
      .flatMap(([name, bytes]) => (/\.zip$/i.test(name) ? unzipped(name, bytes) : [[name, bytes] as const]))
      .map(([name, bytes]) => [name, contentOf(name, bytes)]),
  );
  const names = [...picked.keys()];
  const wanted = Object.values(current.files).flatMap(pathsIn).map(baseName);
  const isHouseRule = (name: string): boolean => {
    const text = String(picked.get(name));
    const value = parsed(text)?.value;
    return value === undefined ? /^\W*extends\W*:/im.test(text) : read(value, ['extends']) !== undefined;
  };
  // A .md or .txt file is a table if it comes with YAML or JSON.
  const documents = names.some(isDocument)
    ? names.filter(isDocument)
    : names.filter((name) => !/\.([ct]sv|xlsx|html?|rules)$/i.test(name) && !wanted.includes(name));
  const experiment = documents.find((name) => !isHouseRule(name));
  if (experiment !== undefined) {
    const study = studyFrom(experiment, picked);
    // One that cannot be parsed may name any of them.
    const others = parsed(textIn(study, study.main) ?? '') ? {} : byName(picked);
    return { study: { ...study, files: { ...others, ...study.files } }, isNew: true };
  }
  if (names.some((name) => wanted.includes(name) && name !== current.main))
    return { study: { ...current, files: { ...current.files, ...byName(picked) } }, isNew: false };

  // The outermost is the one that no other names.
  const outermost =
    documents.find((name) =>
      documents.every((other) => other === name || !withNamed(other, picked).has(name)),
    ) ?? documents[0];
  if (outermost === undefined)
    throw new InputError(
      'Pick an experiment or a house rule, together with the files that it names. To load a table by itself, use “Open a table file” under that table.',
    );
  return { study: await withHouseRule(outermost, picked, current), isNew: true };
}
