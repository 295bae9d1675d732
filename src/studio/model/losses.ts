// Words for what an edit takes away beside the thing that was asked for.
import { NONE } from '../../engine/tactics/tactic.js';
import { keyInWords } from '../../engine/words.js';
import { isIndex } from '../../experiment/input/tree.js';
import { capital } from '../../reports/words.js';
import type { Study } from './study.js';
import { caseName, partsOf, valueIn } from './study.js';
import type { Path } from './values.js';
import { differingPaths, read, toListText } from './values.js';

/** `B’s attack`, for `b.attack`. */
export function fieldInWords([first = '', ...rest]: Path): string {
  const member = isIndex(rest[0] ?? '') ? Number(rest.shift()) + 1 : '';
  const field = rest.map(keyInWords).join(' ');
  if (first === 'a' || first === 'b') return `${first.toUpperCase()}${member}${field && `’s ${field}`}`;
  return first === 'both' ? `both sides’ ${field}` : field || keyInWords(first);
}

/** A sentence for each tactic and axis that is not as it was. Both studies have the same cases. */
export function tacticsChanged(before: Study, after: Study): string {
  const sentences = partsOf(before).flatMap((part, position) => {
    const [was, is] = [valueIn(before, part), valueIn(after, { ...part, file: after.main })];
    const paths = differingPaths(was, is).flatMap((path) => {
      if (path[0] === 'vary') return [path.slice(0, 2)];
      const tactic = path.findIndex((key) => /^(attack|defen[cs]e)$/i.test(key));
      return /^(a|b|both)$/i.test(path[0] ?? '') && tactic > 0 ? [path.slice(0, tactic + 1)] : [];
    });
    return [...new Map(paths.map((path) => [path.join(), path])).values()].map((path) => {
      const isAxis = path[0] === 'vary';
      const field = fieldInWords(isAxis ? (path[1] ?? '').split('.') : path);
      const subject = position === 0 ? capital(field) : `In “${caseName(before, position)}”, ${field}`;
      const [from, to] = [was, is].map((each) => toListText(read(each, path)).replace(/^\[(.*)]$/, '$1'));
      if (isAxis) return `${subject} is ${to ? `now varied over ${to}` : 'no longer varied'}.`;
      return `${subject} was ${from}, and is ${to ? `now ${to}` : 'no longer given'}${to === NONE ? ', so no mode is used' : ''}.`;
    });
  });
  return sentences.join(' ');
}
