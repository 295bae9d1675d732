// A cell as compiled rules read it. Position 0 of each list stands for none.

import { seat } from '../dice/slots.js';
import type { Side } from '../endings.js';
import type { Field, FieldOf, ModeTable, Tree } from '../fields.js';
import type { Combatant, Teams } from '../groups/roster.js';
import type { Program, Vocabulary } from '../language/program.js';
import { LIMITS, UNLIMITED } from '../limits.js';
import type { Monster } from '../ruleset.js';
import type { Mix } from '../tactics/strategy.js';
import { choicesIn } from '../tactics/strategy.js';
import type { Tactic } from '../tactics/tactic.js';
import { isCounter, isInOrder, mayPass, modesOf, NONE } from '../tactics/tactic.js';
import type { MixData, Picks } from './mix-data.js';
import { mixData } from './mix-data.js';
import { PER_FOOT } from './natives.js';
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

export interface TacticData {
  /** Lines are in the combatant's `mix`. */
  readonly kind: 'order' | 'weights' | 'counter' | 'lines';
  /** Positions in the cell's list of modes. */
  readonly options: readonly number[];
  /** For lines, the same with commas. */
  readonly listed?: string;
  readonly weights?: readonly number[];
  readonly weightOfNone?: number;
  /** What its weights add up to at most. That is infinite unless they are whole. */
  readonly total?: number;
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
  readonly tactics: Readonly<Record<string, TacticData>>;
  readonly most?: FilledSheet['most'];
  /** By table, the positions of all the modes that it can use. */
  readonly used: Readonly<Record<ModeTable, readonly number[]>>;
  readonly mix?: MixData;
  /** By field, the choices that best play makes. */
  readonly open?: Readonly<Record<string, true>>;
  /** The position of the first on its side that has the same mix, which draws for them all. */
  readonly drawsWith?: number;
  /** For `counter`. */
  rank?: (foe: Supposed, attack?: string, defense?: string) => number;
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
  /** Where anyone has a mix, the conditions and formulas of its lines. */
  readonly terms?: readonly string[];
  /** With commas, the `formulas` of all the sheets. */
  readonly formulas: string;
  /** With commas, the positions of all of a table's modes, where the rules go through them. */
  readonly listed: Readonly<Partial<Record<ModeTable, string>>>;
  /** Where one formula is worked out, the positions of the modes and combatants that it is about. */
  readonly meant?: Readonly<Record<ModeTable | 'attacker' | 'target', number>>;
}

const tacticFields = new WeakMap<Vocabulary, readonly (readonly [string, FieldOf<'tactic'>])[]>();

function tacticsOf(vocabulary: Vocabulary): readonly (readonly [string, FieldOf<'tactic'>])[] {
  const found =
    tacticFields.get(vocabulary) ??
    Object.entries(vocabulary.combatantFields.fields).flatMap(([key, field]) =>
      field.kind === 'tactic' ? [[key, field] as const] : [],
    );
  tacticFields.set(vocabulary, found);
  return found;
}

/** What each of a combatant's choices can pick. */
export function choicesOf(
  { combatantFields }: Vocabulary,
  { most }: Pick<FilledSheet, 'most'>,
  tactics: CombatantData['tactics'],
  modes: CellData['modes'],
): Record<string, Picks> {
  const picksOf = (key: string, field: Field): Picks =>
    field.kind === 'tactic'
      ? { positions: new Map(tactics[key]!.options.map((at) => [modes[field.table][at]!, at])) }
      : { limit: most?.[key] ?? (field as FieldOf<'integer'>).max };
  return Object.fromEntries(
    choicesIn(combatantFields.fields).map(([key, field]) => [key, picksOf(key, field)]),
  );
}

export function cellData(
  { vocabulary, listedTables }: Program,
  rules: Tree,
  teams: Teams<Pick<Combatant<FilledSheet>, 'sheet' | 'name' | 'x' | 'y'>>,
  surprise?: Side,
): CellData {
  const size = teams[0].length + teams[1].length;
  const inGroups = size > 2;
  const modes: Record<ModeTable, (string | undefined)[]> = { attacks: [undefined], defenses: [undefined] };
  const terms: string[] = [];
  const tacticOf = (tactic: Tactic | undefined, table: ModeTable, hasLines: boolean): TacticData => {
    const ids = modesOf(tactic);
    // One against one, each side has positions of its own, so that the code is the same whichever modes they share.
    const options = ids.map((id) =>
      inGroups && modes[table].includes(id) ? modes[table].indexOf(id) : modes[table].push(id) - 1,
    );
    if (hasLines) return { kind: 'lines', options, listed: options.join() };
    const isPlain = ids.length < (mayPass(tactic) ? 1 : 2) || typeof tactic !== 'object' || isInOrder(tactic);
    if (isPlain) return { kind: 'order', options };
    if (isCounter(tactic)) return { kind: 'counter', options };
    const { weights, total } = drawnBy([...ids, NONE].map((id) => tactic[id] ?? 0));
    return { kind: 'weights', options, weights: weights.slice(0, -1), weightOfNone: weights.at(-1), total };
  };
  const spans = [
    [1, teams[0].length],
    [teams[0].length + 1, size],
  ] as const;
  const everyone: (CombatantData | undefined)[] = [undefined];
  for (const [side, team] of teams.entries()) {
    for (const [place, { sheet, name, x, y }] of team.entries()) {
      const tactics: Record<string, TacticData> = {};
      const used: Record<ModeTable, number[]> = { attacks: [], defenses: [] };
      for (const [key, { table }] of tacticsOf(vocabulary)) {
        const hasLines = sheet.mix?.[0]?.strategy[key] !== undefined;
        tactics[key] = tacticOf(sheet.fields[key] as Tactic | undefined, table, hasLines);
        used[table].push(...tactics[key].options);
      }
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
        tactics,
        used,
        most: sheet.most,
        drawsWith:
          sheet.mix &&
          spans[side]![0] +
            team.findIndex((each) => JSON.stringify(each.sheet.mix) === JSON.stringify(sheet.mix)),
        mix:
          sheet.mix && mixData(sheet.mix, choicesOf(vocabulary, sheet, tactics, modes), terms, sheet.words),
      });
    }
  }
  const listed = listedTables.map((table) => [
    table,
    tacticOf(Object.keys(rules[table] ?? {}), table, false).options.join(),
  ]);
  const formulas = teams.flatMap((team) => team.flatMap(({ sheet }) => sheet.formulas)).join();
  return { rules, formulas, inGroups, size, everyone, modes, terms, listed: Object.fromEntries(listed) };
}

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
  return { ...cell, modes: { attacks: [...attacks, attack], defenses: [...defenses, defense] }, meant };
}
