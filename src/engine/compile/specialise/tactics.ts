// A combatant's tactics: their modes, their lines, and the strategy of its mix that a duel has drawn.

import type { FieldOf, ModeTable } from '../../fields.js';
import { LIMITS } from '../../limits.js';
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
const YES_OR_NO: Range = { low: 0, high: 1 };
const upTo = (length: number): number[] => [...Array(length).keys()];

/** The most that some number of a combatant's data is, for anyone that `who` can be. */
function mostOf(pass: Pass, who: Node, ...keys: string[]): number {
  const { builder } = pass;
  return Math.max(...(builder.outcomes(builder.number(dataOf(pass, who, ...keys), COUNT)) as number[]));
}

/** All the numbers that such a list with commas has. */
function listedIn(pass: Pass, who: Node, ...keys: string[]): number[] {
  const lists = pass.builder.outcomes(dataOf(pass, who, ...keys)) as (string | undefined)[];
  return [...new Set(lists.flatMap((list) => (list ? list.split(',').map(Number) : [])))].sort(
    (x, y) => x - y,
  );
}

const hasMix = (pass: Pass, who: Node): boolean =>
  pass.builder.hasMixes && mostOf(pass, who, 'mix', 'room') > 1;

/** The weight of each strategy of a combatant's mix. Without a mix it has one. */
export function strategiesOf(pass: Pass, who: Node): Node[] {
  if (!hasMix(pass, who)) return [pass.graph.one];
  return upTo(mostOf(pass, who, 'mix', 'room')).map((at) =>
    pass.builder.number(dataOf(pass, who, 'mix', 'weights', at), { ...COUNT, fraction: true }),
  );
}

