// The small print that lets a chart be quoted alone.
import { counted } from '../engine/words.js';
import type { CellResult } from '../sim/results.js';
import type { Plot } from './charts/plot.js';
import type { Chart } from './document.js';
import { monsterCredit } from './monsters.js';
import { fixed } from './numbers.js';
import type { Panel } from './panel.js';
import { markOf, rulebookName, UNATTESTED_NOTE } from './panel.js';

/** `1,000,000 duels a cell, seed 1`. */
export function sampleOf(cells: readonly CellResult[]): string {
  if (cells.every(({ engine }) => engine === 'exact')) return 'exact chances';
  let [least, most] = [Number.POSITIVE_INFINITY, 0];
  for (const { duels } of cells) [least, most] = [Math.min(least, duels), Math.max(most, duels)];
  const seeds = new Set(cells.map(({ seed }) => seed));
  const size = `${least === most ? '' : `${fixed(least)} to `}${counted(most, 'duel')}${cells.length > 1 ? ' a cell' : ''}`;
  return `${size}, ${seeds.size === 1 ? `seed ${cells[0]?.seed}` : counted(seeds.size, 'seed')}`;
}

export function sourceOf({ rulebook, cells }: Panel): string {
  const { source, caveat } = rulebook.ruleset;
  return [
    `${rulebookName(rulebook)}, from ${source}.`,
    caveat,
    monsterCredit(cells),
    `Made with psiduel: ${sampleOf(cells)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function unattestedNote(cells: readonly CellResult[]): string {
  const all = cells.every(({ unattested }) => unattested.length > 0);
  return (
    markOf(cells) && (all ? UNATTESTED_NOTE.replace('Rests', 'Every result here rests') : UNATTESTED_NOTE)
  );
}

/** A chart of a panel's cells. `notes` say how to read it, and follow what was held fixed. */
export function chartOf(panel: Panel, title: string, plot: Plot, notes: readonly string[] = []): Chart {
  const { title: part } = panel.heading;
  return {
    name: `${part?.slice(0, 40) ?? ''} ${title}`,
    title,
    caption: [...panel.heldFixed(), ...notes, unattestedNote(panel.cells)].filter(Boolean),
    source: sourceOf(panel),
    plot,
  };
}
