// Which cells a sentence speaks of, in words: `against empty mind`, `at level 8 or more`.
import { counted, grouped } from '../../engine/words.js';
import type { CellResult } from '../../sim/results.js';
import type { SideName } from '../claims/figures.js';
import { isMonsterAxis } from '../monsters.js';
import type { Axis, Panel } from '../panel.js';
import { BOTH_PLAY } from '../panel.js';
import { someOf } from '../words.js';

export const nameOf = ({ names }: Panel, side: SideName): string => names[side === 'A' ? 0 : 1];

/** Whether an axis's values are whole combatants, such as monsters. */
export const isCombatantAxis = (axis: Axis): boolean =>
  /^[ab]$/.test(axis.path) ? axis.standalone === true : isMonsterAxis(axis) && !axis.path.startsWith('both');

/** Numbers that run to an end of the axis are given as a range. */
function valuesOf({ labels, numbers }: Axis, positions: readonly number[]): string {
  const order = [...labels.keys()].sort((left, right) => (numbers?.[left] ?? 0) - (numbers?.[right] ?? 0));
  const wanted = new Set(positions);
  const chosen = order.filter((position) => wanted.has(position));
  const [first = 0, last = 0] = [chosen[0], chosen.at(-1)];
  const isRange =
    numbers && chosen.length > 2 && order.indexOf(last) - order.indexOf(first) === chosen.length - 1;
  if (!isRange)
    return someOf(
      chosen.map((position) => labels[position] ?? ''),
      'or',
    );
  if (last === order.at(-1)) return `${labels[first]} or more`;
  return first === order[0] ? `${labels[last]} or less` : `${labels[first]} to ${labels[last]}`;
}

function surpriseInWords(panel: Panel, axis: Axis, positions: readonly number[]): string {
  const sides = positions.map(
    (position) => panel.cells.find((cell) => axis.positionOf(cell) === position)?.surprise,
  );
  const names = sides.map((side) => (side === 'none' ? 'neither' : nameOf(panel, side === 'a' ? 'A' : 'B')));
  return `${sides}` === 'none' ? 'without surprise' : `when ${someOf(names, 'or')} has surprise`;
}

/** Some of an axis's values, as `viewer` meets them. */
export function settingInWords(
  panel: Panel,
  axis: Axis,
  positions: readonly number[],
  viewer: SideName,
): string {
  const { reaches: path, label, kind } = axis;
  const values = valuesOf(axis, positions);
  const isOwn = path.startsWith(viewer.toLowerCase());
  if (path === 'case') return `for “${values}”`;
  if (isCombatantAxis(axis)) return `${isOwn ? 'as' : 'against'} ${values}`;
  if (/^[ab]\.(attack|defense)$/.test(path) && !/\bnone\b/.test(values))
    return `${isOwn ? (path.endsWith('attack') ? 'with' : 'behind') : 'against'} ${values}`;
  if (path === BOTH_PLAY) return `with ${values}`;
  const given = panel.heading.labels?.[axis.path];
  if (path === 'surprise') return surpriseInWords(panel, axis, positions);
  if (/^[ab]\.psionic$/.test(path))
    return `when ${nameOf(panel, path.startsWith('a') ? 'A' : 'B')} is ${values}`;
  if (given?.values && given.name === undefined && !axis.numbers) return `with ${values}`;
  if (given === undefined) {
    if (kind === 'tactic' && /^[ab]\.\d+\./.test(path))
      return `when ${label.replace(/’s \w+$/, '')} uses ${values}`;
    if (path === 'distance') return `at ${values}`;
    if (path === 'both.level') return `at level ${values}`;
  }
  return `with ${label} ${axis.numbers || kind === 'notation' ? 'at' : 'set to'} ${values}`;
}

const MOST_LISTED = 2;

/** `chosen` among `all`, which differ on `axes`. Where no few words pick them out, they are counted. */
export function placeInWords(
  panel: Panel,
  axes: readonly Axis[],
  chosen: readonly CellResult[],
  all: readonly CellResult[],
  viewer: SideName,
): string {
  const told = axes.flatMap((axis) => {
    const positions = new Set(chosen.map((cell) => axis.positionOf(cell)));
    return all.every((cell) => positions.has(axis.positionOf(cell))) ? [] : [{ axis, positions }];
  });
  const meant = all.filter((cell) =>
    told.every(({ axis, positions }) => positions.has(axis.positionOf(cell))),
  );
  if (meant.length === chosen.length && (told.length <= MOST_LISTED || chosen.length === 1)) {
    const settings = told.map(({ axis, positions }) => settingInWords(panel, axis, [...positions], viewer));
    const isRepeat = (index: number): boolean =>
      settings[index]?.split(' ')[0] === settings[index - 1]?.split(' ')[0];
    return settings.map((words, index) => (isRepeat(index) ? words.replace(/^\S+/, 'and') : words)).join(' ');
  }
  return `in ${grouped(chosen.length)} of ${counted(all.length, 'match-up')}`;
}
