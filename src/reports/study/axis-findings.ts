// A claim about one axis, in words.
import { groupBy } from '../../experiment/lists.js';
import type { CellResult } from '../../sim/results.js';
import type { Answer, AxisClaim, Entry, Row, Step } from '../claims/axis.js';
import type { SideName } from '../claims/figures.js';
import { foeOf, HARDLY_ANY, idOf, tiedForBest } from '../claims/figures.js';
import type { Finding } from '../document.js';
import { rounded } from '../numbers.js';
import type { Axis, Panel } from '../panel.js';
import { capital, someOf } from '../words.js';
import { deadlinesOf } from './metric-choice.js';
import { isCombatantAxis, nameOf, placeInWords, settingInWords } from './places.js';

type Of<Kind> = Extract<AxisClaim, { kind: Kind }>;

/** `wins 41% of duels and loses 3%`. What never happens in the panel is left out. */
export function recordInWords(
  panel: Panel,
  side: SideName,
  cells: readonly CellResult[],
  round?: number,
  unit = ' of duels',
): string {
  const parts = [
    { verb: 'wins', id: idOf('win', side, round) },
    { verb: 'loses', id: idOf('win', foeOf(side), round) },
  ].filter(({ id }) => panel.has(id));
  const said = parts.map(
    ({ verb, id }, index) => `${verb} ${rounded(panel.mean(id, cells), 'share')}${index === 0 ? unit : ''}`,
  );
  return said.join(' and ') || 'never wins or loses';
}

export function axisFinding(claim: AxisClaim): Finding {
  const words = new Wording(claim);
  switch (claim.kind) {
    case 'undecided':
      return { claim: `Hardly any duel is won${words.when}.`, evidence: words.undecided() };
    case 'level':
      return words.level(claim);
    case 'leads':
      return words.leads(claim);
    case 'depends':
      return words.depends(claim);
    case 'trend':
      return words.trend(claim);
    case 'bothWays':
      return words.bothWays(claim);
  }
}

const MOST_ANSWERS = 4;
const cellOf = (row: Row): CellResult => (row[0] as Entry).cell;

class Wording {
  private readonly panel: Panel;
  private readonly axis: Axis;
  private readonly others: readonly Axis[];
  /** The side that the sentences are about. A list of B's monsters is described from A's side. */
  private readonly viewer: SideName;
  private readonly who: string;
  private readonly noun: string;
  readonly when: string;

  constructor(private readonly claim: AxisClaim) {
    const { panel, axis, id, record } = claim;
    [this.panel, this.axis] = [panel, axis];
    this.others = panel.axes.filter((each) => each !== axis);
    this.viewer = isCombatantAxis(axis) ? 'A' : (record?.side ?? (/B(@|\.|$)/.test(id) ? 'B' : 'A'));
    this.who = nameOf(panel, this.viewer);
    this.noun = panel.metric(id).noun;
    const ever = record && deadlinesOf(panel).length > 0 ? ' in the end' : '';
    this.when = record?.round === undefined ? ever : ` by round ${record.round}`;
  }

  private setting(...positions: number[]): string {
    return settingInWords(this.panel, this.axis, positions, this.viewer);
  }

  /** A value that is not a name, such as `neither`, is quoted. */
  private nameAt(position: number): string {
    const label = this.axis.labels[position] ?? '';
    return this.axis.standalone ? label : `“${label}”`;
  }

  private names(positions: readonly number[], last = 'and'): string {
    return someOf(
      positions.map((position) => this.nameAt(position)),
      last,
    );
  }

  private place(rows: readonly Row[]): string {
    return placeInWords(this.panel, this.others, rows.map(cellOf), this.claim.rows.map(cellOf), this.viewer);
  }

  private cellsAt(position: number): CellResult[] {
    return this.claim.rows.flatMap((row) =>
      row.filter((each) => each.position === position).map(({ cell }) => cell),
    );
  }

  /** `A wins 41% of duels`, and after that `it wins 2%`. */
  private result(cells: readonly CellResult[], isFirst: boolean): string {
    const { panel, id, record, unit } = this.claim;
    if (record)
      return `${isFirst ? this.who : 'it'} ${recordInWords(panel, this.viewer, cells, record.round, isFirst ? undefined : '')}`;
    return `it is ${rounded(panel.mean(id, cells), panel.metric(id).quantity)}${isFirst && unit ? ` ${unit}` : ''}`;
  }

  private get average(): string {
    return this.claim.rows.length > 1 ? ' on average' : '';
  }

  private get throughout(): string {
    return this.claim.rows.length > 1 ? ' in every match-up' : '';
  }

  undecided(): string {
    return `That holds in every match-up, so no choice of ${this.axis.label} can be called best.`;
  }

