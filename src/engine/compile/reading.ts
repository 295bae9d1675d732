// Works out for one cell the nodes that need no duel, and notes which of the rules they read.
import type { CellData } from './cell-data.js';
import { NATIVES } from './natives.js';
import type { Node } from './node.js';
import { BY_DUEL, BY_TABLE, widthOf } from './node.js';

/** Users name some keys, so only own keys count. */
const entryOf = (data: unknown, key: unknown): unknown =>
  typeof data === 'object' && data !== null && key !== undefined && Object.hasOwn(data, key as string)
    ? (data as Record<string, unknown>)[key as string]
    : undefined;

/** A part of the rules, which knows its path. */
class Rule {
  private readonly parts = new Map<unknown, Rule>();

  constructor(
    readonly value: unknown,
    readonly path: string,
  ) {}

  part(key: unknown): Rule | undefined {
    if (key === undefined || this.value === undefined) return undefined;
    let part = this.parts.get(key);
    if (part === undefined) {
      part = new Rule(entryOf(this.value, key), this.path === '' ? String(key) : `${this.path}.${key}`);
      this.parts.set(key, part);
    }
    return part;
  }
}

const roots = new WeakMap<object, Rule>();
let stamps = 0;

export class Reading {
  private readonly root: object;
  private readonly stamp = ++stamps;
  private entryStamp = 0;
  private readonly bound = new Map<Node, number>();

  /** `reads` gathers the paths of the rules. */
  constructor(
    readonly cell: CellData,
    readonly reads = new Set<string>(),
  ) {
    if (!roots.has(cell.rules)) roots.set(cell.rules, new Rule(cell.rules, ''));
    this.root = { ...cell, rules: roots.get(cell.rules) };
  }

  valueOf(node: Node): unknown {
    const value = this.work(node);
    if (!(value instanceof Rule)) return value;
    if (typeof value.value !== 'object') this.reads.add(value.path);
    return value.value;
  }

  /** Works out all of a node that needs no duel, for the sake of `reads`. */
  touch(node: Node): void {
    if (node.stage === BY_DUEL) for (const each of node.args) this.touch(each);
    else if (node.stage === BY_TABLE) this.tabulate(node, () => {});
    else this.valueOf(node);
  }

  /** What an index can be. One without a list of values is a combatant of a group. */
  valuesOf({ values, low }: Node): readonly number[] {
    return values ?? Array.from({ length: this.cell.size + 1 - low }, (_, index) => low + index);
  }

  /** Hands `take` each entry of a node's table, with the values of its indices, of which the last changes fastest. */
  tabulate(node: Node, take: (value: unknown, chosen: readonly number[]) => void): void {
    const { indices } = node;
    const domains = indices.map((index) => this.valuesOf(index));
    const chosen: number[] = [];
    const choose = (depth: number): void => {
      if (depth === indices.length) {
        this.entryStamp = ++stamps;
        take(this.valueOf(node), chosen);
        return;
      }
      for (const value of domains[depth]!) {
        chosen[depth] = value;
        this.bound.set(indices[depth]!, value);
        choose(depth + 1);
      }
    };
    choose(0);
  }

  /** A node's entries, where the last index changes fastest. Positions that no index can have hold 0. */
  tableOf(node: Node): readonly unknown[] {
    const widths = node.indices.map((index) => widthOf(index) ?? this.cell.size + 1);
    const lows = node.indices.map(({ values, low }) => (values ? low : 0));
    const entries = Array<unknown>(widths.reduce((size, width) => size * width)).fill(0);
    this.tabulate(node, (value, chosen) => {
      let at = 0;
      for (let index = 0; index < widths.length; index++)
        at = at * widths[index]! + chosen[index]! - lows[index]!;
      entries[at] = value;
    });
    return entries;
  }

  private work(node: Node): unknown {
    if (node.op === 'constant') return node.detail;
    if (node.stage === BY_DUEL) return this.bound.get(node);
    const stamp = node.stage === BY_TABLE ? this.entryStamp : this.stamp;
    if (node.stamp !== stamp) {
      node.memo = this.compute(node);
      node.stamp = stamp;
    }
    return node.memo;
  }

  private compute(node: Node): unknown {
    const { args } = node;
    const first = args[0]!;
    const second = args[1]!;
    switch (node.op) {
      case 'cell':
        return this.root;
      case 'get':
      case 'at': {
        const data = this.work(first);
        return data instanceof Rule ? data.part(this.valueOf(second)) : entryOf(data, this.valueOf(second));
      }
      case 'apply': {
        const native = NATIVES[node.detail] as (...values: unknown[]) => unknown;
        // Most have one argument or two, and a list of them costs more than the call.
        if (args.length === 1) return native(this.valueOf(first));
        if (args.length === 2) return native(this.valueOf(first), this.valueOf(second));
        return native(...args.map((each) => this.valueOf(each)));
      }
      case 'sum': {
        let total = node.detail.constant;
        for (let index = 0; index < args.length; index++)
          total += node.detail.factors[index]! * this.number(args[index]!);
        return total;
      }
      case 'times':
        return this.number(first) * this.number(second);
      case 'divide':
        return this.number(second) === 0 ? 0 : Math.floor(this.number(first) / this.number(second));
      case 'min':
      case 'max':
        return Math[node.op](this.number(first), this.number(second));
      case 'above':
        return this.number(first) > 0;
      case 'is':
        return this.number(first) === node.detail;
      case 'not':
        return !this.work(first);
      case 'and':
        return this.work(first) && this.work(second);
      case 'select':
        return this.work(this.work(first) ? second : args[2]!);
      default:
        throw new Error(`A cell cannot work out ${node.op}`);
    }
  }

  private number(node: Node): number {
    return this.work(node) as number;
  }
}
