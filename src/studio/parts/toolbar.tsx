import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { InputError } from '../../experiment/input/problems.js';
import { download } from '../model/downloads.js';
import { draftOf, nameOf, studyIn } from '../model/drafts.js';
import { faultsIn, isWithin } from '../model/faults.js';
import { useScope } from '../model/hooks.js';
import type { Shelf } from '../model/library.js';
import { bytesIn, opened } from '../model/open.js';
import type { Saved } from '../model/save.js';
import { savedExperiment, savedHandout, savedHouseRule } from '../model/save.js';
import type { Scope } from '../model/scope.js';
import type { Session } from '../model/session.js';
import { linkTo } from '../model/session.js';
import type { Study } from '../model/study.js';
import { caseName } from '../model/study.js';
import { viewOf } from '../model/view.js';
import { Drafts } from './drafts.js';
import { messageOf } from './editor.js';
import { Button, Dialog, FileButton } from './inputs.js';

interface Props {
  readonly session: Session;
  readonly shelves: readonly Shelf[];
  readonly part: number;
}

const LINK = 'a link that restores this study and what is on show';

/** Rules that are written out anew would lose whatever in them cannot be read. */
async function soundScope(study: Study, scope: Scope | undefined | null): Promise<Scope> {
  const faults = await faultsIn(study);
  const own = faults.filter(
    (fault) =>
      !scope || fault.address?.file !== study.main || scope.layers.some((layer) => isWithin(fault, layer)),
  );
  if (scope && own.length === 0) return scope;
  throw new InputError([{ message: 'Mend the rules first. The experiment can be saved as it is.' }, ...own]);
}

function SaveDialog({
  session,
  part,
  onClose,
}: Omit<Props, 'shelves'> & { readonly onClose: () => void }): JSX.Element {
  const study = studyIn(session.draft);
  const { variant } = session.draft.view;
  const scope = useScope(study, part, variant);
  const save = (make: () => Promise<Saved>): void => {
    onClose();
    make().then(
      (saved) => download(...saved),
      (error: unknown) => session.tell(messageOf(error)),
    );
  };
  const whose = [
    scope?.ruleset.facts.name,
    part > 0 && `the case “${caseName(study, part)}”`,
    scope?.variant.label,
  ];
  return (
    <Dialog title="Save" onClose={onClose}>
      <div class="choices">
        <Button onClick={() => save(async () => savedExperiment(study))}>
          The experiment <small>Your file, for the command line. A zip, if it names other files</small>
        </Button>
        <Button
          disabled={scope === null}
          onClick={() => save(async () => savedHouseRule(study, await soundScope(study, scope)))}
        >
          The house rule <small>Just the rules, for other experiments to name</small>
        </Button>
        <Button
          disabled={scope === null}
          onClick={() =>
            save(() => soundScope(study, scope).then(() => savedHandout({ study, part, variant })))
          }
        >
          The handout <small>The rules as a page for players, to print</small>
        </Button>
      </div>
      {scope && (
        <p class="hint">
          The last two hold what the Rules tab shows: {[...new Set(whose)].filter(Boolean).join(', ')}.
        </p>
      )}
    </Dialog>
  );
}

export function Toolbar({ session, shelves, part }: Props): JSX.Element {
  const { draft } = session;
  const [dialog, setDialog] = useState<'start' | 'drafts' | 'save'>();
  const close = (): void => setDialog(undefined);
  const complain = (error: unknown): void => session.tell(messageOf(error));
  const begin = (first: Study, notice?: string): void => {
    close();
    const { page } = draft.view;
    session.open(draftOf({ study: first, opened: first, view: viewOf({ page }) }), notice);
  };
  const open = async (files: readonly File[]): Promise<void> => {
    const { turn } = session;
    const given = await Promise.all(files.map(async (file) => [file.name, await bytesIn(file)] as const));
    const found = await opened(given, studyIn(session.draft));
    if (turn !== session.turn) return;
    const notice = [found.isNew && session.parting, ...found.notes].filter(Boolean).join(' ');
    if (found.isNew) return begin(found.study, notice);
    session.edit(found.study);
    session.tell(notice);
  };
  const copy = (): void => {
    const hash = linkTo(draft);
    if (hash === undefined) {
      session.tell('This study is too large for a link. Save it, and send the file.');
      return;
    }
    const link = new URL(hash, location.href).href;
    const copied = navigator.clipboard?.writeText(link) ?? Promise.reject();
    const isInAddress = session.writeAddress('replaceState');
    copied.then(
      () => session.tell(`Copied ${LINK}.`),
      () => session.tell(isInAddress ? `The address bar now has ${LINK}.` : `Here is ${LINK}: ${link}`),
    );
  };

  return (
    <header>
      <h1>psiduel studio</h1>
      <Button onClick={() => setDialog('start')}>Start from…</Button>
      <Button onClick={() => setDialog('drafts')}>Drafts…</Button>
      <span class="draft-name">{nameOf(draft)}</span>
      <Button repeats disabled={draft.now === 0} onClick={() => session.step(-1)}>
        Undo
      </Button>
      <Button repeats disabled={draft.now === draft.steps.length - 1} onClick={() => session.step(1)}>
        Redo
      </Button>
      <FileButton label="Files to open" multiple onPick={(files) => open(files).catch(complain)}>
        Open…
      </FileButton>
      <Button onClick={() => setDialog('save')}>Save…</Button>
      <Button look="primary" onClick={copy}>
        Copy link
      </Button>
      {dialog === 'drafts' && <Drafts session={session} onClose={close} />}
      {dialog === 'start' && (
        <Dialog title="Start from" onClose={close}>
          <p class="hint">What you have edited stays under Drafts.</p>
          <div class="shelves">
            {shelves.map(({ label, starts }) => (
              <div key={label}>
                <h3>{label}</h3>
                <ul class="choices">
                  {starts.map((start) => (
                    <li key={start.title}>
                      <Button onClick={() => begin(start.open())}>
                        {start.title} <small>{start.file}</small>
                      </Button>
                    </li>
                  ))}
                </ul>
              </div>
            ))}
          </div>
        </Dialog>
      )}
      {dialog === 'save' && <SaveDialog session={session} part={part} onClose={close} />}
    </header>
  );
}
