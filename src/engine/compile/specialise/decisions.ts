// Moments of choice. A typed tactic gives each its answer, and best play answers those that are open.
import { hashOf } from '../../dice/hash.js';
import type { Field } from '../../fields.js';
import { LIMITS } from '../../limits.js';
import { answersOf, choicesIn } from '../../tactics/strategy.js';
import { keyInWords } from '../../words.js';
import type { Decision } from '../code.js';
import type { Node } from '../node.js';
import { rangeOf, union } from '../node.js';
import { combatant, dataOf, isSomeone } from './combatants.js';
import { wordAt } from './data.js';
import { addressOf } from './dice.js';
import { say } from './lines.js';
import type { Pass, Plain, Scope } from './pass.js';
import { joined, show } from './replay.js';
import { copyState } from './secrets.js';
import { strategiesOf, TacticNodes } from './tactics.js';
import type { Kept } from './variables.js';

export interface Choice extends Pick<Decision, 'who' | 'key' | 'table'> {
  /** What a typed tactic answers. */
  typed(who: Node, scope: Scope): Node;
  open(who: Node): Pick<Decision, 'options' | 'legal'>;
  address(): Node;
}

const isOpen = (pass: Pass, who: Node, key: string): boolean =>
  pass.builder.hasOpen && pass.builder.outcomes(dataOf(pass, who, 'open', key)).includes(true);

/** What is chosen. */
export function decide(pass: Pass, choice: Choice, scope: Scope): Node {
  const { graph, builder } = pass;
  const { who, key, table } = choice;
  const decision = { kind: 'decide', who, key, table, options: [], legal: [] } as const;
  if (!builder.hasOpen) return builder.keep(choice.typed(who, scope), decision);

  const variable = builder.fresh();
  const address = choice.address();
  const ranges = who.values!.map((position) => {
    const one = graph.constant(position);
    let range = rangeOf([0]);
    builder.when(graph.is(who, position), () => {
      if (position === 0) return builder.emit({ kind: 'set', variable, value: graph.zero });
      if (isOpen(pass, one, key)) {
        const open = choice.open(one);
        range = rangeOf(open.options);
        return builder.emit({ ...decision, ...open, who: one, variable, address });
      }
      const { answer, learn } = pass.isGame
        ? asTheFoeSees(pass, choice, one, scope)
        : { answer: builder.keep(choice.typed(one, scope)), learn: undefined };
      range = answer;
      builder.emit({ ...decision, who: one, variable, address, answer });
      learn?.(graph.read(variable, answer));
    });
    return range;
  });
  return graph.read(variable, { ...ranges.reduce(union, ranges[0]!), type: 'number' });
}

/**
 * A foe does not know which tactic of a mix was drawn, only which of them fit what it has seen. So each answer is
 * drawn from those, which gives the same duels (Kuhn's theorem) and leaves nothing hidden in a position.
 */
function asTheFoeSees(
  pass: Pass,
  { key, typed }: Choice,
  who: Node,
  scope: Scope,
): { readonly answer: Node; readonly learn?: (chosen: Node) => void } {
  const { graph, builder, variables } = pass;
  const shares = strategiesOf(pass, who);
  const answers = shares.map((_, strategy) => builder.keep(typed(who, { ...scope, strategy })));
  if (new Set(answers).size === 1) return { answer: answers[0]! };

  const fits = (strategy: number): Kept => ({
    key: `may follow ${strategy}`,
    each: true,
    start: () => graph.yes,
  });
  const weights = shares.map((share, at) => graph.select(variables.get(fits(at), who), share, graph.zero));
  const address = addressOf(pass, `${key} drawn ${builder.fresh().name}`, []);
  const positions = rangeOf([...Array(shares.length + 1).keys()]);
  const drawn = builder.keep(graph.make('pick', Infinity, [address, ...weights], 'number', positions));
  return {
    answer: answers.reduceRight((rest, each, at) => graph.select(graph.is(drawn, at), each, rest)),
    learn: (chosen) => {
      for (const [at, each] of answers.entries())
        variables.set(fits(at), graph.and(variables.get(fits(at), who), graph.equal(each, chosen)), who);
    },
  };
}

