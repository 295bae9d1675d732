// A cell as compiled rules read it. Position 0 of each list stands for none.

import { seat } from '../dice/slots.js';
import type { Side } from '../endings.js';
import type { Field, ModeTable, Tree } from '../fields.js';
import { PER_FOOT } from '../groups/ground.js';
import type { Combatant, Teams } from '../groups/roster.js';
import type { Program, Vocabulary } from '../language/program.js';
import { LIMITS, UNLIMITED } from '../limits.js';
import type { Monster } from '../ruleset.js';
import { isPower, tableWith } from '../tactics/options.js';
import type { Mix } from '../tactics/strategy.js';
import { answersOf, choicesIn } from '../tactics/strategy.js';
import type { Tactic } from '../tactics/tactic.js';
import { linesOf, mayPass, modesOf } from '../tactics/tactic.js';
import type { ChoiceData, MixData, Picks } from './mix-data.js';
import { choiceData, plainChoiceData } from './mix-data.js';
import { drawnBy } from './weights.js';

/** A combatant as its rule text is given it. */
export interface FilledSheet {
  readonly fields: Tree;
  /** It was given `attack: none`. */
  readonly waits: boolean;
  /** The paths of its numbers that are seldom formulas, and are here. */
  readonly formulas: readonly string[];
  /** Of a monster, the modes that it knows. */
  readonly knows?: Pick<Monster, ModeTable>;
  /** The most that a choice may be, where the rules allow less than its field does. */
  readonly most?: Readonly<Record<string, number>>;
  /** Where it has conditions, or `play`, and each strategy in words. */
  readonly mix?: Mix;
  readonly words?: readonly string[];
}

/** The foe that `counter` weighs the modes against. */
export type Supposed = 'psionic' | 'non-psionic' | 'at range';

export interface CombatantData {
  readonly sheet: Tree;
  readonly waits: boolean;
  readonly passes: boolean;
  readonly knows?: FilledSheet['knows'];
  readonly name: string;
  readonly x: number;
  readonly y: number;
  readonly side: Side;
  readonly place: number;
  readonly seat: number;
  readonly surprises: boolean;
  readonly unlimited: boolean;
  /** The first and last position of its side, and of the other. */
  readonly allies: readonly [number, number];
  readonly foes: readonly [number, number];
  /** What each of its choices can pick. */
  readonly picks: Readonly<Record<string, Picks>>;
  /** By table, the positions of all the modes that it can use. */
  readonly used: Readonly<Record<ModeTable, readonly number[]>>;
  readonly mix: MixData;
  /** By field, the choices that best play makes. */
  readonly open?: Readonly<Record<string, true>>;
  /** The position of the first on its side that has the same mix, which draws for them all. */
  readonly drawsWith?: number;
  /** For `counter`. */
  rank?: (foe: Supposed, attack?: string, defense?: string) => number;
}

/** Its number is from 1. */
export interface Fight {
  readonly number: number;
  readonly rest?: { readonly hours: number; readonly activity: string };
}

export interface CellData {
  readonly rules: Tree;
  readonly inGroups: boolean;
  /** Its duels are so many that code of its own repays the compiling. */
  readonly isForLongRun?: boolean;
  /** One against one, someone has `open` choices. */
  readonly hasOpen?: boolean;
  readonly size: number;
  readonly everyone: readonly (CombatantData | undefined)[];
  readonly modes: Readonly<Record<ModeTable, readonly (string | undefined)[]>>;
  /** The conditions and formulas of tactics. It has position 0 wherever anyone has conditions or `play`. */
  readonly terms?: readonly string[];
  /** With commas, the `formulas` of all the sheets. */
  readonly formulas: string;
  /** With commas, the positions of all of a table's modes, where the rules go through them. */
  readonly listed: Readonly<Partial<Record<ModeTable, string>>>;
  /** By position, the table that has each attack's row, if any is a power. */
  readonly tables?: readonly string[];
  /** Of a fight of a day. `carries` is what the one before it hands on. */
  readonly day?: Fight & { readonly carries: string; readonly firstSlot: number };
  /** Where one formula is worked out, the positions of the modes and combatants that it is about. */
  readonly meant?: Readonly<Record<ModeTable | 'attacker' | 'target', number>>;
}

const choiceFields = new WeakMap<Vocabulary, readonly [string, Field][]>();

function choicesOf(vocabulary: Vocabulary): readonly [string, Field][] {
  if (!choiceFields.has(vocabulary))
    choiceFields.set(vocabulary, choicesIn(vocabulary.combatantFields.fields));
  return choiceFields.get(vocabulary)!;
}

const ONE_STRATEGY = { room: 1, ...drawnBy([1]) };

