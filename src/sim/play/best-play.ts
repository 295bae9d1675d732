// Settles how each cell with `play: best`, `safe` or `simple` is played.

import { SIDE_KEYS } from '../../engine/endings.js';
import type { Cell } from '../../experiment/plan/cells.js';
import type { BestPlay } from '../../experiment/plan/open-choices.js';
import { byKey, openEngines } from '../../experiment/plan/open-choices.js';
import { worthMetricsOf } from '../../experiment/plan/worths.js';
import { TooWide } from '../../play/falls.js';
import type { Policy } from '../../play/policy.js';
import { isLearned } from '../../play/policy.js';
import { requestOf } from '../code.js';
import type { Estimate } from '../intervals.js';
import type { Progress } from '../schedule.js';
import { sampleAll } from '../schedule.js';
import type { Runner } from '../task.js';
import { appraised, withBestReply, worthsOf } from './appraise.js';
import { GamePlay, usualWork } from './game-play.js';
import { listsFound, playing, searchOf } from './lists.js';
import type { Knows } from './modes-known.js';
import { knowing, knowsTooMany, mostUsed } from './modes-known.js';
import { awaitsSearch, neighbourOf, sideWith, usesLists, wholeOf } from './related.js';
import { remembered } from './remembered.js';

export interface PlayContext {
  readonly runner: Runner;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Holds play from one run to the next. */
  readonly kept?: {
    find(cell: Cell): Promise<FoundPlay | undefined>;
    add(cell: Cell, found: FoundPlay): Promise<void>;
  };
  /** The cells that one may start from, if they come before it and are like it. By default, those that are given. */
  readonly among?: readonly Cell[];
  /** For a candidate of `tune`: the cell to start from. Its play is then rough, and is not appraised. */
  readonly from?: Cell;
}

/** As plain data. With no `policy`, the sides follow `best.tactics`. */
export interface FoundPlay {
  readonly best: BestPlay;
  /** The modes that were picked for a side that may know only some. */
  readonly knows?: Knows;
  readonly policy?: Policy;
  readonly worths?: Readonly<Record<string, Estimate | null>>;
}

/** A cell whose open choices are answered by a policy. */
export type PlayedCell = Cell & Omit<FoundPlay, 'best' | 'knows'>;

/** So that the workers have one cell's jobs while this thread sets up another's. */
const CELLS_AT_ONCE = 2;

async function policyFor(
  cell: Cell,
  earlier: readonly Cell[],
  context: PlayContext,
  onWork: (share: number) => void,
): Promise<FoundPlay> {
  const { runner, signal, from } = context;
  const options = { runner, signal, onWork, isRough: from !== undefined };
  const { play, found } = await new GamePlay(await wholeOf(cell, signal), options).withClockIfNeeded(
    (simplest) =>
      simplest.known(() => neighbourOf(simplest, from ? [from] : cell.alone ? [] : earlier, context)),
    (clocked) => clocked.known(),
  );
  const [best, safe, simple] = (['best', 'safe', 'simple'] as const).map((each) => sideWith(cell, each));
  const whole: BestPlay =
    from && simple === undefined
      ? { tactics: {} }
      : cell.alone?.isAppraised === false
        ? { tactics: {}, play: { method: isLearned(found[0]!) ? 'learned' : 'solved', beatenBy: {} } }
        : await remembered(context, ['appraised', play.key, play.cell.open], () => appraised(play, found));
  const ofOpen = <Value>(all?: { readonly a?: Value; readonly b?: Value }) =>
    byKey((side) => (cell.open![side] ? all?.[SIDE_KEYS[side]] : undefined));

  if (simple !== undefined && best !== undefined) {
    const tactics = { [SIDE_KEYS[simple]]: whole.tactics[SIDE_KEYS[simple]] };
    const reply = await policyFor(await playing(cell, { tactics }, signal), [], context, onWork);
    return { ...reply, best: { ...reply.best, tactics: { ...reply.best.tactics, ...tactics } } };
  }
  const replying = safe === undefined ? undefined : best;
  const known = await Promise.all(
    found.map((each, at) =>
      replying !== undefined && isLearned(each) ? withBestReply(play, each, at, replying) : each,
    ),
  );
  const asked = worthMetricsOf(cell).filter(({ side }) => side !== simple);
  return {
    best: {
      ...whole,
      tactics: ofOpen(whole.tactics),
      play: whole.play && { ...whole.play, tacticsLose: ofOpen(whole.play.tacticsLose) },
    },
    policy: { key: `${play.key} ${replying}`, game: play.game, known },
    worths: await remembered(context, ['worths', play.key, asked], () => worthsOf(play, found, asked)),
  };
}

/** The duels that show which modes are used most, and the share of the effort that their play gets. */
const WITH_EVERY_MODE = { duels: 3000, effort: 0.3 };

