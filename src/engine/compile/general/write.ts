// The general back end: specialised rules, as the JavaScript that `runtime.ts` plays.

import { ROUND_STRIDE } from '../../dice/slots.js';
import { ONGOING, STALEMATE, TIMEOUT } from '../../endings.js';
import { LIMITS } from '../../limits.js';
import type { Block, Decision, Statement } from '../code.js';
import { changesIn, statementsOf } from '../code.js';
import type { Graph } from '../graph.js';
import type { Node, Variable } from '../node.js';
import type { Live, Pruned, Step } from '../prune.js';
import type { Mode } from './expressions.js';
import { Expressions } from './expressions.js';
import { GroupExpressions } from './group-expressions.js';
import { withLateRolls } from './late-rolls.js';
import type { Part, Parts } from './parts.js';
import { partsOf } from './parts.js';

export interface Written {
  readonly source: string;
  readonly inputs: readonly Node[];
  readonly faults: readonly number[];
  /** In the order of the numbers that the code has for them. */
  readonly decisions: readonly Decision[];
}

export function write(graph: Graph, code: Pruned, mode: Mode): Written {
  const writer = new Writer(graph, mode === 'exact' ? withLateRolls(graph, code) : code, mode);
  const body = mode === 'sample' ? writer.sampler() : writer.duel();
  const { helpers, inputs, faults } = writer.expressions;
  return { source: [...helpers, body].join('\n'), inputs, faults, decisions: writer.decisions };
}

class Writer {
  readonly expressions: Expressions;
  readonly decisions: Decision[] = [];
  /** The same, in a group's sampler. */
  private readonly group?: GroupExpressions;
  private readonly parts?: Parts;
  private inPart = false;
  private readonly names = new Map<Variable, string>();
  /** What a step leaves for the next, or what the functions of a group's sampler share. */
  private readonly state: readonly Variable[];
  /** Metrics are counted in local variables, where the code itself says whose they are. */
  private readonly localCounts: boolean;

  constructor(
    graph: Graph,
    private readonly code: Pruned,
    private readonly mode: Mode,
  ) {
    const { betweenRounds, betweenSteps, atEnd } = code.live;
    this.parts = mode === 'sample' && code.inGroups ? partsOf(code) : undefined;
    this.state =
      mode === 'sample'
        ? (this.parts?.shared ?? [])
        : [...new Set([...betweenRounds, ...betweenSteps, ...atEnd])].sort(
            (one, other) => +one.each - +other.each,
          );
    const statements = [...statementsOf([...code.start, ...code.round, ...code.finish])];
    this.localCounts =
      mode === 'sample' &&
      !code.inGroups &&
      statements.every((each) => each.kind !== 'count' || each.column.op === 'constant');
    if (this.parts) this.group = new GroupExpressions(graph, code, this.nameOf, this.isPacked);
    this.expressions = this.group ?? new Expressions(graph, mode, this.nameOf, this.isPacked);
  }

  /** A function that plays a whole duel, and writes what it came to into a row of the columns. */
  sampler(): string {
    const { code, expressions, group, localCounts } = this;
    const hoisted = code.inGroups ? undefined : new Set<number>();
    expressions.hoisted = hoisted;
    const body = `duel: {
      ${this.block(code.start)}
      for (;;) {
        if (round === maxRounds) { ending = ${TIMEOUT}; break; }
        if (${expressions.of(code.stalemate)}) break;
        round++; at = at + ${ROUND_STRIDE} | 0;
        ${this.block(code.round)}
      }
    }
    ${this.block(code.finish)}`;
    const carried = (code.day?.carried ?? []).map((each, at) => [
      this.nameOf(each),
      `columns[${code.columns}${code.inGroups ? ' + N[0]' : ''} + ${at}][row]`,
    ]);
    const firstSlot = this.firstSlot;
    const used = `${code.columns}${code.inGroups ? ' + N[0]' : ''}`;
    const columns = [...Array(localCounts ? code.columns : 0).keys()];
    const duel = `
      ${[...(hoisted ?? [])].map((position) => `const n${position} = N[${position}];`).join(' ')}
      let ending = ${STALEMATE}, round = 0, at = ${firstSlot}${columns.map((column) => `, count${column} = 0`).join('')}; ${this.locals()}
      ${localCounts ? '' : `for (let column = 0; column < ${used}; column++) counts[column] = 0;`}
      ${carried.map(([name, column]) => `${name} = ${column} | 0;`).join(' ')}
      ${body}
      ${carried.map(([name, column]) => `${column} = ${name};`).join(' ')}
      endings[row] = ending; rounds[row] = round;
      ${localCounts ? columns.map((column) => `column${column}[row] = count${column};`).join(' ') : `for (let column = 0; column < ${used}; column++) columns[column][row] = counts[column];`}
    `;
    const play = `(key0, key1, row, maxRounds) => {${group?.inFunction(duel) ?? duel}}`;
    return `${this.lists()}
    ${columns.map((column) => `const column${column} = columns[${column}];`).join(' ')}
    ${group ? `${group.loader(this.state.length)} return Object.assign(${play}, { load })` : `return ${play}`};`;
  }

