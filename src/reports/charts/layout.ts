// What the kinds of chart share. Data holds positions, and users' names are looked up from a parameter:
// Vega groups by value in plain objects, where a name such as `__proto__` would be lost.

import type { Estimate } from '../../sim/intervals.js';
import type { Quantity } from '../numbers.js';
import { capital, printable } from '../words.js';
import { widest, wrap } from './lettering.js';
import type { Hue, Look, Spec } from './theme.js';
import { FONT_SIZE, inks } from './theme.js';

/** A chart without its title, at whatever width its page has room for. */
export type Plot = (look: Look) => Spec;

export interface Dimension {
  readonly label: string;
  /** One for each value. */
  readonly labels: readonly string[];
  /** The values, if they lie on a line. */
  readonly numbers?: readonly number[];
  /** Its values say what they are without its label, as modes do. */
  readonly standalone?: boolean;
}

export interface Point {
  /** Its position on each dimension. */
  readonly at: readonly number[];
  readonly estimate: Estimate | null;
  /** What is printed on it. */
  readonly label: string;
  /** With its interval, for tooltips and screen readers. */
  readonly detail: string;
  /** The axes of a cell that it stands for, as JSON. */
  readonly cell?: string;
}

/** One quantity over some dimensions. */
export interface Grid {
  readonly dimensions: readonly Dimension[];
  readonly points: readonly Point[];
  readonly quantity: Quantity;
  readonly hue: Hue;
}

const LINE_HEIGHT = 14;

export interface RowLabels {
  readonly param: Spec;
  readonly encoding: Spec;
  /** What they take of the chart's width. */
  readonly width: number;
  /** The least height of a row. */
  readonly height: number;
}

/** The labels down a chart's left side, for the field `row`. */
export function rowLabels({ label, labels }: Dimension, look: Look, share = 0.36): RowLabels {
  const lines = labels.map((each) => wrap(each, Math.max(86, look.width * share), FONT_SIZE, 3));
  const titled = label !== '' && label !== 'case';
  return {
    param: { name: 'rows', value: lines },
    encoding: {
      field: 'row',
      type: 'ordinal',
      axis: {
        title: titled ? wrap(capital(label), Math.max(120, 28 * labels.length), 12, 2) : null,
        labelExpr: 'rows[datum.value]',
        // Vega centres only the first line of a label, so a longer label is shifted up.
        labelOffset: { expr: `(1 - length(rows[datum.value])) * ${LINE_HEIGHT / 2}` },
      },
    },
    width: widest(lines) + 8 + (titled ? 22 : 0),
    height: LINE_HEIGHT * Math.max(...lines.map(({ length }) => length)) + 6,
  };
}

/** The position of a point among all combinations of some dimensions, and a heading for each of those. */
export function combinations(dimensions: readonly Dimension[]): {
  headings: string[];
  positionOf(at: readonly number[]): number;
} {
  const headings = dimensions.reduce<string[][]>(
    (outer, { label, labels }) =>
      outer.flatMap((heading) =>
        labels.map((value) => [
          ...heading,
          label === 'case' || value.endsWith(` ${label}`) ? value : `${capital(label)}: ${value}`,
        ]),
      ),
    [[]],
  );
  return {
    headings: headings.map((parts) => printable(parts.join(' · '))),
    positionOf: (at) =>
      dimensions.reduce((position, { labels }, index) => position * labels.length + (at[index] ?? 0), 0),
  };
}

/** One small chart under another for each heading, by the field `facet`. With one heading there is no need. */
export function faceted(
  inner: Spec,
  values: readonly Spec[],
  params: readonly Spec[],
  headings: readonly string[],
  look: Look,
): Spec {
  const data = { values };
  if (headings.length < 2) return { data, params, ...inner };
  const header = { labelExpr: 'facets[datum.value]', title: null, labelLimit: 0 };
  return {
    data,
    params: [
      ...params,
      { name: 'facets', value: headings.map((heading) => wrap(heading, look.width * 0.62, FONT_SIZE, 3)) },
    ],
    facet: { field: 'facet', type: 'ordinal', header },
    columns: 1,
    spacing: 12,
    spec: inner,
  };
}

/** Says what is measured, for a chart whose title does not. */
export function withMeasure(plot: Plot, measure: string): Plot {
  return (look) => ({
    ...plot(look),
    title: {
      text: wrap(measure, look.width, FONT_SIZE + 1, 2),
      fontSize: FONT_SIZE,
      color: inks(look).text,
      offset: 8,
    },
  });
}

/** A point as a row of data. */
export function datumOf({ dimensions }: Grid, { at, estimate, label, detail, cell }: Point): Spec {
  const name = dimensions
    .map(({ label: axis, labels }, index) => `${axis} ${labels[at[index] ?? 0]}`)
    .join(', ');
  // Six figures are more than any chart can show, and keep its file short.
  const [value, low, high] = [estimate?.value, estimate?.low, estimate?.high].map((each) =>
    each === undefined ? null : Number(each.toPrecision(6)),
  );
  return {
    value,
    low,
    high,
    label,
    cell,
    about: printable(name === '' ? detail : `${capital(name)}: ${detail}`),
  };
}

export const DESCRIBED = { tooltip: { field: 'about' }, description: { field: 'about' } };

export function numberFormat(quantity: Quantity, signed = false): Spec {
  if (quantity === 'amount' || quantity === 'net') return { format: signed ? '+,~g' : ',~r' };
  return signed ? { labelExpr: "datum.value ? format(100 * datum.value, '+~g') : '0'" } : { format: '~%' };
}

/** The span of a grid's figures with their intervals, always with 0 in it. */
export function extentOf({ points }: Grid): readonly [number, number] {
  let [least, most] = [0, 0];
  for (const { estimate } of points) {
    least = Math.min(least, estimate?.low ?? 0);
    most = Math.max(most, estimate?.high ?? 0);
  }
  return [least, most === least ? least + 1 : most];
}

/** A legend that wraps onto as many lines as its labels need, for the positions in the field `series`. */
export function legendOf(
  labels: readonly string[],
  look: Look,
  room: number,
  title?: string,
): { param: Spec; legend: Spec } {
  const lines = labels.map((label) => wrap(label, look.width * 0.6, FONT_SIZE, 1).join(''));
  const fit = lines.reduce((total, line) => total + widest([line]) + 32, 0) <= room;
  return {
    param: { name: 'keys', value: lines },
    legend: {
      title: title === undefined ? null : printable(capital(title)),
      labelExpr: 'keys[datum.value]',
      columns: fit ? lines.length : Math.max(1, Math.floor(room / (widest(lines) + 32))),
      gridAlign: fit ? 'each' : 'all',
    },
  };
}
