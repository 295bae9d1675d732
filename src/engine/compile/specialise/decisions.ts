// Moments of choice. A typed tactic gives each its answer, and best play answers those that are open.
import { hashOf } from '../../dice/hash.js';
import type { FieldOf } from '../../fields.js';
import { LIMITS } from '../../limits.js';
import { choicesIn } from '../../tactics/strategy.js';
import type { Decision } from '../code.js';
import type { Node } from '../node.js';
import { rangeOf, union } from '../node.js';
import { dataOf } from './combatants.js';
import { addressOf } from './dice.js';
import type { Pass, Scope } from './pass.js';
import { copyState } from './secrets.js';
import { strategiesOf } from './tactics.js';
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

/** Begins an attack, a secret block or a lone choice: a stretch in which nobody sees what another chooses. */
export function beginSecrets(pass: Pass, scope: Scope, what: 'attack' | 'block' | 'choice'): void {
  reveal(pass, scope);
  copyState(pass, scope);
  if (scope.secret || what === 'choice') return;
  const id = hashOf(`${scope.within!.definition.name}${scope.path} ${scope.site.from}`) >>> 12;
  if (what === 'block') forgetAmounts(pass, id);
  else
    for (const [who, key, field] of amountsIn(pass))
      pass.variables.set(
        chosen(pass, key, field, true),
        pass.variables.get(chosen(pass, key, field), who),
        who,
      );
}

/** The choices that are numbers, for each of two combatants. Without open decisions, each is a plain formula. */
function amountsIn({ graph, builder, program }: Pass): [Node, string, FieldOf<'integer'>][] {
  if (!builder.hasOpen) return [];
  return choicesIn(program.vocabulary.combatantFields.fields).flatMap(([key, field]) =>
    field.kind === 'integer'
      ? [1, 2].map((who) => [graph.constant(who), key, field] as [Node, string, typeof field])
      : [],
  );
}

/** It is below its least until it is decided: for one attack, or outside any, for the rest of the round. */
const chosen = ({ graph }: Pass, key: string, { min, max }: FieldOf<'integer'>, inAttack = false): Kept => ({
  key: `${key} chosen ${inAttack ? 'for the attack' : 'for the round'}`,
  each: true,
  range: { low: min - 1, high: max },
  start: () => graph.constant(min - 1),
});

/** Tells the secret blocks of a round apart. */
const block = ({ graph }: Pass): Kept => ({ key: 'secret block', each: false, start: () => graph.zero });

/** As a round or a secret block begins. */
export function forgetAmounts(pass: Pass, id: number): void {
  const { graph, variables } = pass;
  if (pass.builder.hasOpen) variables.set(block(pass), graph.constant(id));
  for (const [who, key, field] of amountsIn(pass))
    variables.set(chosen(pass, key, field), graph.constant(field.min - 1), who);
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

/** A choice that is a number, decided where it is first read. `typed` is what a tactic gives. */
export function decideAmount(
  pass: Pass,
  whose: Node,
  key: string,
  field: FieldOf<'integer'>,
  typed: Choice['typed'],
  scope: Scope,
): Node {
  const { graph, builder, variables } = pass;
  const { turn, secret } = scope;
  if (!builder.hasOpen || !builder.isInStep || scope.starting || pass.phase === 'finish')
    return typed(whose, scope);
  // The formulas that read it are worked out anew each time, as those with dice are.
  pass.diceRead++;
  const inAttack = !secret && turn.number.high > 0;
  const kept = chosen(pass, key, field, inAttack);
  const who = builder.keep(whose);
  const least = graph.constant(field.min);
  const choice: Choice = {
    who,
    key,
    typed,
    open: (one) => {
      const most = (builder.decide(dataOf(pass, one, 'most', key)) as number | undefined) ?? field.max;
      const options = amountsUpTo(field.min, most);
      return { options, legal: options.map(() => graph.yes) };
    },
    address: () =>
      addressOf(
        pass,
        key,
        inAttack ? [who, turn.owner, turn.number] : [who, graph.zero, variables.get(block(pass))],
      ),
  };
  const isDue = graph.and(
    scope.when.rolls ? graph.yes : scope.when,
    graph.above(least, variables.get(kept, who)),
  );
  builder.when(isDue, () => {
    if (!inAttack) reveal(pass, scope);
    variables.set(kept, decide(pass, choice, scope), who);
  });
  return graph.extreme('max', variables.get(kept, who), least);
}
