// How a cell lays out the choices of its combatants. Cells that differ only in other things share this.

import type { Field, ModeTable, Tree } from '../fields.js';
import { MODE_TABLES } from '../fields.js';
import type { Teams } from '../groups/roster.js';
import type { Program } from '../language/program.js';
import { isSameList, Memo, onceEach } from '../memo.js';
import { isPower, tableWith } from '../tactics/options.js';
import { answersOf, choicesIn } from '../tactics/strategy.js';
import type { Tactic } from '../tactics/tactic.js';
import { linesOf, modesOf } from '../tactics/tactic.js';
import type { CellData, CombatantData, FilledSheet } from './cell-data.js';
import type { ChoiceData, Picks } from './mix-data.js';
import { choiceData } from './mix-data.js';
import { drawnBy } from './weights.js';

type Own = Pick<CombatantData, 'allies' | 'foes' | 'picks' | 'used' | 'mix' | 'drawsWith'>;

export interface Choices extends Pick<CellData, 'modes' | 'terms' | 'listed' | 'tables'> {
  readonly teams: Teams<Own>;
}

type Sheets = Teams<{ readonly sheet: FilledSheet }>;

const knownOf = onceEach(({ vocabulary }: Program) => ({
  fields: choicesIn(vocabulary.combatantFields.fields),
  layouts: new Memo<string, Choices>(),
  last: undefined as { readonly given: readonly unknown[]; readonly choices: Choices } | undefined,
}));

export function choicesOf(program: Program, rules: Tree, teams: Sheets): Choices {
  const known = knownOf(program);
  const { fields, layouts, last } = known;
  // With the names of the rules' modes and powers, it is all that `laidOut` looks at.
  const given: unknown[] = [namesIn(rules), teams[0].length];
  for (const team of teams)
    for (const { sheet } of team) {
      given.push(sheet.mix, sheet.words);
      for (const [key, { kind }] of fields)
        given.push(kind === 'tactic' ? sheet.fields[key] : sheet.most?.[key]);
    }
  if (last && isSameList(last.given, given)) return last.choices;
  const choices = layouts.of(JSON.stringify(given), () =>
    laidOut(fields, program.listedTables, rules, teams),
  );
  known.last = { given, choices };
  return choices;
}

const namesIn = onceEach((rules: Tree): string =>
  JSON.stringify([...MODE_TABLES, 'powers'].map((table) => Object.keys(rules[table] ?? {}))),
);

const ONE_STRATEGY = { room: 1, ...drawnBy([1]) };

function laidOut(
  choiceFields: readonly [string, Field][],
  listedTables: readonly ModeTable[],
  rules: Tree,
  teams: Sheets,
): Choices {
  const size = teams[0].length + teams[1].length;
  const modes: Record<ModeTable, (string | undefined)[]> = { attacks: [undefined], defenses: [undefined] };
  const terms = teams.some((team) => team.some(({ sheet }) => sheet.mix)) ? [''] : [];
  // One against one, each side has positions of its own, so that the code is the same whichever modes they share.
  const positionOf = (id: string, table: ModeTable): number =>
    size > 2 && modes[table].includes(id) ? modes[table].indexOf(id) : modes[table].push(id) - 1;
  const spans = [
    [1, teams[0].length],
    [teams[0].length + 1, size],
  ] as const;
  const ownOf = (sheet: FilledSheet, side: number): Own => {
    const { fields, mix, words } = sheet;
    const picks: Record<string, Picks> = {};
    const choices: Record<string, ChoiceData> = {};
    const used: Record<ModeTable, number[]> = { attacks: [], defenses: [] };
    for (const [key, field] of choiceFields) {
      let strategies = mix?.[0]?.strategy[key] && mix.map(({ strategy }) => strategy[key]!);
      if (field.kind === 'tactic') {
        const tactic = fields[key] as Tactic | undefined;
        const positions = new Map(modesOf(tactic).map((id) => [id, positionOf(id, field.table)]));
        picks[key] = { positions };
        used[field.table].push(...positions.values());
        const lines = linesOf(tactic);
        if (lines.some(({ test }) => test)) strategies ??= [lines];
        else if (!strategies) choices[key] = choiceData([lines], { positions }, []);
      } else {
        const last = (answersOf(field)?.length ?? 0) - 1;
        picks[key] = { limit: sheet.most?.[key] ?? (field.kind === 'integer' ? field.max : last) };
      }
      if (strategies) choices[key] = choiceData(strategies, picks[key], terms);
    }
    const drawn = mix ? { room: mix.length, ...drawnBy(mix.map(({ share }) => share)) } : ONE_STRATEGY;
    return {
      allies: spans[side]!,
      foes: spans[1 - side]!,
      picks,
      used,
      drawsWith:
        mix &&
        spans[side]![0] +
          teams[side]!.findIndex((each) => JSON.stringify(each.sheet.mix) === JSON.stringify(mix)),
      mix: { ...drawn, choices, words },
    };
  };
  const [a, b] = teams.map((team, side) => team.map(({ sheet }) => ownOf(sheet, side))) as [Own[], Own[]];
  const listed = listedTables.map((table) => [
    table,
    Object.keys(rules[table] ?? {})
      .map((id) => positionOf(id, table))
      .join(),
  ]);
  return {
    teams: [a, b],
    modes,
    terms,
    listed: Object.fromEntries(listed),
    tables: tablesOf(rules, modes.attacks),
  };
}

export const tablesOf = (rules: Tree, attacks: CellData['modes']['attacks']): CellData['tables'] =>
  attacks.some((id) => id && isPower(rules, id))
    ? attacks.map((id = '') => tableWith(rules, 'attacks', id))
    : undefined;
