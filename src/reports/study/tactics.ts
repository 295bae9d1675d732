// The short lists that were found for open choices, in words that a player could follow.

import type { Tree } from '../../engine/fields.js';
import type { Tactic } from '../../engine/tactics/tactic.js';
import { NONE } from '../../engine/tactics/tactic.js';
import { amountChosenInWords, tacticInWords } from '../../engine/tactics/words.js';
import { counted, keyInWords } from '../../engine/words.js';
import { isTree, treeAt } from '../../experiment/input/tree.js';
import type { CellResult, RulebookResult } from '../../sim/results.js';
import type { ReportPart, Section, Table } from '../document.js';
import { aside, code, subheading, text } from '../document.js';
import type { Panel } from '../panel.js';
import { capital } from '../words.js';
import { costOfLists, playInWords } from './play.js';

const MOST_CELLS = 12;
const MODE_TABLES: Readonly<Record<string, string>> = { attack: 'attacks', defense: 'defenses' };

/** One of a tactic's choices, as advice: `Psychic crush if you have 12 points or more; or else mind thrust`. */
export function choiceInWords(key: string, value: unknown, { tables, ruleset }: RulebookResult): string {
  const wording = { me: 'you', points: ruleset.pointsUnit } as const;
  if (!Object.hasOwn(MODE_TABLES, key)) return amountChosenInWords(value, wording);
  const modes = treeAt(tables, MODE_TABLES[key] ?? '') as Record<string, { name?: string }>;
  return value === NONE ? 'None' : capital(tacticInWords(value as Tactic, modes, wording));
}

/** The sides that were searched for, with one entry for both where they play alike. */
function sidesOf({ tactics = {} }: CellResult, { names }: Panel): [string, readonly Tree[]][] {
  const { a, b } = tactics;
  if (a && JSON.stringify(a) === JSON.stringify(b)) return [['Both', a]];
  return [a, b].flatMap((mix, side) => (mix ? [[capital(names[side] ?? ''), mix]] : []));
}

function tacticsTable(panel: Panel, cells: readonly CellResult[]): Table {
  const found = cells.flatMap((cell) =>
    sidesOf(cell, panel).flatMap(([who, mix]) => mix.map((tactic) => ({ cell, who, tactic }))),
  );
  const keys = [...new Set(found.flatMap(({ tactic }) => Object.keys(tactic)))].filter(
    (key) => key !== 'share' && (key === 'attack' || found.some(({ tactic }) => tactic[key] !== NONE)),
  );
  const isMixed = found.some(({ tactic }) => tactic.share !== 1);
  const columns = [
    ...panel.axes.map(({ label }) => capital(label)),
    'Who',
    ...(isMixed ? ['Of 100 duels'] : []),
    ...keys.map((key) => capital(keyInWords(key))),
  ];
  return {
    kind: 'table',
    columns,
    keys: columns.length,
    rows: found.map(({ cell, who, tactic }) => [
      ...panel.axes.map((axis) => axis.labels[axis.positionOf(cell)] ?? ''),
      who,
      ...(isMixed ? [String(Math.round(100 * Number(tactic.share)))] : []),
      ...keys.map((key) => (key in tactic ? choiceInWords(key, tactic[key], panel.rulebook) : '')),
    ]),
  };
}

const HOW_TO_READ =
  'Each turn, follow the first part that holds and that you can pay for. If none does, wait, or raise no defense.';

function asYaml({ tactics = {} }: CellResult): string {
  const value = (each: unknown): string => {
    if (Array.isArray(each)) return `[${each.map(value).join(', ')}]`;
    if (!isTree(each)) return String(each);
    const entries = Object.entries(each).map(([key, inner]) => `${key}: ${value(inner)}`);
    return `{ ${entries.join(', ')} }`;
  };
  const entry = (tactic: Tree): string =>
    `    - ${Object.entries(tactic)
      .map(([key, each]) => `${key}: ${value(each)}`)
      .join('\n      ')}`;
  return Object.entries(tactics)
    .map(([side, mix]) => [`${side}:`, '  play:', ...mix.map(entry)].join('\n'))
    .join('\n');
}

/** `brief` is for a terminal. */
export function tacticsSections(panels: readonly Panel[], brief = false): Section[] {
  const searched = panels.filter(({ cells }) => cells.some(({ tactics }) => tactics));
  const blocks = searched.flatMap((whole): ReportPart[] => {
    const cells = whole.cells.filter(({ tactics }) => tactics);
    const isOnePlay = whole.byPlay().some(({ panel }) => cells.every((cell) => panel.cells.includes(cell)));
    const panel = isOnePlay ? whole.only(cells) : whole;
    const shown = cells.slice(0, brief ? 1 : MOST_CELLS);
    const more = cells.length - shown.length;
    return [
      ...(panel.heading.title === undefined ? [] : [subheading(panel.heading.title)]),
      text(playInWords(cells)),
      {
        ...tacticsTable(panel, shown),
        note: more > 0 ? `results.json has those of ${counted(more, 'more match-up')}.` : undefined,
      },
      ...(costOfLists(cells) ? [text(costOfLists(cells))] : []),
      ...(!brief && cells.length === 1 && searched.length === 1
        ? shown.map((cell) => code('To paste into an experiment', asYaml(cell)))
        : []),
    ];
  });
  if (blocks.length === 0) return [];
  if (brief && searched.length > 1)
    return [{ heading: 'How to play', blocks: [text(playInWords(searched.flatMap(({ cells }) => cells)))] }];
  return [{ heading: 'How to play', blocks: [...blocks, aside(HOW_TO_READ)] }];
}
