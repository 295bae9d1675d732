import { SIDE_KEYS, SIDE_NAMES, SIDES } from '../engine/endings.js';
import { Memo } from '../engine/memo.js';
import { counted } from '../engine/words.js';
import { own } from '../experiment/input/tree.js';
import { groupBy } from '../experiment/lists.js';
import { SETTINGS } from '../experiment/plan/file-fields.js';
import type { Labels } from '../experiment/plan/labels.js';
import type { Estimate } from '../sim/intervals.js';
import { halfWidth, meanOf } from '../sim/intervals.js';
import type { AxisResult, CellResult, RulebookResult } from '../sim/results.js';
import type { Dimension } from './charts/layout.js';
import { estimateOf } from './claims/figures.js';
import type { Metric, Names } from './metrics.js';
import { metricOf, unitOf } from './metrics.js';
import { isMonsterAxis, monstersIn } from './monsters.js';
import { plain } from './numbers.js';
import { allOf, axisValueInWords, capital, distinct, nameOfSide } from './words.js';

/** An axis on which a panel's cells differ. */
export interface Axis extends Dimension, Pick<AxisResult, 'path' | 'kind'> {
  /** What it really changes: its path, or `b.level` for a `both.level` that A overrides. */
  readonly reaches: string;
  positionOf(cell: CellResult): number;
}

export interface Heading {
  readonly title?: string;
  readonly description?: string;
  /** The metrics that the experiment asks to see. */
  readonly show?: readonly string[];
  readonly labels?: Labels;
}

export const BOTH_PLAY = 'both.play';

/** The name of a side whose monster varies from cell to cell. */
const MONSTER = 'Monster';

/** Cells that are drawn together: they share a ruleset and their axes. */
export class Panel {
  private knownNames?: Names;
  private knownUnits?: Map<Metric['dealer'], readonly (readonly [string | undefined, Panel])[]>;
  private knownAxes?: readonly Axis[];
  private readonly sharedTraits: { a?: readonly string[]; b?: readonly string[] } = {};

  constructor(
    readonly heading: Heading,
    readonly rulebook: RulebookResult,
    readonly cells: readonly CellResult[],
    private readonly declared: readonly Omit<AxisResult, 'values'>[],
  ) {}

  /** Found on demand, as its axes are, since a chart makes a panel of each of its points. */
  get names(): Names {
    if (this.knownNames) return this.knownNames;
    const [a, b] = SIDES.map((side) => {
      const key = SIDE_KEYS[side];
      const isMonster = this.shared((cell) => 'monster' in cell[key].fields);
      const given = this.shared((cell) => cell[key].fields.name);
      return String(given ?? (isMonster ? MONSTER : SIDE_NAMES[side]));
    }) as [string, string];
    this.knownNames = a === b ? SIDE_NAMES : [a, b];
    return this.knownNames;
  }

  get axes(): readonly Axis[] {
    this.knownAxes ??= this.declared
      .map((axis) => this.axisOf(axis))
      .filter(({ labels }) => labels.length > 1);
    return this.knownAxes;
  }

  /** The same panel with fewer cells, and so perhaps fewer axes. */
  only(cells: readonly CellResult[]): Panel {
    return cells.length === this.cells.length
      ? this
      : new Panel(this.heading, this.rulebook, cells, this.declared);
  }

  /** Its cells for each way that both sides play, since an average of good play and bad is true of no game. */
  byPlay(): { play?: string; panel: Panel }[] {
    const axis = this.axes.find(({ reaches }) => reaches === BOTH_PLAY);
    if (axis === undefined) return [{ panel: this }];
    return axis.labels.map((play, position) => ({
      play,
      panel: this.only(this.cells.filter((cell) => axis.positionOf(cell) === position)),
    }));
  }

  titled(title: string): Panel {
    return new Panel({ ...this.heading, title }, this.rulebook, this.cells, this.declared);
  }

  metric(id: string): Metric {
    const metric = metricOf(id, this.rulebook.ruleset, this.names, this.rulebook.tables);
    const label = this.heading.labels?.[id]?.name;
    return label === undefined ? metric : { ...metric, label, noun: label };
  }

  /** What all of its cells agree on, if they do. */
  shared<T>(read: (cell: CellResult) => T): T | undefined {
    const [first] = this.cells;
    const value = first && read(first);
    return this.cells.every((cell) => read(cell) === value) ? value : undefined;
  }

  /** Whether a metric is ever anything but 0. */
  has(id: string): boolean {
    return this.cells.some(({ metrics }) => Boolean(metrics[id]?.value));
  }

  mean(id: string, cells = this.cells): Estimate | null {
    return meanOf(cells.map((cell) => estimateOf(cell, id)));
  }