/** Choices made so far are in the open from here on, unless this is within `in secret`. */
export function reveal(pass: Pass, { secret }: Scope): void {
  if (pass.builder.hasOpen && !secret) pass.builder.emit({ kind: 'reveal' });
}

/** Begins an attack or a lone choice: a stretch in which nobody sees what another chooses. */
export function beginSecrets(pass: Pass, scope: Scope, what: 'attack' | 'choice'): void {
  reveal(pass, scope);
  copyState(pass, scope);
  if (what === 'attack' && !scope.secret) forget(pass, 'attack');
}

/** Runs `in secret`. */
export function inSecret(pass: Pass, scope: Scope, play: (scope: Scope) => void): void {
  const { graph, builder } = pass;
  const { turn, within, path, site, secret, resolving } = scope;
  // Until the target has defended, a block is part of the attack's own secrecy, and must not end it.
  const isApart = turn.isAnswered || resolving ? graph.yes : graph.not(graph.above(turn.number));
  builder.when(isApart, () => beginSecrets(pass, scope, 'choice'));
  if (!secret) forgetAmounts(pass, hashOf(`${within!.definition.name}${path} ${site.from}`) >>> 12);
  play({ ...scope, secret: true });
  if (builder.hasOpen) builder.when(isApart, () => reveal(pass, scope));
}

/** The numbers that stand for the answers to a choice that is no mode. */
function boundsOf(field: Field): { readonly min: number; readonly max: number } {
  return field.kind === 'integer' ? field : { min: 0, max: answersOf(field)!.length - 1 };
}

/** How long an answer holds: for one attack, or outside any, for the rest of the round. */
type Span = 'attack' | 'round';

/** It is below its least until it is decided. */
function chosen({ graph }: Pass, key: string, field: Field, span: Span): Kept {
  const { min, max } = boundsOf(field);
  return {
    key: `${key} chosen for the ${span}`,
    each: true,
    range: { low: min - 1, high: max },
    start: () => graph.constant(min - 1),
  };
}

function forget(pass: Pass, span: Span): void {
  const { graph, builder, variables, program, telling } = pass;
  if (!builder.hasOpen && !telling && (builder.terms === 0 || span === 'attack')) return;
  for (const [key, field] of choicesIn(program.vocabulary.combatantFields.fields)) {
    if (field.kind === 'tactic') continue;
    const kept = chosen(pass, key, field, span);
    const reset = (who: Node): void => variables.set(kept, kept.start!(who), who);
    if (builder.inGroups) variables.forAll(graph.variable(kept.key, true), reset);
    else for (const who of [1, 2]) reset(graph.constant(who));
  }
}

/** Tells the secret blocks of a round apart. */
const block = ({ graph }: Pass): Kept => ({ key: 'secret block', each: false, start: () => graph.zero });

/** As a round or a secret block begins. */
export function forgetAmounts(pass: Pass, id: number): void {
  if (pass.builder.hasOpen) pass.variables.set(block(pass), pass.graph.constant(id));
  forget(pass, 'round');
}

/** Every number if they are few, and otherwise steps that grow with the number. */
function amountsUpTo(least: number, most: number): number[] {
  const steps = Math.min(most - least, LIMITS.modesInTactic);
  const beyond = most - least - steps;
  return Array.from(
    { length: steps + 1 },
    (_, at) => least + at + Math.round(beyond * (at / (steps || 1)) ** 3),
  );
}

