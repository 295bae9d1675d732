// A panel's claims in plain sentences.

import { counted, grouped } from '../../engine/words.js';
import { maxBy } from '../../experiment/lists.js';
import type { CellResult } from '../../sim/results.js';
import type { SideName } from '../claims/figures.js';
import { foeOf, idOf } from '../claims/figures.js';
import type { Claim } from '../claims/of-panel.js';
import { claimsOf } from '../claims/of-panel.js';
import { drawsClaim } from '../claims/patterns.js';
import type { Finding } from '../document.js';
import { rounded } from '../numbers.js';
import type { Panel } from '../panel.js';
import { roughMarkOf } from '../panel.js';
import { capital } from '../words.js';
import { axisFinding, recordInWords } from './axis-findings.js';
import { dayFindings } from './day.js';
import { deadlinesOf } from './metric-choice.js';
import { nameOf, placeInWords, settingInWords } from './places.js';
import { useFindings } from './uses.js';
import { worthFindings } from './worths.js';

type Of<Kind> = Extract<Claim, { kind: Kind }>;

export function findingsOf(panel: Panel): Finding[] {
  const ofDay = dayFindings(panel);
  // A day's own findings tell its outcome.
  const claims = claimsOf(panel).filter(
    ({ kind }) => ofDay.length === 0 || !['outcome', 'figure', 'draws'].includes(kind),
  );
  return [...ofDay, ...claims.map(findingOf), ...worthFindings(panel), ...useFindings(panel)];
}

function findingOf(claim: Claim): Finding {
  const { claim: words, evidence } = worded(claim);
  const { panel } = claim;
  const id = 'id' in claim ? claim.id : '';
  const cautions = [
    roughMarkOf(panel.cells, id) && 'Few duels contribute to some of this, so run more before you quote it.',
    id === 'rounds' &&
      drawsClaim(panel) &&
      'Many of these duels are drawn, so this is not how long a win takes.',
  ];
  return { claim: words, evidence: [evidence, ...cautions].filter(Boolean).join(' ') };
}

function worded(claim: Claim): Finding {
  switch (claim.kind) {
    case 'outcome':
      return outcome(claim);
    case 'figure':
      return oneFigure(claim);
    case 'slow':
      return slow(claim);
    case 'fades':
      return fades(claim);
    case 'netCost':
      return netCost(claim);
    case 'draws':
      return draws(claim);
    default:
      return axisFinding(claim);
  }
}

const share = (panel: Panel, id: string, cells?: readonly CellResult[]): string =>
  rounded(panel.mean(id, cells), 'share');

export function roundsInWords(estimate: Parameters<typeof rounded>[0]): string {
  const shown = rounded(estimate, 'amount');
  return `${shown} ${shown === '1' ? 'round' : 'rounds'}`;
}

function outcome({ panel, ahead, undecided }: Of<'outcome'>): Finding {
  const first: SideName = ahead ?? 'A';
  const [one, other] = [nameOf(panel, first), nameOf(panel, foeOf(first))];
  const both = (round?: number, unit = ''): string =>
    `${share(panel, idOf('win', first, round))}${unit}, and ${other} ${share(panel, idOf('win', foeOf(first), round))}`;
  const isExact = panel.cells[0]?.engine === 'exact';
  const even = isExact ? `${one} and ${other} win equally often.` : 'Neither side is clearly ahead.';
  const early = deadlinesOf(panel).map((round) => ` By round ${round}, ${one} has won ${both(round)}.`);
  return {
    claim: undecided ? 'Hardly any duel is won.' : ahead ? `${one} wins more often than ${other}.` : even,
    evidence: `${one} wins ${both(undefined, ' of duels')}.${early.join('')}`,
  };
}

function oneFigure({ panel, id, unit }: Of<'figure'>): Finding {
  const { noun, quantity } = panel.metric(id);
  const estimate = panel.mean(id);
  const duel =
    id === 'rounds' ? `A duel${panel.has('draw') ? ', won or drawn,' : ''}` : 'A duel that somebody wins';
  return {
    claim: id.startsWith('rounds')
      ? `${duel} lasts ${roundsInWords(estimate)} on average.`
      : `${capital(noun)} is ${rounded(estimate, quantity)}${unit ? ` ${unit}` : ''}.`,
    evidence: '',
  };
}

