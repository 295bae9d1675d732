// What a condition can usefully look at: the state that house rules can name, and that changes from round to round.
import { MODE_TABLES } from '../fields.js';
import type { Source } from '../language/syntax.js';
import { NONE } from '../tactics/tactic.js';
import type { CellData } from './cell-data.js';
import { meaning } from './cell-data.js';
import type { Compiler } from './compiler.js';
import type { Shape } from './shape.js';

/** A term, and its value as a duel begins, with any dice at their mean. */
export interface Watchable {
  readonly term: string;
  readonly start: number | boolean;
  /** What holds it in a game's positions. */
  readonly variable?: string;
  /** For the foe's last mode: what it is called, and the mode that each value of the term stands for. */
  readonly last?: { readonly name: string; readonly modes: readonly string[] };
}

const USER: Source = { text: '', name: 'a tactic' };

const LAST = { attacks: 'lastAttack', defenses: 'lastDefense' };

/** The foes' last modes, where they have any choice. Positions differ by side, so each term counts the modes itself. */
function lastModes({ program }: Compiler, { everyone, modes }: CellData, position: number): Watchable[] {
  const [first, last] = everyone[position]!.foes;
  return MODE_TABLES.flatMap((table) => {
    const used = everyone.slice(first, last + 1).flatMap((foe) => foe!.used[table]);
    const ids = [...new Set(used.map((at) => modes[table][at]!))];
    if (ids.length < 2 || program.fieldNamed(LAST[table], USER)?.kind !== 'built-in') return [];
    const name = `foe.${LAST[table]}`;
    const term = ids.reduceRight((rest, id, at) => `if ${name} = "${id}" then ${at + 1} else ${rest}`, '0');
    return { term, start: 0, last: { name, modes: [NONE, ...ids] } };
  });
}

/** For the combatant at a position of `everyone`, facing the first of its foes. */
export function watchable(compiler: Compiler, shape: Shape, cell: CellData, position: number): Watchable[] {
  const { program } = compiler;
  const live = new Set([...shape.code.live.betweenRounds].map(({ name }) => name));
  const [me, foe] = [position, cell.everyone[position]!.foes[0]];
  const pair = meaning({
    ...cell,
    inGroups: false,
    size: 2,
    everyone: [undefined, cell.everyone[me], cell.everyone[foe]],
  });
  const isLive = (key: string, who: number): boolean => live.has(cell.inGroups ? key : `${key} of ${who}`);

  const ofCombatants = program.namesSeenFrom('fields', USER).flatMap((name) => {
    const field = program.fieldNamed(name, USER);
    const key = field?.kind === 'state' ? field.state.key : '';
    return [
      ...(isLive(key, me) ? [[`me.${name}`, `a.${name}`, `${key} of ${me}`]] : []),
      ...(isLive(key, foe) ? [[`foe.${name}`, `b.${name}`, `${key} of ${foe}`]] : []),
    ];
  });
  const ofDuel = program.namesSeenFrom('values', USER).flatMap((name) => {
    const value = program.meaningOf(name, USER);
    // A bare name would be looked for among the ruleset's own.
    return value?.kind === 'state' && live.has(value.state.key) ? [[name, `(${name})`, value.state.key]] : [];
  });
  const state = [...ofCombatants, ...ofDuel].flatMap(([term, formula, variable]) => {
    const shown = compiler.sentence(formula!, pair).replace('−', '-');
    const start = shown === 'true' || shown === 'false' ? shown === 'true' : Number(shown || Number.NaN);
    return Number.isNaN(start) ? [] : [{ term: term!, start, variable }];
  });
  return [...lastModes(compiler, cell, position), ...state];
}
