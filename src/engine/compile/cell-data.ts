// A cell as compiled rules read it. Position 0 of each list stands for none.

import { seat } from '../dice/slots.js';
import type { Side } from '../endings.js';
import { SIDES } from '../endings.js';
import type { ModeTable, Tree } from '../fields.js';
import { PER_FOOT } from '../groups/ground.js';
import type { Combatant, Teams } from '../groups/roster.js';
import type { Program } from '../language/program.js';
import { LIMITS, UNLIMITED } from '../limits.js';
import type { Monster } from '../ruleset.js';
import type { Mix } from '../tactics/strategy.js';
import type { Tactic } from '../tactics/tactic.js';
import { mayPass } from '../tactics/tactic.js';
import { choicesOf, tablesOf } from './choices.js';
import type { MixData, Picks } from './mix-data.js';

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

export function cellData(
  program: Program,
  rules: Tree,
  teams: Teams<Pick<Combatant<FilledSheet>, 'sheet' | 'name' | 'x' | 'y'>>,
  surprise?: Side,
): CellData {
  const { modes, tables, terms, listed, teams: choices } = choicesOf(program, rules, teams);
  const everyone: (CombatantData | undefined)[] = [undefined];
  const formulas: string[] = [];
  for (const side of SIDES) {
    for (const [place, { sheet, name, x, y }] of teams[side].entries()) {
      const { allies, foes, picks, used, drawsWith, mix } = choices[side][place]!;
      // No mode can cost more than it then has.
      const unlimited = sheet.fields.points === UNLIMITED;
      formulas.push(...sheet.formulas);
      everyone.push({
        sheet: unlimited ? { ...sheet.fields, points: LIMITS.gameNumber, reserve: 0 } : sheet.fields,
        unlimited,
        waits: sheet.waits,
        passes: mayPass(sheet.fields.defense as Tactic | undefined),
        knows: sheet.knows,
        name,
        x: Math.round(PER_FOOT * x),
        y: Math.round(PER_FOOT * y),
        side,
        place,
        seat: seat(side, place),
        surprises: side === surprise,
        allies,
        foes,
        picks,
        used,
        drawsWith,
        mix,
      });
    }
  }
  const size = everyone.length - 1;
  return {
    rules,
    formulas: formulas.join(),
    inGroups: size > 2,
    size,
    // A copy has no room to spare, and is kept as long as the cell.
    everyone: everyone.slice(),
    modes,
    tables,
    terms,
    listed,
  };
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
  const modes = { attacks: [...attacks, attack], defenses: [...defenses, defense] };
  return { ...cell, modes, tables: tablesOf(cell.rules, modes.attacks), meant };
}
