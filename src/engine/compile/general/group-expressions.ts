// What a group's sampler writes otherwise than the plain code that the exact engine and replays play. Its loops go through
// sets, its tables have arrays of their own, and it writes out what V8 would find too long to build in.

import { DRAW_BITS } from '../../dice/dice.js';
import { hashInCode } from '../../dice/hash.js';
import type { Block, Code, Statement } from '../code.js';
import { changesIn, nodesOf, statementsOf } from '../code.js';
import type { Graph } from '../graph.js';
import { NATIVES_IN_CODE } from '../natives.js';
import type { Node, NodeOf, Variable } from '../node.js';
import { BY_DUEL, isInt32, LARGEST_TABLE, widthOf } from '../node.js';
import { variablesOf } from '../prune.js';
import { Expressions } from './expressions.js';
import { nearest, within } from './scans.js';
import type { Apart, Members, Scan } from './sets.js';
import { apartIn, HIGHEST, listsAsked, memberIn, roomFor, scanOfFold, scanOfLoop, sieveOf } from './sets.js';

/** V8 knows where an array is only if it is longer than 64 bytes. */
const SHORTEST = 17;

const entriesIn = (indices: readonly Node[]): string =>
  indices.map((index) => widthOf(index) ?? '(N[0] + 1)').join(' * ') || '1';

/** How far apart a table keeps the entries for one index. */
const strideOf = ({ indices }: Node, index: Node): string =>
  entriesIn(indices.slice(indices.indexOf(index) + 1));

/** Only a loop over everyone has its start built in. */
const isOneSide = ({ from }: Scan): boolean => from.op !== 'constant';

export class GroupExpressions extends Expressions {
  /** What is run once a cell's numbers are at hand. */
  private readonly loading: string[] = [];
  private readonly arrays = new Map<string, string>();
  private readonly asked: ReadonlySet<Variable>;
  /** Distances are slow, and each is read several times. So each has a variable, which is −1 until it is worked out. */
  private readonly distances: Node[] = [];
  private scans = 0;
  private amongs = 0;
  private readonly scanners = new Map<string, string>();

  constructor(
    graph: Graph,
    private readonly code: Code,
    nameOf: (variable: Variable) => string,
    isPacked: (variable: Variable) => boolean,
  ) {
    super(graph, 'sample', nameOf, isPacked);
    const statements = [...code.start, ...code.round, ...code.finish];
    this.asked = listsAsked(graph, statements, code.stalemate);
    const seen = new Set<Node>();
    const visit = (node: Node): void => {
      if (node.stage < BY_DUEL || node.op === 'fold' || seen.has(node)) return;
      seen.add(node);
      if (node.op === 'apply' && node.detail === 'distance' && !node.rolls) this.distances.push(node);
      node.args.forEach(visit);
    };
    [...statementsOf(statements)].flatMap(nodesOf).forEach(visit);
  }

  /** Declares the arrays, and `load`. It is written last. */
  loader(shared: number): string {
    this.array('S', 'Int32', shared);
    const firstB = this.of(this.code.firstB!);
    const cleared = [...this.asked].map(
      (list) =>
        `${this.nameOf(list)}.fill(0); ${this.setsOf(list)}.fill(0)[0] = whole[0]; ${this.setsOf(list)}[1] = whole[1];`,
    );
    const arrays = ['sides', 'bits', 'firsts', 'whole', 'guesses'].map(
      (name) => `${name} = new Int32Array(${HIGHEST + 1})`,
    );
    return `const ${[...arrays, ...this.arrays.values()].join(', ')};
    function load() {
      firsts.set([1, ${firstB}, ${HIGHEST + 1}]); whole.fill(0); guesses.fill(0);
      for (let who = 1; who <= N[0]; who++) {
        const side = sides[who] = who < firsts[1] ? 0 : 1;
        whole[side] |= bits[who] = 1 << who - firsts[side];
      }
      ${cleared.join('\n')}
      ${this.loading.join('\n')}
    }`;
  }

