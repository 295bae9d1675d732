// A combatant's tactics: their modes, their lines, and the strategy of its mix that a duel has drawn.

import type { ModeTable } from '../../fields.js';
import { LIMITS } from '../../limits.js';
import type { Layout, LineRoom } from '../mix-data.js';
import { readLayout, widest } from '../mix-data.js';
import type { Node, Range } from '../node.js';
import { BY_CELL, rangeOf } from '../node.js';
import { ANYONE } from './builder.js';
import { combatant, dataOf, firstFoe, isSomeone, lastOf } from './combatants.js';
import { atAddress } from './dice.js';
import type { List, Pass, Plain, Scope } from './pass.js';
import { topScope } from './pass.js';
import { joined, show } from './replay.js';
import { termAt } from './secrets.js';

const COUNT: Range = { low: 0, high: Infinity };
const YES_OR_NO = rangeOf([0, 1]);
const THRESHOLD: Range = { low: -LIMITS.gameNumber, high: LIMITS.gameNumber };
const upTo = (length: number): number[] => [...Array(length).keys()];
const weightRange = (total: number): Range => ({ low: 0, high: total, fraction: total === Infinity });

/** The most that a number of a combatant's mix is, for anyone that `who` can be. */
function mostOf(pass: Pass, who: Node, key: 'room' | 'total'): number {
  const { builder } = pass;
  return Math.max(...(builder.outcomes(builder.number(dataOf(pass, who, 'mix', key), COUNT)) as number[]));
}

const hasMix = (pass: Pass, who: Node): boolean => pass.builder.hasMixes && mostOf(pass, who, 'room') > 1;

/** The weight of each strategy of a combatant's mix. Without a mix it has one. */
export function strategiesOf(pass: Pass, who: Node): Node[] {
  if (!hasMix(pass, who)) return [pass.graph.one];
  return upTo(mostOf(pass, who, 'room')).map((at) =>
    pass.builder.number(dataOf(pass, who, 'mix', 'weights', at), weightRange(Infinity)),
  );
}

/** Which strategy of its mix a combatant has drawn. */
function drawnBy(pass: Pass, whose: Node, { site }: Scope): Node {
  const { graph, builder } = pass;
  const drawsWith = (who: Node): Node =>
    builder.inGroups ? builder.number(dataOf(pass, who, 'drawsWith'), { ...ANYONE, low: 0 }) : who;
  const start = (who: Node): Node => {
    const [room, total] = [mostOf(pass, who, 'room'), mostOf(pass, who, 'total')];
    if (room < 2) return graph.zero;
    const draws = graph.equal(who, drawsWith(who));
    const weights = upTo(room).map((at) =>
      graph.select(
        draws,
        builder.number(dataOf(pass, who, 'mix', 'weights', at), weightRange(total)),
        graph.zero,
      ),
    );
    const scope = {
      ...topScope(graph, site),
      dice: { name: 'play', owner: who },
      starting: { name: 'play', who },
    };
    const drawn = atAddress(pass, scope, { position: 0 }, (address) =>
      graph.make('pick', total, [address, ...weights], 'number', rangeOf(upTo(room + 1))),
    );
    return graph.make(
      'among',
      undefined,
      [graph.extreme('min', drawn, graph.constant(room - 1))],
      'number',
      rangeOf(upTo(room)),
    );
  };
  return pass.variables.first({ key: 'strategy', each: true, start }, drawsWith(whose));
}

function ofStrategy({ graph }: Pass, list: Node, strategy: Node): Node {
  return graph.get(
    list,
    strategy.op === 'constant' ? strategy : graph.at(graph.constant(upTo(strategy.high + 1)), strategy),
  );
}

/** One of a tactic's lines. */
export interface LineNodes extends LineRoom {
  readonly holds: Node;
  /** Its modes, where 0 is none or an empty slot. */
  readonly picks: readonly Node[];
  /** For a line that `total` or `byMerit` says can pick in that way. */
  weights(): Node[];
  isByMerit(): Node;
}

/** The tactic that a combatant has for one of its choices. In a group, its code has room for that of anyone. */
export class TacticNodes {
  private readonly layouts: readonly Layout[];
  readonly room: readonly LineRoom[];
  /** Its lines depend on the strategy that a duel draws. */
  readonly isDrawn: boolean;

  constructor(
    private readonly pass: Pass,
    private readonly who: Node,
    private readonly key: string,
    private readonly scope: Scope,
  ) {
    const texts = pass.builder.outcomes(this.data(who, 'layout')) as (string | undefined)[];
    this.layouts = texts.flatMap((text) => (text === undefined ? [] : readLayout(text)));
    this.room = widest(this.layouts.map(({ lines }) => lines));
    this.isDrawn = !pass.isGame && this.layouts.some(({ isDrawn }) => isDrawn);
  }

