import type { JSX, TargetedEvent } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { LIMITS } from '../../engine/limits.js';
import { TOO_BIG } from '../../experiment/input/parse.js';
import { describeProblem, InputError } from '../../experiment/input/problems.js';
import { stemOf } from '../../reports/document.js';
import { download } from '../model/downloads.js';
import type { History } from '../model/hooks.js';
import { problemsOf } from '../model/hooks.js';
import type { Library } from '../model/library.js';
import { toLink } from '../model/link.js';
import type { Start } from '../model/open.js';
import { experimentText, houseRuleText, opened } from '../model/open.js';

interface Props {
  readonly history: History;
  readonly library: Library;
  readonly tell: (notice: string) => void;
}

export function Toolbar({ history: { draft, change, undo, redo }, library, tell }: Props): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const [cases, setCases] = useState<readonly Start[]>([]);
  const begin = async (load: () => Promise<readonly Start[]>): Promise<void> => {
    try {
      const starts = await load();
      setCases(starts.length > 1 ? starts : []);
      change((current) => starts[0]?.draft ?? current);
      tell('');
    } catch (error) {
      tell(problemsOf(error).slice(0, 8).map(describeProblem).join('\n'));
    }
  };
  const open = ({ currentTarget }: TargetedEvent<HTMLInputElement>): void => {
    const files = [...(currentTarget.files ?? [])];
    currentTarget.value = '';
    const bytesOf = async (file: File): Promise<[string, Uint8Array]> => {
      if (file.size > LIMITS.fileBytes) throw new InputError(`${file.name} ${TOO_BIG}`);
      return [file.name, new Uint8Array(await file.arrayBuffer())];
    };
    if (files.length > 0)
      begin(async () => opened(new Map(await Promise.all(files.map(bytesOf))), draft, library.starter));
  };
  const copy = async (): Promise<void> => {
    const link = new URL(await toLink(draft), location.href).href;
    history.replaceState(null, '', link);
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    tell(
      copied
        ? 'Copied a link that restores all of this.'
        : 'The address bar now has a link that restores all of this.',
    );
  };
  const pick = ({ currentTarget }: TargetedEvent<HTMLSelectElement>): void => {
    const { value } = currentTarget;
    currentTarget.value = '';
    if (value !== '') begin(() => library.open(value));
  };

  return (
    <header>
      <h1>psiduel studio</h1>
      <select class="starts" aria-label="Start from" onChange={pick}>
        <option value="">Start from…</option>
        {library.shelves.map(({ label, books }) => (
          <optgroup key={label} label={label}>
            {books.map(({ file, title }) => (
              <option key={file} value={file}>
                {title}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      {cases.length > 0 && (
        <select
          class="starts"
          aria-label="Case"
          onChange={({ currentTarget }) =>
            change((current) => cases[currentTarget.selectedIndex]?.draft ?? current)
          }
        >
          {cases.map(({ title }) => (
            <option key={title}>{title}</option>
          ))}
        </select>
      )}
      <div class="actions">
        <button type="button" disabled={!undo} onClick={undo}>
          Undo
        </button>
        <button type="button" disabled={!redo} onClick={redo}>
          Redo
        </button>
        <button
          type="button"
          title="Pick a file together with the house rules and tables that it names"
          onClick={() => picker.current?.click()}
        >
          Open…
        </button>
        <input ref={picker} type="file" multiple hidden aria-label="Files to open" onChange={open} />
        <button
          type="button"
          onClick={() =>
            download(`${stemOf(String(draft.experiment.name ?? 'experiment'))}.yaml`, experimentText(draft))
          }
        >
          Save experiment
        </button>
        <button type="button" onClick={() => download('house.yaml', houseRuleText(draft))}>
          Save house rule
        </button>
        <button type="button" class="primary" onClick={copy}>
          Copy link
        </button>
      </div>
    </header>
  );
}
