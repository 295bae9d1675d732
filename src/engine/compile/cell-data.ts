// A cell as compiled rules read it. Position 0 of each list stands for none.

import { seat } from '../dice/slots.js';
import type { Side } from '../endings.js';
import type { ModeTable, Tree } from '../fields.js';
import type { Combatant, Teams } from '../groups/roster.js';
import type { Vocabulary } from '../language/program.js';
import { LIMITS, UNLIMITED } from '../limits.js';
import type { Tactic } from '../tactics/tactic.js';
import { isCounter, isInOrder, modesOf } from '../tactics/tactic.js';
import { PER_FOOT } from './natives.js';

/** A combatant, with what its ruleset has worked out of it. */
export interface FilledSheet {
  readonly fields: Tree;
  /** By the vocabulary's `privateFields`. */
  readonly private: Tree;
}

export interface TacticData {
  readonly kind: 'order' | 'weights' | 'counter';
  /** Positions in the cell's list of modes. */
  readonly options: readonly number[];
  readonly weights?: readonly number[];
  /** What its weights add up to at most. That is infinite unless they are whole. */
  readonly total?: number;
}

/** The foe that `counter` weighs the modes against. */
export type Supposed = 'psionic' | 'non-psionic' | 'at range';

export interface CombatantData {
  readonly sheet: Tree;
  readonly private: Tree;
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
  /** For `counter`. */
  rank?: (foe: Supposed, attack?: string, defense?: string) => number;
}

export interface CellData {
  readonly rules: Tree;
  readonly inGroups: boolean;
  /** Its duels are so many that code of its own repays the compiling. */
  readonly isForLongRun?: boolean;
  /** Only its outcomes matter, so the use of modes is not counted. */
  readonly isForSearch?: boolean;
  readonly size: number;
  readonly everyone: readonly (CombatantData | undefined)[];
  readonly modes: Readonly<Record<ModeTable, readonly (string | undefined)[]>>;
  /** Where one formula is worked out, the positions of the modes that it is about. */
  readonly meant?: Readonly<Record<ModeTable, number>>;
}

/** The most that whole weights may add up to, and the most for which lanes draw by them a quicker way. */
export const SMALL_TOTAL = 2 ** 9 - 1;
const WEIGHTS_TOTAL = 2 ** 15 - 1;

const totalOf = (weights: readonly number[]): number => weights.reduce((total, weight) => total + weight);
const gcd = (left: number, right: number): number => (right === 0 ? left : gcd(right, left % right));

/** Small whole numbers in the same proportion, if there are any. They pick the same option for every draw. */
function wholeWeights(weights: readonly number[]): number[] | undefined {
  // The weights that people type are decimals, and those that programs work out are mostly thirds to ninths.
  const scaled = weights.map((weight) => weight * 252e4);
  if (scaled.some((weight) => Math.abs(weight - Math.round(weight)) > 1e-15 * weight)) return undefined;
  const unit = scaled.map(Math.round).reduce(gcd);
  const whole = scaled.map((weight) => Math.round(weight) / unit);
  return totalOf(whole) <= WEIGHTS_TOTAL ? whole : undefined;
}

const tacticFields = new WeakMap<Vocabulary, readonly (readonly [keyof FilledSheet, string, ModeTable])[]>();

function tacticsOf(vocabulary: Vocabulary): readonly (readonly [keyof FilledSheet, string, ModeTable])[] {
  const parts = [
    ['fields', vocabulary.combatantFields.fields],
    ['private', vocabulary.privateFields],
  ] as const;
  const found =
    tacticFields.get(vocabulary) ??
    parts.flatMap(([part, fields]) =>
      Object.entries(fields).flatMap(([key, field]) =>
        field.kind === 'tactic' ? [[part, key, field.table] as const] : [],
      ),
    );
  tacticFields.set(vocabulary, found);
  return found;
}

export function cellData(
  vocabulary: Vocabulary,
  rules: Tree,
  teams: Teams<Pick<Combatant<FilledSheet>, 'sheet' | 'name' | 'x' | 'y'>>,
  surprise?: Side,
): CellData {
  const size = teams[0].length + teams[1].length;
  const inGroups = size > 2;
  const modes: Record<ModeTable, (string | undefined)[]> = { attacks: [undefined], defenses: [undefined] };
  const tacticOf = (tactic: Tactic | undefined, table: ModeTable): TacticData => {
    const ids = modesOf(tactic);
    // One against one, each side has positions of its own, so that the code is the same whichever modes they share.
    const options = ids.map((id) =>
      inGroups && modes[table].includes(id) ? modes[table].indexOf(id) : modes[table].push(id) - 1,
    );
    if (ids.length < 2 || typeof tactic !== 'object' || isInOrder(tactic)) return { kind: 'order', options };
    if (isCounter(tactic)) return { kind: 'counter', options };
    const weights = ids.map((id) => tactic[id]!);
    const whole = wholeWeights(weights);
    return {
      kind: 'weights',
      options,
      weights: whole ?? weights,
      total: whole ? (totalOf(whole) <= SMALL_TOTAL ? SMALL_TOTAL : WEIGHTS_TOTAL) : Infinity,
    };
  };
  const spans = [
    [1, teams[0].length],
    [teams[0].length + 1, size],
  ] as const;
  const everyone: (CombatantData | undefined)[] = [undefined];
  for (const [side, team] of teams.entries()) {
    for (const [place, { sheet, name, x, y }] of team.entries()) {
      const tactics: Record<string, TacticData> = {};
      for (const [part, key, table] of tacticsOf(vocabulary))
        tactics[key] = tacticOf(sheet[part][key] as Tactic | undefined, table);
      // No mode can cost more than it then has.
      const unlimited = sheet.fields.points === UNLIMITED;
      everyone.push({
        sheet: unlimited ? { ...sheet.fields, points: LIMITS.gameNumber, reserve: 0 } : sheet.fields,
        unlimited,
        private: sheet.private,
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
      });
    }
  }
  return { rules, inGroups, size, everyone, modes };
}

/** The same cell, for working out a formula of these modes. */
export function meaning(cell: CellData, attack?: string, defense?: string): CellData {
  const { attacks, defenses } = cell.modes;
  const meant = {
    attacks: attack === undefined ? 0 : attacks.length,
    defenses: defense === undefined ? 0 : defenses.length,
  };
  return { ...cell, modes: { attacks: [...attacks, attack], defenses: [...defenses, defense] }, meant };
}
