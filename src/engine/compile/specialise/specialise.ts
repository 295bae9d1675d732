// A program and a cell, to the code for every cell of that shape.

import { columnOf } from '../../counts.js';
import { parseFormula } from '../../language/parse.js';
import type { Program } from '../../language/program.js';
import { ENGINE } from '../../language/program.js';
import type { Expression, ExpressionOf } from '../../language/syntax.js';
import { RuleError } from '../../language/syntax.js';
import { LIMITS } from '../../limits.js';
import { isName } from '../../names.js';
import type { Block, Code, Statement } from '../code.js';
import { nodesOf, statementsOf, withTacticsInlined } from '../code.js';
import type { Node } from '../node.js';
import { prune } from '../prune.js';
import type { Reading } from '../reading.js';
import type { Question } from '../shapes.js';
import { nothingCanHappen } from '../stalemate/outlook.js';
import { useColumns } from '../uses.js';
import type { Shared } from './builder.js';
import { ANYONE, Builder } from './builder.js';
import type { Carrying } from './carrying.js';
import { combatant, firstFoe, lastOf, spanOf, stands, turnOrder } from './combatants.js';
import { beginFight, carryingOf, withinDay } from './day.js';
import { forgetAmounts } from './decisions.js';
import { announce, endRound, endSurprise } from './events.js';
import { evaluate, plain, unrounded } from './formulas.js';
import type { Pass, Phase, Scope } from './pass.js';
import { topScope } from './pass.js';
import { show } from './replay.js';
import { run, runStep } from './steps.js';
import { tellStrategies } from './tactics.js';
import { usesIn } from './uses.js';
import type { Changed, Kept } from './variables.js';
import { Variables } from './variables.js';

/**
 * A whole duel, plain, with its story, or as a game for best play to look into; one formula, of the combatants and modes that the cell has as `meant`; or
 * formulas that give words, of each combatant.
 */
export type Purpose =
  | 'play'
  | 'tell'
  | 'game'
  | { readonly formula: string; readonly isSentence?: boolean }
  | { readonly questions: readonly Expression[]; readonly isSentence: true };

const CHEAP = 400;
const SITE = { source: ENGINE, from: 0, to: 0 };
const named = (name: string): ExpressionOf<'name'> => ({ kind: 'name', name, args: [], site: SITE });

/** Every pass takes for granted what the one before found, until one finds nothing new. */
export function specialise(
  program: Program,
  shared: Shared,
  purpose: Purpose,
  reading: Reading,
  questions: Question[],
): Code {
  const asked = new Map<Node, Question>();
  const changed: Changed = new Map();
  const repeated = new Set<string>();
  const ground: Pass['ground'] = { kind: 'still' };
  const settled: Pass['settled'] = new Map();
  const work = { spent: 0 };
  for (;;) {
    const pass = new OnePass(
      program,
      new Builder(shared, reading, asked, work),
      changed,
      repeated,
      ground,
      settled,
      purpose === 'tell',
      purpose === 'game',
      typeof purpose === 'object' && purpose.isSentence === true,
    );
    const code =
      typeof purpose === 'string'
        ? pass.duel()
        : 'formula' in purpose
          ? pass.formula(purpose.formula)
          : pass.answers(purpose.questions);
    if (code === undefined || pass.variables.stale) continue;
    questions.push(...asked.values());
    return code;
  }
}

class OnePass implements Pass {
  readonly graph: Pass['graph'];
  readonly variables: Variables;
  phase: Phase = 'start';
  readonly worked: Pass['worked'] = new Map();
  diceRead = 0;
  hasRoundEnded = false;
  isByTheBook = true;
  outlook: Pass['outlook'];
  readonly noted = new Set<number>();
  readonly attacks: Pass['attacks'] = new Map();
  readonly targets: Pass['targets'] = new Map();
  private roundsAhead = 0;
  private readonly round: Kept;
  private readonly day: Carrying | undefined;
  /** For each die and attack, the combatants that it has come up for in this phase, and on which lines. */
  private readonly seen = new Map<string, { readonly who: Node; readonly line: unknown }[]>();
  private readonly counted = new Map<string, Kept>();

