// A panel's results in plain sentences.

import { DRAWS } from '../../engine/endings.js';
import { counted } from '../../engine/words.js';
import { maxBy } from '../../experiment/lists.js';
import type { CellResult } from '../../sim/results.js';
import type { Finding } from '../document.js';
import { measured, measuredRounds } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { capital } from '../words.js';
import type { Question } from './axis-findings.js';
import { axisFinding, harms, highestFirst, levelWithFirst, namesOf } from './axis-findings.js';
import { deadlinesOf, leadingMetrics } from './metric-choice.js';
import { bestAnswers, drain, fadesOut, leadChanges } from './pair-findings.js';
import { useFindings } from './uses.js';

const MOST_FINDINGS = 9;

export function findingsOf(panel: Panel): Finding[] {
  const found =
    panel.axes.length === 0 ? ofOneCell(panel) : panel.heading.show ? ofShown(panel) : ofAxes(panel);
  const known = found.filter((finding) => finding !== undefined);
  return [...known.slice(0, MOST_FINDINGS), ...useFindings(panel), ...draws(panel)];
}

type Maybe = Finding | undefined;

const share = (panel: Panel, id: string, cells?: readonly CellResult[]): string =>
  measured(panel.mean(id, cells), 'share');

function ofOneCell(panel: Panel): Maybe[] {
  const [a, b] = panel.names;
  const sides = (['winA', 'winB'] as const).flatMap((id, position) => {
    const estimate = panel.mean(id);
    return estimate ? [{ label: panel.names[position] ?? '', position, estimate }] : [];
  });
  const leaders = levelWithFirst(highestFirst(sides));
  const even = panel.has('winA') ? `${a} and ${b} are even, within noise.` : 'Neither side wins.';
  const early = deadlinesOf(panel).map(
    (round) =>
      ` By round ${round}, ${a} has won ${share(panel, `winA@${round}`)} and ${b} ${share(panel, `winB@${round}`)}.`,
  );
  const stated = leadingMetrics(panel).filter((id) => !/^(win|draw$|rounds$)/.test(id));
  const evidence = stated.map((id) => {
    const metric = panel.metric(id);
    const unit = panel.byUnit(metric)[0]?.[0];
    return `${capital(metric.noun)} is ${measured(panel.mean(id), metric.quantity)}${unit ? ` ${unit}` : ''}.`;
  });
  return [
    {
      claim: leaders.length === 1 ? `${leaders[0]?.label} wins more often.` : even,
      evidence: `${a} wins ${share(panel, 'winA')} of duels and ${b} ${share(panel, 'winB')}; ${share(panel, 'draw')} are drawn.${early.join('')}`,
    },
    { claim: `A duel lasts ${measuredRounds(panel.mean('rounds'))} on average.`, evidence: '' },
    evidence[0] === undefined ? undefined : { claim: evidence[0], evidence: evidence.slice(1).join(' ') },
  ];
}

function ofShown(panel: Panel): Maybe[] {
  const [first, second] = panel.axes as [Axis, Axis?];
  return leadingMetrics(panel).flatMap((id, position) => {
    const metric = panel.metric(id);
    return [
      second && position === 0
        ? (fadesOut(panel, first, second, metric) ?? fadesOut(panel, second, first, metric))
        : undefined,
      second && leadChanges(panel, first, second, metric, harms(metric, first)),
      id === 'damagePerPointA' ? drain(panel) : undefined,
      ...panel
        .byUnit(metric)
        .flatMap(([unit, part]) =>
          part.axes.map((axis) =>
            axisFinding({ panel: part, axis, metric, unit, lowest: harms(metric, axis) }),
          ),
        ),
    ];
  });
}

function ofAxes(panel: Panel): Maybe[] {
  const [lead, next] = panel.axes as [Axis, Axis?];
  const { side, lowest } = judge(panel, lead);
  return [
    ...deadlinesOf(panel)
      .slice(-1)
      .flatMap((round) => [wins(panel, lead, round), slowButSure(panel, lead, round)]),
    ...panel.axes
      .filter(({ path }) => !(panel.isMirrored() && path.startsWith('b.')))
      .map((axis) => wins(panel, axis)),
    next && !lowest ? bestAnswers(panel, lead, next, panel.metric(`win${side}`)) : undefined,
    ...['damagePerAttack', 'damagePerPoint'].flatMap((stem) => damage(panel, lead, stem)),
    drain(panel),
  ];
}

/** An axis is judged by the wins of the side that it belongs to, or if that side never wins, by its foe's. */
function judge(panel: Panel, { path }: Axis): { own: string; side: 'A' | 'B'; lowest: boolean } {
  const own = path.startsWith('b.') ? 'B' : 'A';
  const foe = own === 'A' ? 'B' : 'A';
  const lowest = !panel.has(`win${own}`) && panel.has(`win${foe}`);
  return { own, side: lowest ? foe : own, lowest: lowest && /^[ab]\./.test(path) };
}

