// Where the editions differ most.
import type { Estimate } from '../../sim/intervals.js';
import { less } from '../../sim/intervals.js';
import type { CellResult } from '../../sim/results.js';
import type { Edition, Editions, SharedAxis } from '../editions/editions.js';
import { edgeValues, nobodyBeaten } from '../editions/editions.js';
import type { Panel } from '../panel.js';
import { HARDLY_ANY, ranked, shareWon, tiedForBest } from './figures.js';

export interface Placed {
  readonly edition: Edition;
  /** The cells that the figure is of. */
  readonly panel: Panel;
  readonly estimate: Estimate;
}

export interface Standings {
  /** The highest first. */
  readonly order: readonly Placed[];
  /** Those tied for highest within noise, and those tied for lowest. Either is empty where it would name more than half. */
  readonly highest: readonly Placed[];
  readonly lowest: readonly Placed[];
}

export type EditionClaim =
  | (Standings & { readonly kind: 'unbeaten' })
  /** Of the duels that somebody won. Editions with hardly any are left out. */
  | (Standings & { readonly kind: 'length'; readonly leftOut: readonly Edition[] })
  /** What A's wins less its defeats gain from the even fight to the value at `position`. */
  | (Standings & { readonly kind: 'edge'; readonly axis: SharedAxis; readonly position: number })
  /** How often the non-psionic side loses. */
  | (Standings & { readonly kind: 'nonPsionic'; readonly wins: 'winA' | 'winB' })
  /** A rate of 0% or 100% that comes of rolling no dice would be taken for a finding about balance. */
  | { readonly kind: 'diceless'; readonly editions: readonly Edition[] };

function standingsOf(
  all: readonly Edition[],
  read: (edition: Edition, index: number) => readonly [Panel | undefined, Estimate | null | undefined],
): Standings {
  const order = ranked(
    all.flatMap((edition, index) => {
      const [panel, estimate] = read(edition, index);
      return panel && estimate ? [{ edition, panel, estimate }] : [];
    }),
  );
  const few = (group: Placed[]): Placed[] => (2 * group.length <= order.length ? group : []);
  const highest = few(tiedForBest(order));
  return {
    order,
    highest,
    lowest: few(tiedForBest(order, true).reverse()).filter((each) => !highest.includes(each)),
  };
}

export const isMostlyDrawn = ({ cells }: Panel): boolean =>
  cells.reduce((sum, cell) => sum + shareWon(cell), 0) / cells.length < HARDLY_ANY;

function edgeClaim(all: readonly Edition[], axis: SharedAxis): EditionClaim {
  const position = edgeValues(axis).at(-1) ?? 0;
  const at = (edition: number, value = position): Panel | undefined => axis.panels[edition]?.[value];
  if (
    /^[ab]\.psionic$/.test(axis.path) &&
    all.some((_, index) => at(index)?.cells[0]?.axes[axis.path] === false)
  ) {
    const wins = axis.path.startsWith('b.') ? 'winA' : 'winB';
    return {
      kind: 'nonPsionic',
      wins,
      ...standingsOf(all, (_, index) => [at(index), at(index)?.mean(wins)]),
    };
  }
  const standings = standingsOf(all, (_, index) => {
    const [before, after] = [at(index, axis.even)?.mean('netA'), at(index)?.mean('netA')];
    return [at(index), before && after && less(after, before)];
  });
  return { kind: 'edge', axis, position, ...standings };
}

export function editionClaims({ all, axes }: Editions): EditionClaim[] {
  const edges = axes
    .filter((axis) => axis.kind !== 'tactic' && edgeValues(axis).length > 0)
    .map((axis) => edgeClaim(all, axis));
  const leftOut = all.filter(({ even }) => isMostlyDrawn(even));
  const general: EditionClaim[] = [
    { kind: 'unbeaten', ...standingsOf(all, ({ even }) => [even, nobodyBeaten(even)]) },
    {
      kind: 'length',
      leftOut,
      ...standingsOf(all, (edition) => [
        edition.even,
        leftOut.includes(edition) ? null : edition.even.mean('roundsToWin'),
      ]),
    },
  ];
  const isFixed = ({ engine, metrics }: CellResult): boolean =>
    engine !== 'exact' && metrics.winA?.low === metrics.winA?.high && (metrics.attacksA?.value ?? 0) > 0;
  const diceless = all.filter(({ even }) => even.cells.some(isFixed));
  // If only one axis gives a side an edge, that is the experiment's subject and comes first.
  const compared = edges.length === 1 ? [...edges, ...general] : [...general, ...edges];
  return [
    ...compared.filter((claim) => 'order' in claim && claim.order.length > 1),
    ...(diceless.length > 0 ? [{ kind: 'diceless' as const, editions: diceless }] : []),
  ];
}
