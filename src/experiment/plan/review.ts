// A review, as an experiment: characters across the levels, in the duels that each check needs.

import { A } from '../../engine/endings.js';
import type { Tree } from '../../engine/fields.js';
import { findName, fold } from '../../engine/names.js';
import { choicesIn } from '../../engine/tactics/strategy.js';
import { filesIn } from '../input/files.js';
import type { Entry, Node } from '../input/node.js';
import { nodeOf, plainOf } from '../input/node.js';
import { InputError } from '../input/problems.js';
import { Reader } from '../input/reader.js';
import type { Cell } from './cells.js';
import { contextOf } from './context.js';
import { outlineOf } from './outline.js';
import type { Plan, PlanOptions } from './plan.js';
import { planExperiment } from './plan.js';
import { fingerprintOf } from './reads.js';
import { casesOf, characterIn, gapAt, modesIn, reasonsToSkip, withReversed } from './review-cases.js';
import type { CheckId, MatchUp, Reviewed } from './review-checks.js';
import { CHECK_IDS, DEFAULT_LEVELS, MEASURES, REVIEW } from './review-checks.js';
import { rulesetsOf } from './rulesets.js';

export interface ReviewPlan extends Plan {
  readonly expect: readonly [Reviewed];
  /** Empty where level plays no part. */
  readonly levels: readonly number[];
  readonly builds: Readonly<Record<string, Tree>>;
  /** Why each check that cannot apply does not. */
  readonly skipped: Readonly<Partial<Record<CheckId, string>>>;
}

export interface ReviewPlanOptions extends PlanOptions {
  readonly levels?: readonly number[];
  readonly checks?: readonly CheckId[];
}

/** A table has long given up on a duel that lasts `maxRounds`. The effort makes four levels take minutes. */
const SETTINGS = { duels: 4000, maxRounds: 20, searchEffort: 0.15 };

/** Of the user's file, what a review keeps. */
const KEPT = ['ruleset', 'rules', 'seed', 'distance'];

/** `root` is an experiment, which needs no more than a `ruleset`. Throws an `InputError`. */
export async function planReview(root: Node, options: ReviewPlanOptions = {}): Promise<ReviewPlan> {
  const { checks = CHECK_IDS, settings = [] } = options;
  const context = contextOf(options.files ?? filesIn(new Map()), options.signal);
  const outline = outlineOf(root, settings, context.problems);
  const reader = new Reader({ rules: {}, problems: context.problems });
  const asked = ((outline.review && reader.read(outline.review, REVIEW, 'review')) ?? {}) as Tree;
  const named = outline.cases.some(({ ruleset }) => ruleset)
    ? []
    : await rulesetsOf(outline, outline.top, context);
  context.problems.throwIfAny();
  const [{ rulebook } = {}, another] = named;
  if (rulebook === undefined || another !== undefined)
    throw new InputError([
      { place: root.place, message: 'plays more than one ruleset; review each by its name' },
    ]);

  const entries = root.kind === 'map' ? root.entries : [];
  const kept = entries.filter(({ key }) => findName(key, KEPT));
  const planOf = (more: Tree, own: readonly Entry[] = []): Promise<Plan> => {
    const added = nodeOf(more, root.place) as Node & { kind: 'map' };
    return planExperiment({ ...added, entries: [...kept, ...own, ...added.entries] }, options);
  };

  const { ruleset } = rulebook;
  const { sheet, actions, level } = characterIn(outline, rulebook);
  const sheets = sheet ? withReversed(sheet) : (ruleset.review?.builds ?? { usual: {} });
  const hasLevel = 'level' in ruleset.combatantFields.fields;
  const wanted = options.levels ?? (asked.levels as number[] | null) ?? level ?? DEFAULT_LEVELS;
  const hasModes = choicesIn(ruleset.combatantFields.fields).length > 0;
  const probe = await planOf({
    both: {
      ...Object.values(sheets)[0],
      ...(hasLevel && { level: wanted[0] }),
      ...(hasModes && { play: 'best' }),
    },
    ...(hasLevel && {
      vary: { 'a.level': [...new Set([...wanted, ...wanted.slice(0, 1).flatMap(gapAt)])] },
    }),
  });
  const [first] = probe.cells as [Cell];
  if (probe.cells.every(({ descriptions }) => descriptions[A].idle))
    throw new InputError([
      {
        place: root.place,
        message:
          'its characters can never attack. Review an experiment whose `both` gives them what they need, such as points',
      },
    ]);
  const countsLevel = new Set(probe.cells.map(fingerprintOf)).size > 1;
  const levels = countsLevel ? [...new Set(wanted)].sort((left, right) => left - right) : [];
  // A level that makes no difference is still the one that the file gave.
  const builds = Object.fromEntries(
    Object.entries(sheets).map(([name, each]) => [
      name,
      countsLevel || !level ? each : { ...each, level: level[0] },
    ]),
  );
  const skipped = { ...reasonsToSkip(first, countsLevel, actions), ...ruleset.review?.skip };
  const applying = checks.filter((check) => !(check in skipped));
  const trials = new Set(
    Object.values(MEASURES).flatMap(({ check, trials: own }) => (applying.includes(check) ? own : [])),
  );
  const cases = casesOf(first, builds, levels, actions, !('first-move' in skipped)).filter(
    ({ trial }) => trials.has(trial) || (trials.size === 0 && trial === 'even'),
  );

  const top = { ...SETTINGS, ...(asked.searchEffort ? { searchEffort: asked.searchEffort } : {}) };
  const plan = await planOf(
    {
      ...top,
      cases: cases.map(({ trial, fields, levels: own }) => ({
        ...fields,
        ...(own.length > 0 && trial !== 'gap' && { vary: { 'both.level': own } }),
      })),
    },
    entries.filter(({ key }) => fold(key) === 'tune' && !options.cellsOnly),
  );
  const typed = {
    ...Object.fromEntries(kept.map(({ key, value }) => [key, plainOf(value)])),
    ...Object.fromEntries(
      outline.overrides.flatMap(({ path, value }) => (path === 'ruleset' ? [[path, plainOf(value)]] : [])),
    ),
  };
  const matchUps = cases
    .flatMap((each) => (each.levels.length > 0 ? each.levels : [undefined]).map((at) => ({ ...each, at })))
    .map(({ trial, build, fields, at }, position): MatchUp => {
      const cell = plan.cells[position] as Cell;
      const { seed, duels, searchEffort } = cell.settings;
      const both = { ...(fields.both as Tree), ...(at !== undefined && trial !== 'gap' && { level: at }) };
      const experiment = { ...typed, ...top, seed, duels, searchEffort, cases: [{ ...fields, both }] };
      return { trial, position, level: at, build, modes: modesIn(cell), experiment };
    });
  const bounds = Object.entries((asked.bounds ?? {}) as Tree).filter(([, bound]) => bound !== null);
  return {
    ...plan,
    // Only the first build's even duels are attacked, to say how good the play is.
    cells: plan.cells.map((cell, position) => {
      const { trial, build } = matchUps[position] as MatchUp;
      return { ...cell, alone: { isAppraised: trial === 'even' && build === matchUps[0]?.build } };
    }),
    typed: probe.scenarios,
    warnings: probe.warningsOfRules,
    notes: probe.notes,
    expect: [
      { review: applying, cells: [...plan.cells.keys()], matchUps, bounds: Object.fromEntries(bounds) },
    ],
    levels,
    builds,
    skipped: Object.fromEntries(
      Object.entries(skipped).filter(([check]) => checks.includes(check as CheckId)),
    ),
  };
}
