// The small print that lets a chart be quoted alone.
import { onceEach } from '../engine/memo.js';
import { counted } from '../engine/words.js';
import type { CellResult } from '../sim/results.js';
import { charactersOf, fitCaption, fitSource } from './caption.js';
import type { Plot } from './charts/layout.js';
import type { Chart } from './document.js';
import { monsterCredit } from './monsters.js';
import { fixed } from './numbers.js';
import type { Panel } from './panel.js';
import { differsFromSource, markOf, rulebookName, UNATTESTED_NOTE } from './panel.js';

/** `1,000,000 duels per match-up, seed 1`. */
export function sampleOf(cells: readonly CellResult[]): string {
  if (cells.every(({ engine }) => engine === 'exact')) return 'exact chances';
  let [least, most] = [Number.POSITIVE_INFINITY, 0];
  for (const { duels } of cells) [least, most] = [Math.min(least, duels), Math.max(most, duels)];
  const seeds = new Set(cells.map(({ seed }) => seed));
  const size = `${least === most ? '' : `${fixed(least)} to `}${counted(most, 'duel')}${cells.length > 1 ? ' per match-up' : ''}`;
  return `${size}, ${seeds.size === 1 ? `seed ${cells[0]?.seed}` : counted(seeds.size, 'seed')}`;
}

function sourceOf({ rulebook, cells }: Panel, credit: string | undefined): string {
  const { source, caveat } = rulebook.ruleset;
  const [rules, sample] = [rulebookName(rulebook), sampleOf(cells)];
  const size = sample.replace('per match-up', 'each').replace(/, seed.*/s, '');
  const unattested = unattestedNote(cells);
  const assumed = caveat && !unattested ? 'Some of its rules are assumed.' : '';
  const from = `${differsFromSource(rulebook) ? 'changed ' : ''}from ${source}`;
  const choices = [
    [`${rules}, ${from}.`, caveat, credit, `Made with psiduel: ${sample}.`, unattested],
    [`${rules}.`, caveat, credit, `Made with psiduel: ${sample}.`, unattested],
    [`${rules} in psiduel: ${size}.`, caveat, unattested],
    [`${rules} in psiduel: ${size}.`, caveat, unattested && `${markOf(cells)}\u00a0No source confirms it.`],
    [`${rules}.`, `Made with psiduel: ${sample}.`, assumed, unattested],
    [`${rules} in psiduel: ${size}.`, assumed, unattested],
    [`Made with psiduel: ${size}.`, assumed, unattested, `${rules}.`],
  ];
  return fitSource(choices.map((parts) => parts.filter(Boolean).join(' ')));
}

export function unattestedNote(cells: readonly CellResult[]): string {
  const all = cells.every(({ unattested }) => unattested.length > 0);
  return (
    markOf(cells) && (all ? UNATTESTED_NOTE.replace('Rests', 'Every result here rests') : UNATTESTED_NOTE)
  );
}

/** A title as a file's name, where `A wins` and `A’s damage` would not read. */
export function fileNameOf(title: string): string {
  return title
    .replace(/\bA wins\b/, 'win rate')
    .replace(/\bB wins\b/, 'foe win rate')
    .replace(/\bA’s /g, '')
    .replace(/\bB’s /g, 'foe ')
    .replace(/\bthe side with /, '');
}

const LONGEST_PART = 32;

/** It takes many passes over a panel's cells, and is the same for all of its charts. */
const smallPrintOf = onceEach((panel: Panel) => {
  const credit = monsterCredit(panel.cells);
  return { source: sourceOf(panel, credit), credit: credit ?? '', characters: charactersOf(panel) };
});

/** A chart of a panel's cells. `notes` say how to read it, the most needed first, and `caption` is the user's. */
export function chartOf(
  panel: Panel,
  title: string,
  plot: Plot,
  notes: readonly string[] = [],
  caption?: string,
): Chart {
  const { title: part } = panel.heading;
  const { source, credit, characters } = smallPrintOf(panel);
  const start =
    part && part.length > LONGEST_PART ? part.slice(0, LONGEST_PART + 1).replace(/ \S*$/, '') : part;
  return {
    name: `${start ?? ''} ${fileNameOf(title)}`,
    title,
    part,
    ...fitCaption(characters, [...notes, source.includes(credit) ? '' : credit], caption),
    source,
    plot,
  };
}
