// Monsters, as `psiduel rules --monsters` lists them and as a report credits them.
import type { Tree } from '../engine/fields.js';
import type { Monster, MonsterFacts, Monsters, Ruleset } from '../engine/ruleset.js';
import { counted, modeName } from '../engine/words.js';
import { isTree, treeAt } from '../experiment/input/tree.js';
import { groupBy } from '../experiment/lists.js';
import type { CellResult } from '../sim/results.js';
import type { Report, ReportPart } from './document.js';
import { list, text } from './document.js';
import { allOf, valueInWords } from './words.js';

export const isMonsterAxis = ({ path }: { readonly path: string }): boolean =>
  /^(a|b|both)(\.\d+)?\.monster$/.test(path);

/** By id, in the order that the cells meet them. */
export function monstersIn(cells: readonly CellResult[]): Map<string, MonsterFacts> {
  return new Map(
    cells
      .filter(({ a, b }) => a.monsters ?? b.monsters)
      .flatMap(({ a, b }) => Object.entries({ ...a.monsters, ...b.monsters })),
  );
}

const notesOn = (monsters: readonly MonsterFacts[]): string[] =>
  monsters.flatMap(({ name, note }) => (note === undefined ? [] : [`${name}: ${note}`]));

/** For the small print under a chart. */
export function monsterCredit(cells: readonly CellResult[]): string | undefined {
  const counts = [...monstersIn(cells).values()].map(({ sources }) => sources);
  if (counts.length === 0) return undefined;
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  return `${counts.length > 1 ? 'Each' : 'The'} monster is from ${least < most ? `${least} to ` : ''}${counted(most, 'source')}.`;
}

export function monsterSources(cells: readonly CellResult[]): ReportPart[] {
  const monsters = [...monstersIn(cells).values()];
  const bySources = [...groupBy(monsters, ({ sources }) => sources)]
    .sort(([left], [right]) => right - left)
    .map(
      ([count, own]) =>
        `Monsters from ${counted(count, 'source')}: ${own.map(({ name }) => name).join(', ')}.`,
    );
  return [...bySources.map((line) => text(line)), ...list(notesOn(monsters))];
}

function sheetInWords({ fields }: Monster): string {
  const given = Object.entries(fields).filter(([, value]) => value !== null && `${value}` !== '');
  return given.map(([key, value]) => valueInWords(isTree(value) ? value : { [key]: value })).join('; ');
}

export function modesInWords(modes: Monster['attacks'], table: Tree): string {
  if (modes === 'all' || Object.keys(table).every((id) => modes.includes(id))) return 'every mode';
  return allOf(modes.map((id) => modeName(id, treeAt(table, id)))) || 'nothing';
}

export function monsterList({ facts, rules }: Ruleset, { byId, leftOut }: Monsters): Report {
  const entries = Object.entries(byId).map(([id, monster]) =>
    [
      `${id} (${counted(monster.sources, 'source')}): ${sheetInWords(monster)}.`,
      `Attacks with ${modesInWords(monster.attacks, treeAt(rules, 'attacks'))}; defends with ${modesInWords(monster.defenses, treeAt(rules, 'defenses'))}.`,
      ...(monster.note === undefined ? [] : [monster.note]),
    ].join(' '),
  );
  const reasons = Object.entries(leftOut).map(([name, reason]) => `${name}: ${reason}`);
  return {
    title: `Monsters of ${facts.name} (${facts.id})`,
    lead: [
      `Name one as in \`b: { monster: ${Object.keys(byId)[0]} }\`, or meet each with \`vary: { b.monster: all }\`.`,
    ],
    sections: [
      { heading: '', blocks: list(entries) },
      ...(reasons.length > 0 ? [{ heading: 'Left out', blocks: list(reasons) }] : []),
    ],
  };
}
