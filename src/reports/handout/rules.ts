// The rules in force, each in its author's words or in words made from it.
import type { Tree } from '../../engine/fields.js';
import type { Defined, Program } from '../../engine/language/program.js';
import type { Definition } from '../../engine/language/syntax.js';
import { statementsIn, wordOf } from '../../engine/language/syntax.js';
import { inWords } from '../../engine/words.js';
import { treeAt } from '../../experiment/input/tree.js';
import { groupBy } from '../../experiment/lists.js';
import type { AuthorsWords, Passage } from '../changes/comments.js';
import { isBookkeeping, passagesIn, wordsIn } from '../changes/comments.js';
import { allOf } from '../words.js';
import type { InForce } from './in-force.js';
import { partsOf } from './played.js';
import { formulaLines, isUsual, stateLines } from './wording/definitions.js';
import { FormulaWords } from './wording/formulas.js';
import type { Line } from './wording/phrase.js';
import { governing } from './wording/phrase.js';
import { StepWords } from './wording/steps.js';
import { quoted, titleOf } from './wording/terms.js';

export interface Rule {
  /** A comment that stands alone has none. */
  readonly definition?: Definition;
  readonly title?: string;
  /** Its author's. */
  readonly words?: string;
  /** Made from the rule, unless its author's words stand for it. */
  readonly lines: readonly Line[];
  /** For the designer: why its author's words do not. */
  readonly note?: string;
}

const SPELT = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const SAID_OTHERWISE: Readonly<Record<number, string>> = {
  2: 'half|halve[ds]?|doubl\\w+|twice',
  3: 'third|tripl\\w+|thrice',
  4: 'quarter',
  100: 'percent',
};

/** The numbers, dice and ways to win of a rule that some words do not give. Prose has too many ways to say 0 and 1. */
function leftOut(definition: Definition, words: string): string[] {
  const has = (pattern: string): boolean =>
    new RegExp(`(?<![\\p{L}\\d])(${pattern})(?!\\d)`, 'iu').test(words);
  const numbers = partsOf(definition).flatMap((part) => {
    if (part.kind === 'dice') {
      const count = typeof part.count === 'number' ? part.count : undefined;
      const dice = `${count === 1 ? '' : (count ?? '')}d${part.sides}`;
      return has(count === 1 ? `1?${dice}` : dice) ? [] : dice;
    }
    if (part.kind === 'fraction') {
      const share = part.top / part.bottom;
      const forms = `${share}|${(100 * part.top) / part.bottom}%${share % 1 === 0.5 ? '|half' : ''}`;
      return has(forms) ? [] : String(share);
    }
    const size = part.kind === 'number' ? Math.abs(part.value) : 0;
    return size < 2 || has([size, SPELT[size], SAID_OTHERWISE[size]].filter(Boolean).join('|'))
      ? []
      : String(size);
  });
  const ways = statementsIn([definition]).flatMap((each) => {
    if (!('way' in each)) return [];
    const way = inWords(wordOf(each.way) ?? 'beaten').toLowerCase();
    return words.toLowerCase().includes(way) || has('wins?\\b|beaten|defeated') ? [] : 'who wins';
  });
  return [...new Set([...numbers, ...ways])];
}

export class RuleWriter {
  private readonly passages: readonly Passage[];
  private readonly passageOf: ReadonlyMap<Definition, Passage>;
  private readonly written = new Map<Defined, Rule>();
  /** The steps that some rule sends its reader to. */
  private readonly named = new Set<Defined>();

  constructor(
    private readonly program: Program,
    private readonly tables: Tree,
    private readonly inForce: InForce,
    private readonly hasBook: boolean,
  ) {
    const texts = groupBy(program.definitions, ({ site }) => site.source);
    this.passages = [...texts].flatMap(([source, own]) =>
      hasBook && source.shipped ? [] : passagesIn(source, own),
    );
    this.passageOf = new Map(
      this.passages.flatMap((passage) =>
        passage.rules.map(({ definition }) => [definition, passage] as const),
      ),
    );
  }

  /** Over a book, the house rules as they were written. With none, all of the game's as a duel comes to them. */
  rules(): Rule[] {
    const all = [...this.inForce.users.keys()].filter(({ definition }) => this.passageOf.has(definition));
    for (const each of all) this.ruleOf(each);
    const stated = new Map(
      all.filter((each) => this.needsStating(each)).map((each) => [each.definition, each]),
    );
    const inOrder = this.passages.flatMap((passage): Rule[] => {
      const { rules } = passage;
      if (rules.length > 0)
        return rules.flatMap(({ definition }) => {
          const defined = this.hasBook ? stated.get(definition) : undefined;
          return defined ? this.ruleOf(defined) : [];
        });
      const words = wordsIn(passage, treeAt(this.tables, 'numbers'));
      return words ? [{ title: words.heading, words: words.text, lines: [] }] : [];
    });
    const rules = this.hasBook
      ? inOrder
      : [...inOrder, ...[...stated.values()].map((each) => this.ruleOf(each))];
    return rules.filter(({ words, lines }) => words !== undefined || lines.length > 0);
  }