  level({ gap, rows, record }: Of<'level'>): Finding {
    const isExact = rows.every((row) => row.every(({ estimate }) => estimate.low === estimate.high));
    const amount = gap > 0 ? 'little' : isExact ? 'no' : 'no clear';
    const cells = rows.flat().map(({ cell }) => cell);
    const why =
      gap > 0
        ? 'It moves by at most 1 in 100. '
        : isExact
          ? ''
          : 'The gaps are no larger than chance would make. ';
    return {
      claim: `Changing ${this.axis.label} makes ${amount} difference to ${record ? `who is ahead${this.when}` : this.noun}.`,
      evidence: `${why}${capital(this.result(cells, true))}${isExact && gap === 0 ? this.average : ' on average'}.`,
    };
  }

  /** The mode that the axis chooses, if it is a side's own attack or defense. */
  private get mode(): string | undefined {
    return this.claim.record && /^[ab]\.(attack|defense)$/.exec(this.axis.path)?.[1];
  }

  private lead({ leaders, last, shared, record, lowest = false }: Of<'leads'>): string {
    const several = leaders.length > 1;
    const names = `${capital(this.names(leaders))} ${several ? 'are' : 'is'}`;
    const where = this.setting(...leaders);
    const rank = (word: string): string => (shared ? `${word} or joint ${word}` : word);
    if (!record) return `${capital(this.noun)} is ${rank(lowest === last ? 'highest' : 'lowest')} ${where}`;
    const { panel, who, when } = this;
    if (isCombatantAxis(this.axis))
      return record.side === 'B'
        ? `${names} ${who}’s ${rank(last ? 'easiest' : 'hardest')} foe${several ? 's' : ''}${when}`
        : `${capital(this.names(leaders))} ${several ? 'do' : 'does'} ${rank(last ? 'worst' : 'best')}${when}`;
    const wins = idOf('win', record.side, record.round);
    if (!panel.has(wins)) return `${who} loses ${rank(last ? 'most' : 'least')}${when} ${where}`;
    if (
      !last &&
      leaders
        .flatMap((position) => this.cellsAt(position))
        .every(({ metrics }) => (metrics[wins]?.value ?? 0) < HARDLY_ANY)
    )
      return `${who} seldom wins, but comes off ${rank('best')}${when} ${where}`;
    return this.mode
      ? `${names} ${who}’s ${rank(last ? 'worst' : 'best')} ${this.mode}${several ? 's' : ''}${when}`
      : `${who} does ${rank(last ? 'worst' : 'best')}${when} ${where}`;
  }

  leads(claim: Of<'leads'>): Finding {
    const { leaders, last, exceptions, means, record, lowest = false } = claim;
    const first = leaders[0] ?? 0;
    const next = means.find(({ position }) => !leaders.includes(position))?.position ?? 0;
    const rank = record ? (last ? 'worst' : 'best') : lowest === last ? 'highest' : 'lowest';
    const runnerUp = `${this.setting(next)}${means.length > leaders.length + 1 ? `, the next ${isCombatantAxis(this.axis) ? 'in line' : rank}` : ''}`;
    const scope =
      exceptions.length > 0 ? `, except ${this.place(exceptions.map(({ row }) => row))}` : this.throughout;
    return {
      claim: `${this.lead(claim)}${scope}.`,
      evidence: [
        `${capital(this.setting(first))}, ${this.result(this.cellsAt(first), true)}${this.average}; ${runnerUp}, ${this.result(this.cellsAt(next), false)}.`,
        this.instead(exceptions, rank),
        this.unusable(claim),
      ]
        .filter(Boolean)
        .join(' '),
    };
  }

  private instead(exceptions: readonly Answer[], rank: string): string {
    if (exceptions.length === 0) return '';
    const decided = exceptions.filter(({ leaders }) => leaders.length > 0);
    const others = [...new Set(decided.flatMap(({ leaders }) => leaders))];
    const better = isCombatantAxis(this.axis)
      ? `that is ${this.names(others, 'or')}`
      : `the ${rank} is ${this.names(others, 'or')}`;
    const reasons = [
      others.length > 0 && better,
      decided.length < exceptions.length && 'hardly any duel is won',
    ];
    return `In the ${exceptions.length > 1 ? 'exceptions' : 'exception'}, ${reasons.filter(Boolean).join(', or ')}.`;
  }

  private unusable({ means, record }: Of<'leads' | 'depends'>): string {
    const left = [...this.axis.labels.keys()].filter(
      (position) => !means.some((mean) => mean.position === position),
    );
    if (left.length === 0) return '';
    return record
      ? `${capital(this.names(left))} cannot be used at all.`
      : `There is no figure to compare ${this.setting(...left)}.`;
  }

  /** `against different defenses`. */
  private get variously(): string {
    const mode = /^[ab]\.(attack|defense)$/.exec(this.axis.reaches)?.[1];
    const isOwn = this.axis.reaches.startsWith(this.viewer.toLowerCase());
    if (mode) return `${isOwn ? 'with' : 'against'} different ${mode}s`;
    if (isCombatantAxis(this.axis)) return isOwn ? 'for different combatants' : 'against different foes';
    return `with different choices of ${this.axis.label}`;
  }

