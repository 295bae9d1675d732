// `choose attack` and `choose defense`: following a tactic.

import { hashOf } from '../../dice/hash.js';
import type { StatementOf } from '../../language/syntax.js';
import { RuleError } from '../../language/syntax.js';
import type { Node } from '../node.js';
import { INT32, rangeOf } from '../node.js';
import { isSomeone, lastMode } from './combatants.js';
import { beginSecrets, decide } from './decisions.js';
import { atAddress } from './dice.js';
import { workLine } from './lines.js';
import type { Pass, Scope } from './pass.js';
import type { LineNodes } from './tactics.js';
import { TacticNodes } from './tactics.js';
import { countDefense } from './uses.js';

/** The places where attacks begin are told apart by so many numbers. Two that share one are counted together. */
const PLACES = 127;

/** From here on, the dice of formulas and tables are a new attack's. */
export function beginAttack(pass: Pass, scope: Scope): void {
  const { graph, builder } = pass;
  const { turn } = scope;
  beginSecrets(pass, scope, 'attack');
  const place = 1 + ((hashOf(`${scope.within!.definition.name}${scope.path}`) >>> 0) % PLACES);
  const counted = pass.timesOf(`attack ${place}`, turn.attacker!, scope);
  turn.owner = turn.attacker!;
  turn.number = counted ? builder.keep(graph.sum([[counted.sofar, PLACES]], place)) : graph.constant(place);
  turn.defense = graph.zero;
  turn.isAnswered = false;
  if (counted) pass.variables.set(counted.times, graph.plus(counted.sofar, 1), turn.attacker);
}

export function choose(pass: Pass, statement: StatementOf<'choose'>, scope: Scope): void {
  const { graph, builder } = pass;
  const { name, where } = statement;
  const { turn } = scope;
  if (name === 'attack') beginAttack(pass, scope);
  else if (builder.hasOpen || (builder.terms > 0 && turn.number.high > 0))
    builder.when(graph.not(graph.above(turn.number)), () => beginSecrets(pass, scope, 'choice'));
  const who = name === 'attack' ? turn.attacker! : turn.target!;
  const isUsable = (option: Node): Node =>
    graph.and(
      builder.flag(isSomeone(pass, option)),
      where ? pass.plain(where, { ...scope, turn: { ...turn, [name]: option } }).node : graph.yes,
    );
  /** When it comes to any mode. */
  let isAny = graph.no;
  const chosen = decide(
    pass,
    {
      who,
      key: name,
      table: name === 'attack' ? 'attacks' : 'defenses',
      typed: (one, inner) => {
        const { answer, any } = byTactic(pass, statement, one, isUsable, inner);
        isAny = graph.or(isAny, any);
        return answer;
      },
      open: (one) => {
        const modes = new TacticNodes(pass, one, name, scope).options;
        const legal = modes.map((mode) => builder.keep(isUsable(mode)));
        isAny = legal.reduce((any, each) => graph.or(any, each), isAny);
        return { options: [0, ...modes.map(({ low }) => low)], legal: [graph.yes, ...legal] };
      },
      address: () =>
        atOwnAddress(pass, `${name} chosen`, who, scope, (address) =>
          graph.make('slot', undefined, [address], 'number', INT32),
        ),
    },
    scope,
  );
  if (name === 'attack' && chosen.op === 'variable') pass.attacks.set(chosen.detail, isAny);
  turn[name as 'attack' | 'defense'] = chosen;
  turn.isAnswered = name === 'defense';
  if (name === 'defense') countDefense(pass, who, chosen);
  remember(pass, name as 'attack' | 'defense', who, chosen);
}

/** A cell pays for `lastAttack` and `lastDefense` only if something may read them. */
const isRemembered = ({ builder, program }: Pass): boolean => builder.terms > 0 || program.readsLastModes;

function remember(pass: Pass, name: 'attack' | 'defense', who: Node, mode: Node): void {
  if (isRemembered(pass)) pass.variables.set(lastMode(pass, name), mode, who);
}

/** For `defense = …`. A defense that the rules give is seen like one that was chosen. */
export function meet(pass: Pass, defense: Node, { turn }: Scope): void {
  turn.isAnswered = true;
  if (isRemembered(pass))
    pass.builder.when(isSomeone(pass, defense), () => remember(pass, 'defense', turn.target!, defense));
}

function atOwnAddress(
  pass: Pass,
  name: string,
  who: Node,
  outer: Scope,
  read: (address: Node) => Node,
): Node {
  const [node] = workLine(pass, { ...outer, dice: { name, owner: who, isOfTurn: true } }, (scope) => [
    atAddress(pass, { ...scope, shown: undefined }, { position: 0 }, read),
  ]);
  return node!;
}

/** What a line picks, where `isTaken` says that it is followed, and whether that may be a mode. */
interface Picked {
  readonly isTaken: Node;
  readonly mode: Node;
  readonly any: Node;
}

