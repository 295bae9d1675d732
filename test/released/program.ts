// A program written against release 51a89d7, which uses each of its exports. It is never edited to suit a later one.
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import type * as Types from 'psiduel';
import {
  check,
  compare,
  InputError,
  odds,
  odnd,
  readResults,
  replay,
  reportOn,
  run,
  sensitivity,
  solve,
  tune,
  VERSION,
  writeReport,
} from 'psiduel';

const STORED = 'test/released/stored';
const FILE: Types.Experiment = `${STORED}/duel.yaml`;
const DUEL = {
  ruleset: 'dnd3',
  duels: 1000,
  maxRounds: 6,
  both: { class: 'psion', level: 10, attack: 'psychic-crush', defense: 'empty-mind' },
  a: {},
  b: {},
};
const ONE_THREAD: Types.RunOptions = { threads: 1 };

const winsOf = ({ kind, cells }: Types.Results) => ({
  kind,
  cells: cells.map(({ axes, duels, metrics }: Types.CellResult) => ({ axes, duels, winA: metrics.winA })),
});

/** Each gives what the program got. `folder` is an empty one to write in. */
export const CALLS: Record<string, (folder: string) => unknown> = {
  async run() {
    let progress: Types.Progress | undefined;
    const engine: Types.Engine = 'scalar';
    const options: Types.ExperimentOptions = { seed: 7, duels: '2,000', set: { 'a.points': 20 } };
    const results = await run(DUEL, {
      ...options,
      engine,
      threads: 2,
      signal: new AbortController().signal,
      onProgress: (heard) => {
        progress = heard;
      },
    });
    const precise = await run(DUEL, { ...ONE_THREAD, duels: 1e6, precision: 0.008 });
    return { results, progress: [typeof progress?.done, typeof progress?.total], precise: winsOf(precise) };
  },

  replay(): Promise<Types.Replay> {
    const options: Types.ReplayOptions = { where: { 'a.attack': 'mind-blast' } };
    return replay(FILE, 3, options);
  },

  async odds() {
    const { kind, cells } = await odds(DUEL, ONE_THREAD);
    return {
      kind,
      cells: cells.map(({ axes, metrics: { hitRateA, damagePerAttackA, damagePerPointA } }) => ({
        axes,
        values: [hitRateA, damagePerAttackA, damagePerPointA].map(
          (each: Types.Estimate | null) => each?.value,
        ),
      })),
    };
  },

  async solve() {
    const vary = { 'a.attack': ['psychic-crush', 'ego-whip'], 'b.defense': ['empty-mind', 'thought-shield'] };
    const { results, ...rest } = await solve({ ...DUEL, vary }, ONE_THREAD);
    const solution: Types.Solution = rest;
    const options = solution.games.flatMap((game: Types.GameResult) => game.a);
    return {
      ...solution,
      shares: options.map(({ share }: Types.OptionResult) => share),
      results: winsOf(results),
    };
  },

  async compare() {
    const results = await compare(DUEL, `${STORED}/house.yaml`, ONE_THREAD);
    return { ...winsOf(results), changes: results.other?.changes, before: results.cells[0]?.before?.winA };
  },

  async sensitivity() {
    const options: Types.SensitivityOptions = { ...ONE_THREAD, metric: 'rounds' };
    const { results, ...rest } = await sensitivity(DUEL, options);
    const { metric, numbers }: Types.Sensitivity = rest;
    return { metric, greatest: numbers[0], results: winsOf(results) };
  },

  async tune() {
    const options: Types.TuneOptions = { ...ONE_THREAD, budget: 20 };
    // Only one value meets the goal, so that a better search still finds the same.
    const goal = {
      expect: [{ metric: 'draw', max: 0.1 }],
      tune: { 'rules.chart.psychic-crush.empty-mind': [-5, 8] },
    };
    const { met, rules, changes, before, after, tried, comparison }: Types.Tuning = await tune(
      { ...DUEL, ...goal },
      options,
    );
    const verdicts = (all: readonly Types.Verdict[]) => all.map((verdict) => verdict.met);
    return {
      met,
      rules,
      changes,
      before: verdicts(before),
      after: verdicts(after),
      tried: typeof tried,
      comparison: comparison.kind,
    };
  },

  async check() {
    const options: Types.CheckOptions = {
      ...ONE_THREAD,
      duels: 5000,
      strict: true,
      tolerance: { rounds: '2%' },
    };
    const { results, ...rest }: Types.Check = await check(FILE, {
      ...options,
      baseline: `${STORED}/baseline.json`,
      set: { 'rules.chart.psychic-crush.empty-mind': 4 },
    });
    const drift: Types.Drift | undefined = rest.drift;
    const updated = await check(FILE, { ...ONE_THREAD, update: true });
    return { ...rest, drift, results: winsOf(results), updated: winsOf(updated.results) };
  },

  async writeReport(folder) {
    const options: Types.WriteOptions = { png: false };
    const page = await writeReport(await run(DUEL, ONE_THREAD), folder, options);
    const files = ['report.html', 'report.md', 'results.csv', 'results.json', 'charts'];
    return {
      page: relative(folder, page),
      files: files.filter((name) => existsSync(join(folder, name))),
      results: winsOf(await readResults(folder)),
    };
  },

  async reportOn() {
    const results: Types.Reportable = await run(FILE, ONE_THREAD);
    const { title, findings, charts, chart }: Types.Findings = reportOn(results);
    const figure: Types.Figure = chart(charts[0]?.title ?? '');
    return {
      title,
      finding: typeof findings[0],
      figure: { name: typeof figure.name, title: typeof figure.title, spec: typeof figure.spec },
      svg: (await figure.toSvg()).slice(0, 4),
      png: String.fromCharCode(...(await figure.toPng()).subarray(1, 4)),
    };
  },

  readResults: async () => winsOf(await readResults(`${STORED}/results.json`)),

  async InputError() {
    const error: unknown = await run(FILE, { set: { 'b.attack': 'ego-wip' } }).catch((thrown) => thrown);
    const problems: readonly Types.Problem[] = error instanceof InputError ? error.problems : [];
    return { isError: error instanceof Error, problems };
  },

  odnd() {
    const candidate: odnd.Candidate = { abilities: { int: 15 }, class: 'cleric', human: true };
    const classPenalties: odnd.Penalties = odnd.classPenalties('fighter', 5);
    return {
      psionicChance: odnd.psionicChance(candidate),
      powerChance: odnd.powerChance(80, 3),
      classPenalties,
      senseChance: odnd.senseChance(4),
      senseRange: odnd.senseRange(60, 'superior'),
      hoursToRecover: odnd.hoursToRecover(48, 'walking'),
    };
  },

  VERSION: () => /^\d+\.\d+\.\d+/.test(VERSION),
};