  /** Whether its answer can change within a duel. */
  get readsState(): boolean {
    return this.layouts.some(({ tests, formulas }) => tests.length + formulas.length > 0);
  }

  /** Its different modes, in its order. Where combatants differ, a shorter list is filled up with none. */
  get options(): Node[] {
    const { pass, layouts } = this;
    const { graph, builder } = pass;
    const slots = this.room.reduce((sum, { width }) => sum + width, 0);
    const most = Math.max(0, ...layouts.map(({ modes }) => modes.length));
    const fixed = (index: number): Node =>
      this.settled(builder.number(graph.get(this.data(this.who, 'modes'), index), COUNT));
    if (!this.isDrawn) return upTo(most).map(fixed);
    return upTo(Math.min(slots, most)).map((index) =>
      graph.select(this.isDrawnBy(this.who), this.number(`option ${index}`, this.modeRange), fixed(index)),
    );
  }

  /** The same modes in any order, where the code for that is shorter. */
  unordered(table: ModeTable): List | undefined {
    const { pass } = this;
    if (!this.isDrawn || pass.builder.inGroups || this.who.op !== 'constant') return undefined;
    const all = this.listed('modes').map((position) => pass.graph.constant(position));
    const holds = ({ low }: Node): Node => pass.graph.above(this.number(`has ${low}`, YES_OR_NO));
    return { ...listOfModes(pass, all, table), holds };
  }

  get lines(): LineNodes[] {
    const { graph, builder } = this.pass;
    return this.room.map((room, at) => {
      const weightOf = (slot: number): Node => {
        const [part, range] = [`weight ${at} ${slot}`, weightRange(room.total!)];
        // Weights stay the cell's numbers, so that cells which differ only in them share their code.
        return this.isDrawn && !range.fraction
          ? this.number(part, range)
          : builder.number(this.entry(this.who, part), range);
      };
      return {
        ...room,
        holds: this.holds(at),
        picks: upTo(room.width).map((slot) => this.number(`pick ${at} ${slot}`, this.modeRange)),
        weights: () => upTo(room.width).map(weightOf),
        isByMerit: () => builder.flag(graph.above(this.number(`by merit ${at}`, YES_OR_NO))),
      };
    });
  }

  /** For a choice that is no mode. `plain` is what the sheet gives, and `numberOf` makes a number of a formula's value. */
  answer(least: number, plain: Node, numberOf: (value: Plain) => Node): Node {
    const { graph, builder } = this.pass;
    if (this.layouts.length === 0) return plain;
    const most = Math.max(...this.layouts.map((each) => each.most!));
    const range = { low: Math.min(0, least), high: most };
    const formulas = this.listed('formulas');
    const amount = upTo(this.room.length)
      .map((at) => ({
        holds: at === this.room.length - 1 ? graph.yes : this.holds(at),
        pick: this.term(
          () => this.number(`formula ${at}`, rangeOf([0, ...formulas])),
          formulas,
          this.number(`pick ${at} 0`, range),
          numberOf,
        ),
      }))
      .reduceRight((rest, { pick, holds }) => graph.select(holds, pick, rest), graph.zero);
    const within = graph.extreme(
      'min',
      graph.extreme('max', amount, graph.constant(least)),
      graph.constant(most),
    );
    const isPlain = graph.apply('same', [this.data(this.who, 'layout'), graph.constant(undefined)], 'flag');
    return graph.select(builder.flag(isPlain), plain, within);
  }

  private holds(at: number): Node {
    const { graph } = this.pass;
    const [tests, matches] = [this.listed('tests'), this.listed('matches')];
    if (tests.length === 0 && !this.isDrawn) return graph.yes;
    const chosen = (): Node => this.number(`term ${at}`, rangeOf([0, ...tests, ...matches]));
    const least = this.number(`least ${at}`, THRESHOLD);
    const isBelow = graph.above(
      least,
      this.term(chosen, tests, graph.zero, ({ node }) => node),
    );
    const fails = this.term(chosen, matches, isBelow, ({ node }) => graph.not(graph.equal(node, least)));
    return graph.equal(fails, graph.above(this.number(`not ${at}`, YES_OR_NO)));
  }

  /** What `read` makes of the term that is chosen, if that is at one of these positions. */
  private term(
    chosen: () => Node,
    positions: readonly number[],
    otherwise: Node,
    read: (value: Plain) => Node,
  ): Node {
    const { pass, who, scope } = this;
    const { graph } = pass;
    if (positions.length === 0) return otherwise;
    const foe = foeOf(pass, who, scope);
    const number = chosen();
    return positions.reduce((rest, position) => {
      const isChosen = graph.is(number, position);
      return isChosen === graph.no
        ? rest
        : graph.select(isChosen, read(termAt(pass, position, who, foe, scope)), rest);
    }, otherwise);
  }

  private listed(part: 'tests' | 'matches' | 'formulas' | 'modes'): number[] {
    return [...new Set(this.layouts.flatMap((each) => each[part]))].sort((left, right) => left - right);
  }