  constructor(
    readonly program: Program,
    readonly builder: Builder,
    changed: Changed,
    /** Those that can come up twice for one combatant in a round. Most cannot, and need no counting. */
    private readonly repeated: Set<string>,
    readonly ground: Pass['ground'],
    readonly settled: Pass['settled'],
    readonly telling: boolean,
    readonly isGame: boolean,
    readonly takesMeans: boolean,
  ) {
    const { graph } = builder;
    this.graph = graph;
    this.day = carryingOf(builder);
    this.variables = new Variables(builder, changed, lastOf(this), this.day);
    this.round = {
      key: 'round',
      each: false,
      range: { low: 0, high: LIMITS.rounds },
      start: () => graph.zero,
    };
  }

  evaluate: Pass['evaluate'] = (expression, scope) => evaluate(this, expression, scope);
  unrounded: Pass['unrounded'] = (expression, scope) => unrounded(this, expression, scope);
  plain: Pass['plain'] = (expression, scope) => plain(this, expression, scope);
  run: Pass['run'] = (block, scope) => run(this, block, scope);

  roundNow(): Node {
    const { graph, phase, roundsAhead } = this;
    const now = phase === 'start' ? graph.zero : this.variables.get(this.round);
    const isUnderWay = phase === 'round' && roundsAhead === 0 && now.op === 'variable';
    return isUnderWay
      ? graph.read(now.detail, { type: 'number', low: 1, high: now.high })
      : graph.plus(now, roundsAhead);
  }

  timesOf(
    name: string,
    who: Node,
    { loops, line = {} as Scope['line'] }: Scope,
  ): ReturnType<Pass['timesOf']> {
    const key = `times ${name} in ${this.phase}`;
    const seen = this.seen.get(key) ?? [];
    const mayMeet = (other: Node): boolean =>
      !who.values || !other.values || who.values.some((value) => other.values!.includes(value));
    const again =
      loops.some((each) => each !== who) ||
      seen.some((each) => (each.line !== line || each.who !== who) && mayMeet(each.who));
    this.seen.set(key, [...seen, { who, line }]);
    if (again && !this.repeated.has(key)) {
      this.repeated.add(key);
      this.variables.stale = true;
    }
    if (!this.repeated.has(key)) return undefined;
    const times = { key, each: true, range: { low: 0, high: 2 ** 30 }, start: () => this.graph.zero };
    this.counted.set(key, times);
    return { times, sofar: this.variables.get(times, who) };
  }

  /** Gives up as soon as it is clear that another pass is needed. */
  duel(): Code | undefined {
    const { graph, builder, variables, day } = this;
    const start = this.phaseOf('start', () => {
      if (day) beginFight(this, day, this.top());
      if (this.telling) tellStrategies(this, this.top());
    });
    const round = this.phaseOf('round', () => {
      variables.set(this.round, graph.plus(variables.get(this.round), 1));
      forgetAmounts(this, 0);
    });
    if (variables.stale) return undefined;
    const reset = builder.nested(() => {
      for (const [key, times] of this.counted) {
        if (!key.endsWith(' in round')) continue;
        if (builder.inGroups)
          variables.forAll(graph.variable(key, true), (who) => variables.set(times, graph.zero, who));
        else for (const who of [0, 1, 2]) variables.set(times, graph.zero, graph.constant(who));
      }
    }).block;
    const columns = 2 * this.program.counts.length + useColumns(usesIn(this));
    const finish = this.phaseOf('finish', () => {
      if (!builder.inGroups) return;
      builder.loop(graph.one, lastOf(this), (who) =>
        builder.emit({
          kind: 'count',
          column: graph.plus(who, columns - 1),
          amount: graph.select(stands(this, who, this.top()), graph.one, graph.zero),
        }),
      );
    });
    if (variables.stale) return undefined;
    const code = {
      inGroups: builder.inGroups,
      firstB: builder.inGroups ? spanOf(this, this.graph.one, 'foes')[0] : undefined,
      start,
      stalemate: graph.no,
      round: [...reset, ...round],
      finish,
      columns,
      noted: this.noted,
    };
    const stalemate = this.stalemateOf(code);
    if (
      stalemate.rolls ||
      [...statementsOf(finish)].some((statement) => nodesOf(statement).some(({ rolls }) => rolls))
    )
      throw new RuleError(
        SITE,
        '`stalemate` and `finish` roll no dice, but a table entry that they read does',
      );
    const whole = { ...code, start: [...variables.begin(), ...start], stalemate };
    return day ? withinDay(this, day, whole) : whole;
  }

