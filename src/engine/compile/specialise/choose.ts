// `choose attack` and `choose defense`: following a tactic.

import { hashOf } from '../../dice/hash.js';
import type { StatementOf } from '../../language/syntax.js';
import { RuleError } from '../../language/syntax.js';
import type { TacticData } from '../cell-data.js';
import type { Node } from '../node.js';
import { INT32, rangeOf } from '../node.js';
import type { Case } from './builder.js';
import { dataOf, isSomeone } from './combatants.js';
import { beginSecrets, decide } from './decisions.js';
import { atAddress } from './dice.js';
import { workLine } from './lines.js';
import type { Pass, Scope } from './pass.js';
import { linesOf, optionsOf } from './tactics.js';
import { countDefense } from './uses.js';

/** The places where attacks begin are told apart by so many numbers. Two that share one are counted together. */
const PLACES = 127;

/** From here on, the dice of formulas and tables are a new attack's. */
export function beginAttack(pass: Pass, scope: Scope): void {
  const { graph, builder } = pass;
  const { turn } = scope;
  beginSecrets(pass, scope, 'attack');
  const place = 1 + ((hashOf(`${scope.within!.definition.name}${scope.path}`) >>> 0) % PLACES);
  const counted = pass.timesOf(`attack ${place}`, turn.attacker!, scope);
  turn.owner = turn.attacker!;
  turn.number = counted ? builder.keep(graph.sum([[counted.sofar, PLACES]], place)) : graph.constant(place);
  turn.defense = graph.zero;
  if (counted) pass.variables.set(counted.times, graph.plus(counted.sofar, 1), turn.attacker);
}

export function choose(pass: Pass, statement: StatementOf<'choose'>, scope: Scope): void {
  const { graph, builder } = pass;
  const { name, where } = statement;
  const { turn } = scope;
  if (name === 'attack') beginAttack(pass, scope);
  else if (builder.hasOpen || (builder.terms > 0 && turn.number.high > 0))
    builder.when(graph.not(graph.above(turn.number)), () => beginSecrets(pass, scope, 'choice'));
  const who = name === 'attack' ? turn.attacker! : turn.target!;
  const isUsable = (option: Node): Node =>
    graph.and(
      builder.flag(isSomeone(pass, option)),
      where ? pass.plain(where, { ...scope, turn: { ...turn, [name]: option } }).node : graph.yes,
    );
  /** When it comes to any mode. */
  let isAny = graph.no;
  const chosen = decide(
    pass,
    {
      who,
      key: name,
      table: name === 'attack' ? 'attacks' : 'defenses',
      typed: (one, inner) => {
        const { answer, any } = byTactic(pass, statement, one, isUsable, inner);
        isAny = graph.or(isAny, any);
        return answer;
      },
      open: (one) => {
        const modes = optionsOf(pass, one, name, scope);
        const legal = modes.map((mode) => builder.keep(isUsable(mode)));
        isAny = legal.reduce((any, each) => graph.or(any, each), isAny);
        return { options: [0, ...modes.map(({ low }) => low)], legal: [graph.yes, ...legal] };
      },
      address: () =>
        atOwnAddress(pass, `${name} chosen`, who, scope, (address) =>
          graph.make('slot', undefined, [address], 'number', INT32),
        ),
    },
    scope,
  );
  if (name === 'attack' && chosen.op === 'variable') pass.attacks.set(chosen.detail, isAny);
  turn[name as 'attack' | 'defense'] = chosen;
  if (name === 'defense') countDefense(pass, who, chosen);
}

function atOwnAddress(
  pass: Pass,
  name: string,
  who: Node,
  outer: Scope,
  read: (address: Node) => Node,
): Node {
  const [node] = workLine(pass, { ...outer, dice: { name, owner: who, isOfTurn: true } }, (scope) => [
    atAddress(pass, { ...scope, shown: undefined }, { position: 0 }, read),
  ]);
  return node!;
}