function slow({ panel, axis, side, round, cells, sure }: Of<'slow'>): Finding {
  const others = panel.axes.filter((each) => each !== axis);
  const where = placeInWords(panel, others, sure, cells, side);
  const mode = axis.labels[axis.positionOf(sure[0] as CellResult)] ?? '';
  return {
    claim: `${capital(mode)} almost never wins by round ${round}, but nearly always wins in the end${where && ` ${where}`}.`,
    evidence: `Those duels last ${roundsInWords(panel.mean('rounds', sure))} on average, and ${nameOf(panel, side)} ${recordInWords(panel, side, sure, undefined, ' of them')}.`,
  };
}

function fades({ panel, axis, along, id, from, widest: [least, most] }: Of<'fades'>): Finding {
  const later = [...along.labels.keys()].filter(
    (each) => (along.numbers?.[each] ?? 0) >= (along.numbers?.[from] ?? 0),
  );
  const setting = (positions: number[]): string => settingInWords(panel, along, positions, 'A');
  return {
    claim: `${capital(setting(later))}, changing ${axis.label} moves ${panel.metric(id).noun} by less than 1 in 100.`,
    evidence: `${capital(setting([along.positionOf(least.cell)]))}, that change takes it from ${rounded(least.estimate, 'share')} to ${rounded(most.estimate, 'share')}.`,
  };
}

function netCost({ panel, cells, losing }: Of<'netCost'>): Finding {
  const [a, b] = panel.names;
  const yieldOf = (cell: CellResult): number => cell.metrics.damagePerPointA?.value ?? 0;
  const at = (cell: CellResult): string =>
    `${rounded(cell.metrics.damagePerPointA, 'amount')} ${placeInWords(panel, panel.axes, [cell], cells, 'A')}`.trim();
  const [worst, best] = [maxBy(cells, (cell) => -yieldOf(cell)), maxBy(cells, yieldOf)] as [
    CellResult,
    CellResult,
  ];
  const where = placeInWords(panel, panel.axes, losing, panel.cells, 'A');
  return {
    claim:
      losing.length === 0
        ? `Attacking never clearly drains ${a} more than ${b}.`
        : `Attacking drains ${a} more than ${b}${where && ` ${where}`}.`,
    evidence: `For each ${panel.rulebook.ruleset.pointsUnit} that ${a} spends, ${b} loses ${worst === best ? at(best) : `as little as ${at(worst)}, and as much as ${at(best)}`}.`,
  };
}

/** How a kind of draw comes about. */
function drawnBy({ panel, commonest }: Of<'draws'>): string {
  if (commonest === 'mutual') return 'both sides are beaten at once';
  if (commonest === 'escapeA' || commonest === 'escapeB')
    return `${panel.names[Number(commonest === 'escapeB')]} escapes`;
  // A house rule's procedure may end a duel drawn for reasons of its own.
  const isByTheBook =
    !('procedure' in panel.rulebook.tables) &&
    !panel.axes.some(({ path }) => /^rules(\.procedure)?$/.test(path));
  if (commonest === 'stalemate')
    return isByTheBook
      ? 'nobody is beaten, and neither side will attack again'
      : 'the duel ends in stalemate, with nobody beaten';
  const limit = panel.shared((cell) => cell.maxRounds);
  return `nobody is beaten ${limit === undefined ? 'at the round limit' : `after ${counted(limit, 'round')}`}`;
}

function draws(claim: Of<'draws'>): Finding {
  const { panel, mostly } = claim;
  const { cells } = panel;
  const evidence = `In the commonest kind of draw, ${drawnBy(claim)}.`;
  if (cells.length === 1) return { claim: `${capital(share(panel, 'draw'))} of duels are drawn.`, evidence };
  const worst = maxBy(cells, ({ metrics }) => metrics.draw?.value ?? 0) as CellResult;
  if (mostly.length === 0)
    return {
      claim: `Depending on the match-up, up to ${share(panel, 'draw', [worst])} of duels are drawn.`,
      evidence,
    };
  const where =
    mostly.length === cells.length
      ? 'every match-up'
      : `${grouped(mostly.length)} of the ${grouped(cells.length)} match-ups`;
  return { claim: `In ${where}, most duels are drawn.`, evidence };
}
