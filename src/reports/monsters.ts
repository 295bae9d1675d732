// Monsters, as `psiduel rules --monsters` lists them and as a report credits them.
import type { Monster, MonsterFacts, Monsters, RulesetFacts } from '../engine/ruleset.js';
import { counted, inWords } from '../engine/words.js';
import { isTree } from '../experiment/input/tree.js';
import { groupBy } from '../experiment/lists.js';
import type { CellResult } from '../sim/results.js';
import type { Report, ReportPart } from './document.js';
import { list, text } from './document.js';
import { allOf, valueInWords } from './words.js';

/** By id, in the order that the cells meet them. */
export function monstersIn(cells: readonly CellResult[]): Map<string, MonsterFacts> {
  return new Map(cells.flatMap(({ a, b }) => Object.entries({ ...a.monsters, ...b.monsters })));
}

const notesOn = (monsters: readonly MonsterFacts[]): string[] =>
  monsters.flatMap(({ name, note }) => (note === undefined ? [] : [`${name}: ${note}`]));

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

function modesInWords(modes: Monster['attacks']): string {
  return modes === 'all' ? 'every mode' : allOf(modes.map(inWords)) || 'nothing';
}

export function monsterList(facts: RulesetFacts, { byId, leftOut }: Monsters): Report {
  const entries = Object.entries(byId).map(([id, monster]) =>
    [
      `${id} (${counted(monster.sources, 'source')}): ${sheetInWords(monster)}.`,
      `Attacks with ${modesInWords(monster.attacks)}; defends with ${modesInWords(monster.defenses)}.`,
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
