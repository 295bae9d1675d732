// What the user is editing: an experiment's own text, with the files that it names.

import { filesIn } from '../../experiment/input/files.js';
import type { Node } from '../../experiment/input/node.js';
import { parseText } from '../../experiment/input/parse.js';
import type { Plan, PlanOptions } from '../../experiment/plan/plan.js';
import { planExperiment } from '../../experiment/plan/plan.js';
import { edited, parsed } from './document.js';
import type { Path } from './values.js';
import { read } from './values.js';

/** A workbook is kept in base 64, so that a study is plain JSON. */
export type Content = string | { readonly base64: string };

export interface Study {
  /** The experiment's name among the files. */
  readonly main: string;
  /** By name, without folders. */
  readonly files: Readonly<Record<string, Content>>;
}

/** Where a value is typed. */
export interface Address {
  readonly file: string;
  readonly path: Path;
}

/** `undefined` takes a value out. With an empty path, the value is the file's whole text. */
export type Edit = readonly [Address, unknown];

export const inside = ({ file, path }: Address, ...keys: Path): Address => ({
  file,
  path: [...path, ...keys],
});

export const toBase64 = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

export const fromBase64 = (text: string): Uint8Array =>
  Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

export const studyOf = (text: string, main = 'experiment.yaml'): Study => ({ main, files: { [main]: text } });

export const baseName = (path: string): string => path.trim().split(/[\\/]/).at(-1) ?? path;

export const isDocument = (name: string): boolean => /\.(ya?ml|json)$/i.test(name);

export function textIn({ files }: Study, file: string): string | undefined {
  const content = Object.hasOwn(files, file) ? files[file] : undefined;
  return typeof content === 'string' ? content : undefined;
}

export function valueIn(study: Study, { file, path }: Address): unknown {
  return read(parsed(textIn(study, file) ?? '')?.value, path);
}

export const topOf = ({ main }: Study): Address => ({ file: main, path: [] });

export const listIn = (study: Study, address: Address): readonly unknown[] => {
  const value = valueIn(study, address);
  return Array.isArray(value) ? value : [];
};

/** The top of the experiment, and then each of its cases. */
export function partsOf(study: Study): Address[] {
  const cases = inside(topOf(study), 'cases');
  return [topOf(study), ...listIn(study, cases).map((_, index) => inside(cases, String(index)))];
}

export const titleOf = (study: Study): string =>
  String(valueIn(study, inside(topOf(study), 'name')) ?? study.main);

/** As reports call the part at this position among `partsOf`. */
export const caseName = (study: Study, position: number): string =>
  String(valueIn(study, inside(topOf(study), 'cases', String(position - 1), 'name')) ?? `Case ${position}`);

/** With more files, which win. The cookbook's studies have the names of their house rules, and so take another. */
export function withFiles(study: Study, added: Study['files']): Study {
  const { [study.main]: text = '', ...named } = study.files;
  let { main } = study;
  while (Object.hasOwn({ ...named, ...added }, main)) main = `study-of-${main}`;
  return { main, files: { [main]: text, ...named, ...added } };
}

/** The files that it names, without the experiment. */
export const namedFiles = ({ main, files }: Study): Study['files'] =>
  Object.fromEntries(Object.entries(files).filter(([name]) => name !== main));

const LISTS = ['a', 'b', 'both', 'fights', 'expect', 'charts'];

/** An empty side or case means something, and so does a house rule of an axis. An item of a list keeps its place. */
function keptDepth(path: Path): number {
  const start = path[0] === 'cases' ? 2 : 0;
  if (path[start] === 'vary' && /^\d+$/.test(path[start + 2] ?? '')) return start + 3;
  if (!LISTS.includes(path[start] ?? '')) return start;
  return start + (/^\d+$/.test(path[start + 1] ?? '') ? 2 : 1);
}

export function withEdits(study: Study, edits: readonly Edit[]): Study {
  let current = study;
  for (const [{ file, path }, value] of edits) {
    const before = textIn(current, file) ?? '';
    const text = path.length === 0 ? String(value) : edited(before, path, value, keptDepth(path));
    if (text !== before) current = { ...current, files: { ...current.files, [file]: text } };
  }
  return current;
}

export function bytesOf(content: Content): Uint8Array {
  return typeof content === 'string' ? new TextEncoder().encode(content) : fromBase64(content.base64);
}

export function filesOf(study: Study): ReturnType<typeof filesIn> {
  const named = Object.entries(namedFiles(study));
  return filesIn(new Map(named.map(([name, content]) => [name, bytesOf(content)])));
}

export const rootOf = (study: Study): Node => parseText(textIn(study, study.main) ?? '', study.main);

/** Exactly as the command line reads it. Rejects with an `InputError`. */
export const planOf = async (study: Study, options: PlanOptions = {}): Promise<Plan> =>
  planExperiment(rootOf(study), { ...options, files: filesOf(study) });
