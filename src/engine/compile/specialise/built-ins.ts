// What the names in `language/built-ins.ts` do, but for the steps.

import { seat } from '../../dice/slots.js';
import { SIDES, wayInWords } from '../../endings.js';
import type { BuiltInName, CombatantBuiltIn } from '../../language/built-ins.js';
import type { ExpressionOf } from '../../language/syntax.js';
import { wordOf } from '../../language/syntax.js';
import type { Supposed } from '../cell-data.js';
import type { Node } from '../node.js';
import { between, combatant, dataOf, flagOf, listOf, placeOf, seatOf, spanOf, stands } from './combatants.js';
import { keyOf, wordsOf } from './data.js';
import { facesOf, releasedAddress, roll } from './dice.js';
import { cone } from './groups.js';
import { upTo } from './lists.js';
import type { Pass, Plain, Scope, Value } from './pass.js';
import { reroll, throws } from './rerolls.js';
import { isOfTables, ofTables } from './table-built-ins.js';
import { allowedDefenses, modesOf } from './tactics.js';
import { carried } from './unlimited.js';

const number = (node: Node): Plain => ({ kind: 'number', node });
const flag = (node: Node): Plain => ({ kind: 'flag', node });

export function builtIn(pass: Pass, name: BuiltInName, call: ExpressionOf<'name'>, scope: Scope): Value {
  const { graph, builder } = pass;
  if (name === 'unchanged')
    return flag(
      graph.constant(
        !call.args.some(
          (each) => each.kind === 'name' && pass.program.isChanged(each.name, call.site.source),
        ),
      ),
    );
  if (name === 'isCounted')
    return flag(graph.constant(pass.program.isCounted(wordOf(call.args[0]!)!, call.site.source)));
  if (name === 'throws') return number(throws(pass, call, scope));
  if (name === 'reroll') return reroll(pass, call, scope);
  if (name === 'inCone') return cone(pass, call, scope);
  if (isOfTables(name)) return ofTables(pass, name, call, scope);
  const values = call.args.map((each) => pass.plain(each, scope));
  const args = values.map(({ node }) => node);
  const [first, second, third, fourth] = args as [Node, Node, Node, Node];
  switch (name) {
    case 'round':
      return number(scope.starting === undefined ? pass.roundNow() : graph.zero);
    case 'a':
      return combatant(graph.one);
    case 'b':
      return combatant(spanOf(pass, graph.one, 'foes')[0]);
    case 'everyone':
    case 'order':
      return listOf(pass, name, scope);
    case 'min':
    case 'max':
      return values.reduce((left, right) =>
        carried(pass, name, left, right, number(graph.extreme(name, left.node, right.node))),
      );
    case 'distance':
      return number(between(pass, 'distance', args, scope));
    case 'near':
      return flag(
        builder.flag(
          graph.apply('near', [between(pass, 'distance', [first, second], scope), third, fourth], 'flag'),
        ),
      );
    case 'inGroups':
      return flag(graph.constant(builder.inGroups));
    case 'upTo':
      return upTo(pass, first);
    case 'die':
      return number(roll(pass, scope, { position: 0, nth: second.low }, 1, builder.decide(first) as number));
    case 'fudgeFaces':
      return { kind: 'text', node: graph.apply('showFudge', [facesOf(pass, first)], 'data') };
    case 'wayInWords': {
      const words = (way = ''): Node => graph.constant(wayInWords(pass.program.vocabulary, way));
      return { kind: 'text', node: builder.among(wordsOf(pass, first), words) };
    }
    case 'part':
      return number(graph.constant(scope.part));
    case 'attackNumber': {
      const { owner, attacker = graph.zero } = scope.turn;
      const isOwn = graph.or(graph.is(scope.turn.number, 0), builder.flag(graph.equal(owner, attacker)));
      const { number: signed } = scope.turn;
      const size = graph.extreme('max', signed, graph.minus(graph.zero, signed));
      return number(graph.select(isOwn, size, graph.constant(-1)));
    }
    case 'rank':
    case 'rankAtRange': {
      const modes = values
        .slice(1, 3)
        .map((mode) => (mode.kind === 'mode' ? keyOf(pass, mode) : graph.constant(undefined)));
      const rank = (foe: Supposed): Node =>
        graph.apply('call', [dataOf(pass, first, 'rank'), graph.constant(foe), ...modes], {
          low: 0,
          high: 2 ** 14,
        });
      return number(
        name === 'rank' ? graph.select(fourth, rank('psionic'), rank('non-psionic')) : rank('at range'),
      );
    }
    case 'facing': {
      const seats = SIDES.map((side) => graph.plus(placeOf(pass, first), seat(side))) as [Node, Node];
      return {
        kind: 'address',
        node: releasedAddress(pass, ...seats, second),
        place: third === graph.zero ? undefined : third.low - 1,
      };
    }
    default:
      return {
        kind: 'address',
        node: releasedAddress(pass, seatOf(pass, first), seatOf(pass, second), third),
        place: fourth && fourth.low - 1,
      };
  }
}

export function combatantBuiltIn(pass: Pass, name: CombatantBuiltIn, who: Node, scope: Scope): Value {
  switch (name) {
    case 'sheet':
      return { kind: 'sheet', node: who };
    case 'foes':
    case 'side':
      return listOf(pass, name === 'side' ? 'allies' : name, scope, who);
    case 'stands':
      return flag(stands(pass, who, scope));
    case 'surprises':
    case 'unlimited':
      return flag(flagOf(pass, who, name));
    case 'place':
      return number(placeOf(pass, who));
    case 'allowed':
      return allowedDefenses(pass, who, scope);
    default:
      return modesOf(pass, who, name === 'attacks' ? 'attack' : 'defense', name, scope);
  }
}
