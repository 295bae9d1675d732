// Cells, and what became of them, in a gamer's words. To a reader a cell is a match-up.
import type { Axes } from '../../analysis/games.js';
import { SIDE_KEYS, SIDE_NAMES } from '../../engine/endings.js';
import type { Tree } from '../../engine/fields.js';
import { counted, inWords, keyInWords } from '../../engine/words.js';
import { isIndex } from '../../experiment/input/tree.js';
import { groupBy } from '../../experiment/lists.js';
import type { Estimate } from '../../sim/intervals.js';
import { halfWidth, meanOf } from '../../sim/intervals.js';
import type { CellResult, Results, RulebookResult } from '../../sim/results.js';
import type { Table } from '../document.js';
import type { Metric, Names } from '../metrics.js';
import { metricOf } from '../metrics.js';
import { figure, fixed, measured } from '../numbers.js';
import { allOf, axisValueInWords, capital } from '../words.js';

type Outcomes = Pick<CellResult, 'axes' | 'metrics'>;

/** The words for the cells of some results. `rulebooks` hold the names of house-ruled modes. */
export class MatchUps {
  readonly names: Names;
  private readonly tables: Tree;

  constructor(
    private readonly results: Results,
    private readonly rulebooks: readonly RulebookResult[] = results.rulebooks,
  ) {
    const [a, b] = SIDE_KEYS.map((side, index) => {
      const [name, ...others] = new Set(results.cells.map((cell) => cell[side].fields.name));
      return String(name === undefined || others.length > 0 ? SIDE_NAMES[index] : name);
    }) as [string, string];
    this.names = a === b ? SIDE_NAMES : [a, b];
    const modes = (table: string): Tree => Object.assign({}, ...rulebooks.map(({ tables }) => tables[table]));
    this.tables = { attacks: modes('attacks'), defenses: modes('defenses') };
  }

  metric(id: string): Metric {
    const counts = this.rulebooks.flatMap(({ ruleset }) => ruleset.counts);
    return metricOf(id, { counts }, this.names, this.tables);
  }

  /** `A’s attack`, for a path into the experiment. */
  label(path: string, names = this.names): string {
    const [first = '', ...rest] = path.split('.');
    const member = isIndex(rest[0] ?? '') ? Number(rest.shift()) + 1 : '';
    const owner = first === 'both' ? 'both sides’' : `${first.toUpperCase()}${member}’s`;
    const field = rest
      .filter((key) => key !== 'abilities')
      .map(keyInWords)
      .join(' ');
    const ofSide = ['a', 'b', 'both'].includes(first) && rest.length > 0;
    const label =
      this.axis(path)?.label ??
      (ofSide ? `${owner} ${field}` : (PLAIN_LABELS[path] ?? keyInWords(path.replaceAll('.', ' '))));
    return label.replace(/^[AB](?=’s )/, (side) => names[side === 'A' ? 0 : 1]);
  }

  value(path: string, value: unknown): string {
    if (path.endsWith('.monster') && typeof value === 'string') return inWords(value);
    if (path === 'ruleset')
      return this.rulebooks.find(({ ruleset }) => ruleset.id === value)?.ruleset.name ?? String(value);
    const guessed = /\.(attack|defense)$/.test(path) ? 'tactic' : path === 'distance' ? 'distance' : 'text';
    return axisValueInWords({ path, kind: this.axis(path)?.kind ?? guessed }, value, this.tables);
  }

  /** ` where A’s attack is ego whip`, or nothing for a cell without axes. */
  where(axes: Axes): string {
    const settings = Object.entries(axes).map(([path, value]) =>
      path === 'case' ? `the case is “${value}”` : `${this.label(path)} is ${this.value(path, value)}`,
    );
    return settings.length === 0 ? '' : ` where ${allOf(settings)}`;
  }

