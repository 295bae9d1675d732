// The files that a command replaces only under --force.
import { extname } from 'node:path';
import { InputError } from '../experiment/input/problems.js';
import { sameFile, textAt } from './destination.js';

// A file that a flag names has no ledger, so its kind is told by its text. The second form is of reformatted results.
const RESULTS = /^\{\s*"format": \d+,\s*"version": "|"rulebooks":\s*\[\s*\{/;
const SUMMARY = /^# Balance check (passed|failed)|<testsuites name="psiduel"/;
const HANDOUT = /This handout was made with psiduel\.(<\/footer>|\n$)/;

/** Takes each file with the reason to keep it. */
export function refuseToReplace(kept: readonly (readonly [path: string, why: string])[]): void {
  if (kept.length === 0) return;
  throw new InputError(
    kept.map(([source, why]) => ({
      place: { source },
      message: `${why}. Write somewhere else, move it away, or replace it with --force.`,
    })),
  );
}

/** For files that the user will edit, which are never replaced without --force. */
export function protectExisting(paths: readonly string[]): void {
  refuseToReplace(
    paths.filter((path) => textAt(path) !== undefined).map((path) => [path, 'is there already']),
  );
}

/** Judged by its name or by a key, without parsing, since a file with a mistake in it must be kept too. */
function looksLikeRules(path: string, text: string): boolean {
  return (
    /^\.(ya?ml|csv|tsv|xlsx)$/i.test(extname(path)) ||
    /(^|[{,])\s*["']?(ruleset|extends)["']?\s*:/im.test(text)
  );
}

const HAS_A_KEY = /"\s*:/;

/** Why a file that a flag or `baseline` names is not to be replaced by an output of `check`, if there is a reason. */
function reasonToKeep(
  path: string,
  output: CheckOutput['kind'],
  inputs: readonly string[],
): string | undefined {
  const text = textAt(path);
  if (text === undefined) return undefined;
  if (inputs.some((input) => sameFile(path, input))) return 'is one of the files that this check reads';
  if (RESULTS.test(text)) return output === 'baseline' ? undefined : 'holds results';
  if (output === 'summary' && SUMMARY.test(text)) return undefined;
  if (looksLikeRules(path, text)) return 'looks like an experiment, a house rule or one of its tables';
  const isJson = extname(path).toLowerCase() === '.json';
  if (output === 'summary') return isJson ? 'is a JSON file, which this output is not' : undefined;
  return isJson && !HAS_A_KEY.test(text) ? undefined : 'is not a baseline';
}

export interface CheckOutput {
  readonly path: string;
  /** A summary is JUnit or Markdown. */
  readonly kind: 'baseline' | 'summary';
}

export function protectFromCheck(outputs: readonly CheckOutput[], inputs: readonly string[]): void {
  refuseToReplace(
    outputs.flatMap(({ path, kind }) => {
      const why = reasonToKeep(path, kind, inputs);
      return why === undefined ? [] : [[path, why] as const];
    }),
  );
}

/** A table can be kept in HTML or Markdown, so a handout's name may be that of one. */
export function protectFromHandout(path: string, inputs: readonly string[]): void {
  const text = textAt(path);
  if (text === undefined) return;
  if (inputs.some((input) => sameFile(path, input)))
    refuseToReplace([[path, 'is one of the files of these rules']]);
  if (!HANDOUT.test(text)) refuseToReplace([[path, 'is there already, and is not a handout of psiduel’s']]);
}

/** Where a check could not read its input, it does not know all of its files, and so replaces only its own summary. */
export function isFreeForSummary(path: string): boolean {
  const text = textAt(path);
  return text === undefined
    ? !looksLikeRules(path, '') && extname(path).toLowerCase() !== '.json'
    : SUMMARY.test(text);
}
