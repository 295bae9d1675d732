import { styleText } from 'node:util';
import { Pacer } from '../experiment/pause.js';
import type { Report } from '../reports/document.js';
import { printable } from '../reports/words.js';
import { interrupted } from './exit.js';

/** The width for a pipe or a log, which has none of its own. */
const COLUMNS = 132;

export async function printReport(report: Report): Promise<void> {
  // Loaded only here, since measuring the width of text takes long to set up.
  const { toTerminal } = await import('../reports/formats/terminal.js');
  const { stdout } = process;
  const styled = stdout.isTTY && stdout.hasColors();
  stdout.write(
    toTerminal(report, {
      columns: (stdout.isTTY && stdout.columns) || COLUMNS,
      bold: (words) => (styled ? styleText('bold', words) : words),
    }),
  );
}

/** Waits for a slow reader, so that a large result is never whole in memory, and stops for one that has gone. */
export async function printPieces(pieces: Iterable<string>): Promise<void> {
  const pacer = new Pacer(interrupted);
  for (const piece of pieces) {
    if (pacer.due()) await pacer.pause();
    const failure = await new Promise((resume) => process.stdout.write(piece, resume));
    if (failure) return;
  }
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

interface Messages {
  readonly warnings: readonly string[];
  readonly notes: readonly string[];
}

/** Gives a function that prints each warning and note once. `--quiet` keeps the warnings. */
export function messagePrinter({ quiet }: { readonly quiet?: boolean }): (messages: Messages) => void {
  const said = new Set<string>();
  return ({ warnings, notes }) => {
    const lines = [
      ...warnings.map((each) => `Warning: ${each}`),
      ...(quiet ? [] : notes).map((each) => `Note: ${each}`),
    ];
    for (const line of lines.filter((each) => !said.has(each))) {
      said.add(line);
      console.error(printable(line));
    }
  };
}
