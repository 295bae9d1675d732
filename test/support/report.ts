import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { compile } from 'vega-lite';
import { expect } from 'vitest';
import { standaloneSpec } from '../../src/reports/charts/spec.js';
import { chartFiles } from '../../src/reports/document.js';

export const chartsIn = (report) => [...chartFiles(report).keys()];

export const blocksIn = (report, kind) =>
  report.sections.flatMap(({ blocks }) => blocks).filter((block) => block.kind === kind);

export const findingsIn = (report) =>
  blocksIn(report, 'findings').flatMap(({ findings }) =>
    findings.map(({ claim, evidence }) => `${claim} ${evidence}`.replaceAll('\u00a0', ' ')),
  );

/** Every chart that stands alone has two lines of caption at most, and one of source. */
export function expectShortCaptions(report) {
  for (const chart of chartsIn(report)) {
    const { title, vconcat } = standaloneSpec(chart);
    expect([title.subtitle.length <= 2, vconcat[0].title.text.length], chart.title).toEqual([true, 1]);
  }
}

let validate = null;

/** Every chart fits Vega-Lite's own schema, and compiles without a warning. */
export function expectSoundCharts(report) {
  validate ??= new Ajv({ strict: false, validateFormats: false, code: { optimize: false } }).compile(
    createRequire(import.meta.url)('vega-lite/vega-lite-schema.json'),
  );
  for (const chart of chartsIn(report)) {
    const spec = JSON.parse(JSON.stringify(standaloneSpec(chart)));
    expect(validate(spec), `${chart.title}: ${JSON.stringify(validate.errors?.slice(0, 3))}`).toBe(true);
    const warnings = [];
    const logger = { level: () => logger, info() {}, debug() {}, warn: (message) => warnings.push(message) };
    compile(spec, { logger });
    expect(warnings, chart.title).toEqual([]);
  }
}