  /**
   * A ruleset's `outOfAttacks` asks whether anyone has an attack left. By the book that settles it, but house rules
   * and conditions can bring an attack back, or hold one back for ever. Then the whole round is looked into.
   */
  private stalemateOf(code: Code): Node {
    const { graph, builder, program } = this;
    this.phase = 'round';
    this.roundsAhead = 1;
    this.worked.clear();
    const spent = columnOf(program.counts, 'spent');
    const isEvent = (column: number): boolean =>
      column < 2 * program.counts.length && column >> 1 !== spent >> 1;
    const outlook = (): Node =>
      nothingCanHappen(graph, prune(withTacticsInlined(code)), {
        round: graph.variable(this.round.key),
        nextRound: this.roundNow(),
        order: graph.variable(turnOrder(this).key, true),
        attacks: this.attacks,
        targets: this.targets,
        temporaries: builder.keptIn,
        last: lastOf(this),
        member: ANYONE,
        fresh: () => builder.fresh(),
        isEvent,
      });
    const isByTheBook =
      this.isByTheBook &&
      !builder.hasMixes &&
      !program.hasHouseRules &&
      program.meaningOf('outOfAttacks', ENGINE);
    // A game would ask at every outcome, and a duel in which nothing can happen is a draw whether or not it ends.
    const ifCheap = (node: Node): Node => (this.isGame && node.size > CHEAP ? graph.no : node);
    this.outlook = isByTheBook ? undefined : () => ifCheap(outlook());
    const { node } = this.plain(named('stalemate'), this.top());
    builder.spend(SITE, node.size >> 2);
    return node;
  }

  formula(name: string): Code {
    const { graph, builder } = this;
    const { one, zero } = graph;
    this.roundsAhead = 1;
    const meant = (key: string): Node => graph.get(graph.cell, 'meant', key);
    const fixed = (key: string): Node => graph.constant(builder.decide(meant(key)));
    const [attacker, target] = ['attacker', 'target'].map((key) =>
      builder.inGroups ? builder.number(meant(key), ANYONE) : fixed(key),
    ) as [Node, Node];
    const turn = {
      attacker,
      target,
      attack: fixed('attacks'),
      defense: fixed('defenses'),
      owner: attacker,
      number: one,
    };
    const value = this.plain(isName(name) ? named(name) : parseFormula({ text: name, name }), {
      ...this.top(),
      locals: new Map([['me', combatant(attacker)]]),
      turn,
    });
    const { node } = value;
    builder.spend(SITE, node.size >> 2);
    const result: Statement = this.takesMeans
      ? { kind: 'say', text: show(this, value) }
      : { kind: 'count', column: zero, amount: node.type === 'flag' ? graph.select(node, one, zero) : node };
    return this.beforeDuel([result]);
  }

  answers(questions: readonly Expression[]): Code {
    const { graph, builder } = this;
    const { zero, one } = graph;
    this.roundsAhead = 1;
    const ask = (question: Expression, attacker: Node): void => {
      const target = firstFoe(this, attacker, this.top());
      const turn = { attacker, target, attack: zero, defense: zero, owner: attacker, number: one };
      const scope = { ...this.top(), locals: new Map([['me', combatant(attacker)]]), turn };
      builder.emit({ kind: 'say', text: show(this, this.plain(question, scope)) });
    };
    const { block } = builder.nested(() => {
      for (const question of questions) {
        if (builder.inGroups) builder.loop(one, lastOf(this), (who) => ask(question, who));
        else for (const who of [1, 2]) ask(question, graph.constant(who));
      }
    });
    return this.beforeDuel(block);
  }

  private beforeDuel(statements: Block): Code {
    return {
      inGroups: this.builder.inGroups,
      start: [...this.variables.begin(), ...statements],
      stalemate: this.graph.yes,
      round: [],
      finish: [],
      columns: 1,
      noted: this.noted,
    };
  }

  private top(): Scope {
    return topScope(this.graph, SITE);
  }

  private phaseOf(phase: Phase, first?: () => void): Block {
    this.phase = phase;
    return this.builder.nested(() => {
      first?.();
      const scope = this.top();
      if (phase !== 'finish') announce(this, phase === 'start' ? 'the duel begins' : 'a round begins', scope);
      runStep(this, named(phase), scope);
      if (phase === 'start') endSurprise(this, scope);
      else if (phase === 'finish') announce(this, 'the duel ends', scope);
      else if (!this.hasRoundEnded) endRound(this, scope, !this.program.events.marksRoundEnd);
    }).block;
  }
}
