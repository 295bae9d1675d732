// CodeMirror, set up for rule text and for YAML. It is loaded when a page first needs it.
import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { acceptCompletion, autocompletion, moveCompletionSelection } from '@codemirror/autocomplete';
import { defaultKeymap, indentWithTab } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { indentService, LRLanguage, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import type { Extension } from '@codemirror/state';
import { Annotation } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { classHighlighter, highlightCode, styleTags, tags } from '@lezer/highlight';
import type { LRParser } from '@lezer/lr';
import { parser } from '../../engine/language/rules.grammar';
import type { Mark, Name } from '../model/procedure.js';

const KEYWORDS =
  'private inner step each the duel has metric let loses wins by is beaten if then else for in at once secret choose count say do nothing where usual and or not no mod when announce can be losing its this longer counting one';

const RULES = LRLanguage.define({
  parser: (parser as LRParser).configure({
    props: [
      styleTags({
        [KEYWORDS]: tags.keyword,
        'Number Dice Explodes Flag': tags.number,
        Text: tags.string,
        Comment: tags.comment,
        FieldName: tags.propertyName,
      }),
    ],
  }),
  languageData: { commentTokens: { line: '#' } },
});

/** Line by line, as pieces of text with their classes. Comments are found here, as the grammar passes over most. */
export function highlighted(text: string): [string, string][][] {
  const lines: [string, string][][] = [[]];
  highlightCode(
    text,
    RULES.parser.parse(text),
    classHighlighter,
    (piece, classes) => lines.at(-1)?.push([piece, /^\s*#/.test(piece) ? 'tok-comment' : classes]),
    () => lines.push([]),
  );
  return lines;
}

export interface Options {
  readonly label: string;
  readonly hint?: string;
  /** Given for rule text, and not for YAML. */
  readonly namesAfter?: (before: string | undefined) => readonly Name[];
  onText(text: string): void;
}

function completion(context: CompletionContext, { namesAfter }: Options): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const typed = line.text.slice(0, context.pos - line.from);
  const [, before, word = ''] = /(?:([\p{L}\d_]*)\.)?([\p{L}\d_]*)$/u.exec(typed) ?? [];
  const isProse = /#|"[^{]*$|"[^"]*\}[^{]*$/.test(typed.replace(/"[^"]*"/g, ''));
  if (isProse || /^\d/.test(word) || (word === '' && before === undefined && !context.explicit)) return null;
  const keywords = before === undefined ? KEYWORDS.split(' ').map((label) => ({ label })) : [];
  const names = new Map([...keywords, ...(namesAfter?.(before) ?? [])].map((name) => [name.label, name]));
  return { from: context.pos - word.length, options: [...names.values()], validFor: /^[\p{L}\d_]*$/u };
}

/** The one that is picked, or else the first. */
const takeCompletion = (view: EditorView): boolean =>
  acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));

/** As the line above, and two more after a colon. */
const INDENT = indentService.of((context, position) => {
  const { text } = context.lineAt(position, -1);
  return (/^ */.exec(text)?.[0].length ?? 0) + (text.trimEnd().endsWith(':') ? 2 : 0);
});

const FROM_OUTSIDE = Annotation.define<boolean>();

/** It has no history of its own, since the draft's holds every edit. */
export class CodeBox {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, text: string, options: () => Options) {
    const { label, hint, namesAfter } = options();
    const language: Extension = namesAfter
      ? [
          RULES,
          INDENT,
          // Enter always ends the line, or a whole word that begins a longer one could not be left as it is.
          autocompletion({
            override: [(context) => completion(context, options())],
            icons: false,
            selectOnOpen: false,
            interactionDelay: 0,
          }),
          keymap.of([{ key: 'Tab', run: takeCompletion }]),
        ]
      : yaml();
    this.view = new EditorView({
      parent,
      doc: text,
      extensions: [
        language,
        lineNumbers(),
        placeholder(hint ?? ''),
        syntaxHighlighting(classHighlighter),
        keymap.of([...defaultKeymap, indentWithTab]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(FROM_OUTSIDE)))
            options().onText(state.doc.toString());
        }),
      ],
    });
  }

  /** Only the part that differs is replaced, so that the cursor stays near where it was. */
  setText(text: string): void {
    const old = this.view.state.doc.toString();
    if (old.trimEnd() === text.trimEnd()) return;
    let [from, tail] = [0, 0];
    while (from < old.length && old[from] === text[from]) from++;
    while (tail < Math.min(old.length, text.length) - from && old.at(-1 - tail) === text.at(-1 - tail))
      tail++;
    const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
    this.view.dispatch({ changes, annotations: FROM_OUTSIDE.of(true) });
  }

  /** Each mistake is underlined to the end of its name. */
  setMarks(marks: readonly Mark[]): void {
    const { state } = this.view;
    const diagnostics = marks.map(({ line: number, column, message }) => {
      const line = state.doc.line(Math.max(1, Math.min(state.doc.lines, number)));
      const start = Math.max(0, Math.min(line.text.trimEnd().length - 1, column - 1));
      const length = /^(?:[\p{L}\d_.]+|.)?/u.exec(line.text.slice(start))?.[0].length ?? 0;
      return { from: line.from + start, to: line.from + start + length, severity: 'error' as const, message };
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** Puts the cursor at the end of the line that holds a position. */
  goTo(position: number): void {
    const { doc } = this.view.state;
    this.view.dispatch({
      selection: { anchor: doc.lineAt(Math.min(position, doc.length)).to },
      scrollIntoView: true,
    });
    this.view.focus();
  }

  close(): void {
    this.view.destroy();
  }
}
