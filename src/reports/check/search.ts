// What play that is found afresh gains on the baseline's short lists.
import type { SearchGain } from '../../analysis/stored-tactics.js';
import { counted } from '../../engine/words.js';
import { nameCell } from '../../experiment/plan/warnings.js';
import type { ReportPart } from '../document.js';
import { list, text } from '../document.js';

const MOST_SHOWN = 8;

export function gainBlocks(gains: readonly SearchGain[] = []): ReportPart[] {
  if (gains.length === 0) return [];
  const real = gains
    .filter(({ gain }) => gain.low > 0)
    .sort((left, right) => right.gain.value - left.gain.value);
  const kept =
    'Results are compared with the baseline’s own tactics, so that the luck of a search moves nothing.';
  if (real.length === 0)
    return [text(`${kept} Play that is found afresh gains nothing on them beyond noise.`)];
  const lines = real.slice(0, MOST_SHOWN).map(({ axes, side, gain }) => {
    const where = nameCell(axes) && ` with ${nameCell(axes)}`;
    const duels = gain.value < 0.005 ? 'less than 1 duel' : counted(Math.round(100 * gain.value), 'duel');
    return `${side.toUpperCase()}${where} gains ${duels} in 100, in wins less defeats.`;
  });
  return [
    text(
      `${kept} Play that is found afresh does better, which does not fail the check. --update stores that.`,
    ),
    ...list(lines),
  ];
}
