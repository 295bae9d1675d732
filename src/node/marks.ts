// How to tell by its text that psiduel wrote a file, where no ledger says so. Each pattern must match what every release wrote.
import type { Analysis } from './subject.js';

/** The second form matches one that has been reformatted. */
export const RESULTS = /^\{\s*"format": \d+,\s*"version": "|"rulebooks":\s*\[\s*\{/;
export const RESULTS_CSV = /^.*,metric,value,low,high,unit,sampled,engine,unattested\n/;

export const CHECK_SUMMARY = /^# Balance check (passed|failed)/;
export const HANDOUT = /This handout was made with psiduel\.(<\/footer>|\n$)/;
/** A report ends with its Method section. One with notes added below that is the user's. */
export const REPORT_MARKDOWN = /\n### Method\n\nMade with psiduel \d.*\n(\nDifferences are paired.*\n)?$/;
export const REPORT_HTML =
  /<h3>Method<\/h3>\n<p>Made with psiduel \d.*\n(<p>.*\n)?<\/section>\n<\/main>\n<\/body>\n<\/html>\n$/;
export const CHART = /psiduel:/;

/** Each analysis's own JSON, and the `report.md` that tells of it. */
export const ANALYSIS_MARKS: Readonly<Record<Analysis, { readonly json: RegExp; readonly report: RegExp }>> =
  {
    solution: {
      json: /^\{\n {2}"games": \[\n {4}\{\n {6}"axes":/,
      report: /^Exploitability, what the sides/m,
    },
    sensitivity: {
      json: /^\{\n {2}"metric": ".*",\n {2}"numbers": \[/,
      report: /^# Which numbers matter\?\n[\s\S]*marks a shift that may be noise/,
    },
    tuning: { json: /^\{\n {2}"met": \w+,\n {2}"rules": \{/, report: /^\*\*Before and after\*\*$/m },
    check: { json: /^\{\n {2}"passed": \w+,\n {2}"verdicts": \[/, report: CHECK_SUMMARY },
  };

export const STUDIO_PAGE = /<title>psiduel studio<\/title>/;
/** How the studio's minified scripts, its solver and its list of licences begin. */
export const STUDIO_FILE = /^(import\{|const \w=|var \w=|async function \w\(|.asm|csv-parse \(MIT\)\n)/;
/** The two files of the studio that a user might restyle, as release 0.1.0 wrote them. */
export const STUDIO_PRINTS: ReadonlyMap<string, string> = new Map([
  ['index.html', 'b16c68067838f3f3bec9028e257a4d2df773c49eb373886cec71b2a3ddc69ad7'],
  ['style.css', 'dc7241f3632c428e51645c1cd710e5657fa8a7891b930544467d0030d56ab776'],
]);
