// Rule text in a user's file: procedures, and formulas where a number could stand.

import { readThrow } from '../../engine/dice/notation.js';
import type { Field } from '../../engine/fields.js';
import { FUNCTIONS } from '../../engine/language/built-ins.js';
import { parseFormula, parseProcedure } from '../../engine/language/parse.js';
import type { Mistake, Source } from '../../engine/language/syntax.js';
import { placeOf, RuleError } from '../../engine/language/syntax.js';
import { isName } from '../../engine/names.js';
import type { Check } from '../../engine/ruleset.js';
import { nearest, quote } from '../../engine/suggest.js';
import { textOf } from './decode.js';
import type { Files } from './files.js';
import type { Node, Scalar } from './node.js';
import type { Place, Problem, Problems } from './problems.js';
import { describePlace, InputError } from './problems.js';

/** What rule text needs of `Reader`. */
export interface TextReader {
  readonly options: { readonly problems: Problems; readonly files?: Files; names?(): readonly string[] };
  readonly texts: Texts;
  complain(place: Place, path: string, message: string): undefined;
  expected(node: Node, path: string, what: string): undefined;
}

/** Where rule text was typed. Rules keep only the text, so that results do not depend on a file's layout. */
export class Texts {
  private readonly sources: Map<string, Source>;
  /** Of the names that were declared for it. */
  readonly declared: Map<string, Place>;
  /** The names of the metrics that they define. */
  readonly metrics: Set<string>;
  /** House rules’ `require` and `warn`, which bear on no result. */
  readonly checks: Check[];

  constructor(inherited?: Texts) {
    this.sources = new Map(inherited?.sources);
    this.declared = new Map(inherited?.declared);
    this.metrics = new Set(inherited?.metrics);
    this.checks = [...(inherited?.checks ?? [])];
  }

  add(path: string, source: Source): void {
    this.sources.set(`${path} ${source.text}`, source);
  }

  find(path: string, text: string): Source | undefined {
    return this.sources.get(`${path} ${text}`);
  }

  /** The compiler has only the text of an entry's formula, so its mistakes are given their line here. */
  placed({ site, message }: Mistake): Mistake {
    const typed =
      site.source.line === undefined && this.all.findLast(({ text }) => text === site.source.text);
    return { site: typed ? { ...site, source: typed } : site, message };
  }

  get all(): Source[] {
    return [...this.sources.values()];
  }
}

export const PROCEDURE_PATH = 'rules.procedure';

export const problemOf = ({ site, message }: Mistake, field?: string): Problem => ({
  place: placeOf(site),
  field,
  message,
});

/** A name as rule text could spell it: `Base Will` is `baseWill`. */
export function spelt(words: string): string {
  if (isName(words))
    return /^\p{Lu}+\d*$/u.test(words) ? words.toLowerCase() : words.charAt(0).toLowerCase() + words.slice(1);
  const parts = words.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  return parts
    .map((part, index) => (index === 0 ? part : part.charAt(0).toUpperCase() + part.slice(1)))
    .join('');
}