  /** A `Duel`, but for its dice. What no later step reads is cleared, so that the exact engine can merge duels. */
  duel(): string {
    const { code, expressions } = this;
    const { live } = code;
    const start = this.block(code.start);
    const stalemate = expressions.of(code.stalemate);
    const finish = this.block(code.finish);
    const carried = (code.day?.carried ?? []).map(this.nameOf);
    const [loads, stores] = [
      carried.map((name, at) => `${name} = carried[${at}];`),
      carried.map((name, at) => `carried[${at}] = ${name};`),
    ];
    const { firstSlot } = this;
    const widths = code.steps.map(({ turns }) => (turns ? 'size' : '1'));
    const turn = code.steps
      .map((each, index) => `if (turn < ${widths[index]}) { ${this.step(each)} } turn -= ${widths[index]};`)
      .join(' ');
    const step = (body: string): string =>
      `{ ${this.locals()} ${body} ${this.clear(live.betweenRounds)} return ${ONGOING}; }`;
    const steps = `{
      state: S, turns: ${widths.join(' + ')},
      begin(dice) ${step(`rolls = dice; const at = ${firstSlot}; ${loads.join(' ')} ${start}`)},
      turn(dice, round, turn) ${step(`rolls = dice; const at = ${firstSlot} + Math.imul(round, ${ROUND_STRIDE}) | 0; ${turn}`)},
      stalemated() { let held = 0; return ${stalemate}; },
      end() { ${this.locals()} ${finish} ${stores.join(' ')} },
    }`;
    const singles = this.state.filter(({ each }) => !each).length;
    const declared = `const size = N[0], S = new Int32Array(${singles} + ${this.state.length - singles} * (size + 1)); let rolls;`;
    return `${declared} ${this.lists(singles)} return ${steps};`;
  }

  private get firstSlot(): string {
    return this.code.day ? this.expressions.of(this.code.day.firstSlot) : '0';
  }

  private readonly isPacked = (variable: Variable): boolean => variable.each || this.state.includes(variable);

  private readonly nameOf = (variable: Variable): string => {
    const isSingleState = !variable.each && this.state.includes(variable);
    if (!this.names.has(variable))
      this.names.set(variable, isSingleState ? `S[${this.state.indexOf(variable)}]` : `v${this.names.size}`);
    return this.names.get(variable)!;
  };

  private locals(variables: Iterable<Variable> = this.names.keys()): string {
    const names = this.unpacked(variables).map((name) => `, ${name} = 0`);
    return `let drawn = 0, held = 0${names.join('')};`;
  }

  private unpacked(variables: Iterable<Variable>): string[] {
    return [...variables].filter((variable) => !this.isPacked(variable)).map(this.nameOf);
  }

  private lists(singles = 0): string {
    return [...this.names]
      .filter(([{ each }]) => each)
      .map(([variable, name]) => {
        const from = this.state.indexOf(variable) - singles;
        const part = `S.subarray(${singles} + ${from} * (size + 1), ${singles} + ${from + 1} * (size + 1))`;
        return `const ${name} = ${from < 0 ? `new Int32Array(${2 * LIMITS.combatants + 1})` : part};`;
      })
      .join(' ');
  }

  private clear(live: Live): string {
    const dead = this.state.filter((variable) => !live.has(variable));
    return dead
      .map((variable) => `${this.nameOf(variable)}${variable.each ? '.fill(0)' : ' = 0'};`)
      .join(' ');
  }