function byTactic(
  pass: Pass,
  { name, by }: StatementOf<'choose'>,
  who: Node,
  isUsable: (option: Node) => Node,
  outer: Scope,
): { readonly answer: Node; readonly any: Node } {
  const { graph, builder } = pass;
  const { turn } = outer;
  const tactic = (...keys: (string | number)[]): Node => dataOf(pass, who, 'tactics', name, ...keys);
  const scopeOf = (option: Node): Scope => ({ ...outer, turn: { ...turn, [name]: option } });
  const kinds = builder.cases(tactic('kind')) as Case<TacticData['kind'] | undefined>[];
  const inOrder = kinds.every(({ value }) => value !== 'weights' && value !== 'counter');
  const options = kinds.every(({ value }) => value === 'lines') ? [] : optionsOf(pass, who, name, outer);
  const usable = options.map((option) => (inOrder ? isUsable(option) : builder.keep(isUsable(option))));
  const firstOf = (holds: readonly Node[]): Node =>
    options.reduceRight((rest, option, index) => graph.select(holds[index]!, option, rest), graph.zero);

  const byWeight = (when: Node): Node => {
    const total = Math.max(
      ...builder.outcomes(graph.apply('number', [tactic('total')], { low: 0, high: Infinity })).map(Number),
    );
    const range = { low: 0, high: total, fraction: total === Infinity };
    const weights = usable.map((holds, index) =>
      graph.select(graph.and(when, holds), builder.number(tactic('weights', index), range), graph.zero),
    );
    const passing = builder.number(tactic('weightOfNone'), range);
    const mayPass = builder.flag(graph.above(passing)) !== graph.no;
    if (mayPass) weights.push(graph.select(when, passing, graph.zero));
    const positions = rangeOf([...Array(weights.length + 1).keys()]);
    const drawn = atOwnAddress(pass, name, who, outer, (address) =>
      graph.make('pick', total, [address, ...weights], 'number', positions),
    );
    const position = builder.keep(drawn);
    const isSure = !mayPass && when === graph.yes && usable.includes(graph.yes);
    return firstOf(
      options.map((_, index) =>
        isSure && index === options.length - 1 ? graph.yes : graph.is(position, index),
      ),
    );
  };

  const byMerit = (): Node => {
    if (by === undefined)
      throw new RuleError(outer.site, 'these rules do not say what `counter` should weigh here');
    let [best, most] = [graph.zero, graph.zero];
    for (const [index, option] of options.entries()) {
      const merit = builder.keep(pass.plain(by, scopeOf(option)).node);
      const better = builder.keep(
        graph.and(usable[index]!, graph.or(graph.is(best, 0), graph.above(merit, most))),
      );
      [best, most] = [
        builder.keep(graph.select(better, option, best)),
        builder.keep(graph.select(better, merit, most)),
      ];
    }
    return best;
  };

  const byLines = (): Node => {
    const known = new Map([[0, graph.yes]]);
    const isOpen = (position: number): Node => {
      if (!known.has(position)) known.set(position, builder.keep(isUsable(graph.constant(position))));
      return known.get(position)!;
    };
    return linesOf(pass, who, name, outer).reduceRight((rest, { pick, holds }) => {
      const cases = pick.values!.map((value) => ({ value, when: graph.is(pick, value) }));
      return graph.select(graph.and(holds, builder.among(cases, isOpen)), pick, rest);
    }, graph.zero);
  };

  const ways = { weights: byWeight, counter: byMerit, lines: byLines, order: () => firstOf(usable) };
  const answer = builder.among(kinds, (kind, when) => ways[kind ?? 'order'](when));
  const hasLines = kinds.some(({ value }) => value === 'lines');
  const any = hasLines
    ? isSomeone(pass, answer)
    : usable.reduce((some, each) => graph.or(some, each), graph.no);
  return { answer, any };
}
