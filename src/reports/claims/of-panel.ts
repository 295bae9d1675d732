// Which questions a panel is asked, the most telling first.
import type { CellResult } from '../../sim/results.js';
import type { Metric } from '../metrics.js';
import type { Axis, Panel } from '../panel.js';
import { deadlinesOf, leadingMetrics } from '../study/metric-choice.js';
import type { AxisClaim } from './axis.js';
import { axisClaim } from './axis.js';
import type { SideName } from './figures.js';
import { estimateOf, HARDLY_ANY, idOf, shareWon } from './figures.js';
import type { PatternClaim } from './patterns.js';
import { drawsClaim, fadingClaim, netCostClaim, outcomeClaim, slowClaim } from './patterns.js';

/** A finding before it is worded: what is said, and of which cells. */
export type Claim = AxisClaim | PatternClaim;

type Maybe = Claim | undefined;

const MOST_CLAIMS = 9;

export function claimsOf(panel: Panel): Claim[] {
  const found =
    panel.axes.length === 0 ? ofOneCell(panel) : panel.heading.show ? ofShown(panel) : ofAxes(panel);
  const known = found.filter((claim) => claim !== undefined);
  const isRepeat = (claim: Claim, index: number): boolean =>
    claim.kind === 'undecided' &&
    known.findIndex((each) => each.kind === 'undecided' && each.record?.round === claim.record?.round) <
      index;
  const claims = known.filter((claim, index) => !isRepeat(claim, index)).slice(0, MOST_CLAIMS);
  const draws = drawsClaim(panel);
  // Draws change the meaning of wins, so they come before damage and the like.
  const isAside = (claim: Claim): boolean => 'id' in claim && !/^(win|net)/.test(claim.id);
  const place = claims.findIndex((claim, index) => index > 0 && isAside(claim));
  return draws ? claims.toSpliced(place < 0 || panel.heading.show ? claims.length : place, 0, draws) : claims;
}

function ofOneCell(panel: Panel): Maybe[] {
  const [cell] = panel.cells as [CellResult];
  const length = cell.metrics.draw?.value === 0 ? 'rounds' : 'roundsToWin';
  const ids = [
    ...(shareWon(cell) >= HARDLY_ANY ? [length] : []),
    ...leadingMetrics(panel).filter((id) => !/^(win|draw$)/.test(id)),
  ];
  const figures = [...new Set(ids)]
    .filter((id) => estimateOf(cell, id))
    .map((id): Claim => ({ kind: 'figure', panel, id, unit: panel.byUnit(panel.metric(id))[0]?.[0] }));
  return [outcomeClaim(panel), ...figures];
}

/** In a mirror match B's axes repeat A's, and get no findings of their own. */
const toldAxes = (panel: Panel): Axis[] =>
  panel.axes.filter(({ path }) => !(path.startsWith('b.') && panel.isMirrored()));

function ofShown(panel: Panel): Maybe[] {
  const [first, second] = panel.axes as [Axis, Axis?];
  const judged = new Set<string | undefined>();
  return leadingMetrics(panel).flatMap((id, position) => {
    const fading =
      second && position === 0
        ? (fadingClaim({ panel, axis: first, id }, second) ?? fadingClaim({ panel, axis: second, id }, first))
        : undefined;
    const [isRecord, round] = /^(?:win|net)[AB](?:@(\d+))?$/.exec(id) ?? [];
    if (!isRecord)
      return [fading, id === 'damagePerPointA' ? netCostClaim(panel) : undefined, ...ofMetric(panel, id)];
    if (judged.has(round)) return [];
    judged.add(round);
    return [
      fading,
      ...toldAxes(panel).map((axis) => ofNetWins(panel, axis, round ? Number(round) : undefined)),
    ];
  });
}

function ofAxes(panel: Panel): Maybe[] {
  const [lead] = panel.axes as [Axis];
  const side = sideOf(panel, lead);
  const dealer = panel.has(`damagePerAttack${side}`) ? side : 'A';
  return [
    ...deadlinesOf(panel)
      .slice(-1)
      .flatMap((round) => [
        ofNetWins(panel, lead, round),
        lead.kind === 'tactic' && isOwned(lead) ? slowClaim(panel, lead, side, round) : undefined,
      ]),
    ...toldAxes(panel).map((axis) => ofNetWins(panel, axis)),
    ...['damagePerAttack', 'damagePerPoint']
      .filter((stem) => panel.has(stem + dealer))
      .flatMap((stem) => ofMetric(panel, stem + dealer, lead.path)),
    netCostClaim(panel),
  ];
}

const isOwned = ({ path }: Axis): boolean => /^[ab](\.|$)/.test(path);

/** An axis is judged for the side that it belongs to. Any other is judged for A, unless only B ever wins. */
function sideOf(panel: Panel, axis: Axis): SideName {
  if (isOwned(axis)) return axis.path.startsWith('b') ? 'B' : 'A';
  return !panel.has('winA') && panel.has('winB') ? 'B' : 'A';
}

/** Judges an axis by wins less defeats. One that helps both sides equally does not move those, so draws are tried next. */
function ofNetWins(panel: Panel, axis: Axis, round?: number): Maybe {
  const side = sideOf(panel, axis);
  const claim = axisClaim({ panel, axis, id: idOf('net', side, round), record: { side, round } });
  if (claim?.kind !== 'level') return claim;
  const decided = axisClaim({ panel, axis, id: round === undefined ? 'draw' : idOf('win', side, round) });
  return decided === undefined || decided.kind === 'level' ? claim : decided;
}

/** Whether the metric is a gain for the foe of the side that the axis belongs to, which then wants it low. */
function harms({ gainer }: Metric, { path }: Axis): boolean {
  return gainer !== undefined && path.startsWith(gainer === 'a' ? 'b.' : 'a.');
}

/** Along every axis, or the one at `path`. */
function ofMetric(whole: Panel, id: string, path?: string): Maybe[] {
  const metric = whole.metric(id);
  return whole
    .byUnit(metric)
    .flatMap(([unit, panel]) =>
      panel.axes
        .filter((axis) => axis.path === (path ?? axis.path))
        .map((axis) => axisClaim({ panel, axis, id, unit, lowest: harms(metric, axis) })),
    );
}
