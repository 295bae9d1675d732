// Makes nodes, each of them once, and as simple as what is known of its arguments allows.

import { LIMITS } from '../limits.js';
import { isSameList } from '../memo.js';
import type { NativeName } from './natives.js';
import { NATIVES } from './natives.js';
import type { DetailOf, Node, Op, Range, Variable } from './node.js';
import { BY_CELL, BY_DUEL, BY_TABLE, CONSTANT, product, quotient, rangeOf, union } from './node.js';

export type Term = readonly [Node, number];

const YES_OR_NO: Range = { low: 0, high: 1 };
const NO_NUMBER: Range = { low: -Infinity, high: Infinity };
const NONE: readonly Node[] = [];
const PLAYED: ReadonlySet<Op> = new Set([
  'variable',
  'fold',
  'address',
  'roll',
  'faces',
  'pool',
  'pick',
  'fail',
  'fit',
  'lanes',
]);

/** The same text for the same detail. A number or a word is its own. */
function labelOf(op: Op, detail: unknown): unknown {
  if (op === 'variable' || typeof detail !== 'object') return detail;
  const sum = detail as DetailOf<'sum'>;
  return op === 'sum' ? `${sum.factors} ${sum.constant}` : JSON.stringify(detail);
}

export class Graph {
  /** By their label, and then by a hash of their arguments. */
  private readonly nodes = new Map<unknown, Map<number, Node[]>>();
  private readonly constants = new Map<unknown, Node>();
  private readonly variables = [new Map<string, Variable>(), new Map<string, Variable>()];
  size = 0;
  /** The cell that its nodes were last worked out for. */
  loaded: object | undefined;
  readonly yes = this.constant(true);
  readonly no = this.constant(false);
  readonly zero = this.constant(0);
  readonly one = this.constant(1);
  readonly absent = this.constant(undefined);
  readonly cell = this.make('cell', undefined, [], 'data');

  /** As it is, without simplifying. */
  make<Name extends Op>(
    op: Name,
    detail: DetailOf<Name>,
    args: readonly Node[],
    type: Node['type'],
    range: Range = type === 'flag' ? YES_OR_NO : NO_NUMBER,
  ): Node {
    const label = labelOf(op, detail);
    let byArgs = this.nodes.get(label);
    if (byArgs === undefined) {
      byArgs = new Map();
      this.nodes.set(label, byArgs);
    }
    let hash = 0;
    for (let at = 0; at < args.length; at++) hash = (Math.imul(hash, 92_821) + args[at]!.id) & 0x3fffffff;
    const alike = byArgs.get(hash) ?? [];
    if (alike.length === 0) byArgs.set(hash, alike);
    for (let at = 0; at < alike.length; at++) {
      const node = alike[at]!;
      const isSameRange =
        node.low === range.low &&
        node.high === range.high &&
        node.fraction === (range.fraction === true) &&
        isSameList(node.values, range.values);
      if (node.op === op && node.type === type && isSameRange && isSameList(node.args, args)) return node;
    }
    const node = this.fresh(op, detail, args, type, range);
    alike.push(node);
    return node;
  }

  private fresh(
    op: Op,
    detail: unknown,
    args: readonly Node[],
    type: Node['type'],
    { low, high, fraction = false, values }: Range,
  ): Node {
    let stage = op === 'constant' ? CONSTANT : PLAYED.has(op) ? BY_DUEL : BY_CELL;
    let size = 1;
    let rolls = op === 'roll' || op === 'pick' || op === 'faces' || op === 'pool';
    for (const each of args) {
      stage = Math.max(stage, each.stage);
      size += each.stage >= BY_TABLE ? each.size : 1;
      rolls ||= each.rolls;
    }
    const chosen = op === 'at' && args[1]!.stage === BY_DUEL;
    if (chosen) stage = BY_TABLE;
    const indices =
      stage !== BY_TABLE ? NONE : chosen ? [args[1]!] : [...new Set(args.flatMap((each) => each.indices))];
    // A table is looked up in one step, however it was worked out.
    if (stage === BY_TABLE && (op === 'get' || op === 'at' || op === 'apply'))
      size = indices.reduce((total, index) => total + index.size, 1);
    return {
      id: this.size++,
      op,
      detail,
      args,
      type,
      stage,
      low,
      high,
      fraction,
      values,
      indices,
      rolls,
      size,
      graph: this as Node['graph'],
      known: undefined,
    } as Node;
  }

  constant(value: unknown): Node {
    if (typeof value === 'object') return this.make('constant', value, NONE, 'data');
    let node = this.constants.get(value);
    if (node === undefined) {
      const isNumber = typeof value === 'number';
      const range = isNumber ? { ...rangeOf([value + 0]), fraction: !Number.isInteger(value) } : YES_OR_NO;
      node = this.fresh(
        'constant',
        isNumber ? value + 0 : value,
        NONE,
        isNumber ? 'number' : typeof value === 'boolean' ? 'flag' : 'data',
        range,
      );
      this.constants.set(value, node);
    }
    return node;
  }

