// What a condition can usefully look at: the state that house rules can name, and that changes from round to round.
import type { Source } from '../language/syntax.js';
import type { CellData } from './cell-data.js';
import { meaning } from './cell-data.js';
import type { Compiler } from './compiler.js';
import type { Shape } from './shape.js';

/** A term, and its value as a duel begins, with any dice at their mean. */
export interface Watchable {
  readonly term: string;
  readonly start: number | boolean;
}

const USER: Source = { text: '', name: 'a tactic' };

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
      ...(isLive(key, me) ? [[`me.${name}`, `a.${name}`]] : []),
      ...(isLive(key, foe) ? [[`foe.${name}`, `b.${name}`]] : []),
    ];
  });
  const ofDuel = program.namesSeenFrom('values', USER).filter((name) => {
    const value = program.meaningOf(name, USER);
    return value?.kind === 'state' && live.has(value.state.key);
  });
  // A bare name would be looked for among the ruleset's own.
  return [...ofCombatants, ...ofDuel.map((name) => [name, `(${name})`])].flatMap(([term, formula]) => {
    const shown = compiler.sentence(formula!, pair).replace('−', '-');
    const start = shown === 'true' || shown === 'false' ? shown === 'true' : Number(shown || Number.NaN);
    return Number.isNaN(start) ? [] : [{ term: term!, start }];
  });
}
