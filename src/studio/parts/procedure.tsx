import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { headingOf } from '../../engine/language/program.js';
import type { Definition, Source } from '../../engine/language/syntax.js';
import { procedureOf } from '../../experiment/plan/declared.js';
import { definitionsIn, marksIn, namesAfter, procedureIn, redefinition } from '../model/procedure.js';
import type { Edit } from '../model/study.js';
import { Code, useCodeMirror } from './code.js';
import type { Editor } from './editor.js';
import { Button, Fold } from './inputs.js';

interface ListingProps {
  readonly source: Source;
  readonly definitions: readonly Definition[];
  /** Only the paragraphs that have this in them are shown. */
  readonly sought: string;
  readonly onRedefine: (definition: Definition) => void;
}

interface Line {
  /** Each piece of its text, with its classes. */
  readonly pieces: readonly (readonly string[])[];
  readonly definition?: Definition;
}

/** The pane is narrower than the text's lines, so a comment is wrapped anew. */
function withCommentsJoined(lines: readonly Line[]): Line[] {
  const commentOf = (line: Line | undefined): string => line?.pieces[0]?.[0]?.match(/^# .*/)?.[0] ?? '';
  const joined: Line[] = [];
  for (const line of lines) {
    const [before, more] = [commentOf(joined.at(-1)), commentOf(line)];
    if (before && more) joined.splice(-1, 1, { pieces: [[before + more.slice(1), 'tok-comment']] });
    else joined.push(line);
  }
  return joined;
}

/** Rule text to read, with a button at each name that a house rule can define again. */
function Listing({ source: { text }, definitions, sought, onRedefine }: ListingProps): JSX.Element {
  const codeMirror = useCodeMirror();
  const paragraphs = useMemo(() => {
    const lines = text.split('\n');
    const pieces = codeMirror?.highlighted(text) ?? lines.map((line) => [[line, '']]);
    const byLine = new Map(
      definitions
        .filter(
          (each) =>
            each.site.source.text === text && !each.private && each.kind !== 'metric' && !('event' in each),
        )
        .map((each) => [text.slice(0, each.site.from).split('\n').length - 1, each]),
    );
    const starts = [...lines.keys()].filter(
      (at) => at === 0 || (lines[at - 1] === '' && /^\S/.test(lines[at] ?? '')),
    );
    return starts.map((start, index) => {
      const own = lines
        .slice(start, starts[index + 1])
        .join('\n')
        .trimEnd();
      return {
        start,
        text: own.toLowerCase(),
        lines: withCommentsJoined(
          own
            .split('\n')
            .map((_, at) => ({ pieces: pieces[start + at] ?? [], definition: byLine.get(start + at) })),
        ),
      };
    });
  }, [text, codeMirror]);
  return (
    <div class="listing">
      {paragraphs
        .filter((paragraph) => paragraph.text.includes(sought))
        .map(({ start, lines }) => (
          <pre key={start}>
            {lines.map(({ pieces, definition }, at) => (
              <div key={at}>
                {definition && (
                  <Button
                    look="quiet"
                    label={`Redefine ${definition.name}`}
                    onClick={() => onRedefine(definition)}
                  >
                    Redefine
                  </Button>
                )}
                {pieces.map(([piece, classes], index) => (
                  <span key={index} class={classes}>
                    {piece}
                  </span>
                ))}
              </div>
            ))}
          </pre>
        ))}
    </div>
  );
}

export function Procedure({ editor }: { readonly editor: Editor }): JSX.Element {
  const { study, scope, faults } = editor;
  const [cursor, setCursor] = useState<{ position: number }>();
  const [typed, setTyped] = useState('');
  const sought = typed.trim().toLowerCase();
  const { address, text } = procedureIn(study, scope);
  const editsOf = (next: string): Edit[] => {
    const isAlone = address.path.at(-1) === 'procedure';
    return [[address, next.trim() === '' ? (isAlone ? undefined : '') : `${next.trimEnd()}\n`]];
  };
  const redefine = (definition: Definition): void => {
    const own = definitionsIn(text).find((each) => headingOf(each) === headingOf(definition));
    const next = [text.trimEnd(), redefinition(definition)].filter(Boolean).join('\n\n');
    if (own === undefined) editor.edit(editsOf(next));
    setCursor({ position: own?.site.from ?? next.length });
  };

  const { sources, program } = scope.ruleset.text;
  const earlier = procedureOf(scope.tables)
    .filter(
      (each, index, all) =>
        each.trim() !== text.trim() && (procedureOf(scope.below).includes(each) || index < all.length - 1),
    )
    .map((each, index) => ({ text: each, name: `House rule ${index + 1}` }));
  const listings = [
    ...earlier.map((source) => ({ source, definitions: definitionsIn(source.text) })),
    ...sources.filter(({ shown }) => shown).map((source) => ({ source, definitions: program().definitions })),
  ].filter(({ source }) => source.text.toLowerCase().includes(sought));
  const longest = Math.max(...listings.map(({ source }) => source.text.length));

  return (
    <>
      <div class="own-rules">
        <p class="hint">
          Your rules, which come after the ruleset’s. <code>usual</code> is what a name meant before.
          {address.file !== study.main && ` Edits go to ${address.file}.`}
        </p>
        <Code
          key={address.file + address.path.join()}
          desk={editor}
          label="Your rules"
          hint="Press Redefine below, or type here. Ctrl-Space lists the names."
          text={text}
          marks={marksIn(study, address, faults)}
          cursor={cursor}
          editsOf={editsOf}
          namesAfter={(before) => namesAfter(scope, before)}
        />
      </div>
      <div class="controls spread">
        <h3>{scope.ruleset.facts.name}, as it is played</h3>
        <input
          type="search"
          aria-label="Find in the ruleset’s text"
          placeholder="Find…"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </div>
      {listings.map(({ source, definitions }) => (
        <Fold
          key={source.name + source.text.length}
          title={source.name}
          open={sought !== '' || source.text.length === longest || earlier.some((each) => each === source)}
        >
          {() => <Listing source={source} definitions={definitions} sought={sought} onRedefine={redefine} />}
        </Fold>
      ))}
      {listings.length === 0 && <p class="hint">Nothing has that in it.</p>}
    </>
  );
}