  variable(name: string, each = false): Variable {
    const known = this.variables[Number(each)]!;
    if (!known.has(name)) known.set(name, { name, each });
    return known.get(name)!;
  }

  read(variable: Variable, like: Range & Pick<Node, 'type'>, index?: Node): Node {
    return this.make('variable', variable, index ? [index] : NONE, like.type, like);
  }

  get(data: Node, ...keys: readonly (string | number | Node)[]): Node {
    let inner = data;
    for (const each of keys) {
      const key = typeof each === 'object' ? each : this.constant(each);
      inner =
        inner === this.absent || key === this.absent
          ? this.absent
          : this.make('get', undefined, [inner, key], 'data');
    }
    return inner;
  }

  at(list: Node, index: Node, fromNone = false): Node {
    return fromNone && index === this.zero ? this.absent : this.make('at', fromNone, [list, index], 'data');
  }

  /** It gives a number if `gives` is a range. */
  apply(name: NativeName, args: readonly Node[], gives: Range | 'flag' | 'data'): Node {
    if (args.every(({ stage }) => stage === CONSTANT))
      return this.constant(
        (NATIVES[name] as (...values: unknown[]) => unknown)(...args.map(({ detail }) => detail)),
      );
    return typeof gives === 'string'
      ? this.make('apply', name, args, gives)
      : this.make('apply', name, args, 'number', gives);
  }

  /** A number as terms and a constant. */
  termsOf(node: Node): { readonly terms: readonly Term[]; readonly constant: number } {
    if (node.op === 'constant') return { terms: [], constant: node.detail as number };
    if (node.op !== 'sum') return { terms: [[node, 1]], constant: 0 };
    return {
      terms: node.args.map((each, index) => [each, node.detail.factors[index]!]),
      constant: node.detail.constant,
    };
  }

  sum(parts: readonly Term[], plus = 0): Node {
    const args: Node[] = [];
    const factors: number[] = [];
    let constant = plus;
    const add = (term: Node, factor: number): void => {
      const at = args.indexOf(term);
      if (at < 0) factors[args.push(term) - 1] = factor;
      else factors[at]! += factor;
    };
    for (const { 0: part, 1: times } of parts) {
      if (part.op === 'constant') constant += times * part.low;
      else if (part.op !== 'sum') add(part, times);
      else {
        constant += times * part.detail.constant;
        for (let at = 0; at < part.args.length; at++) add(part.args[at]!, times * part.detail.factors[at]!);
      }
    }
    const range = { low: constant, high: constant, fraction: !Number.isInteger(constant), values: undefined };
    for (let at = args.length - 1; at >= 0; at--) {
      const { low, high, fraction } = args[at]!;
      const factor = factors[at]!;
      if (factor === 0) {
        args.splice(at, 1);
        factors.splice(at, 1);
        continue;
      }
      range.low += factor * (factor > 0 ? low : high);
      range.high += factor * (factor > 0 ? high : low);
      range.fraction ||= fraction === true;
    }
    if (args.length === 0) return this.constant(constant);
    if (args.length === 1 && factors[0] === 1 && constant === 0) return args[0]!;
    return this.make('sum', { factors, constant }, args, 'number', range);
  }

  plus(left: Node, right: Node | number): Node {
    return typeof right === 'number'
      ? this.sum([[left, 1]], right)
      : this.sum([
          [left, 1],
          [right, 1],
        ]);
  }

  minus(left: Node, right: Node): Node {
    return this.sum([
      [left, 1],
      [right, -1],
    ]);
  }

  times(left: Node, right: Node): Node {
    if (left.op === 'constant') return this.sum([[right, left.detail as number]]);
    if (right.op === 'constant') return this.times(right, left);
    return this.make('times', undefined, [left, right], 'number', product(left, right));
  }

  /** Rounds down. It is 0 for a division by 0, which is the caller's to refuse. */
  divide(top: Node, bottom: Node): Node {
    if (bottom === this.zero) return this.zero;
    if (bottom === this.one && !top.fraction) return top;
    const range = quotient(top, bottom);
    return range.low === range.high
      ? this.constant(range.low)
      : this.make('divide', undefined, [top, bottom], 'number', range);
  }

  extreme(op: 'min' | 'max', left: Node, right: Node): Node {
    if (left === right || left.high <= right.low) return op === 'min' ? left : right;
    if (right.high <= left.low) return op === 'min' ? right : left;
    const range = { low: Math[op](left.low, right.low), high: Math[op](left.high, right.high) };
    return this.make(op, undefined, [left, right], 'number', {
      ...range,
      fraction: left.fraction || right.fraction,
    });
  }

  above(left: Node, right: Node = this.zero): Node {
    const lead = this.minus(left, right);
    if (lead.low > 0 || lead.high <= 0) return this.constant(lead.low > 0);
    return this.make('above', undefined, [lead], 'flag');
  }

  is(node: Node, value: number): Node {
    const { values } = node;
    if (value < node.low || value > node.high || values?.includes(value) === false) return this.no;
    if (node.low === node.high) return this.yes;
    if (node.op === 'select' && values) {
      const [condition, yes, no] = node.args as [Node, Node, Node];
      return this.select(condition, this.is(yes, value), this.is(no, value));
    }
    // One of two is asked for in one way, so that the other is seen to be its opposite.
    if (values?.length === 2 && value === values[1]) return this.not(this.is(node, values[0]!));
    return this.make('is', value, [node], 'flag');
  }

