// Gives each die its address, so that it shows the same faces for as long as the rules say that it should.
import { DICE_PER_DRAW, DRAWS_PER_HASH } from '../../dice/hash.js';
import { strideOf } from '../../dice/slots.js';
import { isTurnName } from '../../language/built-ins.js';
import type { Program } from '../../language/program.js';
import { LIMITS } from '../../limits.js';
import type { Node } from '../node.js';
import { BY_CELL, BY_DUEL, entriesOf, LARGEST_TABLE } from '../node.js';
import { idOf, seatOf } from './combatants.js';
import type { Pass, Scope } from './pass.js';

/** What each part of an address is multiplied by. */
const STEPS = Array.from({ length: 7 }, (_, part) => strideOf(`part ${part}`));

export function addressOf({ graph }: Pass, name: string, parts: readonly Node[], draw = 0): Node {
  const isFixed = (part: Node): boolean => part.op === 'constant';
  const base = parts.reduce(
    (sum, part, at) => (isFixed(part) ? (sum + Math.imul(part.detail as number, STEPS[at]!)) | 0 : sum),
    strideOf(name),
  );
  const detail = { base, steps: STEPS.filter((_, at) => parts[at] && !isFixed(parts[at])), draw };
  return graph.make(
    'address',
    detail,
    parts.filter((part) => !isFixed(part)),
    'data',
  );
}

const sharing = new WeakMap<Program, readonly string[]>();

/**
 * The dice of an attack that share their hashes, four to each, since hashing is most of what a duel costs. They go by
 * the ruleset's text alone, so that they are the same under every house rule: the dice of formulas in their order,
 * after the damage if the modes have any, and otherwise after the draws of modes.
 */
function sharedIn(program: Program): readonly string[] {
  if (!sharing.has(program)) {
    const dice = program.definitions.flatMap((each) =>
      each.kind === 'formula' &&
      each.site.source.shipped &&
      each.value.kind === 'dice' &&
      each.parameters.every(isTurnName)
        ? [`${each.name} 0`]
        : [],
    );
    const { attacks } = program.vocabulary.ruleFields.fields;
    const hasDamage =
      attacks?.kind === 'table' && attacks.row.kind === 'group' && 'damage' in attacks.row.fields;
    const picks = ['attack 0', 'defense 0'];
    const names = hasDamage ? ['attacks.damage 0', ...dice] : [...picks, ...dice];
    const padding = Array<string>(names.length % DRAWS_PER_HASH === 3 ? 1 : 0).fill('');
    sharing.set(program, [...names, ...padding, ...picks]);
  }
  return sharing.get(program)!;
}

export interface Die {
  /** Among the dice of its definition. */
  readonly position: number;
  /** For `(n)d6`: another number of dice is another throw. */
  readonly count?: Node;
}

/** What `read` gives at the die's address. */
export function atAddress(pass: Pass, scope: Scope, die: Die, read: (address: Node) => Node): Node {
  const { graph } = pass;
  const { zero } = graph;
  const { turn, dice } = scope;
  pass.diceRead++;
  const seat = (who = zero): Node => graph.select(graph.is(who, 0), zero, graph.plus(seatOf(pass, who), 1));
  const row = rowOf(pass, scope);
  const count = die.count ?? zero;
  const name = `${dice.name} ${die.position}${scope.again?.name ?? ''}`;
  const inAttack = dice.inStep || scope.starting !== undefined ? graph.no : graph.above(turn.number);

  const ofAttack = (): Node => {
    const owner = dice.isOfTurn ? zero : dice.owner;
    const parts = [
      row,
      count,
      seat(owner),
      seat(turn.owner),
      turn.number,
      seat(turn.attacker),
      seat(turn.target),
    ];
    const at = sharedIn(pass.program).indexOf(name);
    return read(
      at < 0
        ? addressOf(pass, name, parts)
        : addressOf(pass, `shared ${Math.floor(at / DRAWS_PER_HASH)}`, parts, at % DRAWS_PER_HASH),
    );
  };

  const afresh = (): Node => {
    const who = dice.owner ?? turn.attacker ?? zero;
    const here = `${name}${scope.path}`;
    const counted = scope.line && pass.timesOf(here, who, scope);
    const key = `${here} ${who.id}`;
    if (counted) {
      const when = graph.or(
        scope.line!.rolled.get(key)?.when ?? graph.no,
        graph.and(scope.when, graph.not(inAttack)),
      );
      scope.line!.rolled.set(key, { times: counted.times, who, when });
    }
    const base = `${here} ${scope.starting?.name ?? (scope.line ? 'afresh' : 'aside')}`;
    const parts = [row, count, counted?.sofar ?? zero, seat(scope.starting?.who)];
    if (pass.builder.inGroups) return read(addressOf(pass, base, [...parts, seat(who)]));
    // One against one, the two combatants' dice share a hash.
    const cases = who.values!.map((value) => ({ value, when: graph.is(who, value) }));
    return pass.builder.among(cases, (draw) => read(addressOf(pass, base, parts, draw)));
  };

  if (inAttack.op === 'constant') return inAttack === graph.yes ? ofAttack() : afresh();
  return graph.select(inAttack, ofAttack(), afresh());
}