  private step({ before, turns, after, between, left }: Step): string {
    const end = (): string => `${this.block(after)} ${this.clear(left)} return ${ONGOING};`;
    if (turns === undefined) return `${this.block(before)} ${end()}`;
    return `if (turn === 0) { ${this.block(before)} }
      ${turns.kind === 'turns' ? this.turnOfTwo(turns, this.expressions.of(turns.aFirst)) : `${this.nameOf(turns.variable)} = turn + 1; ${this.block(turns.body)}`}
      if (turn < size - 1) { ${this.clear(between)} return ${ONGOING}; }
      ${end()}`;
  }

  private turnOfTwo({ bodies: [a, b] }: Statement & { kind: 'turns' }, aFirst: string): string {
    return `if ((turn === 0) === ${aFirst}) { ${this.block(a)} } else { ${this.block(b)} }`;
  }

  private block(block: Block): string {
    const part = this.parts?.of.get(block);
    return part ? this.call(block, part) : this.statements(block);
  }

  private statements(block: Block): string {
    return block.map((statement) => this.statement(statement)).join('\n');
  }

  /** The function gives the duel's ending, if it comes to one. */
  private call(block: Block, { given, own }: Part): string {
    const { inPart } = this;
    const group = this.group!;
    this.inPart = true;
    const body = group.inFunction(`${this.locals(own)} ${this.statements(block)} return ${ONGOING};`);
    this.inPart = inPart;
    const call = `part${group.helpers.length}(${['key0', 'key1', 'at', ...this.unpacked(given)].join(', ')})`;
    group.helpers.push(`function ${call} { ${body} }`);
    const ends = [...statementsOf(block)].some(({ kind }) => kind === 'end');
    const made = ends ? `if ((held = ${call}) !== ${ONGOING}) ${this.end('held')}` : `${call};`;
    return `${made}${group.changed(...changesIn(block))}`;
  }

  private end(ending: string): string {
    return this.mode === 'sample' && !this.inPart
      ? `{ ending = ${ending}; break duel; }`
      : `return ${ending};`;
  }

  private statement(statement: Statement): string {
    const of = (node: Node): string => this.expressions.of(node);
    const { group } = this;
    const changed = (variable: Variable): string => group?.changed(variable) ?? '';
    switch (statement.kind) {
      case 'set': {
        const { variable, index, value } = statement;
        const packed = `${of(value)}${value.type === 'flag' && this.isPacked(variable) ? ' ? 1 : 0' : ''}`;
        const set =
          group && index
            ? group.setEntry(variable, of(index), packed)
            : `${this.nameOf(variable)}${index ? `[${of(index)}]` : ''} = ${packed};`;
        return `${set}${changed(variable)}`;
      }
      case 'decide': {
        const { variable, address, answer, legal } = statement;
        const asked = `${this.decisions.push(statement) - 1}, ${of(address!)}`;
        const name = this.nameOf(variable);
        return answer
          ? `players.hear(${asked}, ${name} = ${of(answer)});`
          : `${name} = players.choose(${asked}, ${this.expressions.bits(legal)});`;
      }
      case 'reveal':
        return '';
      case 'count':
        return `${this.localCounts ? `count${statement.column.low}` : `counts[${of(statement.column)}]`} += ${of(statement.amount)};`;
      case 'end':
        return this.end(of(statement.ending));
      case 'say':
        return `say(() => ${of(statement.text)});`;
      case 'if':
        return `if (${of(statement.condition)}) { ${this.block(statement.yes)} }${statement.no.length > 0 ? ` else { ${this.block(statement.no)} }` : ''}`;
      case 'turns':
        return `for (let turn = 0; turn < 2; turn++) ${this.turnOfTwo(statement, of(statement.aFirst))}`;
      case 'loop': {
        const who = this.nameOf(statement.variable);
        return (
          group?.loop(statement, (body) => this.block(body)) ??
          `for (${who} = ${of(statement.from)}; ${who} <= ${of(statement.to)}; ${who}++) {${changed(statement.variable)} ${this.block(statement.body)} }`
        );
      }
      default: {
        const lists = [statement.into, ...statement.lists].map(this.nameOf);
        const dice = this.mode === 'sample' ? 'seeded(key0, key1)' : 'rolls';
        return `${statement.kind}(${['N[0]', ...lists, ...statement.args.map(of), ...(statement.kind === 'order' ? [dice] : [])].join(', ')});${group?.refill(statement.into) ?? ''}`;
      }
    }
  }
}