  /** A function's body, with the variables that it needs. Within a loop, V8 builds an array in only if that is local. */
  inFunction(body: string): string {
    const arrays = new Set<string>();
    const renamed = body.replace(/\w+(?=\[)/g, (name) => {
      arrays.add(`const $${name} = ${name};`);
      return `$${name}`;
    });
    const own = [...new Set(body.match(/\b(among|apart)\d+/g))].map((name) => `, ${name} = -1`);
    return `${[...arrays].join(' ')} let part = 0${own.join('')}; ${renamed}`;
  }

  /** What follows any change of a variable. */
  changed(...variables: Variable[]): string {
    const isStale = (node: Node): boolean => variablesOf(node).some((each) => variables.includes(each));
    return this.distances.map((node, at) => (isStale(node) ? ` apart${at} = -1;` : '')).join('');
  }

  /** Sets a list's entry, and moves that combatant to the set for its new value. */
  setEntry(list: Variable, index: string, value: string): string {
    const name = this.nameOf(list);
    if (!this.asked.has(list)) return `${name}[${index}] = ${value};`;
    const flip = (held: string): string => `${this.setsOf(list)}[2 * ${held} + side] ^= bit;`;
    return `{ const who = ${index}, value = ${value}, side = sides[who], bit = bits[who]; ${flip(`${name}[who]`)} ${flip('value')} ${name}[who] = value; }`;
  }

  /** A loop over only those whom it can concern, if that can be told. */
  loop(loop: Statement & { kind: 'loop' }, write: (block: Block) => string): string | undefined {
    const scan = scanOfLoop(loop);
    return this.scan(scan, () => write(scan.body), changesIn(scan.body));
  }

  /** The host has written a list. */
  refill(list: Variable): string {
    if (!this.asked.has(list)) return '';
    const sets = this.setsOf(list);
    return ` ${sets}.fill(0); for (let who = 1; who <= N[0]; who++) ${sets}[2 * ${this.nameOf(list)}[who] + sides[who]] |= bits[who];`;
  }

  protected override each(node: NodeOf<'fold'>, body: string): string {
    const who = this.nameOf(node.detail.variable);
    const scan = this.scan(scanOfFold(node), () => body, []);
    return scan === undefined ? super.each(node, body) : `{ let ${who} = 0; ${scan} }`;
  }

  protected override foldBody(node: NodeOf<'fold'>): string {
    return this.inFunction(this.shortcut(node) ?? super.foldBody(node));
  }

  /** For the folds that need no visit to each member, or only a short one. */
  private shortcut(node: NodeOf<'fold'>): string | undefined {
    const scan = scanOfFold(node);
    const sieve = sieveOf(this.graph, scan);
    if (sieve?.rest.length !== 0) return undefined;
    const { kind, variable } = node.detail;
    const [value, none] = node.args.slice(3) as [Node, Node];
    const withSet = (body: () => string): string =>
      this.bySide(scan, 'side', `const set = ${this.setOf(sieve.members, 'side')}; ${body()}`);
    if (kind === 'total' && value === this.graph.one)
      return `let total = 0; ${withSet(() => 'total += bitCount(set);')} return total;`;
    if (kind !== 'least' || !isOneSide(scan)) return undefined;
    const [apart, member] = [apartIn(value, 'squareDistance', variable), memberIn(value, variable)];
    const least = apart
      ? () => `return ${this.helper(nearest, apart, '')}(set, side, ${this.of(apart.who)});`
      : member && (() => this.firstRanked(value, member));
    return least && `${withSet(() => `if (set !== 0) { ${least()} }`)} return ${this.of(none)};`;
  }

  /** Where no duel changes the members' values, they are put in order once. */
  private firstRanked(table: Node, member: Node): string {
    const ranks = this.madeFrom(table, member, 'rank', roomFor(table));
    const stride = strideOf(table, member);
    return `for (let entry = ${this.entry(table, member)} + firsts[side] * ${stride}; ; entry += ${stride}) {
      const who = ${ranks}[entry];
      if ((set & bits[who]) !== 0) return who;
    }`;
  }

  private bySide(scan: Scan, side: string, body: string): string {
    const { from, to } = scan;
    if (!isOneSide(scan))
      return `for (let ${side} = 0; firsts[${side}] <= ${this.of(to)}; ${side}++) { ${body} }`;
    return `${to.low < 1 ? `if (${this.of(to)} > 0) ` : ''}{ const ${side} = sides[${this.of(from)}]; ${body} }`;
  }

  private scan(scan: Scan, body: () => string, changes: readonly Variable[]): string | undefined {
    const sieve = sieveOf(this.graph, scan);
    if (sieve === undefined) return undefined;
    const [side, left] = [`side${this.scans}`, `left${this.scans++}`];
    // One who comes later is judged by how things stand by then.
    const next = changes.some((each) => sieve.reads.has(each))
      ? `${left} = ${this.setOf(sieve.members, side, `(${left} ^ -${left}) & whole[${side}]`)}`
      : `${left} &= ${left} - 1`;
    const rest = sieve.rest.map((each) => this.of(each)).join(' && ') || 'true';
    const loop = `for (let ${left} = ${this.setOf(sieve.members, side)}; ${left} !== 0; ${next}) {
      ${this.nameOf(scan.variable)} = firsts[${side}] + 31 - Math.clz32(${left} & -${left}) | 0;${this.inFold ? '' : this.changed(scan.variable)}
      if (${rest}) { ${body()} }
    }`;
    return this.bySide(scan, side, loop);
  }

  /** Those of a side, or of some of it, who are in each of these. */
  private setOf(all: readonly Members[], side: string, some = `whole[${side}]`): string {
    const of = (among: string, members: Members): string => {
      switch (members.kind) {
        case 'all if':
          return `(${among} & -(${this.of(members.node)} | 0))`;
        case 'table': {
          const { table, member } = members;
          const sets = this.madeFrom(table, member, 'gather', 2 * roomFor(table));
          return `(${among} & ${sets}[2 * (${this.entry(table, member)}) + ${side}])`;
        }
        case 'only':
          return `(${among} & bits[${this.of(members.node)}] & (sides[${this.of(members.node)}] ^ ${side}) - 1)`;
        case 'holding':
          return `(${among} & ${this.setsOf(members.list)}[2 * ${this.of(members.value)} + ${side}])`;
        case 'within': {
          const { from, less, most, slack } = members;
          const name = this.helper(within, from, ', less, most');
          return `${name}(${among}, ${side}, ${this.of(from.who)}, ${this.of(less)}, ${this.of(most)} + ${slack})`;
        }
        case 'and':
          return members.of.reduce(of, among);
        default: {
          const name = `among${this.amongs++}`;
          const parts = [members.of].flat().map((each) => of(name, each));
          return `(${name} = ${among}, ${members.kind === 'not' ? `${name} ^ ` : ''}${parts.join(' | ')})`;
        }
      }
    };
    return all.reduce(of, some);
  }

  private helper(write: typeof within, { x, y }: Apart, more: string): string {
    const source = `(set, side, who${more}) { ${this.inFunction(write(this.nameOf(x), this.nameOf(y)))} }`;
    if (!this.scanners.has(source)) {
      this.scanners.set(source, `scan${this.helpers.length}`);
      this.helpers.push(`function scan${this.helpers.length}${source}`);
    }
    return this.scanners.get(source)!;
  }

  /** Declares an array the first time that it is named. */
  private array(name: string, kind: string, length: number, load?: string): string {
    if (!this.arrays.has(name)) {
      this.arrays.set(name, `${name} = new ${kind}Array(${Math.max(SHORTEST, length)})`);
      if (load) this.loading.push(load);
    }
    return name;
  }

  private setsOf(list: Variable): string {
    return this.array(`sets${this.nameOf(list)}`, 'Int32', 2 * (HIGHEST + 1));
  }

  private madeFrom(table: Node, member: Node, make: 'rank' | 'gather', length: number): string {
    const name = `${make}${this.position(table)}of${table.indices.indexOf(member)}`;
    const args = [
      name,
      this.copyOf(table),
      entriesIn(table.indices),
      strideOf(table, member),
      'N[0]',
      'firsts[1]',
    ];
    return this.array(name, 'Int32', length, `${make}(${args.join(', ')});`);
  }

  /** A table has an array of its own, which spares looking up where it begins. */
  private copyOf(table: Node): string {
    const at = this.position(table);
    const [kind, from] = table.type === 'flag' || isInt32(table) ? ['Int32', 'N'] : ['Float64', 'F'];
    const load = `copy(table${at}, ${from}, N[${at}], ${entriesIn(table.indices)});`;
    return this.array(`table${at}`, kind, roomFor(table), load);
  }

  protected override table(table: Node): string {
    if (table.type === 'data' || roomFor(table) > LARGEST_TABLE) return super.table(table);
    const entry = `${this.copyOf(table)}[${this.entry(table)}]`;
    return table.type === 'flag' ? `(${entry} !== 0)` : entry;
  }

  protected override hash(slot: string): string {
    return hashInCode(slot, 'drawn');
  }

  protected override operation(node: Node, arg: (index: number) => string): string {
    if (node.op === 'pick') return this.picked(node, arg);
    if (node.op === 'select' && node.args[1] === this.graph.one && node.args[2] === this.graph.zero)
      return `(${arg(0)} | 0)`;
    if (node.op === 'select' && node.args[1] === this.graph.zero && node.args[2] === this.graph.one)
      return `(!${arg(0)} | 0)`;
    const inCode = node.op === 'apply' && NATIVES_IN_CODE[node.detail];
    if (!inCode) return super.operation(node, arg);
    const written = inCode(...node.args.map((_, index) => arg(index)));
    const at = this.inFold ? -1 : this.distances.indexOf(node);
    return at < 0 ? written : `(apart${at} < 0 ? apart${at} = ${written} : apart${at})`;
  }

  /** As the host's `pick`, without a branch. */
  private picked(node: Node, arg: (index: number) => string): string {
    const below = node.args.slice(1).map((_, index) => `weights[${index}]`);
    const sums = below.map(
      (sum, index) => `${sum} = ${arg(index + 1)}${index > 0 ? ` + ${below[index - 1]}` : ''}`,
    );
    const passed = below.map((sum) => `(part >= ${sum} | 0)`);
    return `(${sums.join(', ')}, part = ${this.drawn(node)} * ${below.at(-1)} / ${2 ** DRAW_BITS}, ${passed.join(' + ')})`;
  }
}
