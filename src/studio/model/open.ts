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
import { tacticsChanged } from './losses.js';
import { unnamed } from './modes.js';
import { chainOf, rulesetAt, scopeOf } from './scope.js';
import type { Content, Study } from './study.js';
import {
  baseName,
  inside,
  isDocument,
  namedFiles,
  partsOf,
  studyOf,
  textIn,
  titleOf,
  toBase64,
  topOf,
  valueIn,
  withEdits,
  withFiles,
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

/** A study's files go by their names alone, so one would be read in place of the other. */
function refuseNamesakes(study: Study): void {
  const files = namedFiles(study);
  const paths = new Map<string, string>();
  const queue: [path: string, content: Content | undefined][] = [['', study.files[study.main]]];
  for (const [from, content] of queue)
    for (const path of pathsIn(content).map((typed) => resolved(typed, from))) {
      const name = baseName(path);
      const first = paths.get(name);
      if (!Object.hasOwn(files, name) || first === path) continue;
      if (first !== undefined)
        throw new InputError(
          `Nothing was opened: ${first} and ${path} have the same name, and the studio knows no folders. Rename one of them.`,
        );
      paths.set(name, path);
      if (isDocument(name)) queue.push([path, files[name]]);
    }
}

export function studyFrom(path: string, picked: Picked): Study {
  const [[, text] = ['', ''], ...named] = withNamed(path, picked);
  return withFiles(studyOf(String(text), baseName(path)), byName(named));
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

export interface Opening {
  readonly study: Study;
  /** False where the files join the study that is open. */
  readonly isNew: boolean;
  /** What was done that the user might not expect. */
  readonly notes: readonly string[];
}

/** In the open study if that is of the same game, and otherwise in its ruleset's starter. */
async function withHouseRule(name: string, picked: Picked, current: Study): Promise<Opening> {
  const files = byName(withNamed(name, picked));
  const { id } = chainOf({ main: '', files }, baseName(name));
  if (id === undefined)
    throw new InputError(
      `${name} extends no ruleset that is here. Pick it together with the files that it names.`,
    );
  const named = partsOf(current).map((part) => rulesetAt(current, part));
  const fits = named.every(
    (each) => each?.path.length === 1 && chainOf(current, valueIn(current, each)).id === id,
  );
  const home = fits ? current : studyOf(rulesetById(id).starter);
  const joined = withFiles(home, files);
  const ruled = withEdits(joined, [
    [inside(topOf(joined), 'rules'), undefined],
    [inside(topOf(joined), 'ruleset'), baseName(name)],
  ]);
  const [before, after] = [await scopeOf(home, 0), await scopeOf(ruled, 0)];
  const study = MODE_TABLES.reduce((each, table) => {
    const kept = treeAt(after?.tables, table);
    const gone = Object.keys(treeAt(before?.tables, table)).filter((mode) => !Object.hasOwn(kept, mode));
    return withEdits(each, unnamed(each, partsOf(each), table, gone));
  }, ruled);
  const where = fits
    ? `“${titleOf(home)}”, in place of its own rules`
    : `the starter of ${rulesetById(id).facts.name}, since “${titleOf(current)}” is not of that ruleset alone`;
  const notes = [`${baseName(name)} is played in ${where}.`, tacticsChanged(ruled, study)];
  return { study: withoutStrays(study), isNew: true, notes };
}

/** The names of the files that a study leads to, whether or not it has them. */
function namesIn(study: Study): Set<string> {
  const names = new Set(pathsIn(study.files[study.main]).map(baseName));
  for (const name of names) for (const path of pathsIn(textIn(study, name))) names.add(baseName(path));
  return names;
}

/** Without the files that nothing names. */
function withoutStrays(study: Study): Study {
  const names = namesIn(study);
  const files = Object.entries(study.files).filter(([name]) => name === study.main || names.has(name));
  return { ...study, files: Object.fromEntries(files) };
}

/** One that lacks files takes them from the open study, as when its house rule was opened first. */
function withExperiment(name: string, picked: Picked, current: Study): Opening {
  const own = studyFrom(name, picked);
  // One that cannot be parsed may name any of them.
  if (parsed(textIn(own, own.main) ?? '') === undefined)
    return { study: { ...own, files: { ...byName(picked), ...own.files } }, isNew: true, notes: [] };
  const pooled = withFiles(studyOf(textIn(own, own.main) ?? '', 'experiment'), {
    ...namedFiles(current),
    ...namedFiles(own),
  });
  const borrowed = Object.entries(namedFiles(withoutStrays(pooled))).filter(
    ([file]) => !Object.hasOwn(namedFiles(own), file),
  );
  const notes = borrowed.map(([file]) => `It takes ${file} from the study that was open.`);
  return { study: withFiles(own, Object.fromEntries(borrowed)), isNew: true, notes };
}

function joining(picked: Picked, current: Study): Opening {
  const had = namedFiles(current);
  const joined = withFiles(current, byName(picked));
  const named = namesIn(joined);
  const files = Object.entries(byName(picked)).filter(([name]) => named.has(name));
  const notes = files
    .filter(
      ([name, content]) => Object.hasOwn(had, name) && JSON.stringify(had[name]) !== JSON.stringify(content),
    )
    .map(([name]) => `${name} takes the place of the one that this study had. Undo brings that back.`);
  return { study: withFiles(current, Object.fromEntries(files)), isNew: false, notes };
}

function openingOf(picked: Picked, current: Study): Opening | Promise<Opening> {
  const names = [...picked.keys()];
  const wanted = namesIn(current);
  const isHouseRule = (name: string): boolean => {
    const text = String(picked.get(name));
    const value = parsed(text)?.value;
    return value === undefined ? /^\W*extends\W*:/im.test(text) : read(value, ['extends']) !== undefined;
  };
  // A .md or .txt file is a table if it comes with YAML or JSON.
  const documents = names.some(isDocument)
    ? names.filter(isDocument)
    : names.filter((name) => !/\.([ct]sv|xlsx|html?|rules)$/i.test(name) && !wanted.has(name));
  const experiment = documents.find((name) => !isHouseRule(name));
  if (experiment !== undefined) return withExperiment(experiment, picked, current);
  if (names.some((name) => wanted.has(baseName(name)))) return joining(picked, current);

  // The outermost is the one that no other names.
  const outermost =
    documents.find((name) =>
      documents.every((other) => other === name || !withNamed(other, picked).has(name)),
    ) ?? documents[0];
  if (outermost === undefined)
    throw new InputError(
      'Pick an experiment or a house rule, together with the files that it names. To load a table by itself, use “Open a table file” under that table.',
    );
  return withHouseRule(outermost, picked, current);
}

/** Files that were picked together. */
export async function opened(
  given: readonly (readonly [string, Uint8Array])[],
  current: Study,
): Promise<Opening> {
  const picked: Picked = new Map(
    given
      .flatMap(([name, bytes]) => (/\.zip$/i.test(name) ? unzipped(name, bytes) : [[name, bytes] as const]))
      .map(([name, bytes]) => [name, contentOf(name, bytes)]),
  );
  const { study, isNew, notes } = await openingOf(picked, current);
  refuseNamesakes(study);
  const taken = new Set(Object.values(study.files));
  const left = [...picked].flatMap(([name, content]) => (taken.has(content) ? [] : name));
  const leftOut =
    left.length > 0
      ? `Left out, since this study does not name ${left.length > 1 ? 'them' : 'it'}: ${left.join(', ')}.`
      : '';
  return { study, isNew, notes: [...notes, leftOut].filter(Boolean) };
}