  depends(claim: Of<'depends'>): Finding {
    const { answers, means, record, lowest } = claim;
    const [other, more] = this.others;
    const on = other && !more ? other.label : 'the match-up';
    const rank = lowest ? 'lowest' : 'highest';
    const best = isCombatantAxis(this.axis)
      ? record?.side === 'B'
        ? `${this.who}’s hardest foe`
        : 'Who does best'
      : this.mode && `${this.who}’s best ${this.mode}`;
    const does = record ? `${this.who} does best${this.when}` : `${capital(this.noun)} is ${rank}`;
    const isNamed = record && best;
    const answer = (positions: readonly number[]): string =>
      isNamed
        ? `it is ${this.names(positions, 'or')}`
        : `it ${record ? 'does best' : `is ${rank}`} ${this.setting(...positions)}`;
    const groups = [...groupBy(answers, ({ leaders }) => leaders.join()).values()]
      .filter(([first]) => first?.leaders.length && first.leaders.length < first.row.length)
      .sort((left, right) => right.length - left.length);
    const told = groups
      .slice(0, MOST_ANSWERS)
      .sort((left, right) => answers.indexOf(left[0] as Answer) - answers.indexOf(right[0] as Answer))
      .map(
        (group) =>
          `${capital(this.place(group.map(({ row }) => row)))}${isNamed ? '' : ','} ${answer(group[0]?.leaders ?? [])}.`,
      );
    const [top, tied] = tiedForBest(means, lowest);
    const overall = top && !tied && groups.length > MOST_ANSWERS;
    return {
      claim: isNamed
        ? `${best}${this.when} depends on ${on}.`
        : `${does} ${this.variously}, depending on ${on}.`,
      evidence: [...told, overall && `On average ${answer([top.position])}.`, this.unusable(claim)]
        .filter(Boolean)
        .join(' '),
    };
  }

  /** `going from 3 to 9 takes A’s wins from 2% to 95%`. */
  private step([from, to]: Step): string {
    const { panel, axis, id, record, unit } = this.claim;
    const span = (metric: string): string => {
      const [start, end] = [from, to].map(({ cell }) =>
        rounded(panel.mean(metric, [cell]), panel.metric(metric).quantity),
      );
      return start === end ? '' : `from ${start} to ${end}`;
    };
    const parts = record
      ? [
          ['wins', span(idOf('win', record.side, record.round))],
          ['defeats', span(idOf('win', foeOf(record.side), record.round))],
        ].filter(([, moved]) => moved)
      : [];
    const ofRecord = parts.map((part, index) => `${index === 0 ? `${this.who}’s` : 'its'} ${part.join(' ')}`);
    const moved = record ? ofRecord.join(', and ') : span(id) && `it ${span(id)}${unit ? ` ${unit}` : ''}`;
    return `going from ${axis.labels[from.position]} to ${axis.labels[to.position]} ${moved ? `takes ${moved}` : 'changes it slightly'}`;
  }

  trend({ rises, flat, dip, widest, rows, record }: Of<'trend'>): Finding {
    const moves = record
      ? `Raising ${this.axis.label} ${rises ? 'helps' : 'hurts'} ${this.who}${this.when}`
      : `${capital(this.noun)} ${rises ? 'rises' : 'falls'} when you raise ${this.axis.label}`;
    const still = new Set(flat);
    const scope =
      flat.length === 0
        ? this.throughout
        : 2 * flat.length > rows.length
          ? `, but only ${this.place(rows.filter((row) => !still.has(row)))}`
          : `, except ${this.place(flat)}`;
    return {
      claim: `${moves}${scope}${dip > 0 ? ', apart from dips of at most 1 in 100' : ''}.`,
      evidence:
        rows.length > 1
          ? `It matters most ${this.place([widest])}, where ${this.step(widest)}.`
          : `${capital(this.step(widest))}.`,
    };
  }

  bothWays({ rise, fall, record }: Of<'bothWays'>): Finding {
    const steps = [rise, fall].sort(([left], [right]) => left.position - right.position);
    const places = steps.map((step) => this.place([step]));
    const [first, second] = steps.map((step, index) =>
      [index === 0 || places[0] !== places[1] ? places[index] : '', this.step(step)]
        .filter(Boolean)
        .join(', '),
    );
    return {
      claim: record
        ? `Raising ${this.axis.label} sometimes helps ${this.who}${this.when}, and sometimes hurts.`
        : `When you raise ${this.axis.label}, ${this.noun} sometimes rises and sometimes falls.`,
      evidence: `${capital(first ?? '')}. But ${second}.`,
    };
  }
}