async function playFor(
  cell: Cell,
  context: PlayContext,
  onSpent: (share: number) => void,
): Promise<FoundPlay> {
  if (!knowsTooMany(cell)) return playWithItsModes(cell, context, onSpent);
  const { runner, signal } = context;
  const searchEffort = Math.max(0.01, WITH_EVERY_MODE.effort * (cell.settings.searchEffort ?? 1));
  const hasty = { ...cell, named: [], settings: { ...cell.settings, searchEffort } };
  const played = await withPlay(hasty, await playWithItsModes(hasty, { runner, signal }, () => {}), signal);
  let knows: Knows = {};
  const request = { ...requestOf(played), duels: WITH_EVERY_MODE.duels, precision: undefined };
  await sampleAll([request], runner, {
    signal,
    onTally: (_, tally) => {
      knows = mostUsed(cell, played, tally);
    },
  });
  const found = await playWithItsModes(
    await knowing(cell, knows, signal),
    { ...context, among: [] },
    onSpent,
  );
  return { ...found, knows, best: { ...found.best, play: found.best.play && { ...found.best.play, knows } } };
}

async function playWithItsModes(
  cell: Cell,
  context: PlayContext,
  onSpent: (share: number) => void,
): Promise<FoundPlay> {
  const { runner, signal, among = [] } = context;
  try {
    let spent = 0;
    const planned = usualWork(worthMetricsOf(cell).length);
    const onWork = (share: number): void => {
      spent += share / planned;
      // A hard game takes longer than was planned, so the bar slows down toward its end.
      onSpent(spent < 0.7 ? spent : 1 - 0.3 * Math.exp((0.7 - spent) / 0.3));
    };
    if (!usesLists(cell))
      return await policyFor(cell, among.slice(0, Math.max(0, among.indexOf(cell))), context, onWork);
  } catch (error) {
    if (!(error instanceof TooWide)) throw error;
  }
  return { best: listsFound(await searchOf(cell, { runner, signal, onSpent })) };
}

/** The cell, played as was found. */
export async function withPlay(
  given: Cell,
  { best, policy, worths, knows }: FoundPlay,
  signal?: AbortSignal,
): Promise<PlayedCell> {
  if (policy === undefined) return playing(given, best, signal);
  const cell = knows ? { ...(await knowing(given, knows, signal)), sides: given.sides } : given;
  const tactics = byKey((side) =>
    cell.open![side]?.play === 'simple' ? best.tactics[SIDE_KEYS[side]] : undefined,
  );
  const typed = Object.keys(tactics).length > 0 ? await playing(cell, { tactics }, signal) : cell;
  const { open: _, compiled, ...rest } = typed;
  return { ...rest, compiled: { ...compiled, engines: openEngines(typed) }, best, policy, worths };
}

/** The same cells, with the play of each that awaits it. */
export async function withBestPlay(
  cells: readonly Cell[],
  given: PlayContext,
): Promise<readonly PlayedCell[]> {
  const open = [...cells.keys()].filter((position) => awaitsSearch(cells[position]!));
  if (open.length === 0) return cells;
  const context = { among: cells, ...given };
  const played: PlayedCell[] = [...cells];
  const spent = new Map<number, number>();
  const queue = open.values();
  const work = async (): Promise<void> => {
    for (const position of queue) {
      const cell = cells[position]!;
      const onSpent = (share: number): void => {
        spent.set(position, share);
        const done = [...spent.values()].reduce((total, each) => total + each);
        context.onProgress?.({ done, total: open.length, searching: true });
      };
      const kept = context.from ? undefined : context.kept;
      let found = await kept?.find(cell);
      if (found) spent.set(position, 1);
      else {
        onSpent(0);
        found = await playFor(cell, context, onSpent);
        await kept?.add(cell, found);
        onSpent(1);
      }
      played[position] = await withPlay(cell, found, context.signal);
    }
  };
  await Promise.all(Array.from({ length: CELLS_AT_ONCE }, work));
  return played;
}

/** A solved game can take 100 MB, so no more than this are held at once. */
const GAMES_HELD = 6;

/** Calls `play` with a few of the items at a time, where they await more play than can be held. */
export async function inParts<Item, Result, Context extends PlayContext>(
  items: readonly Item[],
  cellsOf: (item: Item) => readonly Cell[],
  context: Context,
  play: (items: readonly Item[], context: Context) => Promise<Result[]>,
): Promise<Result[]> {
  const games = items.map(
    (item) => cellsOf(item).filter((cell) => awaitsSearch(cell) && !usesLists(cell)).length,
  );
  const total = games.reduce((sum, count) => sum + count, 0);
  if (total <= GAMES_HELD) return play(items, context);
  const among = context.among ?? items.flatMap(cellsOf);
  const results: Result[] = [];
  for (let [from, before] = [0, 0]; from < items.length; ) {
    let [to, held] = [from, 0];
    while (to < items.length && held + games[to]! <= GAMES_HELD) held += games[to++]!;
    const done = before;
    const onProgress = (progress: Progress): void =>
      context.onProgress?.({
        done: done + held * (progress.searching ? progress.done / progress.total : 1),
        total,
        searching: true,
      });
    for (const result of await play(items.slice(from, to), { ...context, among, onProgress }))
      results.push(result);
    [from, before] = [to, before + held];
  }
  return results;
}
