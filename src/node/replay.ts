// One duel of an experiment, picked by its cell and number.

import { LIMITS } from '../engine/limits.js';
import { either } from '../engine/suggest.js';
import { counted } from '../engine/words.js';
import { nodeOf } from '../experiment/input/node.js';
import { parseText } from '../experiment/input/parse.js';
import { InputError, Problems } from '../experiment/input/problems.js';
import { Pacer } from '../experiment/pause.js';
import type { Cell } from '../experiment/plan/cells.js';
import { cellsWhere } from '../experiment/plan/where.js';
import { withBestPlay } from '../sim/play/best-play.js';
import { awaitsSearch } from '../sim/play/related.js';
import type { Replay, Story, Summary } from '../sim/replay.js';
import { storyOf } from '../sim/replay.js';
import type { Experiment, ExperimentOptions } from './experiment.js';
import { loadPlan, requireWhole, withRunContext } from './experiment.js';

export interface ReplayOptions extends ExperimentOptions {
  /** Values by axis, which must leave one cell: `{ 'a.attack': 'ego-whip' }`. */
  readonly where?: Readonly<Record<string, unknown>>;
}

export async function replay(
  experiment: Experiment,
  duel: number,
  options: ReplayOptions = {},
): Promise<Replay> {
  const story = storyOf(await cellToReplay(experiment, duel, options), duel);
  const lines: string[] = [];
  const summary = await readStory(story, options.signal, (told) => lines.push(...told));
  return { ...structuredClone(summary), lines };
}

export async function readStory(
  story: Story,
  signal: AbortSignal | undefined,
  use?: (lines: readonly string[]) => void,
): Promise<Summary> {
  const pacer = new Pacer(signal);
  for (let next = story.next(); ; next = story.next()) {
    if (next.done) return next.value;
    use?.(next.value);
    if (pacer.due()) await pacer.pause();
  }
}

export async function cellToReplay(
  experiment: Experiment,
  duel: number,
  options: ReplayOptions,
): Promise<Cell> {
  requireWhole('duel', duel, LIMITS.duels);
  const plan = await loadPlan(experiment, options);
  const conditions = Object.entries(options.where ?? {}).map(([key, typed]) => {
    const place = { source: `--where ${key}` };
    const isText = typeof typed !== 'string' || !/^[[{]/.test(typed) || key === 'case';
    return {
      key,
      place,
      value: isText ? nodeOf(typed, place) : parseText(typed, place.source, { lines: false }),
    };
  });
  const problems = new Problems();
  const cells = cellsWhere(plan.cells, conditions, '', problems);
  problems.throwIfAny();
  const [cell] = cells;
  if (cell !== undefined && cells.length === 1)
    return withRunContext(
      options,
      awaitsSearch(cell) ? cells : [],
      async (context) => (await withBestPlay(cells, { ...context, among: plan.cells }))[0] as Cell,
    );

  const differs = ([path, value]: [string, unknown]): boolean =>
    cells.some(({ axes }) => axes[path] !== value);
  const open = Object.entries(cell?.axes ?? {}).filter(differs);
  const example = open.map(([path, value]) => {
    const condition = `${path}=${typeof value === 'string' ? value : JSON.stringify(value)}`;
    return `--where ${/^[\w.=+-]+$/.test(condition) ? condition : `'${condition.replaceAll("'", "'\\''")}'`}`;
  });
  const axes = either(
    open.map(([path]) => path),
    'and',
  );
  throw new InputError(
    `${counted(cells.length, 'cell')} match. Pick one by ${axes}, such as:\n  ${example.join(' ')}`,
  );
}