  private needsStating(defined: Defined): boolean {
    const { definition } = defined;
    const users = this.inForce.users.get(defined) ?? [];
    if (!definition.site.source.shipped || users.includes(undefined)) return true;
    if (definition.kind === 'step') return definition.event !== undefined || this.named.has(defined);
    // A game's words for a rule take in its details, and a statement that picks a standing defense says what that is.
    if (definition.name === 'held') return false;
    const isDetail = definition.inner && this.ruleOf(defined).words === undefined;
    return !isDetail || users.some((user) => user && this.ruleOf(user).lines.length > 0);
  }

  /** A comment that came with a pasted rule describes the rule as it was. */
  private wordsFor({ definition, usual }: Defined): AuthorsWords | undefined {
    const passage = this.passageOf.get(definition);
    const isIn = (earlier: Defined | undefined): boolean =>
      earlier !== undefined &&
      (passage?.comment.every((line) => earlier.definition.site.source.text.includes(`# ${line}\n`)) ||
        isIn(earlier.usual));
    return passage && !isIn(usual) ? wordsIn(passage, treeAt(this.tables, 'numbers')) : undefined;
  }

  private ruleOf(defined: Defined): Rule {
    const known = this.written.get(defined);
    if (known) return known;
    this.written.set(defined, { lines: [] });
    const rule = this.write(defined);
    this.written.set(defined, rule);
    return rule;
  }

  private write(defined: Defined): Rule {
    const { played, users } = this.inForce;
    const definition = played.definitionOf(defined);
    const words = this.wordsFor(defined);
    // A comment over state that leads up to a rule is about that rule, if the rule is in force.
    const under = (this.passageOf.get(defined.definition)?.rules ?? []).map((each) => each.definition);
    const lastInForce = [...users.keys()].find((each) => each.definition === under.at(-1));
    if (words && lastInForce && lastInForce !== defined && isBookkeeping(definition)) {
      const isTold = this.ruleOf(lastInForce).lines.length === 0;
      return { definition, title: titleOf(definition), lines: isTold ? [] : this.linesOf(defined, true) };
    }
    const missing = words?.areTheRule ? leftOut(definition, `${words.heading} ${words.text}`) : [];
    const stands = words?.areTheRule === true && missing.length === 0;
    // The lines are made even so, to learn which steps they lead to.
    const lines = this.linesOf(defined, !stands || definition.site.source.shipped === true);
    const isEarlier = this.isEarlier(defined);
    const title = words?.heading ?? `${titleOf(definition)}${isEarlier ? ', the usual rule' : ''}`;
    return {
      definition,
      title,
      words: words?.text,
      lines: stands ? [] : lines,
      note:
        missing.length > 0
          ? `The comment for ${quoted(title)} does not give ${allOf(missing)}, so the handout spells the rule out after it.`
          : undefined,
    };
  }

  /** With no book, `usual` can only mean a rule on the same page. */
  private isEarlier(defined: Defined): boolean {
    return !this.hasBook && (this.inForce.users.get(defined) ?? []).some((user) => user?.usual === defined);
  }

  private linesOf(defined: Defined, tellsInPlace: boolean): Line[] {
    const definition = this.inForce.played.definitionOf(defined);
    const words = new FormulaWords(this.program, this.tables, defined);
    switch (definition.kind) {
      case 'metric':
        return [];
      case 'each':
      case 'duel':
        return stateLines(definition, words);
      case 'formula': {
        const { value, name } = definition;
        const isNoDraw = name === 'stalemate' && value.kind === 'flag' && !value.value && !this.hasBook;
        return isUsual(value) && this.hasBook
          ? []
          : isNoDraw
            ? []
            : formulaLines(definition, words, this.isEarlier(defined));
      }
      case 'step': {
        const [only, ...more] = definition.body;
        if (only === undefined) return [{ text: 'skip this: nothing happens' }];
        if (this.hasBook && more.length === 0 && only.kind === 'run' && isUsual(only.step)) return [];
        const steps = new StepWords(words, (step, isUsualStep) => {
          const told = tellsInPlace ? this.inPlace(step, isUsualStep ? defined : undefined) : undefined;
          if (!told) this.named.add(step);
          return told;
        });
        const lines = steps.block(definition.body);
        const keepsUsual = definition.body.some((each) => each.kind === 'run' && each.step.kind === 'usual');
        const replaces = this.hasBook && !keepsUsual && !this.inForce.played.doesNothing(defined.usual);
        return replaces ? [governing('in place of the usual rule', lines)] : lines;
      }
    }
  }

  /** With no book, a game's step of one line is told where it is run, and so is what `later` calls `usual`. */
  private inPlace(step: Defined, later?: Defined): readonly Line[] | undefined {
    const { site, parameters } = step.definition;
    if (this.hasBook || !site.source.shipped) return undefined;
    const { words, lines } = this.ruleOf(step);
    const told = [
      ...(words
        ? [{ text: words.replace(/^\p{Lu}(?=\p{Ll}| )/u, (first) => first.toLowerCase()).replace(/\.$/, '') }]
        : []),
      ...lines,
    ];
    const fits = later
      ? later.definition.parameters.join() === parameters.join()
      : parameters.length === 0 && told.length === 1 && !told[0]?.under;
    return fits ? told : undefined;
  }
}