  /** Its cells for each of an axis's values. */
  along(axis: Axis): CellResult[][] {
    const groups = axis.labels.map((): CellResult[] => []);
    for (const cell of this.cells) groups[axis.positionOf(cell)]?.push(cell);
    return groups;
  }

  /** Damage in two units is never drawn or averaged together. */
  byUnit(metric: Metric): readonly (readonly [string | undefined, Panel])[] {
    this.knownUnits ??= new Map();
    const known = this.knownUnits.get(metric.dealer);
    if (known) return known;
    const parts = [...groupBy(this.cells, (cell) => unitOf(metric, cell))]
      .filter(([unit]) => unit !== undefined || !metric.dealer)
      .map(([unit, part]) => [unit, this.only(part)] as const);
    this.knownUnits.set(metric.dealer, parts);
    return parts;
  }

  /** Whether the sides differ only by matching axes, so that B's figures repeat A's. */
  isMirrored(): boolean {
    const twinned = ({ reaches, labels }: Axis): boolean => {
      const twin = reaches.replace(/^[ab](?=\.)/, (side) => (side === 'a' ? 'b' : 'a'));
      return (
        reaches !== 'surprise' &&
        this.axes.some((axis) => axis.reaches === twin && `${axis.labels}` === `${labels}`)
      );
    };
    const [first] = this.cells;
    const alike =
      first?.surprise === 'none' && JSON.stringify(first.a.fields) === JSON.stringify(first.b.fields);
    return alike && this.axes.every(twinned) && !this.axes.some(({ path }) => path === 'case');
  }

  /** What no axis changes, as sentences. An `unusual` setting is one that is not the default. */
  heldFixed(traitsOf = (side: 'a' | 'b') => this.traits(side), told: 'all' | 'unusual' = 'all'): string[] {
    const [a, b] = [traitsOf('a'), traitsOf('b')];
    const both = a.filter((trait) => b.includes(trait));
    const rest = (traits: readonly string[]): string[] => traits.filter((trait) => !both.includes(trait));
    const sides = [both, rest(a), rest(b)].flatMap((traits, index) =>
      traits.length === 0 ? [] : [`${['Both', ...this.names][index]}: ${traits.join(', ')}.`],
    );
    const [distance, maxRounds] = (['distance', 'maxRounds'] as const).map((key) => {
      const value = this.shared((cell) => cell[key]);
      return told === 'all' || value !== SETTINGS.fields[key]?.default ? value : undefined;
    });
    const surprise = this.shared((cell) => cell.surprise);
    const setting = [
      distance !== undefined && `${plain(distance)} ft apart`,
      surprise && surprise !== 'none' && `${this.names[surprise === 'a' ? 0 : 1]} has surprise`,
      maxRounds !== undefined &&
        (maxRounds === 1 ? 'in the first round' : `at most ${counted(maxRounds, 'round')}`),
    ].filter(Boolean);
    return setting.length === 0 ? sides : [...sides, `${setting.join(', ').replace(/^(at|in) /, capital)}.`];
  }

  /** A cell by its values: `ego whip, points 40`. */
  nameOf(cell: CellResult, axes = this.axes): string {
    return axes.map((axis) => settingOf(axis, axis.positionOf(cell))).join(', ');
  }

  traits(side: 'a' | 'b'): string[] {
    this.sharedTraits[side] ??= (this.cells[0]?.[side].traits ?? []).filter((trait) =>
      this.cells.every((cell) => cell[side].traits.includes(trait)),
    );
    return [...this.sharedTraits[side]];
  }

