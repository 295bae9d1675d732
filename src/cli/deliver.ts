// What every command that makes a report does around its own work.

import { runInNewContext } from 'node:vm';
import { Pacer } from '../experiment/pause.js';
import type { Analysis, Reportable } from '../node/subject.js';
import { jsonOf, partsOf } from '../node/subject.js';
import type { Stage } from '../node/write.js';
import type { Report } from '../reports/document.js';
import { jsonWithCells } from '../reports/formats/json.js';
import { printable } from '../reports/words.js';
import { interrupted } from './exit.js';
import type { Flags } from './flags.js';
import { messagePrinter, printPieces, printReport } from './output.js';

export interface Delivery<Subject> {
  /** Where the report goes, if anywhere. */
  readonly folder: string | undefined;
  /** What the work will find beside its results. */
  readonly analysis?: Analysis;
  readonly keepJson?: boolean;
  /** `--json` prints the results, even where there is an analysis. */
  readonly printsResults?: boolean;
  /** One more file of the same set, if it has any content. */
  readonly extra?: { readonly path: string; content(subject: Subject): string | undefined };
}

/** Checks where it writes before the work, and prints and writes after it. */
export async function deliver<Subject extends Reportable>(
  { folder, analysis, keepJson, printsResults, extra }: Delivery<Subject>,
  flags: Flags,
  work: (print: ReturnType<typeof messagePrinter>) => Promise<Subject>,
): Promise<Subject> {
  const options = { png: flags.png, force: flags.force, keepJson, signal: interrupted };
  // Loaded only if needed, since a short run with `--json` needs no report.
  const writer = folder === undefined ? undefined : { folder, ...(await import('../node/publish.js')) };
  await writer?.checkFolder(writer.folder, analysis, options, extra && [extra.path]);
  const print = messagePrinter(flags);
  const subject = await work(print);
  const parts = partsOf(subject);
  const report = async (brief: boolean): Promise<Report> => {
    const { documentOf } = await import('../node/report-on.js');
    return interruptibly(() => documentOf(subject, brief));
  };

  const talkative = !flags.json && !flags.quiet;
  if (talkative) await printReport(await report(true));
  print(parts.results);
  const stageExtra =
    extra &&
    (async (stage: Stage) => {
      const content = extra.content(subject);
      if (content !== undefined) await stage(extra.path, content);
    });
  const written = await writer?.publish(await report(false), parts, writer.folder, options, stageExtra);
  if (written) print({ warnings: written.warnings, notes: [] });
  else if (stageExtra) await (await import('../node/write.js')).writeTogether(stageExtra, interrupted);
  if (flags.json)
    await printPieces(parts.found && !printsResults ? [jsonOf(parts.found)] : jsonWithCells(parts.results));
  if (talkative) console.log(`\nReport: ${printable(written?.page ?? '')}`);
  return subject;
}

/** For long work that never lets the event loop run, and so would not hear Ctrl-C until it was done. */
async function interruptibly<T>(work: () => T): Promise<T> {
  // A Ctrl-C that has already arrived is handled first.
  await new Pacer(interrupted).pause();
  try {
    return runInNewContext('work()', { work }, { breakOnSigint: true, displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') process.emit('SIGINT');
    throw error;
  }
}