/** The words of a text that could be names, outside its comments. */
export function wordsIn(text: string): string[] {
  return text.replace(/("[^"\n]*")|#.*/g, '$1').match(/(?<![\p{L}\d_])\p{L}[\p{L}\d_]*/gu) ?? [];
}

/** Whether a value that has been read is a formula, as against a number, a word or plain dice. */
export function isFormula(field: Field | undefined, value: unknown): value is string {
  if (field?.formula === undefined || typeof value !== 'string') return false;
  if ('words' in field && field.words.includes(value)) return false;
  return field.formula !== 'any' || readThrow(value) === undefined;
}

/** Text whose characters cannot be traced to the file's is placed by its own lines. */
export function sourceOf({ text, place, start }: Scalar): Source {
  if (start) return { text, name: place.source, ...start };
  return text.trim().includes('\n')
    ? { text, name: `${describePlace(place)} (in its text)`.trim(), line: 1 }
    : { text, name: describePlace(place) };
}

export const namesFile = (text: string): boolean => /^[^\n=]*\.(rules|txt)$/i.test(text.trim());

/** Text, the path of a file, or a list of those, as a list of texts. */
export function readProcedure(reader: TextReader, node: Node, path: string): string[] | undefined {
  const { problems } = reader.options;
  const before = problems.count;
  const texts = (node.kind === 'list' ? node.items : [node]).flatMap((item) => {
    if (item.kind === 'null') return [];
    if (item.kind !== 'scalar')
      return (
        reader.expected(item, path, 'rule text under `procedure: |`, or the path of a .rules file') ?? []
      );
    const source = namesFile(item.text) ? fileOf(reader, item, path) : sourceOf(item);
    if (source === undefined || source.text.trim() === '') return [];
    const { definitions, mistakes } = parseProcedure(source);
    for (const { kind, name } of definitions) if (kind === 'metric') reader.texts.metrics.add(name);
    if (mistakes.length > 0 && item.folded)
      reader.complain(item.place, path, 'YAML has joined its lines into one; begin it with `procedure: |`');
    else for (const mistake of mistakes) problems.add(problemOf(mistake));
    // One final line break, so that a text is the same in a file, in YAML and in JSON.
    const text = `${source.text.trimEnd()}\n`;
    reader.texts.add(PROCEDURE_PATH, { ...source, text });
    return [text];
  });
  return problems.count > before ? undefined : [...new Set(texts)];
}

function fileOf(reader: TextReader, { text, place }: Scalar, path: string): Source | undefined {
  const { files, problems } = reader.options;
  try {
    const file = files?.open(text.trim(), place);
    if (file) return { text: textOf(file.bytes, file.source), name: file.source, line: 1 };
    return reader.complain(
      place,
      path,
      `there is no file ${quote(files?.resolve(text.trim(), place) ?? text)}`,
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    for (const problem of error.problems) problems.add(problem);
    return undefined;
  }
}

/** A slip in one of these gets the rule language's advice. */
const STYLED_DIE = /d(?:\d+|%)(?:[!kdrx]| (?:k|d[hl]|drop|r\d|reroll|explod)|.*\b(?:levels?|lvl)\b)/i;
const DIE = /(?<![\p{L}_])d(?:\d|%)/iu;

const BARE_WORD = String.raw`(\p{L}[\p{L}\d]*(?:-\p{L}[\p{L}\d]*)*)(?![\p{L}\d_.(\[-])`;
const LAST_MODE = new RegExp(String.raw`(\.last(?:Attack|Defense) *!?= *)${BARE_WORD}`, 'gu');
const ANSWER = new RegExp(String.raw`(\b(?:then|else) +)${BARE_WORD}`, 'gu');

/** A tactic names modes and answers without quotes, as in `foe.lastAttack = ego-whip` and `then bold else wary`. */
function withQuotes(reader: TextReader, text: string, field?: Field): string {
  const isTaken = (word: string): boolean =>
    ['none', 'no', 'not', 'if', 'true', 'false'].includes(word) ||
    (reader.options.names?.() ?? []).includes(word);
  const named = text.replace(LAST_MODE, (all, before, word) => (isTaken(word) ? all : `${before}"${word}"`));
  return named.replace(ANSWER, (all, before, word) => {
    if (field?.kind === 'flag') return ['yes', 'no'].includes(word) ? `${before}${word === 'yes'}` : all;
    return field?.kind === 'choice' && (field.words.includes(word) || !isTaken(word))
      ? `${before}"${word}"`
      : all;
  });
}

/**
 * Gives false for what was not meant as a formula, such as `2x6` or `three`: it has no name of the rules, and
 * does no arithmetic with dice. Its names are checked once the rules are whole.
 */
export function readFormula(
  reader: TextReader,
  node: Scalar,
  field: Field,
  path: string,
): string | false | undefined {
  if (!isFormula(field, node.text.trim())) return false;
  const typed =
    field.formula === 'choice' ? withQuotes(reader, node.text.trimEnd(), field) : node.text.trimEnd();
  const text = typed.trim();
  const names = [...namesFor(reader), ...(field.formula === 'choice' ? ['me', 'foe'] : [])];
  // `a` is a combatant in `a.level`, but not in `n/a` or `2 a round`.
  const hasName = wordsIn(text.replace(/\b[ab]\b(?![.,)])/g, '')).some((word) => names.includes(word));
  if (!hasName && !DIE.test(text)) return false;
  const source = { ...sourceOf(node), text: typed };
  try {
    parseFormula(source);
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    if (!hasName && !STYLED_DIE.test(text)) return false;
    reader.options.problems.add(problemOf(error, path));
    return undefined;
  }
  reader.texts.add(path, { ...source, text });
  return text;
}

function namesFor({ options }: TextReader): string[] {
  return options.names ? [...options.names(), ...FUNCTIONS] : [];
}

/** The condition of a tactic's line, which begins at `from`. Its names are checked once the rules are whole. */
export function readCondition(
  reader: TextReader,
  node: Scalar,
  from: number,
  path: string,
): string | undefined {
  const { texts, options } = reader;
  const whole = sourceOf(node);
  const rest = node.text.slice(from).trimStart();
  const source = {
    ...whole,
    text: withQuotes(reader, rest.trimEnd()),
    column: whole.column && whole.column + node.text.length - rest.length,
  };
  try {
    parseFormula(source);
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    options.problems.add(problemOf(error, path));
    return undefined;
  }
  texts.add(path, source);
  return source.text;
}

/** The name that some word of a would-be formula is a typo for. */
export function nameMeant(reader: TextReader, text: string): string | undefined {
  const names = namesFor(reader);
  return wordsIn(text)
    .filter((word) => !names.includes(word))
    .slice(0, 10)
    .map((word) => nearest(word, names))
    .find(Boolean);
}

/** The complaint about an unknown field of a side or a row, if rule text reads one of that name. */
export function undeclared(
  reader: TextReader,
  key: string,
  path: string,
  known: readonly string[],
): string | undefined {
  const isRead = isName(key) && reader.texts.all.some(({ text }) => text.includes(`.${key}`));
  if (!isRead || nearest(key, known)) return undefined;
  const [, table] = /^rules\.(attacks|defenses)\.[^.]+$/.exec(path) ?? [];
  const declaration = table
    ? `columns: { ${table}: { ${key}: 0 } }`
    : /^(a|b|both)(\.\d+)?$/.test(path) && `sheet: { ${key}: 0 }`;
  return declaration
    ? `${quote(key)} is not a field here; a house rule can add it with \`${declaration}\``
    : undefined;
}