  private get modeRange(): Range {
    return rangeOf([0, ...this.listed('modes')]);
  }

  private data(who: Node, ...keys: string[]): Node {
    return dataOf(this.pass, who, 'mix', 'choices', this.key, ...keys);
  }

  private isDrawnBy(who: Node): Node {
    const { graph, builder } = this.pass;
    return builder.flag(graph.apply('flag', [this.data(who, 'isDrawn')], 'flag'));
  }

  private entry(who: Node, part: string): Node {
    const { pass, scope } = this;
    const { graph } = pass;
    if (!this.layouts.some(({ isDrawn }) => isDrawn)) return this.first(who, part);
    const drawn = pass.isGame ? graph.constant(scope.strategy ?? 0) : drawnBy(pass, who, scope);
    return ofStrategy(
      pass,
      this.data(who, 'numbers', part),
      graph.select(this.isDrawnBy(who), drawn, graph.zero),
    );
  }

  private first(who: Node, part: string): Node {
    return this.pass.graph.get(this.data(who, 'numbers', part), 0);
  }

  /** Where a duel draws it, it is looked up once a duel, and the code owes nothing to its value. */
  private number(part: string, range: Range): Node {
    const { builder, variables } = this.pass;
    const start = (who: Node): Node => builder.number(this.entry(who, part), range);
    if (!this.isDrawn) return this.settled(start(this.who));
    const key = `${this.key} ${part} ${range.values ?? range.high}`;
    return variables.first({ key, each: true, start }, this.who);
  }

  /** A number of the cell, built into the code. In a group, only the values that it can have are. */
  private settled(number: Node): Node {
    const { graph, builder } = this.pass;
    if (number.stage <= BY_CELL || !builder.inGroups)
      return builder.among(builder.cases(number), (value) => graph.constant(value));
    const values = (builder.outcomes(number) as number[]).toSorted((left, right) => left - right);
    return values.length === 1 ? graph.constant(values[0]) : builder.number(number.args[0]!, rangeOf(values));
  }
}

/** To an attacker its target, and to anyone else in a turn the attacker. */
function foeOf(pass: Pass, who: Node, scope: Scope): Node {
  const { attacker, target } = scope.turn;
  if (!pass.builder.inGroups || !attacker || !target) return firstFoe(pass, who, scope);
  return pass.graph.select(pass.graph.equal(who, attacker), target, attacker);
}

export const listOfModes = (pass: Pass, nodes: readonly Node[], table: ModeTable): List => ({
  kind: 'list',
  members: nodes.map((node): Plain => ({ kind: 'mode', table, node })),
  holds: (mode) => isSomeone(pass, mode),
  none: { kind: 'mode', table, node: pass.graph.zero },
});

export function modesOf(pass: Pass, who: Node, key: string, table: ModeTable, scope: Scope): List {
  const tactic = new TacticNodes(pass, who, key, scope);
  return { ...listOfModes(pass, tactic.options, table), unordered: tactic.unordered(table) };
}

/** The defenses that a combatant's conditions allow just now. */
export function allowedDefenses(pass: Pass, who: Node, scope: Scope): List {
  const { graph } = pass;
  const tactic = new TacticNodes(pass, who, 'defense', scope);
  if (pass.isGame && hasMix(pass, who)) return listOfModes(pass, tactic.options, 'defenses');
  let isReached = graph.yes;
  const allowed = tactic.lines.flatMap(({ picks, holds }) => {
    const modes = picks.map((pick) => graph.select(graph.and(isReached, holds), pick, graph.zero));
    isReached = graph.and(isReached, graph.not(graph.and(holds, isNone(pass, picks))));
    return modes;
  });
  return listOfModes(
    pass,
    allowed.filter((mode) => mode !== graph.zero),
    'defenses',
  );
}

const isNone = ({ graph }: Pass, picks: readonly Node[]): Node =>
  picks.reduce((all, pick) => graph.and(all, graph.is(pick, 0)), graph.yes);

/** For a replay, which strategy each combatant with a mix has drawn. */
export function tellStrategies(pass: Pass, scope: Scope): void {
  const { graph, builder } = pass;
  const tell = (who: Node): void => {
    if (!hasMix(pass, who)) return;
    const words = ofStrategy(pass, dataOf(pass, who, 'mix', 'words'), drawnBy(pass, who, scope));
    const text = joined(pass, show(pass, combatant(who)), ' draws a tactic: it ', words, '.');
    const room = builder.number(dataOf(pass, who, 'mix', 'room'), COUNT);
    builder.when(builder.flag(graph.above(room, graph.one)), () => builder.emit({ kind: 'say', text }));
  };
  if (!builder.hasMixes) return;
  if (builder.inGroups) builder.loop(graph.one, lastOf(pass), tell);
  else for (const who of [1, 2]) tell(graph.constant(who));
}
