// The comments of rule text, and which of them are an author's words for players.
import type { Tree } from '../../engine/fields.js';
import type { Definition, Source } from '../../engine/language/syntax.js';
import { FOR_PLAYERS, textOf } from '../../engine/language/syntax.js';
import { own } from '../../experiment/input/tree.js';
import { capital, valueInWords } from '../words.js';

/** A comment with the rule right under it, and any state that is declared between the two. Either may be missing. */
export interface Passage {
  readonly source: Source;
  readonly comment: string[];
  readonly rules: { readonly definition: Definition; readonly lines: string[] }[];
}

export interface AuthorsWords {
  readonly heading?: string;
  readonly text: string;
  /** They were written as the rule, and not as a word about it. */
  readonly areTheRule: boolean;
}

/** State that starts at 0 or empty is bookkeeping, and no rule by itself. */
export const isBookkeeping = (definition: Definition): boolean =>
  (definition.kind === 'each' || definition.kind === 'duel') &&
  (definition.condition
    ? !definition.costsTurns
    : /^(0|-1|false|none|no \w+)$/.test(textOf(definition.value.site)));

export function passagesIn(source: Source, definitions: readonly Definition[]): Passage[] {
  const { text } = source;
  const lines = text.split(/\r?\n/);
  const starts = new Map(
    definitions.map((each) => [text.slice(0, each.site.from).split('\n').length - 1, each]),
  );
  const margin = Math.min(...lines.flatMap((line, index) => (starts.has(index) ? line.search(/\S/) : [])));
  const passages: Passage[] = [];
  let open: Passage | undefined;
  let rule: string[] = [];
  const keep = (passage: Passage = { source, comment: [], rules: [] }): Passage => {
    if (passage !== passages.at(-1)) passages.push(passage);
    return passage;
  };
  for (const [index, line] of lines.entries()) {
    const definition = starts.get(index);
    if (definition !== undefined) {
      const isUnder = open?.comment.length && open.rules.every((each) => isBookkeeping(each.definition));
      open = keep(isUnder ? open : undefined);
      rule = [line];
      open.rules.push({ definition, lines: rule });
    } else if (line.trim() === '') open = undefined;
    else if (/^\s*#/.test(line) && line.search(/\S/) <= margin) {
      open = keep(open?.rules.length === 0 ? open : undefined);
      open.comment.push(line.replace(/^\s*#+/, '').trim());
    } else {
      // A comment at the margin can stand within a step, and then belongs to no rule below.
      if (open?.rules.length === 0) open.comment.length = 0;
      rule.push(line);
    }
  }
  return passages.flatMap(apart);
}

/** A comment over some state reaches on to the rule below only if that rule uses the state. */
function apart(passage: Passage): Passage[] {
  const [states, [last]] = [passage.rules.slice(0, -1), passage.rules.slice(-1)];
  if (last === undefined || states.length === 0) return [passage];
  const words = new Set(last.lines.join('\n').match(/[\p{L}\d_]+/gu));
  const isUsed = states.some(
    ({ definition: { name } }) => words.has(name) || words.has(name.replace(/For$/, '')),
  );
  if (isUsed) return [passage];
  const first = { ...passage, rules: states.slice(0, 1) };
  return [first, ...passage.rules.slice(1).map((rule) => ({ ...passage, comment: [], rules: [rule] }))];
}

const HEADED = /^((?:[^\s:.,]+ ){0,3}[^\s:.,]+): (.+)$/;
const SENTENCE = /^[^\p{Ll}].*[.!?][)”’"]?$/u;
const SIGNS_OF_A_REMARK = [
  /`|https?:\/\//,
  /\b(todo|fixme|xxx)\b|^(note|nb|hack|bug|debug|wip)\b/i,
  // A name as rule text spells it, and a rule that has been switched off.
  /\b[a-z]{2,}[A-Z][a-z]|\b(attacker|target|attack|defense|who|me)\.[a-z]/,
  /^((inner |private )?(step \S+.*:|when \S+.*:|each can be \S|(each|the duel) has \S+ =|\w+(\(.*\))? = ))/,
];

/** `{bite}` stands for that one of `numbers`. A game's own comments are for those who write house rules. */
export function wordsIn({ source, comment }: Passage, numbers: Tree): AuthorsWords | undefined {
  const marked = comment.findIndex((line) => line.startsWith(FOR_PLAYERS));
  const typed = comment.slice(Math.max(0, marked)).join(' ').replace(FOR_PLAYERS, '').trim();
  const words = typed.replace(/\{(\w+)\}/g, (whole, name: string) =>
    valueInWords(own(numbers, name) ?? whole),
  );
  const [, heading, text = words] = HEADED.exec(words) ?? [];
  const isRemark =
    source.shipped ||
    SIGNS_OF_A_REMARK.some((sign) => sign.test(words)) ||
    !(heading || SENTENCE.test(words));
  if (words === '' || (marked < 0 && isRemark)) return undefined;
  return {
    heading: heading && capital(heading),
    text: capital(text.replaceAll('`', '')).replace(/(?<![.!?][)”’"]?)$/, '.'),
    areTheRule: marked >= 0 || heading !== undefined,
  };
}