function byTactic(
  pass: Pass,
  { name, by }: StatementOf<'choose'>,
  who: Node,
  isUsable: (option: Node) => Node,
  outer: Scope,
): { readonly answer: Node; readonly any: Node } {
  const { graph, builder } = pass;
  const tactic = new TacticNodes(pass, who, name, outer);
  const anyOf = (flags: readonly Node[]): Node => flags.reduce((any, each) => graph.or(any, each), graph.no);

  const kept = new Map<Node, Node>();
  const keptUsable = (mode: Node): Node => {
    if (!kept.has(mode)) kept.set(mode, builder.keep(isUsable(mode)));
    return kept.get(mode)!;
  };
  /** It is quicker to ask once of each mode than of each line that a duel has drawn. */
  const usable = (pick: Node, ask: (mode: Node) => Node): Node =>
    tactic.isDrawn
      ? builder.among(
          pick.values!.map((value) => ({ value, when: graph.is(pick, value) })),
          (value) => keptUsable(graph.constant(value)),
        )
      : ask(pick);

  const byWeight = (line: LineNodes, canUse: readonly Node[], when: Node): Picked => {
    const { picks, total } = line;
    const given = line.weights();
    // `none` can always be picked, and an empty slot has no weight.
    const open = picks.map((pick, slot) => graph.or(graph.is(pick, 0), canUse[slot]!));
    const weights = given.map((weight, slot) =>
      graph.select(graph.and(when, open[slot]!), weight, graph.zero),
    );
    const positions = rangeOf([...Array(weights.length + 1).keys()]);
    const position = builder.keep(
      atOwnAddress(pass, name, who, outer, (address) =>
        graph.make('pick', total!, [address, ...weights], 'number', positions),
      ),
    );
    const isSure = when === graph.yes && canUse.includes(graph.yes);
    const mode = picks.reduceRight(
      (rest, pick, slot) =>
        isSure && slot === picks.length - 1 ? pick : graph.select(graph.is(position, slot), pick, rest),
      graph.zero,
    );
    const mayPass = picks.map((pick, slot) =>
      graph.and(graph.is(pick, 0), pick.low > 0 ? graph.no : builder.flag(graph.above(given[slot]!))),
    );
    return { isTaken: anyOf([...canUse, ...mayPass]), mode, any: anyOf(canUse) };
  };

  const byMerit = ({ picks }: LineNodes, canUse: readonly Node[]): Picked => {
    if (by === undefined)
      throw new RuleError(outer.site, 'these rules do not say what `counter` should weigh here');
    let [best, most] = [graph.zero, graph.zero];
    for (const [slot, pick] of picks.entries()) {
      const merit = builder.keep(pass.plain(by, { ...outer, turn: { ...outer.turn, [name]: pick } }).node);
      const better = builder.keep(
        graph.and(canUse[slot]!, graph.or(graph.is(best, 0), graph.above(merit, most))),
      );
      [best, most] = [
        builder.keep(graph.select(better, pick, best)),
        builder.keep(graph.select(better, merit, most)),
      ];
    }
    // A line of `none` may share its code.
    return { isTaken: anyOf([graph.is(picks[0]!, 0), ...canUse]), mode: best, any: anyOf(canUse) };
  };

  const picked = (line: LineNodes, when: Node): Picked => {
    const [first] = line.picks as [Node];
    if (line.width === 1) {
      const isTaken = graph.or(graph.is(first, 0), usable(first, isUsable));
      return { isTaken, mode: first, any: isSomeone(pass, first) };
    }
    const canUse = line.picks.map((pick) => usable(pick, keptUsable));
    if (line.total === undefined) return byMerit(line, canUse);
    if (!line.byMerit) return byWeight(line, canUse, when);
    const isByMerit = line.isByMerit();
    const [one, other] = [
      byMerit(line, canUse),
      byWeight(line, canUse, graph.and(when, graph.not(isByMerit))),
    ];
    const either = (part: keyof Picked): Node => graph.select(isByMerit, one[part], other[part]);
    return { isTaken: either('isTaken'), mode: either('mode'), any: one.any };
  };

  // A line that is not reached draws nothing, which spares the exact engine its branches.
  let isReached = graph.yes;
  const lines = tactic.lines.map((line, at, { length }) => {
    const own = picked(line, graph.and(isReached, line.holds));
    // Several modes come to none by themselves, which will do for the last line.
    const isTaken = line.width > 1 && at === length - 1 ? line.holds : graph.and(line.holds, own.isTaken);
    const isNeededAgain = tactic.room.some(({ total }, later) => later > at && total !== undefined);
    const once = isNeededAgain ? builder.keep(isTaken) : isTaken;
    isReached = graph.and(isReached, graph.not(once));
    return { ...own, isTaken: once };
  });
  const first = (part: 'mode' | 'any', otherwise: Node): Node =>
    lines.reduceRight((rest, line) => graph.select(line.isTaken, line[part], rest), otherwise);
  return { answer: first('mode', graph.zero), any: first('any', graph.no) };
}
