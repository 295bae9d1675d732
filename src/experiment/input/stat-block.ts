// What a stat block holds, and how to write it where it cannot be read as it stands.
import { formatThrow } from '../../engine/dice/notation.js';
import type { Field, FieldOf } from '../../engine/fields.js';
import { findName } from '../../engine/names.js';
import { either, nearest, quote } from '../../engine/suggest.js';
import type { Node } from './node.js';
import { readWhole } from './numbers.js';

/** The ends of `121-170` or `121 to 170`. */
export function readRange(text: string): readonly [number, number] | undefined {
  const ends = text.split(/[-‐-―−]|\.\.|\bto\b/i).map(readWhole);
  const [least, most] = ends;
  return ends.length === 2 && least !== undefined && most !== undefined && least <= most
    ? [least, most]
    : undefined;
}

/** The die on which each number of a range is as likely as any other. */
export const dieFor = ([least, most]: readonly [number, number]): string =>
  formatThrow({ count: 1, sides: most - least + 1, bonus: least - 1 });

/** `52 PSPs` is 52. */
export const withoutUnit = (text: string): string =>
  text.replace(/(?<=\d) *(?:psps?|pp|(?:power )?points?)$/i, '');

const HEADINGS: Readonly<Record<string, readonly string[]>> = {
  points: ['psp', 'psps', 'pp', 'power points', 'psionic ability', 'psionic strength', 'attack strength'],
  hp: ['hit points'],
  baseWill: ['will', 'will save'],
  attack: ['attack mode', 'attack modes', 'att'],
  defense: ['defense mode', 'defense modes', 'def'],
};

/** Where a stat block's heading belongs among a combatant's fields. */
export function headingAdvice(typed: string, { fields }: FieldOf<'group'>, value?: Node): string | undefined {
  const isNamed = (key: string, { label = key }: Field): boolean => !!findName(typed, [key, label]);
  for (const [key, field] of Object.entries(fields)) {
    if (Object.hasOwn(HEADINGS, key) && findName(typed, HEADINGS[key] ?? []))
      return `write ${quote(typed)} as \`${key}\`. ${field.doc}`;
    const [inner] =
      (field.kind === 'group' && Object.entries(field.fields).find((each) => isNamed(...each))) || [];
    if (inner) return `${quote(typed)} goes under \`${key}\`, as in \`${key}: { ${inner}: … }\``;
  }
  // To YAML, `{ attack: B, C }` is `B` and then a key `C`.
  if (value?.kind === 'null' && !value.written && !nearest(typed, Object.keys(fields)))
    return `${quote(typed)} stands alone. If it is part of a list, put the list in square brackets`;
  const tactics = Object.keys(fields).filter((key) => fields[key]?.kind === 'tactic');
  return tactics.length > 1 && /^att\w*\W*def/i.test(typed)
    ? `give ${either(tactics.map(quote), 'and')} apart`
    : undefined;
}

/** The modes of `B, C, E`, `BCE`, `A-E` or `mind thrust and ego whip`, if `modeOf` knows them all. */
export function modesListed(
  text: string,
  modeOf: (name: string) => string | undefined,
): string[] | undefined {
  const spelt = text.replace(/^([A-Z]) ?[-–] ?([A-Z])$/, (_, first: string, last: string) =>
    [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].filter((letter) => letter >= first && letter <= last).join(''),
  );
  const names = /^[A-Z ]+$/.test(spelt)
    ? [...spelt.replaceAll(' ', '')]
    : spelt.split(/ *(?:,? (?:and|or) |[,;/&]) */);
  const modes = names.flatMap((name) => modeOf(name) ?? []);
  return names.length > 1 && modes.length === names.length ? modes : undefined;
}