export function cellData(
  { vocabulary, listedTables }: Program,
  rules: Tree,
  teams: Teams<Pick<Combatant<FilledSheet>, 'sheet' | 'name' | 'x' | 'y'>>,
  surprise?: Side,
): CellData {
  const size = teams[0].length + teams[1].length;
  const inGroups = size > 2;
  const modes: Record<ModeTable, (string | undefined)[]> = { attacks: [undefined], defenses: [undefined] };
  const terms = teams.some((team) => team.some(({ sheet }) => sheet.mix)) ? [''] : [];
  // One against one, each side has positions of its own, so that the code is the same whichever modes they share.
  const positionOf = (id: string, table: ModeTable): number =>
    inGroups && modes[table].includes(id) ? modes[table].indexOf(id) : modes[table].push(id) - 1;
  const spans = [
    [1, teams[0].length],
    [teams[0].length + 1, size],
  ] as const;
  const everyone: (CombatantData | undefined)[] = [undefined];
  for (const [side, team] of teams.entries()) {
    for (const [place, { sheet, name, x, y }] of team.entries()) {
      const { fields, mix, words } = sheet;
      const picks: Record<string, Picks> = {};
      const choices: Record<string, ChoiceData> = {};
      const used: Record<ModeTable, number[]> = { attacks: [], defenses: [] };
      for (const [key, field] of choicesOf(vocabulary)) {
        let strategies = mix?.[0]?.strategy[key] && mix.map(({ strategy }) => strategy[key]!);
        if (field.kind === 'tactic') {
          const tactic = fields[key] as Tactic | undefined;
          const positions = new Map(modesOf(tactic).map((id) => [id, positionOf(id, field.table)]));
          picks[key] = { positions };
          used[field.table].push(...positions.values());
          const lines = linesOf(tactic);
          if (lines.some(({ test }) => test)) strategies ??= [lines];
          else if (!strategies) choices[key] = plainChoiceData(lines, positions);
        } else {
          const last = (answersOf(field)?.length ?? 0) - 1;
          picks[key] = { limit: sheet.most?.[key] ?? (field.kind === 'integer' ? field.max : last) };
        }
        if (strategies) choices[key] = choiceData(strategies, picks[key], terms);
      }
      const drawn = mix ? { room: mix.length, ...drawnBy(mix.map(({ share }) => share)) } : ONE_STRATEGY;
      // No mode can cost more than it then has.
      const unlimited = sheet.fields.points === UNLIMITED;
      everyone.push({
        sheet: unlimited ? { ...sheet.fields, points: LIMITS.gameNumber, reserve: 0 } : sheet.fields,
        unlimited,
        waits: sheet.waits,
        passes: mayPass(sheet.fields.defense as Tactic | undefined),
        knows: sheet.knows,
        name,
        x: Math.round(PER_FOOT * x),
        y: Math.round(PER_FOOT * y),
        side: side as Side,
        place,
        seat: seat(side, place),
        surprises: side === surprise,
        allies: spans[side]!,
        foes: spans[1 - side]!,
        picks,
        used,
        drawsWith:
          sheet.mix &&
          spans[side]![0] +
            team.findIndex((each) => JSON.stringify(each.sheet.mix) === JSON.stringify(sheet.mix)),
        mix: { ...drawn, choices, words },
      });
    }
  }
  const listed = listedTables.map((table) => [
    table,
    Object.keys(rules[table] ?? {})
      .map((id) => positionOf(id, table))
      .join(),
  ]);
  const formulas = teams.flatMap((team) => team.flatMap(({ sheet }) => sheet.formulas)).join();
  const tables = tablesOf(rules, modes.attacks);
  return {
    rules,
    formulas,
    inGroups,
    size,
    everyone,
    modes,
    tables,
    terms,
    listed: Object.fromEntries(listed),
  };
}

const tablesOf = (rules: Tree, attacks: CellData['modes']['attacks']): CellData['tables'] =>
  attacks.some((id) => id && isPower(rules, id))
    ? attacks.map((id = '') => tableWith(rules, 'attacks', id))
    : undefined;

/** The same cell, for working out a formula of these modes. `attacker` is a position in `everyone`, and is also `me`. */
export function meaning(
  cell: CellData,
  attack?: string,
  defense?: string,
  attacker = 1,
  target = cell.inGroups ? cell.everyone[attacker]!.foes[0] : 3 - attacker,
): CellData {
  const { attacks, defenses } = cell.modes;
  const meant = {
    attacker,
    target,
    attacks: attack === undefined ? 0 : attacks.length,
    defenses: defense === undefined ? 0 : defenses.length,
  };
  const modes = { attacks: [...attacks, attack], defenses: [...defenses, defense] };
  return { ...cell, modes, tables: tablesOf(cell.rules, modes.attacks), meant };
}