  private axisOf({ path, reaches = path, label, kind }: Omit<AxisResult, 'values'>): Axis {
    const keys = new Memo<unknown, string>();
    const keyOf = (cell: CellResult): string => {
      const value = cell.axes[path] ?? null;
      return keys.get(value) ?? keys.set(value, JSON.stringify(value));
    };
    const groups = [...groupBy(this.cells, keyOf)];
    const ofMonsters = isMonsterAxis({ path });
    // Monsters have no order of their own, and a long list reads best from the easiest to the hardest.
    const ease = (cells: readonly CellResult[]): number =>
      this.mean(path.startsWith('a.') ? 'winB' : 'winA', cells)?.value ?? 0;
    if (ofMonsters) groups.sort(([, left], [, right]) => ease(right) - ease(left));
    const positions = new Map(groups.map(([key], position) => [key, position]));
    const placed = new Memo<unknown, number>();
    const values = groups.map(([, cells]) => cells[0]?.axes[path]);
    const numeric = path !== 'seed' && values.every((value) => typeof value === 'number');
    const monsters = ofMonsters ? monstersIn(this.cells) : undefined;
    const given = this.heading.labels?.[path];
    const givenFor = (value: unknown): string | undefined =>
      own(given?.values, JSON.stringify(value)) as string | undefined;
    const labelOf = (value: unknown): string =>
      givenFor(value) ??
      monsters?.get(value as string)?.name ??
      axisValueInWords({ path, kind }, value, this.rulebook.tables, this.names);
    return {
      path,
      reaches,
      kind,
      label:
        given?.name ??
        label
          .replace(/^([AB])(?=’s )/, (side) => this.names[side === 'A' ? 0 : 1])
          .replace(`${MONSTER}’s monster`, 'the monster')
          .replace(/points scale$/, 'points multiplier'),
      labels: distinct(values.map(labelOf)),
      numbers: numeric ? (values as number[]) : undefined,
      standalone:
        kind === 'tactic' ||
        path === 'case' ||
        reaches === BOTH_PLAY ||
        ofMonsters ||
        values.every((value) => nameOfSide(path, value)),
      positionOf: (cell) => {
        const value = cell.axes[path];
        return placed.get(value) ?? placed.set(value, positions.get(keyOf(cell)) ?? 0);
      },
    };
  }
}

/** The same number for the cells that have the same values on some axes of a panel. */
export function placeOn(axes: readonly Axis[], cell: CellResult): number {
  let place = 0;
  for (const axis of axes) place = place * axis.labels.length + axis.positionOf(cell);
  return place;
}

/** A value that reads alone: a mode as it is, and anything else after its axis's name. */
export function settingOf({ label, labels, standalone }: Dimension, position: number): string {
  return standalone ? (labels[position] ?? '') : `${label} = ${labels[position]}`;
}

const UNATTESTED_MARK = '*';
export const UNATTESTED_NOTE = `${UNATTESTED_MARK}\u00a0Rests on a number that no source confirms.`;

export function markOf(cells: readonly CellResult[]): string {
  return cells.some(({ unattested }) => unattested.length > 0) ? UNATTESTED_MARK : '';
}

export function rulebookName(rulebook: RulebookResult): string {
  const { ruleset, name } = rulebook;
  if (name !== undefined) return `${ruleset.name}, “${name}”`;
  if (!differsFromSource(rulebook)) return ruleset.name;
  return `${ruleset.name} with ${ruleset.name.endsWith('house rules') ? 'changes' : 'house rules'}`;
}

/** A game that is all house rules has no source to differ from. */
export const differsFromSource = ({ changes, provenance }: RulebookResult): boolean =>
  changes.length > 0 && provenance['']?.status !== 'house';

const ROUGH_MARK = '†';
export const ROUGH_NOTE = `${ROUGH_MARK}\u00a0Few duels contribute to this figure, so it may be further off than its interval says.`;

/** An interval this short stays within a figure's last digit, even if it should be twenty times as long. */
const HARMLESS = 0.0005;

/** A rough `roundsToWin` is not shown at all. */
export function roughMarkOf(cells: readonly CellResult[], id: string): string {
  const isRough = ({ rough, metrics }: CellResult): boolean => {
    const estimate = id !== 'roundsToWin' && rough?.includes(id) && metrics[id];
    return estimate ? halfWidth(estimate) > HARMLESS : false;
  };
  return cells.some(isRough) ? ROUGH_MARK : '';
}

/** One for each field, which editions may call differently. */
export function labelsOf(axes: readonly Axis[]): string[] {
  return [...groupBy(axes, ({ reaches }) => reaches).values()].map(([first]) => first?.label ?? '');
}

/** Says which of some panels' axes a figure is a mean over, where it is given by the `shown` ones. */
export function averagedNote(
  panels: readonly Panel[],
  shown: readonly { readonly path: string }[] = [],
): string {
  const rest = panels
    .flatMap(({ axes }) => axes)
    .filter(({ path }) => !shown.some((axis) => axis.path === path));
  return rest.length === 0 ? '' : `Averaged over ${allOf(labelsOf(rest))}.`;
}

export const INTERVAL_NOTE = '±, < and > give 95% intervals.';

/** What the figures and marks in a table of these cells mean. */
export function tableNotes(cells: readonly CellResult[], rows: readonly (readonly string[])[]): string[] {
  return [
    cells.some(({ engine }) => engine !== 'exact') ? INTERVAL_NOTE : '',
    rows.some((row) => row.some((entry) => entry.includes(ROUGH_MARK))) ? ROUGH_NOTE : '',
    markOf(cells) && UNATTESTED_NOTE,
  ].filter(Boolean);
}