  /** `A wins 17 fewer duels in 100 (23%, down from 40%)`. */
  shift(id: string, before: Estimate | null, after: Estimate | null): string {
    const { noun, quantity } = this.metric(id);
    // Both are rounded to the precision of the less certain one.
    const margin = Math.max(...[before, after].map((each) => (each ? halfWidth(each) : 0)));
    const [was, is] = [before, after].map((each) =>
      figure(each && { value: each.value, low: each.value - margin, high: each.value + margin }, quantity),
    );
    if (!before || !after)
      return `${capital(noun)} ${after ? `is ${is}, and had no value` : `has no value, and was ${was}`}`;
    const change = after.value - before.value;
    const [, side, round] = /^win([AB])(?:@(\d+))?$/.exec(id) ?? [];
    if ((side === undefined && id !== 'draw') || Math.abs(change) < 0.0005)
      return `${capital(noun)} ${change > 0 ? 'rises' : 'falls'} from ${was} to ${is}`;
    const count = inHundred(Math.abs(change));
    const duels = `${count} ${change > 0 ? 'more' : 'fewer'} ${count === '1' ? 'duel' : 'duels'} in 100`;
    const claim =
      side === undefined
        ? `${duels} ${count === '1' ? 'is' : 'are'} drawn`
        : `${this.names[side === 'A' ? 0 : 1]} wins ${duels}${round ? ` by round ${round}` : ''}`;
    return `${claim} (${is}, ${change > 0 ? 'up' : 'down'} from ${was})`;
  }

  /** How the cells that have no counterpart go: a sentence for each value, such as a mode, that the `others` lack. */
  outcomes(cells: readonly Outcomes[], others: readonly Axes[]): string[] {
    return byNewValues(cells, others).map(([axes, own]) => {
      const [wins, defeats] = ['winA', 'winB'].map((id) =>
        inHundred(meanOf(own.map(({ metrics }) => metrics[id]))?.value ?? 0),
      );
      const mean = own.length > 1 ? `, on average over ${counted(own.length, 'match-up')}` : '';
      return `${this.names[0]} wins ${wins} ${wins === '1' ? 'duel' : 'duels'} in 100 and loses ${defeats}${this.where(axes)}${mean}.`;
    });
  }

  table(title: string, cells: readonly Outcomes[]): Table {
    const paths = [...new Set(cells.flatMap(({ axes }) => Object.keys(axes)))];
    const metrics = ['winA', 'winB', 'draw', 'rounds'].map((id) => this.metric(id));
    return {
      kind: 'table',
      title,
      keys: paths.length,
      columns: [...paths.map((path) => this.label(path)), ...metrics.map(({ label }) => label)].map(capital),
      rows: cells.map((cell) => [
        ...paths.map((path) => (path in cell.axes ? this.value(path, cell.axes[path]) : '')),
        ...metrics.map(({ id, quantity }) => measured(cell.metrics[id], quantity)),
      ]),
      note: '± gives 95% intervals.',
    };
  }

  private axis(path: string): Results['scenarios'][number]['axes'][number] | undefined {
    return this.results.scenarios.flatMap(({ axes }) => axes).find((axis) => axis.path === path);
  }
}

const PLAIN_LABELS: Readonly<Record<string, string>> = {
  a: 'side A',
  b: 'side B',
  distance: 'the distance',
  surprise: 'the side with surprise',
  maxRounds: 'the round limit',
  ruleset: 'the ruleset',
  case: 'the case',
};

/** A share as so many in 100, never rounded to none or to all. */
export function inHundred(share: number): string {
  if (share === 0 || share >= 1 || (share >= 0.0095 && share < 0.995)) return fixed(100 * share);
  return share < 0.0005 ? 'under 0.1' : share >= 0.9995 ? 'over 99.9' : fixed(100 * share, 1);
}

/** Groups cells by the axis values that none of the `others` has. A cell with no such value is a group of its own. */
export function byNewValues<Cell extends Pick<CellResult, 'axes'>>(
  cells: readonly Cell[],
  others: readonly Axes[],
): [Axes, Cell[]][] {
  const known = new Set(others.flatMap((axes) => Object.entries(axes).map((entry) => JSON.stringify(entry))));
  const noveltyOf = ({ axes }: Cell): Axes => {
    const fresh = Object.entries(axes).filter((entry) => !known.has(JSON.stringify(entry)));
    return fresh.length > 0 ? Object.fromEntries(fresh) : axes;
  };
  return [...groupBy(cells, (cell) => JSON.stringify(noveltyOf(cell))).values()]
    .map((own): [Axes, Cell[]] => [noveltyOf(own[0] as Cell), own])
    .sort(([, left], [, right]) => right.length - left.length);
}
