// Works out for one cell the nodes that need no duel, and notes which of the rules they read. A node keeps its
// value until something under it changes, so a cell of a sweep pays only for how it differs from the one before.
import { onceEach } from '../memo.js';
import type { CellData } from './cell-data.js';
import { NATIVES } from './natives.js';
import type { Known, Node } from './node.js';
import { BY_DUEL, BY_TABLE, CONSTANT, widthOf } from './node.js';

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

const rootOf = onceEach((rules: object) => new Rule(rules, ''));

const partOf = (data: unknown, key: unknown): unknown =>
  data instanceof Rule ? data.part(key) : entryOf(data, key);

const NO_READS: readonly string[] = [];

function knownOf(node: Node): Known {
  if (node.known) return node.known;
  node.known = { holds: false, value: undefined, reads: NO_READS, stamp: 0, wholes: undefined, users: [] };
  for (const each of node.args)
    if (each.stage !== CONSTANT && each.stage !== BY_DUEL) knownOf(each).users.push(node);
  return node.known;
}

function forget(known: Known): void {
  known.holds = false;
  known.wholes = undefined;
  for (const user of known.users) if (user.known!.holds) forget(user.known!);
}

/** Gives a part of the cell its new value, and goes down into those of its own parts that are not as they were. */
function replace(known: Known, value: unknown): void {
  known.value = value;
  for (const user of known.users) {
    const own = user.known!;
    if (!own.holds) continue;
    const key = user.args[1];
    if ((user.op === 'get' || user.op === 'at') && key!.stage === CONSTANT) {
      const part = partOf(value, key!.detail);
      if (!Object.is(part, own.value)) replace(own, part);
    } else forget(own);
  }
}

let stamps = 0;

/** The cell, and all that it holds, must not be changed in place once it has been read. */
export class Reading {
  private entryStamp = 0;
  private bound: Map<Node, number> | undefined;
  /** The first `found` of these are the paths that the nodes at work have read. */
  private readonly trail: string[] = [];
  private found = 0;

  /** `reads` gathers the paths of the rules. */
  constructor(
    readonly cell: CellData,
    private readonly reads?: Set<string>,
  ) {}

  valueOf(node: Node): unknown {
    this.enter(node);
    const value = this.read(node);
    const { trail, reads, found } = this;
    if (reads) for (let at = 0; at < found; at++) reads.add(trail[at]!);
    this.found = 0;
    return value;
  }

  /** Works out all of a node that needs no duel, for the sake of `reads`. */
  touch(node: Node): void {
    if (node.stage === BY_DUEL) for (const each of node.args) this.touch(each);
    else if (node.stage === BY_TABLE) this.tableOf(node);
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
    this.bound ??= new Map();
    const choose = (depth: number): void => {
      if (depth === indices.length) {
        this.entryStamp = ++stamps;
        take(this.valueOf(node), chosen);
        return;
      }
      for (const value of domains[depth]!) {
        chosen[depth] = value;
        this.bound!.set(indices[depth]!, value);
        choose(depth + 1);
      }
    };
    choose(0);
  }

  /** What `make` gives of a node's table, which is kept under `name` for as long as the table stays the same. */
  ofTable<Value>(node: Node, name: string, make: (node: Node, reading: Reading) => Value): Value {
    this.enter(node);
    const known = knownOf(node);
    const { size } = this.cell;
    let whole = known.wholes?.get(name);
    if (whole?.size !== size) {
      const alone = new Reading(this.cell, new Set());
      whole = { size, value: make(node, alone), reads: [...alone.reads!] };
      known.wholes = (known.wholes ?? new Map()).set(name, whole);
    }
    for (const path of whole.reads) this.reads?.add(path);
    return whole.value as Value;
  }

  /** A node's entries, where the last index changes fastest. Positions that no index can have hold 0. */
  tableOf(node: Node): readonly unknown[] {
    return this.ofTable(node, 'entries', entriesIn);
  }

  /** Brings a graph up to date, if it was last read for another cell. */
  private enter({ graph }: Node): void {
    if (graph.loaded === this.cell) return;
    graph.loaded = this.cell;
    const root = knownOf(graph.cell);
    root.holds = true;
    replace(root, { ...this.cell, rules: rootOf(this.cell.rules) });
  }

  private read(node: Node): unknown {
    const value = this.work(node);
    if (!(value instanceof Rule)) return value;
    if (typeof value.value !== 'object') this.trail[this.found++] = value.path;
    return value.value;
  }

  private work(node: Node): unknown {
    const { stage } = node;
    if (stage === CONSTANT) return node.detail;
    if (stage === BY_DUEL) return this.bound?.get(node);
    const { trail } = this;
    const known = node.known ?? knownOf(node);
    if (known.holds && (stage !== BY_TABLE || known.stamp === this.entryStamp)) {
      const { reads } = known;
      for (let at = 0; at < reads.length; at++) trail[this.found++] = reads[at]!;
      return known.value;
    }
    const start = this.found;
    known.value = this.compute(node);
    known.reads = this.found === start ? NO_READS : distinct(trail.slice(start, this.found));
    known.stamp = this.entryStamp;
    known.holds = true;
    return known.value;
  }

  private compute(node: Node): unknown {
    const { args } = node;
    const first = args[0]!;
    const second = args[1]!;
    switch (node.op) {
      case 'get':
      case 'at':
        return partOf(this.work(first), this.read(second));
      case 'apply': {
        const native = NATIVES[node.detail] as (...values: unknown[]) => unknown;
        // Most have one argument or two, and a list of them costs more than the call.
        if (args.length === 1) return native(this.read(first));
        if (args.length === 2) return native(this.read(first), this.read(second));
        return native(...args.map((each) => this.read(each)));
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

const distinct = (paths: string[]): string[] => (paths.length === 1 ? paths : [...new Set(paths)]);

function entriesIn(node: Node, reading: Reading): unknown[] {
  const widths = node.indices.map((index) => widthOf(index) ?? reading.cell.size + 1);
  const lows = node.indices.map(({ values, low }) => (values ? low : 0));
  const entries = Array<unknown>(widths.reduce((size, width) => size * width)).fill(0);
  reading.tabulate(node, (value, chosen) => {
    let at = 0;
    for (let index = 0; index < widths.length; index++)
      at = at * widths[index]! + chosen[index]! - lows[index]!;
    entries[at] = value;
  });
  return entries;
}