/** Tells the entries of one column apart. That of the turn's own mode is 0, so that its options share their draws. */
function rowOf(pass: Pass, { dice: { entry }, turn }: Scope): Node {
  const { graph, builder } = pass;
  if (entry === undefined || entry.keys.length === 0) return graph.zero;
  const other = graph.apply('hash', entry.keys, { low: 1, high: 2 ** 14 });
  const { mode } = entry;
  const own = mode && (mode.table === 'attacks' ? turn.attack : turn.defense);
  if (mode === undefined || own === undefined) return other;
  const ids = [mode.node, own].map((node) => idOf(pass, mode.table, node));
  return graph.select(
    own === mode.node ? graph.yes : builder.flag(graph.apply('same', ids, 'flag')),
    graph.zero,
    other,
  );
}

/** The most that a number can be in this cell. */
export function mostOf(pass: Pass, node: Node): number {
  if (node.stage < BY_DUEL && entriesOf(node) <= LARGEST_TABLE)
    return Math.max(...(pass.builder.outcomes(node) as number[]));
  const kept = node.op === 'variable' ? pass.builder.keptIn.get(node.detail) : undefined;
  if (kept !== undefined) return mostOf(pass, kept);
  if (node.op === 'sum' && node.detail.factors.every((factor) => factor > 0))
    return node.args.reduce(
      (most, each, at) => most + node.detail.factors[at]! * mostOf(pass, each),
      node.detail.constant,
    );
  if (node.op !== 'min' && node.op !== 'max' && node.op !== 'select') return node.high;
  return Math[node.op === 'min' ? 'min' : 'max'](...node.args.slice(-2).map((each) => mostOf(pass, each)));
}

/** A number of sides, or one that the cell gives, with how many such dice share a draw. */
export type Sides = number | { readonly node: Node; readonly perDraw: number };

export function roll(pass: Pass, scope: Scope, die: Die, count: number | Node, sides: Sides): Node {
  const { graph, builder } = pass;
  const many =
    typeof count === 'number'
      ? graph.constant(count)
      : graph.extreme('max', builder.whole(count, scope.site), graph.zero);
  const most = mostOf(pass, many);
  if (most === 0) return graph.zero;
  const thrown = many.stage <= BY_CELL ? graph.constant(most) : many;
  const { node, perDraw } =
    typeof sides === 'number' ? { node: graph.constant(sides), perDraw: DICE_PER_DRAW[sides]! } : sides;
  if (pass.takesMeans) {
    pass.diceRead++;
    const mean = graph.divide(graph.times(many, graph.plus(node, 1)), graph.constant(2));
    // With the cell among its arguments, the mark is not folded into a constant. A pool needs the rest.
    return graph.apply('mean', [mean, graph.cell, many, node], { low: mean.low, high: mean.high });
  }
  const detail = { perDraw, most: Math.min(most, LIMITS.dice) };
  const range = { low: Math.min(thrown.low, detail.most), high: detail.most * node.high };
  const total = atAddress(
    pass,
    scope,
    { ...die, count: typeof count === 'number' ? undefined : thrown },
    (address) => graph.make('roll', detail, [address, thrown, node], 'number', range),
  );
  const tooMany = most > LIMITS.dice ? graph.above(many, graph.constant(LIMITS.dice)) : graph.no;
  return builder.unless(tooMany, scope.site, `this throws more than the limit of ${LIMITS.dice} dice`, total);
}

/** For a replay, the faces behind a throw's total. */
export function facesOf(pass: Pass, total: Node): Node {
  const { graph } = pass;
  const [first, second, third] = total.args as [Node, Node, Node];
  if (total.op === 'select') return graph.select(first, facesOf(pass, second), facesOf(pass, third));
  return total.op === 'roll' ? graph.make('faces', undefined, total.args, 'data') : graph.constant([]);
}