/** Which strategy of its mix a combatant has drawn. */
function drawnBy(pass: Pass, whose: Node, { site }: Scope): Node {
  const { graph, builder } = pass;
  const drawsWith = (who: Node): Node =>
    builder.inGroups ? builder.number(dataOf(pass, who, 'drawsWith'), { ...ANYONE, low: 0 }) : who;
  const start = (who: Node): Node => {
    const [room, total] = ['room', 'total'].map((key) => mostOf(pass, who, 'mix', key)) as [number, number];
    if (room < 2) return graph.zero;
    const range = { low: 0, high: total, fraction: total === Infinity };
    const draws = graph.equal(who, drawsWith(who));
    const weights = upTo(room).map((at) =>
      graph.select(draws, builder.number(dataOf(pass, who, 'mix', 'weights', at), range), graph.zero),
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

function ofStrategy(pass: Pass, list: Node, who: Node, scope: Scope): Node {
  const { graph } = pass;
  const drawn = drawnBy(pass, who, scope);
  return graph.get(
    list,
    drawn.op === 'constant' ? drawn : graph.at(graph.constant(upTo(drawn.high + 1)), drawn),
  );
}

/** One of a choice's numbers. In a mix it is looked up once a duel, and the code owes nothing to its value. */
function numberOf(pass: Pass, whose: Node, key: string, part: string, range: Range, scope: Scope): Node {
  const { graph, builder } = pass;
  const listOf = (who: Node): Node => dataOf(pass, who, 'mix', 'choices', key, 'numbers', part);
  if (!hasMix(pass, whose) || pass.isGame)
    return builder.among(
      builder.cases(builder.number(graph.get(listOf(whose), scope.strategy ?? 0), range)),
      (value) => graph.constant(value),
    );
  const start = (who: Node): Node => builder.number(ofStrategy(pass, listOf(who), who, scope), range);
  const name = `${key} ${part} ${range.values ?? range.high}`;
  return pass.variables.first({ key: name, each: true, start }, whose);
}

const linesIn = (pass: Pass, who: Node, key: string): number =>
  pass.builder.hasMixes ? mostOf(pass, who, 'mix', 'choices', key, 'lines') : 0;

const modeRange = (pass: Pass, who: Node, key: string): Range =>
  rangeOf([0, ...listedIn(pass, who, 'tactics', key, 'listed')]);

/** The modes of a tactic, in its order. Where combatants differ, a shorter list is filled up with none. */
export function optionsOf(pass: Pass, who: Node, key: string, scope: Scope): Node[] {
  const { graph, builder } = pass;
  const options = dataOf(pass, who, 'tactics', key, 'options');
  const lengths = builder.outcomes(
    graph.apply('lengthOf', [options], { low: 0, high: LIMITS.modesInTactic }),
  ) as number[];
  const fixed = (index: number): Node => {
    const option = builder.number(graph.get(options, index), COUNT);
    if (option.stage === BY_CELL || !builder.inGroups)
      return builder.among(builder.cases(option), (value) => graph.constant(value));
    const values = (builder.outcomes(option) as number[]).toSorted((left, right) => left - right);
    return values.length === 1 ? graph.constant(values[0]) : builder.number(option.args[0]!, rangeOf(values));
  };
  const lines = hasMix(pass, who) && !pass.isGame ? linesIn(pass, who, key) : 0;
  if (lines === 0) return upTo(Math.max(...lengths)).map(fixed);
  const kinds = builder.cases(dataOf(pass, who, 'tactics', key, 'kind'));
  const drawn = (index: number): Node =>
    index < lines
      ? numberOf(pass, who, key, `option ${index}`, modeRange(pass, who, key), scope)
      : graph.zero;
  return upTo(Math.min(kinds.length > 1 ? Infinity : lines, Math.max(...lengths))).map((index) =>
    builder.among(kinds, (kind) => (kind === 'lines' ? drawn : fixed)(index)),
  );
}

export const listOfModes = (pass: Pass, nodes: readonly Node[], table: ModeTable): List => ({
  kind: 'list',
  members: nodes.map((node): Plain => ({ kind: 'mode', table, node })),
  holds: (mode) => isSomeone(pass, mode),
  none: { kind: 'mode', table, node: pass.graph.zero },
});

export function modesOf(pass: Pass, who: Node, key: string, table: ModeTable, scope: Scope): List {
  const { graph, builder } = pass;
  const list = listOfModes(pass, optionsOf(pass, who, key, scope), table);
  if (
    builder.inGroups ||
    pass.isGame ||
    !hasMix(pass, who) ||
    linesIn(pass, who, key) === 0 ||
    who.op !== 'constant'
  )
    return list;
  const all = listedIn(pass, who, 'tactics', key, 'listed').map((position) => graph.constant(position));
  const holds = ({ low }: Node): Node =>
    graph.above(numberOf(pass, who, key, `has ${low}`, YES_OR_NO, scope));
  return { ...list, unordered: { ...listOfModes(pass, all, table), holds } };
}

/** To an attacker its target, and to anyone else in a turn the attacker. */
function foeOf(pass: Pass, who: Node, scope: Scope): Node {
  const { attacker, target } = scope.turn;
  if (!pass.builder.inGroups || !attacker || !target) return firstFoe(pass, who, scope);
  return pass.graph.select(pass.graph.equal(who, attacker), target, attacker);
}

interface LineNodes {
  readonly pick: Node;
  readonly holds: Node;
}

/** For the lines of a tactic, or with `amounts` of a choice that is a number. */
export function linesOf(pass: Pass, who: Node, key: string, scope: Scope, amounts?: Range): LineNodes[] {
  const { graph } = pass;
  const foe = foeOf(pass, who, scope);
  const termOf = (part: string, among: 'tests' | 'formulas', otherwise: Node): Node => {
    const positions = listedIn(pass, who, 'mix', 'choices', key, among);
    if (positions.length === 0) return otherwise;
    const chosen = numberOf(pass, who, key, part, rangeOf([0, ...positions]), scope);
    return positions.reduce((rest, position) => {
      const isChosen = graph.is(chosen, position);
      return isChosen === graph.no
        ? rest
        : graph.select(isChosen, termAt(pass, position, who, foe, scope), rest);
    }, otherwise);
  };
  return upTo(linesIn(pass, who, key)).map((line) => {
    const number = (part: string, range: Range): Node =>
      numberOf(pass, who, key, `${part} ${line}`, range, scope);
    const least = number('least', { low: -LIMITS.gameNumber, high: LIMITS.gameNumber });
    const isBelow = graph.above(least, termOf(`term ${line}`, 'tests', graph.zero));
    return {
      pick: amounts
        ? termOf(`formula ${line}`, 'formulas', number('pick', amounts))
        : number('pick', modeRange(pass, who, key)),
      holds: graph.equal(isBelow, graph.above(number('below', YES_OR_NO))),
    };
  });
}

const byLines = (pass: Pass, who: Node, key: string): Node =>
  pass.builder.flag(
    pass.graph.above(pass.builder.number(dataOf(pass, who, 'mix', 'choices', key, 'lines'), COUNT)),
  );

/** The defenses that a combatant's conditions allow just now. */
export function allowedDefenses(pass: Pass, who: Node, scope: Scope): List {
  const { graph } = pass;
  const options = optionsOf(pass, who, 'defense', scope);
  if (linesIn(pass, who, 'defense') === 0 || (pass.isGame && hasMix(pass, who)))
    return listOfModes(pass, options, 'defenses');
  let isOpen = byLines(pass, who, 'defense');
  const others = options.map((option) => graph.select(isOpen, graph.zero, option));
  const allowed = linesOf(pass, who, 'defense', scope).map(({ pick, holds }) => {
    const mode = graph.select(graph.and(isOpen, holds), pick, graph.zero);
    isOpen = graph.and(isOpen, graph.not(graph.and(holds, graph.is(pick, 0))));
    return mode;
  });
  return listOfModes(
    pass,
    [...others, ...allowed].filter((mode) => mode !== graph.zero),
    'defenses',
  );
}

/** A choice that is a number, such as a stack. `plain` is what the sheet gives. */
export function amountChosen(
  pass: Pass,
  who: Node,
  key: string,
  { min }: FieldOf<'integer'>,
  plain: Node,
  scope: Scope,
): Node {
  const { graph } = pass;
  if (linesIn(pass, who, key) === 0) return plain;
  const most = mostOf(pass, who, 'mix', 'choices', key, 'most');
  const amount = linesOf(pass, who, key, scope, { low: Math.min(0, min), high: most })
    .map((line, index, { length }) => (index === length - 1 ? { ...line, holds: graph.yes } : line))
    .reduceRight((rest, { pick, holds }) => graph.select(holds, pick, rest), graph.zero);
  const within = graph.extreme(
    'min',
    graph.extreme('max', amount, graph.constant(min)),
    graph.constant(most),
  );
  return graph.select(byLines(pass, who, key), within, plain);
}

/** For a replay, which strategy each combatant with a mix has drawn. */
export function tellStrategies(pass: Pass, scope: Scope): void {
  const { graph, builder } = pass;
  const tell = (who: Node): void => {
    if (!hasMix(pass, who)) return;
    const words = ofStrategy(pass, dataOf(pass, who, 'mix', 'words'), who, scope);
    const text = joined(pass, show(pass, combatant(who)), ' draws a tactic: it ', words, '.');
    const room = builder.number(dataOf(pass, who, 'mix', 'room'), COUNT);
    builder.when(builder.flag(graph.above(room, graph.one)), () => builder.emit({ kind: 'say', text }));
  };
  if (!builder.hasMixes) return;
  if (builder.inGroups) builder.loop(graph.one, lastOf(pass), tell);
  else for (const who of [1, 2]) tell(graph.constant(who));
}
