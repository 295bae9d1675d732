// One attack, exactly. It is a duel of one round under the ordinary rules, so there is no second copy of them.

import type { Tree } from '../engine/fields.js';
import { LIMITS } from '../engine/limits.js';
import { grouped } from '../engine/words.js';
import { InputError } from '../experiment/input/problems.js';
import { merge, nest } from '../experiment/input/tree.js';
import { Pacer } from '../experiment/pause.js';
import type { Cell } from '../experiment/plan/cells.js';
import { remade } from '../experiment/plan/cells.js';
import { cellFields } from '../experiment/plan/file-fields.js';
import { modesKnown } from '../experiment/plan/monsters.js';
import type { Plan } from '../experiment/plan/plan.js';
import { resultsOf } from '../sim/assemble.js';
import type { Results } from '../sim/results.js';
import type { RunContext } from '../sim/simulate.js';
import { playCells } from '../sim/simulate.js';
import { axesWhere, keyOf } from './games.js';

const NON_PSIONIC = 'nonpsionic';
export const ODDS_METRICS = ['hitRateA', 'damagePerAttackA', 'damagePerPointA'];

/** The experiment's own axes that one attack has no use for. */
const UNUSED_AXES =
  /^((a|b|both)\.(attack|defense|play|psionic|reserve|count)|searchEffort|surprise|maxRounds|seed|duels|precision|byRound)$/;

function attacksFrom(cell: Cell): Promise<Cell[]> {
  const { ruleset } = cell.rulebook;
  if (ruleset.oneAttack === undefined)
    throw new InputError(
      `${ruleset.facts.id} has no attack modes. \`psiduel run --engine exact\` gives its exact chances.`,
    );
  if (cell.sides.some((side) => 'members' in side))
    throw new InputError(
      'The odds of one attack need one combatant a side, and this experiment lists several.',
    );
  const { fields } = ruleset.combatantFields;
  const alone = { play: null, ...('count' in fields && { count: 1 }) };
  const situation = Object.entries(ruleset.oneAttack).reduce<unknown>(
    (merged, [path, value]) => merge(cellFields(ruleset), merged, nest(path.split('.'), value)),
    {
      maxRounds: 1,
      byRound: [],
      show: null,
      surprise: 'none',
      a: { ...alone, ...('psionic' in fields && { psionic: true }), defense: 'none', reserve: 0 },
      b: { ...alone, attack: 'none' },
    },
  );
  const defenses = [
    ...modesKnown(cell.rulebook, cell.sides[1], 'defenses'),
    ...(fields.defense?.default === 'none' ? ['none'] : []),
    ...('psionic' in fields && cell.sides[1].monster === undefined ? [NON_PSIONIC] : []),
  ];
  // A non-psionic B has no defense modes, so its table has a single column.
  const columns = cell.sides[1].psionic === false ? [NON_PSIONIC] : defenses;
  const attacks = modesKnown(cell.rulebook, cell.sides[0], 'attacks').flatMap((attack) =>
    columns.map(async (defense) => {
      const b = defense === NON_PSIONIC ? { psionic: false } : { defense };
      const [made] = await remade(
        [cell],
        merge(cellFields(ruleset), situation, { a: { attack }, b }) as Tree,
      );
      return {
        ...made!,
        axes: {
          ...axesWhere(cell.axes, (path) => !UNUSED_AXES.test(path)),
          'a.attack': attack,
          'b.defense': defense,
        },
      };
    }),
  );
  return Promise.all(attacks);
}

export async function oddsOf(plan: Plan, context: RunContext): Promise<Results> {
  const situations = new Map<string, Cell>();
  for (const cell of plan.cells) {
    const key = keyOf(axesWhere(cell.axes, (path) => !UNUSED_AXES.test(path)));
    if (situations.get(key)?.sides[1].psionic === false || !situations.has(key)) situations.set(key, cell);
  }
  const cells: Cell[] = [];
  const pacer = new Pacer(context.signal);
  for (const situation of situations.values()) {
    if (cells.push(...(await attacksFrom(situation))) > LIMITS.cells)
      throw new InputError(
        `With every attack and defense this exceeds the limit of ${grouped(LIMITS.cells)} cells.`,
      );
    if (pacer.due()) await pacer.pause();
  }
  if (cells.length === 0) throw new InputError('A knows no attack mode, so it has no odds to give.');
  const results = await resultsOf(
    { ...plan, cells },
    await playCells(cells, { ...context, engine: 'exact' }),
    context.signal,
  );
  const scenarios = results.scenarios.map((scenario, position) => {
    const own = results.cells.filter((cell) => cell.scenario === position);
    const axis = (path: string, label: string) => ({
      path,
      label,
      kind: 'tactic',
      values: [...new Set(own.map(({ axes }) => axes[path]))],
    });
    return {
      ...scenario,
      axes: [
        ...scenario.axes.filter(({ path }) => !UNUSED_AXES.test(path)),
        axis('a.attack', 'A’s attack'),
        axis('b.defense', 'B’s defense'),
      ],
    };
  });
  // Surprise served only to make B ready, and a report must not name it.
  return {
    ...results,
    kind: 'odds',
    scenarios,
    warnings: [],
    cells: results.cells.map((cell) => ({ ...cell, surprise: 'none' })),
  };
}
