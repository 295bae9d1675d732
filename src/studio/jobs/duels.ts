// One duel, to read or to fight.

import { axesWhere } from '../../analysis/games.js';
import { A, B, SIDE_KEYS } from '../../engine/endings.js';
import { choicesIn } from '../../engine/tactics/strategy.js';
import { grouped } from '../../engine/words.js';
import { InputError } from '../../experiment/input/problems.js';
import { groupBy } from '../../experiment/lists.js';
import { Pacer } from '../../experiment/pause.js';
import type { Cell } from '../../experiment/plan/cells.js';
import { nameCell } from '../../experiment/plan/warnings.js';
import type { ByHand } from '../../sim/by-hand.js';
import { cellByHand, duelByHand, readyByHand } from '../../sim/by-hand.js';
import type { PlayedCell } from '../../sim/play/best-play.js';
import { withBestPlay } from '../../sim/play/best-play.js';
import { storyOf } from '../../sim/replay.js';
import type { Study } from '../model/study.js';
import type { Fight, View } from '../model/view.js';
import type { JobContext } from './context.js';
import { lacksPlay, searchKey } from './kept-play.js';
import { planned } from './plans.js';

interface Wanted extends Pick<View, 'cell' | 'duel'> {
  readonly study: Study;
}

const keyOf = ({ axes }: Cell): string => JSON.stringify(axes);

/** Nobody reads further. */
const MOST_LINES = 3000;

export async function story(
  { study, cell: key, duel }: Wanted,
  context: JobContext<readonly string[]>,
): Promise<void> {
  const cell = (await planned(study, context.signal)).cells.find((each) => keyOf(each) === key);
  if (cell === undefined) throw new InputError('The study no longer has that match-up. Pick another.');
  const [played] = (await withBestPlay([cell], context)) as [PlayedCell];
  const lines: string[] = [];
  const pacer = new Pacer(context.signal);
  try {
    for (const told of storyOf(played, duel)) {
      lines.push(...told.slice(0, MOST_LINES));
      if (lines.length > MOST_LINES) {
        lines.push('', `The duel goes on. These are its first ${grouped(MOST_LINES)} lines.`);
        break;
      }
      if (pacer.due()) await pacer.pause();
    }
  } finally {
    // Up to the rule that failed, if one did.
    context.tell(lines);
  }
}

export interface FightWanted extends Wanted, Fight {
  /** The key of the play that the user has asked to have worked out. */
  readonly search?: string;
}

export interface Fought {
  /** By key, those that differ in more than the choices that are now free. */
  readonly matchUps: readonly (readonly [key: string, name: string])[];
  readonly cell: string;
  /** Each side's. */
  readonly names: readonly string[];
  /** The key of its play, while that is still to be worked out. */
  readonly search?: string;
  readonly isSolved?: boolean;
  readonly duel?: ByHand;
}

let ready: { readonly key: string; readonly cell: PlayedCell } | undefined;

export async function fight(wanted: FightWanted, context: JobContext<Fought>): Promise<void> {
  const { cells } = await planned(wanted.study, context.signal);
  const side = wanted.side === 'a' ? A : B;
  const free = wanted.foe === 'best' ? [...SIDE_KEYS, 'both'] : [wanted.side];
  const nameOf = ({ axes, rulebook }: Cell): string => {
    const choices = ['play', ...choicesIn(rulebook.ruleset.combatantFields.fields).map(([key]) => key)];
    return nameCell(
      axesWhere(axes, (path) => !free.some((each) => choices.some((key) => path === `${each}.${key}`))),
    );
  };
  const byName = groupBy(cells, nameOf);
  const picked = cells.find((each) => keyOf(each) === wanted.cell) ?? (cells[0] as Cell);
  const cell = byName.get(nameOf(picked))?.[0] as Cell;
  const about = {
    matchUps: [...byName].map(([name, [first]]) => [keyOf(first as Cell), name] as const),
    cell: keyOf(cell),
    names: (cell.fights?.[0] ?? cell).names.map(([first = '']) => first),
  };

  const key = JSON.stringify([wanted.study, about.cell, side, wanted.foe]);
  if (ready?.key !== key) {
    context.tell(about);
    const open = await cellByHand(cell, side, wanted.foe === 'best', context.signal);
    const search = searchKey(open);
    if (search !== wanted.search && (await lacksPlay(open))) return context.tell({ ...about, search });
    ready = { key, cell: await readyByHand(open, context) };
  }
  context.tell({
    ...about,
    isSolved: ready.cell.best?.play?.method === 'solved',
    duel: duelByHand(ready.cell, wanted.duel, side, wanted.moves),
  });
}
