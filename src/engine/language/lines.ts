// The tokens that depend on where they stand. A line that is indented further goes on with the line before, unless that ended in a colon.
import type { InputStream } from '@lezer/lr';
import { ContextTracker, ExternalTokenizer } from '@lezer/lr';
import { Colon, continuation, lineEnd, mod } from './rules.grammar.terms';

interface LineStart {
  /** Of the line that is being read. The text's first line counts as not indented. */
  readonly indent: number;
  readonly afterColon: boolean;
}

const [NEWLINE, RETURN, SPACE, TAB, HASH, CLOSING] = [...'\n\r \t#)'].map((each) => each.charCodeAt(0));

/** From a line break, the next line that holds more than a comment: how far off it is, and its indent. */
function nextLine(input: InputStream): { readonly start: number; readonly indent: number } {
  let start = 0;
  for (;;) {
    let at = ++start;
    while ([SPACE, TAB, RETURN].includes(input.peek(at))) at++;
    const first = input.peek(at);
    if (first !== NEWLINE && first !== HASH) return { start, indent: first < 0 ? 0 : at - start };
    while (input.peek(at) !== NEWLINE && input.peek(at) >= 0) at++;
    if (input.peek(at) < 0) return { start, indent: 0 };
    start = at;
  }
}

export const lineStart = new ContextTracker<LineStart>({
  start: { indent: Number.POSITIVE_INFINITY, afterColon: false },
  shift: (line, term, stack, input) => {
    if (term === lineEnd) return { indent: nextLine(input).indent, afterColon: false };
    if (term === Colon) return { ...line, afterColon: true };
    const blank = [SPACE, TAB, RETURN, HASH, NEWLINE].includes(input.next);
    if (blank || stack.pos === input.pos) return line;
    return line.indent === Number.POSITIVE_INFINITY || line.afterColon
      ? { indent: Number.isFinite(line.indent) ? line.indent : 0, afterColon: false }
      : line;
  },
  hash: ({ indent, afterColon }) => 2 * Math.min(indent, 1000) + Number(afterColon),
});

export const lines = new ExternalTokenizer(
  (input, stack) => {
    if (input.next !== NEWLINE) return;
    const line: LineStart = stack.context;
    const { start, indent } = nextLine(input);
    const goesOn = (indent > line.indent && !line.afterColon) || input.peek(start + indent) === CLOSING;
    // The token takes in the blank lines and comments that follow, so that they are looked at once.
    input.acceptToken(goesOn ? continuation : lineEnd, start);
  },
  { contextual: true },
);

/** `mod` is an operator after a value, and elsewhere a name like any other. */
export const remainder = new ExternalTokenizer(
  (input, stack) => {
    if (input.next !== 'm'.charCodeAt(0)) return;
    const ahead = String.fromCharCode(...[1, 2, 3].map((at) => Math.max(0, input.peek(at))));
    if (/^od[^\p{L}\d_]/u.test(ahead) && stack.canShift(mod)) input.acceptToken(mod, 3);
  },
  { contextual: true },
);
