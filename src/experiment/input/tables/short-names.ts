// Names that a table prints short, or with a cost stuck to them: `MT`, `PsC`, `Mind Blank1`.
import { either, quote } from '../../../engine/suggest.js';
import { LOWEST_HEADER } from './header.js';
import type { Level } from './headings.js';
import { unmarked } from './headings.js';
import type { Row, Worksheet } from './worksheet.js';
import { filled } from './worksheet.js';

/** Those that books use and that are not plain initials. */
const USUAL: readonly (readonly [RegExp, string])[] = [
  [/^M[-‐-―−]$/i, 'mind blank'],
  [/^PsC$/i, 'psychic crush'],
  [/^TW$/i, 'tower of iron will'],
  [/^[PM]B$/i, 'psionic blast'],
];

const SHORT = '\\p{L}[\\p{L}\\d\\-‐-―−]{0,4}';
const EXPLAINED = new RegExp(`^(?:(?:key|legend): )?(${SHORT})(?: ?[:=] ?| [-–—] )(.+?)\\.?$`, 'iu');
const IS_SHORT = new RegExp(`^${SHORT}$`, 'u');

export interface SpeltOut {
  /** Without the table's key. */
  readonly rows: readonly Row[];
  /** The levels, extended to accept the short names. */
  readonly levels: readonly Level[];
  readonly notes: readonly string[];
}

export function speltOut({ rows, prose = [] }: Worksheet, levels: readonly Level[]): SpeltOut {
  const named = levels.filter(({ banded }) => !banded);
  const isName = (text: string): boolean => named.some((level) => level.keyFor(text));
  const explained = new Map<string, string>();
  const uses = new Map<string, number>();
  for (const { text } of rows.slice(0, LOWEST_HEADER).flat())
    uses.set(unmarked(text), (uses.get(unmarked(text)) ?? 0) + 1);

  /** `MT: Mind Thrust; EW = Ego Whip`, or a short name and its meaning in two cells. */
  const explains = (row: Row): boolean => {
    const texts = filled(row).map(({ text }) => text);
    const [short = '', meaning = ''] = texts;
    const pairs =
      texts.length === 2 && IS_SHORT.test(short) && (uses.get(short) ?? 0) > 1
        ? [[short, meaning]]
        : texts
            .flatMap((text) => text.split(/[,;] ?| (?=\S+(?::| ?=))/))
            .filter((part) => !/^((key|legend):)?$/i.test(part))
            .map((part) => EXPLAINED.exec(part)?.slice(1) ?? []);
    const sound = pairs.filter(([one = '', other = '']) => !isName(one) && isName(other));
    for (const [one = '', other = ''] of sound) explained.set(one, other);
    return sound.length > 0 && sound.length === pairs.length;
  };
  for (const line of prose) explains([line]);
  const rest = rows.filter((row, index) => index >= LOWEST_HEADER || !explains(row));

  const texts = [...uses.keys()];
  const notes: string[] = [];
  const knowing = levels.map((level) => {
    if (level.banded) return level;
    const names = new Map(
      [...explained].flatMap(([short, name]) => {
        const key = level.keyFor(name);
        return key === undefined ? [] : [[short, key] as const];
      }),
    );
    if (level.field.kind !== 'table') return level.knowing(names);
    const unknown = texts.filter((text) => !explained.has(text) && !isName(text));
    const taken = [...names.values(), ...texts.map((text) => level.keyFor(text))];
    const guessed = byInitials(unknown, level, taken);
    const priced = withCosts(unknown, level, taken);
    if (guessed.length > 0)
      notes.push(
        `read ${either(
          guessed.map(([short, key]) => `${quote(short)} as ${key}`),
          'and',
        )}`,
      );
    if (priced[0])
      notes.push(
        `passed over the numbers that end names such as ${quote(priced[0][0])}; a mode’s cost goes under \`cost\`, in \`attacks\` or \`defenses\``,
      );
    return level.knowing(new Map([...names, ...guessed, ...priced]));
  });
  return { rows: rest, levels: knowing, notes };
}

type Meaning = readonly [text: string, key: string];

/** Whether no row can be added to it. Where one can, `pb` or `Ego Whip 2` may be a new mode. */
const isClosed = ({ field }: Level): boolean => field.kind === 'table' && field.keys !== undefined;

export function keysByInitials(text: string, level: Level): string[] {
  if (!/^\p{L}[\p{L}\-‐-―−]{1,3}$/u.test(text) || !(isClosed(level) || /^\p{Lu}.*\P{Ll}$/u.test(text)))
    return [];
  const usual = USUAL.flatMap(([pattern, name]) => (pattern.test(text) ? [level.keyFor(name)] : []));
  const initialsOf = (id: string): string => id.replace(/([^-])[^-]*-?/g, '$1');
  return level.known.filter(
    (key) =>
      usual.includes(key) || [key, key.replace('-of-', '-')].map(initialsOf).includes(text.toLowerCase()),
  );
}

/** `MB` is mental barrier only where mind blank goes by another name. */
function byInitials(
  texts: readonly string[],
  level: Level,
  taken: readonly (string | undefined)[],
): Meaning[] {
  const options = texts.map((text) => ({
    text,
    keys: keysByInitials(text, level).filter((key) => !taken.includes(key)),
  }));
  const certain = options.flatMap(({ keys }) => (keys.length === 1 ? keys : []));
  return options.flatMap(({ text, keys }) => {
    const [key, another] = keys.length > 1 ? keys.filter((each) => !certain.includes(each)) : keys;
    return key && !another ? [[text, key] as const] : [];
  });
}

/** Copying turns a superscript into a plain digit. */
function withCosts(
  texts: readonly string[],
  level: Level,
  taken: readonly (string | undefined)[],
): Meaning[] {
  const found = texts.flatMap((text) => {
    const name = /^(.*\p{L}) ?\d{1,3}$/u.exec(text)?.[1];
    const key = name && level.keyFor(name);
    return key && !taken.includes(key) ? [[text, key] as const] : [];
  });
  return isClosed(level) || new Set(found.map(([, key]) => key)).size > 1 ? found : [];
}
