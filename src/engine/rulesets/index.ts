import { group } from '../fields.js';
import type { Game } from '../game.js';
import { withNotations } from '../notations.js';
import type { Ruleset, RulesetFacts } from '../ruleset.js';
import adnd1 from './adnd1/game.yaml';
import adnd2 from './adnd2/game.yaml';
import adnd2Revised from './adnd2-revised/game.yaml';
import blank from './blank/game.yaml';
import darksun from './darksun/game.yaml';
import darksunContest from './darksun-contest/game.yaml';
import dnd3 from './dnd3/game.yaml';
import { rulesetOf } from './from-game.js';
import matrix from './matrix/game.yaml';
import odnd from './odnd/game.yaml';
import otherspace from './otherspace/game.yaml';

const PLAYED = [dnd3, darksun, darksunContest, odnd, adnd1, otherspace, adnd2, adnd2Revised, blank];

/** All that a game can be `basedOn`, by id. */
export const GAMES: ReadonlyMap<string, Game> = new Map(
  [...PLAYED, matrix].map((game) => [
    game.facts.id,
    {
      ...game,
      ruleFields: withNotations(game.ruleFields),
      combatantFields: withNotations(game.combatantFields),
    },
  ]),
);

export const RULESET_IDS: readonly string[] = PLAYED.map(({ facts }) => facts.id);

export const RULESETS: readonly Ruleset[] = RULESET_IDS.map((id) => rulesetOf(GAMES.get(id)!));

export function rulesetById(id: string): Ruleset {
  const ruleset = RULESETS.find(({ facts }) => facts.id === id);
  if (ruleset === undefined) throw new Error(`No ruleset has the id ${id}`);
  return ruleset;
}

/** The fields and tables of the ruleset that some results were played by. A user's game leaves only its tables' fields. */
export function fieldsOf({
  id,
  fields,
}: RulesetFacts): Pick<Ruleset, 'ruleFields' | 'combatantFields' | 'rules'> {
  if (RULESET_IDS.includes(id)) return rulesetById(id);
  return {
    ruleFields: group('The rules', fields ?? {}),
    combatantFields: group('A combatant', {}),
    rules: {},
  };
}