/** A number, a yes or no, or a word that a combatant chooses. `held` is what its sheet has. */
export function answerTo(pass: Pass, who: Node, key: string, field: Field, held: Plain, scope: Scope): Node {
  const { graph } = pass;
  const words = field.kind === 'choice' ? field.words.map((word) => wordAt(pass, word)) : [];
  const numberOf = ({ kind, node }: Plain): Node =>
    kind === 'flag'
      ? graph.select(node, graph.one, graph.zero)
      : kind === 'word'
        ? words.reduce(
            (rest, word, at) => graph.select(graph.is(node, word.low), graph.constant(at), rest),
            graph.zero,
          )
        : node;
  const valueFor = (number: Node): Node =>
    field.kind === 'flag'
      ? graph.above(number)
      : field.kind === 'choice'
        ? words.reduce((rest, word, at) => graph.select(graph.is(number, at), word, rest))
        : number;
  const typed: Choice['typed'] = (one, inner) =>
    new TacticNodes(pass, one, key, inner).answer(boundsOf(field).min, numberOf(held), numberOf);
  const tell = (one: Node, number: Node): void => {
    const shown =
      field.kind === 'flag'
        ? graph.select(valueFor(number), graph.constant('yes'), graph.constant('no'))
        : show(pass, { kind: held.kind as 'number' | 'word', node: valueFor(number) });
    say(pass, joined(pass, show(pass, combatant(one)), ` sets ${keyInWords(key)} to `, shown, '.'), scope);
  };
  // A game that has words of its own for a choice tells it in its story.
  const isTold = pass.telling && !(field.kind === 'integer' && field.trait);
  return valueFor(decideAmount(pass, who, key, field, typed, scope, isTold ? tell : undefined));
}

/** It is decided where it is first read, and the answer then holds. */
function decideAmount(
  pass: Pass,
  whose: Node,
  key: string,
  field: Field,
  typed: Choice['typed'],
  scope: Scope,
  tell?: (who: Node, answer: Node) => void,
): Node {
  const { graph, builder, variables } = pass;
  const { turn, secret } = scope;
  if (!builder.isInStep || scope.starting || pass.phase === 'finish') return typed(whose, scope);
  const canChange = builder.hasOpen || new TacticNodes(pass, whose, key, scope).readsState;
  if (!canChange && !tell) return typed(whose, scope);

  const { min, max } = boundsOf(field);
  const least = graph.constant(min);
  const span = !secret && turn.number.high > 0 ? 'attack' : 'round';
  const spans: readonly Span[] = span === 'attack' ? ['round', 'attack'] : ['round'];
  // Within an attack a formula reads a copy of the state, and so gives the same answer without being kept.
  const holding = builder.hasOpen ? spans : canChange ? spans.slice(0, 1) : [];
  const answerFor = (each: Span): Node => variables.get(chosen(pass, key, field, each), whose);
  const isUndecided = (each: Span): Node => graph.above(least, answerFor(each));
  const orElse = (otherwise: Node, earlier: readonly Span[]): Node =>
    earlier.reduceRight(
      (rest, each) => graph.select(isUndecided(each), rest, graph.extreme('max', answerFor(each), least)),
      otherwise,
    );
  const isHeld = holding.includes(span);
  // The formulas that read it are worked out anew each time, as those with dice are.
  if (isHeld || tell) pass.diceRead++;
  if (scope.onlyLooks || !(isHeld || tell)) return orElse(typed(whose, scope), holding);

  const who = builder.keep(whose);
  const choice: Choice = {
    who,
    key,
    typed,
    open: (one) => {
      const most = (builder.decide(dataOf(pass, one, 'picks', key, 'limit')) as number | undefined) ?? max;
      const options = amountsUpTo(min, most);
      return { options, legal: options.map(() => graph.yes) };
    },
    address: () =>
      addressOf(
        pass,
        key,
        span === 'attack' ? [who, turn.owner, turn.number] : [who, graph.zero, variables.get(block(pass))],
      ),
  };
  const isDue = spans.reduce(
    (all, each) => graph.and(all, isUndecided(each)),
    graph.and(scope.when.rolls ? graph.yes : scope.when, isSomeone(pass, who)),
  );
  builder.when(isDue, () => {
    if (span === 'round') reveal(pass, scope);
    const answer = decide(pass, choice, scope);
    variables.set(chosen(pass, key, field, span), answer, who);
    tell?.(who, answer);
  });
  return isHeld
    ? orElse(graph.extreme('max', answerFor(span), least), spans.slice(0, -1))
    : orElse(typed(whose, scope), holding);
}
