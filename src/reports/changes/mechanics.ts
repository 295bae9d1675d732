// A house rule's procedure for a reader: each rule by its comment, or by its text where it has none.
import type { Tree } from '../../engine/fields.js';
import { parseProcedure } from '../../engine/language/parse.js';
import type { Definition } from '../../engine/language/syntax.js';
import { textOf } from '../../engine/language/syntax.js';
import { keyInWords } from '../../engine/words.js';
import { own } from '../../experiment/input/tree.js';
import { capital, valueInWords } from '../words.js';

export interface Mechanic {
  /** What it defines. A comment that stands alone defines nothing. */
  readonly names: readonly string[];
  /** The first words of its comment, if a colon follows them, or else its name. */
  readonly heading?: string;
  readonly comment?: string;
  /** Its rule text, without the comment. */
  readonly text: string;
}

interface Rule {
  readonly definition: Definition;
  readonly lines: readonly string[];
}

/** A comment with the rule right under it, and any state that is declared between the two. */
interface Passage {
  readonly comment: string[];
  readonly rules: Rule[];
}

const IS_RULE_TEXT = /^(step \S+.*:|when \S+.*:|each can be \S|(each|the duel) has \S+ =|\w+(\(.*\))? = )/;
const OWN_HEADING = /^((?:[^\s:.,]+ ){0,3}[^\s:.,]+): (.+)$/;

function passagesIn(text: string): Passage[] {
  const lines = text.split(/\r?\n/);
  const { definitions } = parseProcedure({ text, name: 'procedure' });
  const starts = new Map(
    definitions.map((each) => [text.slice(0, each.site.from).split('\n').length - 1, each]),
  );
  const margin = Math.min(...lines.flatMap((line, index) => (starts.has(index) ? line.search(/\S/) : [])));
  const passages: Passage[] = [];
  let open: Passage | undefined;
  let rule: string[] = [];
  const keep = (passage: Passage = { comment: [], rules: [] }): Passage => {
    if (passage !== passages.at(-1)) passages.push(passage);
    return passage;
  };
  for (const [index, line] of lines.entries()) {
    const definition = starts.get(index);
    if (definition !== undefined) {
      open = keep(open?.comment.length && open.rules.every(isBookkeeping) ? open : undefined);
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
  return passages;
}

const keepsUsual = ({ lines }: Rule): boolean =>
  /\busual\b/.test(lines.join('\n').replace(/"[^"\n]*"|#.*/g, ''));

/** Metrics and traits serve only reports, so players are not shown them. */
const isPlayed = ({ definition }: Rule): boolean =>
  definition.kind !== 'metric' && definition.name !== 'traits';

/** State that starts at 0 or empty is bookkeeping, and no rule by itself. */
const isBookkeeping = ({ definition }: Rule): boolean =>
  (definition.kind === 'each' || definition.kind === 'duel') &&
  (definition.condition
    ? !definition.costsTurns
    : /^(0|-1|false|none|no \w+)$/.test(textOf(definition.value.site)));

function titleOf(definition: Definition): string {
  if ('event' in definition) return `when ${keyInWords(definition.event ?? '')}`;
  return ('condition' in definition && definition.condition) || keyInWords(definition.name);
}

/**
 * `texts` are stacked procedures, of which a rule that a later one replaces outright is left out.
 * In a comment, `{bite}` stands for that one of `numbers`.
 */
export function mechanicsIn(texts: readonly string[], numbers: Tree = {}): Mechanic[] {
  const passages = texts.flatMap(passagesIn);
  const all = passages.flatMap(({ rules }) => rules);
  const isReplaced = (rule: Rule): boolean =>
    !rule.definition.private &&
    !('event' in rule.definition) &&
    all
      .slice(all.indexOf(rule) + 1)
      .some(
        (later) =>
          later.definition.name === rule.definition.name &&
          later.definition.kind === rule.definition.kind &&
          !later.definition.private &&
          !keepsUsual(later),
      );

  return passages.flatMap((passage): Mechanic[] => {
    const typed = IS_RULE_TEXT.test(passage.comment[0] ?? '') ? '' : passage.comment.join(' ').trim();
    const rules = passage.rules.filter((rule) => isPlayed(rule) && !isReplaced(rule));
    if (rules.length === 0 && (passage.rules.length > 0 || typed === '')) return [];
    if (typed === '' && rules.every(isBookkeeping)) return [];
    const words = typed
      .replaceAll('`', '')
      .replace(/\{(\w+)\}/g, (whole, name) => valueInWords(own(numbers, name) ?? whole));
    const names = rules.map(({ definition }) => definition.name);
    const last = rules.at(-1);
    const [, heading = last ? titleOf(last.definition) : '', comment = words] = OWN_HEADING.exec(words) ?? [];
    return [
      {
        names,
        heading: heading === '' ? undefined : capital(heading),
        comment: comment === '' ? undefined : capital(comment),
        text: rules.flatMap(({ lines }) => lines).join('\n'),
      },
    ];
  });
}