  equal(left: Node, right: Node): Node {
    if (left.type === 'flag') return this.select(left, right, this.not(right));
    if (right.op === 'constant') return this.is(left, right.detail as number);
    return left.op === 'constant' ? this.equal(right, left) : this.is(this.minus(left, right), 0);
  }

  not(flag: Node): Node {
    if (flag.op === 'constant') return this.constant(!flag.detail);
    return flag.op === 'not' ? flag.args[0]! : this.make('not', undefined, [flag], 'flag');
  }

  /** The second is worked out only if the first holds. */
  and(left: Node, right: Node): Node {
    const rest = this.given(left, right);
    if (left === this.no || rest === this.yes) return left;
    if (left === this.yes || rest === this.no) return rest;
    return this.make('and', undefined, [left, rest], 'flag');
  }

  or(left: Node, right: Node): Node {
    return this.not(this.and(this.not(left), this.not(right)));
  }

  /** `flag`, less what plainly follows from `known`. It looks only a little way in, to keep compiling quick. */
  given(known: Node, flag: Node, depth = 3): Node {
    const decided = this.follows(known, flag, 6);
    if (decided !== undefined) return decided ? this.yes : this.no;
    if (depth === 0 || (flag.op !== 'not' && flag.op !== 'and')) return flag;
    const [first, second] = flag.args.map((each) => this.given(known, each, depth - 1)) as [Node, Node?];
    if (first === flag.args[0] && second === flag.args[1]) return flag;
    return second ? this.and(first, second) : this.not(first);
  }

  private follows(known: Node, flag: Node, depth: number): boolean | undefined {
    if (known === flag) return true;
    if ((known.op === 'not' && known.args[0] === flag) || (flag.op === 'not' && flag.args[0] === known))
      return false;
    if (known.op === 'is' && flag.op === 'is' && known.args[0] === flag.args[0]) return false;
    if (known.op !== 'and' || depth === 0) return undefined;
    return this.follows(known.args[1]!, flag, depth - 1) ?? this.follows(known.args[0]!, flag, depth - 1);
  }

  select(condition: Node, yes: Node, no: Node): Node {
    if (condition.op === 'constant') return condition.detail ? yes : no;
    if (yes === no) return yes;
    if (condition.op === 'not') return this.select(condition.args[0]!, no, yes);
    if (yes.op === 'select' && yes.args[0] === condition) return this.select(condition, yes.args[1]!, no);
    if (no.op === 'select' && no.args[0] === condition) return this.select(condition, yes, no.args[2]!);
    if (yes.type === 'flag') {
      if (yes.op === 'constant')
        return yes.detail ? this.or(condition, no) : this.and(this.not(condition), no);
      if (no.op === 'constant')
        return no.detail ? this.or(this.not(condition), yes) : this.and(condition, yes);
    }
    return this.make('select', undefined, [condition, yes, no], yes.type, union(yes, no));
  }

  /** The same operation on other arguments. */
  remake(node: Node, args: readonly Node[]): Node {
    if (args.every((each, index) => each === node.args[index])) return node;
    const [first, second, third] = args as [Node, Node, Node];
    switch (node.op) {
      case 'sum':
        return this.sum(
          args.map((each, index) => [each, node.detail.factors[index]!]),
          node.detail.constant,
        );
      case 'times':
      case 'divide':
      case 'and':
        return this[node.op](first, second);
      case 'min':
      case 'max':
        return this.extreme(node.op, first, second);
      case 'above':
      case 'not':
        return this[node.op](first);
      case 'is':
        return this.is(first, node.detail);
      case 'select':
        return this.select(first, second, third);
      case 'among':
        return first.stage < BY_DUEL ? first : this.make('among', undefined, args, 'number', node);
      case 'get':
        return this.get(first, second);
      case 'at':
        return this.at(first, second, node.detail);
      case 'apply':
        return this.apply(node.detail, args, node.type === 'number' ? node : node.type);
      case 'variable':
        return this.read(node.detail, node, first);
      default:
        return this.make(node.op, node.detail, args, node.type, node);
    }
  }

  /** `root` with one node of the duel put in the place of another. */
  replace(root: Node, from: Node, to: Node): Node {
    const done = new Map([[from, to]]);
    const visit = (node: Node): Node => {
      if (node.stage < BY_TABLE) return node;
      if (!done.has(node)) done.set(node, this.remake(node, node.args.map(visit)));
      return done.get(node)!;
    };
    return visit(root);
  }
}

/** In how many ways the dice of one draw can fall. */
export function outcomesOf(graph: Graph, sides: Node, dice: number): Node {
  if (sides.op === 'constant') return graph.constant(sides.low ** dice);
  return dice === 1
    ? sides
    : graph.apply('power', [sides, graph.constant(dice)], { low: 1, high: LIMITS.sides });
}
