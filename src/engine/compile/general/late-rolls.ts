// For the exact engine: a roll that is kept in a variable is put off until it is read. A test on it can then be asked
// as a whole, and where nothing else reads the variable, its faces are never told apart.
import type { Block, Statement } from '../code.js';
import type { Graph } from '../graph.js';
import { BY_TABLE, type Node, type Variable } from '../node.js';
import { type Pruned, prune, variablesOf } from '../prune.js';

/** Writing a larger value out at each read would cost more than it saves. */
const LARGEST = 40;

export function withLateRolls(graph: Graph, code: Pruned): Pruned {
  /** A sum that must fit 32 bits is checked with its dice at their highest, so that the check needs no roll. */
  const checkedApart = (statement: Statement): Statement[] => {
    if (statement.kind !== 'set' || statement.value.op !== 'fit' || !statement.value.rolls)
      return [statement];
    const [sum] = statement.value.args as [Node];
    const dice = graph.sum(
      graph.termsOf(sum).terms.filter(([term, factor]) => term.op === 'roll' && factor > 0),
    );
    const rest = graph.minus(sum, dice);
    if (rest.rolls) return [statement];
    const variable = graph.variable(`highest ${statement.variable.name}`);
    const highest = graph.remake(statement.value, [graph.plus(rest, dice.high)]);
    const value = graph.plus(graph.plus(graph.read(variable, highest), dice), -dice.high);
    return [
      { kind: 'set', variable, value: highest },
      { ...statement, value },
    ];
  };

  const block = (statements: Block, rolled: Map<Variable, Node>): Block =>
    statements.flatMap(checkedApart).map((statement): Statement => {
      const late = (node: Node): Node => {
        if (node.stage <= BY_TABLE || !variablesOf(node).some((variable) => rolled.has(variable)))
          return node;
        // A table's index and a die's address stay as they are.
        if (node.op === 'variable') return rolled.get(node.detail) ?? node;
        return ['among', 'roll', 'pool', 'pick', 'fold'].includes(node.op)
          ? node
          : graph.remake(node, node.args.map(late));
      };
      switch (statement.kind) {
        case 'set': {
          const { variable } = statement;
          const value = late(statement.value);
          for (const [other, held] of rolled)
            if (other === variable || variablesOf(held).includes(variable)) rolled.delete(other);
          const isSum = value.op === 'roll' || (value.op === 'sum' && value.rolls);
          if (isSum && !variable.each && value.size <= LARGEST && !variablesOf(value).includes(variable))
            rolled.set(variable, value);
          return { ...statement, value };
        }
        case 'if': {
          const condition = late(statement.condition);
          const [ifYes, ifNo] = [new Map(rolled), new Map(rolled)];
          const [yes, no] = [block(statement.yes, ifYes), block(statement.no, ifNo)];
          for (const [variable, held] of rolled)
            if (ifYes.get(variable) !== held || ifNo.get(variable) !== held) rolled.delete(variable);
          return { ...statement, condition, yes, no };
        }
        // Dice are forgotten between turns.
        case 'turns':
          rolled.clear();
          return {
            ...statement,
            bodies: [block(statement.bodies[0], new Map()), block(statement.bodies[1], new Map())],
          };
        case 'loop':
          rolled.clear();
          return { ...statement, body: block(statement.body, new Map()) };
        default:
          if ('into' in statement || statement.kind === 'reveal') rolled.clear();
          return statement;
      }
    });
  return prune({ ...code, start: block(code.start, new Map()), round: block(code.round, new Map()) });
}
