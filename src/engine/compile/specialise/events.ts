// Announcing events, and what happens by itself as a round or a turn begins and ends.
import type { Lasting } from '../../language/conditions.js';
import { lastingIn } from '../../language/conditions.js';
import type { Answer } from '../../language/events.js';
import type { Node } from '../node.js';
import { lastOf, stands } from './combatants.js';
import { costingTurns, hadBefore, hadTurn, has, hindrances, tell, wear } from './conditions.js';
import { branch } from './flow.js';
import { enter } from './formulas.js';
import type { Pass, Plain, Scope } from './pass.js';
import { keptOf } from './state.js';

export function answer(pass: Pass, answers: readonly Answer[], args: readonly Plain[], scope: Scope): void {
  for (const each of answers) pass.run(each.definition.body, enter(pass, each, args, scope));
}

export const announce = (pass: Pass, event: string, scope: Scope): void =>
  answer(pass, pass.program.events.answersTo(event), [], scope);

function forEveryone(pass: Pass, scope: Scope, write: (who: Node) => void): void {
  const { graph, builder } = pass;
  const ifStanding = (who: Node): void => builder.when(stands(pass, who, scope), () => write(who));
  if (builder.inGroups) builder.loop(graph.one, lastOf(pass), ifStanding);
  else for (const who of [1, 2]) ifStanding(graph.constant(who));
}

/** Puts state back to its starting value, and takes a round off conditions. */
function expire(pass: Pass, ending: readonly Lasting[], scope: Scope): void {
  const { variables } = pass;
  const end = (each: Lasting, who?: Node): void => {
    const { kept } = keptOf(pass, each.state, scope);
    if (each.unit) wear(pass, each, who!, scope);
    else variables.set(kept, variables.first(kept, who), who);
  };
  const ofEach = ending.filter(({ state }) => state.each);
  for (const each of ending) if (!each.state.each) end(each);
  if (ofEach.length > 0)
    forEveryone(pass, scope, (who) => {
      for (const each of ofEach) end(each, who);
    });
}

/** Only a condition that is counted in rounds asks who has had a turn. */
function setHadTurn(pass: Pass, value: Node, scope: Scope, who?: Node): void {
  if (pass.phase !== 'round' || !lastingIn(pass.program).some(({ unit }) => unit === 'rounds')) return;
  const set = (one: Node): void => pass.variables.set(hadTurn(pass), value, one);
  if (who) set(who);
  else forEveryone(pass, scope, set);
}

/** Without `withRuleset`, only what house rules have added ends. */
export function endRound(pass: Pass, scope: Scope, withRuleset: boolean): void {
  const { graph, program } = pass;
  const answers = program.events.answersTo('a round ends').filter(({ depth }) => withRuleset || depth > 0);
  const ending = lastingIn(program).filter(
    ({ definition, unit, isShipped }) =>
      (definition.lasts === 'round' || unit === 'rounds') && (withRuleset || !isShipped),
  );
  pass.hasRoundEnded = true;
  if (answers.length > 0) setHadTurn(pass, graph.yes, scope);
  answer(pass, answers, [], scope);
  expire(pass, ending, scope);
  setHadTurn(pass, graph.no, scope);
}

/** A turn of surprise is in a round of its own, at least for the state that lasts one. */
export function endSurprise(pass: Pass, scope: Scope): void {
  const { marksRoundEnd } = pass.program.events;
  const ending = lastingIn(pass.program).filter(
    ({ definition, isShipped }) => definition.lasts === 'round' && !(isShipped && marksRoundEnd),
  );
  expire(pass, ending, scope);
}

export function beginAtOnce(pass: Pass, scope: Scope): void {
  for (const each of costingTurns(pass))
    forEveryone(pass, scope, (who) =>
      pass.variables.set(hadBefore(pass, each), has(pass, each, who, scope), who),
    );
}

/** Runs `act` unless the attacker has a condition that costs its turns, and then `lost`. */
export function unlessHindered(
  pass: Pass,
  outer: Scope,
  act: (scope: Scope) => void,
  lost: (scope: Scope, cause: Lasting) => void,
): void {
  const guarded = hindrances(pass, outer.turn.attacker!, outer).reduceRight(
    (rest, [cause, holds]) =>
      (scope: Scope) =>
        branch(pass, holds, scope, (inner) => lost(inner, cause), rest),
    act,
  );
  guarded(outer);
}

/** `play` runs the step `turn`. */
export function takeTurn(pass: Pass, outer: Scope, play: (scope: Scope) => void): void {
  const { graph, builder, variables, program } = pass;
  const who = outer.turn.attacker!;
  const [begins, ends] = ['a turn begins', 'a turn ends'].map((event) => program.events.answersTo(event));
  const ifStanding = (isAsked: boolean, write: (scope: Scope) => void): void =>
    branch(pass, isAsked && !outer.atOnce ? stands(pass, who, outer) : graph.yes, outer, write, () => {});

  setHadTurn(pass, graph.yes, outer, outer.atOnce ? undefined : who);
  answer(pass, begins!, [], outer);
  const counted = lastingIn(program)
    .filter(({ unit }) => unit === 'turns')
    .map((each) => {
      const isBefore = outer.atOnce && each.definition.costsTurns;
      const holds = isBefore ? variables.get(hadBefore(pass, each), who) : has(pass, each, who, outer);
      return [each, builder.keep(holds)] as const;
    });
  ifStanding(begins!.length > 0, (scope) =>
    unlessHindered(pass, scope, play, (inner, { definition }) =>
      tell(pass, who, inner, `${definition.condition}, and loses its turn`),
    ),
  );
  ifStanding(ends!.length > 0, (scope) => answer(pass, ends!, [], scope));
  for (const [each, holds] of counted) builder.when(holds, () => wear(pass, each, who, outer));
  expire(
    pass,
    lastingIn(program).filter(({ definition }) => definition.lasts === 'turn'),
    outer,
  );
}
