// A ruleset's steps `noteAttack` and `noteLoss`, if it has them, count the hits and damage of house rules.
import { columnOf } from '../../counts.js';
import type { Side } from '../../endings.js';
import { type Defined, ENGINE } from '../../language/program.js';
import type { Statement } from '../../language/syntax.js';
import type { Node } from '../node.js';
import { sideOf } from './combatants.js';
import { enter } from './formulas.js';
import type { Pass, Plain, Scope } from './pass.js';

const stepOf = ({ program }: Pass, name: string): Defined<'step'> | undefined =>
  program.stepNamed(name, ENGINE) as Defined<'step'> | undefined;

function tell(pass: Pass, name: string, args: readonly Plain[], scope: Scope): void {
  const step = stepOf(pass, name);
  if (step) pass.run(step.definition.body, enter(pass, step, args, scope));
}

/** Whether it is a house rule's statement within the attacker's step `resolve`. */
export function isNoted(pass: Pass, { site: { source } }: Statement, { resolving, turn }: Scope): boolean {
  if (resolving === undefined || resolving !== turn.attacker) return false;
  const noting = stepOf(pass, 'noteLoss')?.definition.site.source;
  return noting !== undefined && (!source.shipped || (pass.program.amendsParent && source !== noting));
}

export const noteAttack = (pass: Pass, who: Plain, scope: Scope): void =>
  tell(pass, 'noteAttack', [who], scope);

/** Without an amount, it is a defeat. */
export function noteLoss(pass: Pass, who: Node, amount: Node | undefined, scope: Scope): void {
  const { graph } = pass;
  const { attacker } = scope.turn;
  const { low, high } = sideOf(pass, attacker!);
  for (const id of who === attacker ? [] : amount ? ['hits', 'damage'] : ['hits'])
    for (const side of [low, high]) pass.noted.add(columnOf(pass.program.counts, id, side as Side));
  const args: Plain[] = [
    { kind: 'combatant', node: who },
    { kind: 'number', node: amount ?? graph.zero },
    { kind: 'flag', node: graph.constant(amount === undefined) },
  ];
  tell(pass, 'noteLoss', args, scope);
}
