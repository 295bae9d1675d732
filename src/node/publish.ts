// A report's folder.
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { standaloneSpec } from '../reports/charts/spec.js';
import { toSvg } from '../reports/charts/svg.js';
import type { Report } from '../reports/document.js';
import { chartFiles } from '../reports/document.js';
import { resultsCsv } from '../reports/formats/csv.js';
import { toHtml } from '../reports/formats/html.js';
import { jsonWithCells } from '../reports/formats/json.js';
import { toMarkdown } from '../reports/formats/markdown.js';
import type { Results } from '../sim/results.js';
import { toPng } from './png.js';
import type { Reportable } from './report-on.js';
import { documentOf } from './report-on.js';
import type { Content } from './write.js';
import { checkWritable, fingerprint, writeTogether } from './write.js';

export interface WriteOptions {
  /** Also write each chart as a PNG. */
  readonly png?: boolean;
  readonly signal?: AbortSignal;
}

/** The charts that psiduel wrote, with their fingerprints, so that it can tell its own stale ones from a user's. */
const LEDGER = 'charts/.psiduel-charts';

export async function checkFolder(folder: string): Promise<void> {
  for (const name of ['report.html', 'report.md', 'results.json', 'results.csv', LEDGER])
    await checkWritable(join(folder, name));
}

/** Writes `report.html`, `report.md` and `charts/` beside the `data` files, and gives the path of the page. */
export async function publish(
  report: Report,
  data: Readonly<Record<string, Content>>,
  folder: string,
  { png, signal }: WriteOptions = {},
): Promise<string> {
  const before = await readFile(join(folder, LEDGER), 'utf8').catch(() => '');
  const written = new Map<string, string>();
  await writeTogether(async (stage) => {
    for (const [name, content] of Object.entries(data)) await stage(join(folder, name), content);
    const stageChart = async (name: string, content: Content): Promise<void> => {
      written.set(name, await stage(join(folder, 'charts', name), content));
    };
    for (const [chart, name] of chartFiles(report)) {
      const spec = standaloneSpec(chart);
      const svg = await toSvg(spec, name);
      await stageChart(`${name}.vl.json`, `${JSON.stringify(spec)}\n`);
      await stageChart(`${name}.svg`, svg);
      if (png) await stageChart(`${name}.png`, await toPng(svg));
    }
    await stage(
      join(folder, LEDGER),
      [...written].map(([name, print]) => `${print}  ${name}\n`),
    );
    await stage(join(folder, 'report.md'), toMarkdown(report));
    await stage(join(folder, 'report.html'), await toHtml(report, signal));
  }, signal);
  await removeStale(before, written, join(folder, 'charts'));
  return join(folder, 'report.html');
}

/** A chart of an earlier run would be taken for this one's. One that the user has changed is theirs. */
async function removeStale(
  ledger: string,
  written: ReadonlyMap<string, string>,
  folder: string,
): Promise<void> {
  for (const [, print, name = ''] of ledger.matchAll(/^(\w{64}) {2}([a-z0-9-]+\.(?:svg|png|vl\.json))$/gm)) {
    if (written.has(name)) continue;
    const found = fingerprint();
    found.add(await readFile(join(folder, name)).catch(() => ''));
    if (found.read() === print) await rm(join(folder, name), { force: true });
  }
}

/** Writes the report and the results into `folder`, as the commands do, and gives the path of `report.html`. */
export async function writeReport(
  subject: Reportable,
  folder: string,
  options: WriteOptions = {},
): Promise<string> {
  await checkFolder(folder);
  const results =
    'comparison' in subject ? subject.comparison : 'results' in subject ? subject.results : subject;
  return publish(documentOf(subject), resultFiles(results), folder, options);
}

export function resultFiles(results: Results): Record<string, Content> {
  return { 'results.json': jsonWithCells(results), 'results.csv': resultsCsv(results) };
}
