// What every command that makes a report does around its own work.

import type { Content } from '../node/write.js';
import type { Report } from '../reports/document.js';
import { jsonWithCells } from '../reports/formats/json.js';
import type { Results } from '../sim/results.js';
import { interrupted, interruptibly } from './exit.js';
import type { Flags } from './flags.js';
import { printPieces, printReport, remarker } from './output.js';

export interface Product {
  /** What `--json` prints. */
  readonly json: () => Iterable<string>;
  readonly remarks: { readonly warnings: readonly string[]; readonly notes: readonly string[] };
  /** Loaded only if needed, since a short run with `--json` needs neither. */
  readonly report: (brief: boolean) => Promise<Report>;
  readonly data: () => Promise<Record<string, Content>>;
}

export type Remark = ReturnType<typeof remarker>;

/** Checks the folder before the work, and prints and writes after it. */
export async function deliver(
  folder: string | undefined,
  flags: Flags,
  work: (remark: Remark) => Promise<Product>,
): Promise<void> {
  const writer = folder === undefined ? undefined : { folder, ...(await import('../node/publish.js')) };
  await writer?.checkFolder(writer.folder);
  const remark = remarker(flags);
  const { json, remarks, report, data } = await work(remark);
  const talkative = !flags.json && !flags.quiet;
  if (talkative) printReport(await report(true));
  remark(remarks);
  const page = await writer?.publish(await report(false), await data(), writer.folder, {
    png: flags.png,
    signal: interrupted,
  });
  if (flags.json) await printPieces(json());
  if (talkative) console.log(`\nReport: ${page}`);
}

export function resultsProduct(results: Results): Product {
  return {
    json: () => jsonWithCells(results),
    remarks: results,
    report: async (brief) => {
      const { reportOf } = await import('../reports/of-results.js');
      return interruptibly(() => reportOf(results, brief));
    },
    data: async () => (await import('../node/publish.js')).resultFiles(results),
  };
}

/** A finding about results, which is printed by `--json` and written beside them as `name`. */
export function analysisProduct(
  results: Results,
  name: string,
  found: object,
  report: (brief: boolean) => Report,
): Product {
  const json = (): string[] => [`${JSON.stringify(found, null, 2)}\n`];
  const product = resultsProduct(results);
  return {
    ...product,
    json,
    report: (brief) => interruptibly(() => report(brief)),
    data: async () => ({ ...(await product.data()), [name]: json() }),
  };
}
