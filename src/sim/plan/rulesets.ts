import { findName } from '../../engine/names.js';
import type { Ruleset } from '../../engine/ruleset.js';
import { RULESET_IDS, rulesetById } from '../../engine/rulesets.js';
import type { Node } from '../input/node.js';
import { nodeOf } from '../input/node.js';
import type { Place, Problems } from '../input/problems.js';
import { InputError } from '../input/problems.js';
import { Reader } from '../input/reader.js';
import { either, unknownName } from '../input/suggest.js';
import type { Rulebook } from './house-rules.js';
import { rulebookOf } from './house-rules.js';
import type { Outline, Part } from './outline.js';
import { isRulesetAxis } from './scenario.js';

/** A ruleset as a case names it. */
export interface Named {
  readonly rulebook: Rulebook;
  /** Its value on the axis `ruleset`, and how many axes come before that one, if there is such an axis. */
  readonly axis?: { readonly value: string; readonly position: number };
}

export function rulesetNamed(typed: string): Ruleset {
  const id = findName(typed, RULESET_IDS);
  if (id === undefined) throw new InputError(unknownName(typed, 'a ruleset', RULESET_IDS));
  return rulesetById(id);
}

/** The rulesets that a case is played under: one, unless `ruleset` is varied. */
export function rulesetsOf({ top, overrides }: Outline, part: Part, problems: Problems): Named[] {
  const reader = new Reader({ rules: {}, problems });
  const find = (node: Node): Rulebook | undefined => {
    if (node.kind !== 'scalar') return reader.expected(node, 'ruleset', either(RULESET_IDS));
    const id = findName(node.text, RULESET_IDS);
    if (id !== undefined) return rulebookOf(rulesetById(id));
    return reader.complain(node.place, 'ruleset', unknownName(node.text, 'a ruleset', RULESET_IDS));
  };

  const parts = [...new Set([top, part, ...overrides])];
  const vary = parts.flatMap((each) => each.vary);
  const varied = vary.findLast(isRulesetAxis)?.value;
  const pinned = overrides.findLast(({ ruleset }) => ruleset)?.ruleset;
  if (varied === undefined) {
    const node = parts.findLast(({ ruleset }) => ruleset)?.ruleset;
    const rulebook = node
      ? find(node)
      : reader.complain(part.place, 'ruleset', `is missing: name ${either(RULESET_IDS)}`);
    return rulebook ? [{ rulebook }] : [];
  }

  const position = vary.findIndex(isRulesetAxis);
  const seen = new Map<string, Place>();
  return valuesOf(pinned ?? varied).flatMap((node) => {
    const rulebook = find(node);
    if (rulebook === undefined) return [];
    const value = rulebook.ruleset.facts.id;
    return reader.isRepeated(seen, value, node.place, `ruleset = ${value}`)
      ? []
      : [{ rulebook, axis: { value, position } }];
  });
}

function valuesOf(node: Node): readonly Node[] {
  if (node.kind === 'scalar' && findName(node.text, ['all']))
    return RULESET_IDS.map((id) => nodeOf(id, node.place));
  return node.kind === 'list' && node.items.length > 0 ? node.items : [node];
}