function wins(panel: Panel, axis: Axis, round?: number): Maybe {
  const { own, side, lowest } = judge(panel, axis);
  const metric = panel.metric(`win${side}${round === undefined ? '' : `@${round}`}`);
  const when =
    round === undefined ? (deadlinesOf(panel).length > 0 ? ' in the end' : '') : ` by round ${round}`;
  const [, mode] = /^[ab]\.(attack|defense)$/.exec(axis.path) ?? [];
  const who = panel.names[own === 'A' ? 0 : 1];
  const claim: Question['claim'] = (leaders, several) =>
    `${capital(leaders)} ${several ? 'are' : 'is'} ${who}’s best ${mode}${several ? 's' : ''}${when}.`;
  return axisFinding({ panel, axis, metric, lowest, claim: mode === undefined ? undefined : claim });
}

const ALMOST_NEVER = 0.05;
const NEARLY_ALWAYS = 0.9;

/** A win rate depends on how long the duel may last. This finds the choice for which that matters most. */
function slowButSure(panel: Panel, axis: Axis, round: number): Maybe {
  const { side, lowest } = judge(panel, axis);
  if (lowest || !axis.standalone) return undefined;
  const early = (cell: CellResult): number => cell.metrics[`win${side}@${round}`]?.value ?? 1;
  const ever = (cell: CellResult): number => cell.metrics[`win${side}`]?.value ?? 0;
  const candidates = panel.along(axis).map((cells, position) => ({
    cells,
    position,
    sure: cells.every((cell) => early(cell) < ALMOST_NEVER)
      ? cells.filter((cell) => ever(cell) > NEARLY_ALWAYS)
      : [],
  }));
  const found = maxBy(candidates, ({ sure }) => sure.length);
  if (found === undefined || found.sure.length === 0) return undefined;
  const { cells, position, sure } = found;
  const others = panel.axes.filter((each) => each !== axis);
  const against =
    others.length === 0
      ? ''
      : ` against ${namesOf(sure.map((cell) => ({ label: panel.nameOf(cell, others) })))}`;
  const [fastest, least] = [maxBy(cells, early), maxBy(sure, (cell) => -ever(cell))] as [
    CellResult,
    CellResult,
  ];
  return {
    claim: `${capital(axis.labels[position] ?? '')} almost never wins by round ${round}, but nearly always wins in the end${against}.`,
    evidence:
      `Its best win rate by then is ${share(panel, `win${side}@${round}`, [fastest])}. In the end its ` +
      `${sure.length > 1 ? 'lowest against those' : 'win rate there'} is ${share(panel, `win${side}`, [least])}, and those duels last ` +
      `${measuredRounds(panel.mean('rounds', sure))} on average.`,
  };
}

function damage(panel: Panel, lead: Axis, stem: string): Maybe[] {
  const metric = panel.metric(stem + (lead.path.startsWith('b.') && panel.has(`${stem}B`) ? 'B' : 'A'));
  if (!panel.has(metric.id)) return [];
  const per = stem === 'damagePerPoint' ? 'per point' : 'per attack';
  const claim: Question['claim'] = (leaders, several) =>
    `${capital(leaders)} deal${several ? '' : 's'} the most damage ${per}.`;
  const parts = panel.byUnit(metric);
  return parts.map(([unit, part]) => {
    const axis = part.axes.find(({ path }) => path === lead.path);
    return (
      axis &&
      axisFinding({
        panel: part,
        axis,
        metric,
        unit,
        claim: lead.path.endsWith('.attack') && parts.length === 1 ? claim : undefined,
      })
    );
  });
}

const DRAWS_WORTH_SAYING = 0.1;

/** How the commonest kind of draw comes about. */
export function drawnBy(panel: Panel): string {
  const kind = maxBy(DRAWS, (id) => panel.mean(id)?.value ?? 0);
  if (kind === 'mutual') return 'mutual defeats, with both beaten at once';
  // A house rule's procedure may end a duel drawn for reasons of its own.
  const isByTheBook =
    !('procedure' in panel.rulebook.tables) &&
    !panel.axes.some(({ path }) => /^rules(\.procedure)?$/.test(path));
  if (kind === 'stalemate')
    return `stalemates: nobody is beaten${isByTheBook ? ', and neither side has an attack left' : ''}`;
  const limit = panel.shared((cell) => cell.maxRounds);
  return `timeouts: nobody is beaten ${limit === undefined ? 'at the round limit' : `after ${counted(limit, 'round')}`}`;
}

function draws(panel: Panel): Finding[] {
  const mean = panel.mean('draw')?.value ?? 0;
  if (mean < DRAWS_WORTH_SAYING) return [];
  const worst = maxBy(panel.cells, ({ metrics }) => metrics.draw?.value ?? 0) as CellResult;
  const most = panel.axes.length === 0 ? '' : ` over all cells, and up to ${share(panel, 'draw', [worst])}`;
  return [
    {
      claim: `${mean === 1 ? 'All' : mean > 0.5 ? 'Most' : 'Many'} duels are drawn.`,
      evidence: `Draws are ${share(panel, 'draw')}${most}. Most of them are ${drawnBy(panel)}.`,
    },
  ];
}
