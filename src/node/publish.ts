// A report's folder.
import { join } from 'node:path';
import { standaloneSpec } from '../reports/charts/spec.js';
import { toSvg } from '../reports/charts/svg.js';
import type { Chart, Report } from '../reports/document.js';
import { chartFiles } from '../reports/document.js';
import { resultsCsv } from '../reports/formats/csv.js';
import { toHtml } from '../reports/formats/html.js';
import { jsonWithCells } from '../reports/formats/json.js';
import { toMarkdown } from '../reports/formats/markdown.js';
import { OutFolder } from './out-folder.js';
import { toPng } from './png.js';
import type { Analysis, Parts } from './subject.js';
import { ANALYSES, fileOf, jsonOf } from './subject.js';
import type { Stage } from './write.js';

export interface WriteOptions {
  /** Also write each chart as a PNG. */
  readonly png?: boolean;
  /** Replace files that psiduel did not write, or that have been edited since. */
  readonly force?: boolean;
  readonly signal?: AbortSignal;
}

export interface PublishOptions extends WriteOptions {
  /** Leave the JSON files as they are, since the report was made from them. */
  readonly keepJson?: boolean;
}

const isChart = (name: string): boolean => /^charts\/[a-z0-9-]+\.(svg|png|vl\.json)$/.test(name);

/** Refuses a folder that cannot or may not be written. `others` are the paths that are written along with it. */
export async function checkFolder(
  folder: string,
  analysis: Analysis | undefined,
  { force, keepJson }: PublishOptions,
  others: readonly string[] = [],
): Promise<void> {
  const json = keepJson ? [] : ['results.json', ...(analysis ? [fileOf(analysis)] : [])];
  await new OutFolder(folder, 'report', force).check(
    ['report.html', 'report.md', 'results.csv', ...json],
    others,
  );
}

/** Charts are named only after the run, when it is too late to refuse. So one takes another name than a user's file. */
async function nameCharts(
  report: Report,
  folder: OutFolder,
  endings: readonly string[],
): Promise<{ stems: Map<Chart, string>; warnings: string[] }> {
  const kept = new Map<string, string>();
  for (;;) {
    const stems = chartFiles(report, kept.keys());
    const before = kept.size;
    for (const stem of stems.values()) {
      for (const name of endings.map((ending) => `charts/${stem}.${ending}`))
        if (!(await folder.mayReplace(name))) kept.set(stem, join(folder.path, name));
    }
    if (kept.size > before) continue;
    const warnings = [...kept.values()].map(
      (path) =>
        `${path} is not as psiduel wrote it, so it was kept, and the new chart has a number after its name. --force replaces it.`,
    );
    return { stems, warnings };
  }
}

/** Writes the report, its charts and its data as one set, with whatever `stageOthers` adds. */
export async function publish(
  report: Report,
  { results, analysis, found }: Parts,
  path: string,
  { png, force, keepJson, signal }: PublishOptions,
  stageOthers?: (stage: Stage) => Promise<unknown>,
): Promise<{ page: string; warnings: string[] }> {
  const folder = new OutFolder(path, 'report', force);
  const { stems, warnings } = await nameCharts(report, folder, ['vl.json', 'svg', ...(png ? ['png'] : [])]);
  const analyses = keepJson ? [] : ANALYSES.map(fileOf);
  await folder.write(
    {
      isStale: (name) => isChart(name) || analyses.includes(name),
      fill: async (stage, stageByPath) => {
        if (!keepJson) await stage('results.json', jsonWithCells(results));
        if (!keepJson && analysis && found) await stage(fileOf(analysis), jsonOf(found));
        await stage('results.csv', resultsCsv(results));
        for (const [chart, stem] of stems) {
          const spec = standaloneSpec(chart);
          const svg = await toSvg(spec, stem);
          await stage(`charts/${stem}.vl.json`, `${JSON.stringify(spec)}\n`);
          await stage(`charts/${stem}.svg`, svg);
          if (png) await stage(`charts/${stem}.png`, await toPng(svg));
        }
        await stage('report.md', toMarkdown(report, stems));
        await stage('report.html', await toHtml(report, signal));
        await stageOthers?.(stageByPath);
      },
    },
    signal,
  );
  return { page: join(path, 'report.html'), warnings };
}
