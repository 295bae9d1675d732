// How often each side uses each of its modes.

import type { Side } from '../../engine/endings.js';
import { A, SIDE_KEYS, SIDES } from '../../engine/endings.js';
import type { ModeTable, Tree } from '../../engine/fields.js';
import { MODE_TABLES } from '../../engine/fields.js';
import { either } from '../../engine/suggest.js';
import { counted } from '../../engine/words.js';
import { own } from '../../experiment/input/tree.js';
import { readUse, standsForSeveral, useOf } from '../../experiment/plan/use-names.js';
import { meantIn } from '../../sim/results.js';
import { seriesParts } from '../charts/stacks.js';
import type { Chart, Finding } from '../document.js';
import { modeInWords } from '../metrics.js';
import { rounded } from '../numbers.js';
import type { Panel } from '../panel.js';
import { labelsOf } from '../panel.js';
import { allOf, capital } from '../words.js';
import type { OutcomePart } from './spread.js';
import { stackedChart } from './spread.js';

/** Whether the experiment asks to see it, or a search chose the side's modes. */
function isWanted(panel: Panel, side: Side, table: ModeTable): boolean {
  const named = (panel.heading.show ?? []).filter(standsForSeveral).map(readUse);
  const isSearched = panel.cells.some((cell) => own(own(cell, 'tactics'), SIDE_KEYS[side]) !== undefined);
  return (
    named.some((use) => use?.side === side && !use.isWorth && use.tables.includes(table)) ||
    (isSearched && (side === A || !panel.isMirrored()))
  );
}

interface Shown {
  /** `A’s attacks`. */
  readonly whole: string;
  readonly modes: readonly { readonly id: string; readonly label: string }[];
}

function shownUses(panel: Panel): Shown[] {
  const all = SIDES.flatMap((side) =>
    MODE_TABLES.filter((table) => isWanted(panel, side, table)).map((table) => ({
      whole: `${panel.names[side]}’s ${table}`,
      modes: meantIn(panel.cells, useOf(side, table)).map((id) => ({
        id,
        label: modeInWords(id, panel.rulebook.tables),
      })),
    })),
  );
  return all.filter(({ modes }) => modes.some(({ id }) => panel.has(id)));
}

/** `tables` are the rules, which hold the names of house-ruled modes. */
export function useParts(ids: readonly string[], tables: Tree): OutcomePart[] {
  const parts = seriesParts(ids.map((id) => capital(modeInWords(id, tables))));
  return parts.map((part, index) => ({ ...part, id: ids[index] ?? '' }));
}

export function useCharts(panel: Panel): Chart[] {
  return shownUses(panel).map(({ whole, modes }) =>
    stackedChart(
      panel,
      `${whole}, by mode`,
      useParts(
        modes.map(({ id }) => id),
        panel.rulebook.tables,
      ),
    ),
  );
}

export function useFindings(whole: Panel): Finding[] {
  return whole.byPlay().flatMap(({ play, panel }) => usesInWords(panel, play ? `With ${play}, ` : ''));
}

function usesInWords(panel: Panel, opening: string): Finding[] {
  return shownUses(panel).flatMap(({ whole, modes }) => {
    const shareOf = (id: string): number => panel.mean(id)?.value ?? 0;
    const used = modes
      .filter(({ id }) => panel.has(id))
      .sort((left, right) => shareOf(right.id) - shareOf(left.id));
    const unused = modes.filter(({ id }) => !panel.has(id)).map(({ label }) => label);
    const shares = used.map(({ id, label }) => `${rounded(panel.mean(id), 'share')} ${label}`);
    const over = allOf(labelsOf(panel.axes));
    const claim = `${opening}${whole} are ${allOf(shares)}${over && `, averaged over ${over}`}.`;
    const idle = panel.cells.filter(({ metrics }) => modes.every(({ id }) => !metrics[id])).length;
    const evidence = [
      idle > 0 && `That leaves out ${counted(idle, 'match-up')} with none.`,
      unused.length > 0 && `No duel used ${either(unused)}.`,
    ]
      .filter(Boolean)
      .join(' ');
    return modes.length > 1 ? [{ claim, evidence }] : [];
  });
}
