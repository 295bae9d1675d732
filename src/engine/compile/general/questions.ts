// For the exact engine: a condition on one throw, or on two dice, is asked as a whole, so that a duel branches on its two
// answers, and not on 400 pairs of faces.
import type { Graph, Term } from '../graph.js';
import type { Node, NodeOf } from '../node.js';
import { BY_DUEL, walk } from '../node.js';

/** What a question needs of `Expressions`. */
interface Writer {
  readonly graph: Graph;
  readonly helpers: string[];
  of(node: Node, given?: ReadonlyMap<Node, string>): string;
  throwOf(roll: NodeOf<'roll'>): string;
}

/** Beside the faces. `Rolls.ask` takes this many. */
const PARAMETERS = ['a', 'b', 'c', 'd'];
const LARGEST_SPLIT = 400;

const isArithmetic = ({ op, stage }: Node): boolean =>
  stage === BY_DUEL &&
  ['sum', 'times', 'divide', 'min', 'max', 'above', 'is', 'not', 'and', 'select'].includes(op);

const isOneDie = (node: Node): node is NodeOf<'roll'> =>
  node.op === 'roll' && node.args[1]!.low === 1 && node.args[1]!.high === 1;

/** The nodes with dice in them that plain arithmetic leads to. */
function rollingParts(node: Node, found = new Set<Node>()): Set<Node> {
  if (node.rolls && !found.has(node) && found.add(node) && isArithmetic(node))
    for (const each of node.args) rollingParts(each, found);
  return found;
}

export function canFail(node: Node): boolean {
  let fails = false;
  walk(node, ({ op }) => {
    fails ||= op === 'fail' || op === 'fit';
  });
  return fails;
}

export function questionFor(writer: Writer, flag: Node): string | undefined {
  const { graph } = writer;
  const parts = [...rollingParts(flag)];
  const sources = parts.filter((part) => !isArithmetic(part));
  const last = sources.findLast((part) => part.op === 'roll');
  if (last === undefined) return undefined;
  const partner = isOneDie(last) ? sources.filter(isOneDie).findLast((part) => part !== last) : undefined;
  const own = partner ? [partner, last] : [last];
  const isComparison = flag.op === 'above' || flag.op === 'is';
  if (own.length < sources.length) {
    // Which dice are meant is often settled without any, as by whether the attack is a cone.
    const choice = parts.find((part) => part.op === 'select' && !part.args[0]!.rolls)?.args[0];
    if (choice && flag.size < LARGEST_SPLIT && !canFail(choice) && parts.length < 40) {
      const [yes, no] = [graph.yes, graph.no].map((answer) => writer.of(graph.replace(flag, choice, answer)));
      return `(${writer.of(choice)} ? ${yes} : ${no})`;
    }
    if (!isComparison || parts.some(({ op }) => op === 'select')) return undefined;
  }

  // All that does not hang on this throw is worked out beforehand, and handed to the question.
  const given = new Map<Node, string>(own.map((roll, at) => [roll, at === 0 ? 'first' : 'second']));
  const args: Node[] = [];
  const hangs = (node: Node): boolean => own.some((roll) => rollingParts(node).has(roll));
  const hand = (node: Node): Node => {
    if (node.op !== 'constant' && !given.has(node)) given.set(node, PARAMETERS[args.push(node) - 1] ?? '');
    return node;
  };
  const prepared = (node: Node): Node => {
    if (given.has(node) || !hangs(node)) return hand(node);
    if (node.op !== 'sum') return graph.make(node.op, node.detail, node.args.map(prepared), node.type, node);
    const { terms, constant } = graph.termsOf(node);
    const rest = hand(
      graph.sum(
        terms.filter(([term]) => !hangs(term)),
        constant,
      ),
    );
    const kept = [
      ...terms.filter(([term]) => hangs(term)).map(([term, factor]): Term => [prepared(term), factor]),
      [rest, 1] as Term,
    ];
    return graph.make(
      'sum',
      { factors: kept.map(([, factor]) => factor), constant: 0 },
      kept.map(([term]) => term),
      'number',
      node,
    );
  };
  if (flag.size > LARGEST_SPLIT) return undefined;
  const body = prepared(flag);
  if (args.length > PARAMETERS.length || args.some(canFail)) return undefined;
  const number = writer.helpers.length;
  writer.helpers.push(
    `const question${number} = (first, second, ${PARAMETERS}) => ${writer.of(body, given)};`,
  );
  const handed = PARAMETERS.map((_, index) => (args[index] ? writer.of(args[index]) : 0));
  const dice = partner
    ? own.flatMap(({ args: [address, , sides] }) => [writer.of(address!), writer.of(sides!)])
    : [writer.throwOf(last)];
  return `rolls.${partner ? 'askPair' : 'ask'}(${[...dice, `question${number}`, ...handed].join(', ')})`;
}
