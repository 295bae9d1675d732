import type { Estimate } from '../../sim/intervals.js';
import { chartLabel, commonDecimals, measured } from '../numbers.js';
import { printable } from '../words.js';
import type { Dimension, Plot, Point } from './layout.js';
import { combinations, DESCRIBED, faceted, legendOf, rowLabels } from './layout.js';
import { textWidth } from './lettering.js';
import { inks, SERIES } from './theme.js';

export interface Part {
  readonly label: string;
  readonly colour: string;
  /** Its colour is too pale for white text. */
  readonly pale?: boolean;
  /** It has no figure printed on it. */
  readonly bare?: boolean;
}

const PALE = SERIES.slice(3, 6);

/** Parts that have no colour of their own, such as modes. */
export function seriesParts(labels: readonly string[]): Part[] {
  return labels.map((label, index) => {
    const colour = SERIES[index % SERIES.length] ?? '';
    return { label, colour, pale: PALE.includes(colour) };
  });
}

export interface Stack extends Pick<Point, 'cell'> {
  readonly at: readonly number[];
  /** One for each part. Together they make 1. */
  readonly shares: readonly (Estimate | null | undefined)[];
  /** Printed after the bar. */
  readonly mark?: string;
}

/** A bar divided into parts for each value of the last dimension. Any others make facets. */
export function stackedBars(
  dimensions: readonly Dimension[],
  parts: readonly Part[],
  stacks: readonly Stack[],
  mostDecimals = 1,
): Plot {
  const down = dimensions.at(-1) ?? { label: '', labels: [''] };
  const facets = combinations(dimensions.slice(0, -1));
  const decimals = parts.map((_, series) =>
    Math.min(
      mostDecimals,
      commonDecimals(
        stacks.map(({ shares }) => shares[series]),
        'share',
      ),
    ),
  );

  return (look) => {
    const rows = rowLabels(down, look);
    const width = look.width - rows.width - 12;
    const values = stacks.flatMap(({ at, shares, cell, mark = '' }) => {
      const name = dimensions.map(({ labels }, index) => labels[at[index] ?? 0]);
      const isEmpty = shares.every((share) => !share);
      let to = 0;
      return parts.map((part, series) => {
        const share = shares[series]?.value ?? 0;
        const label = chartLabel(shares[series], 'share', decimals[series]);
        to += share;
        return {
          facet: facets.positionOf(at),
          row: at.at(-1) ?? 0,
          series,
          cell,
          from: to - share,
          to,
          middle: to - share / 2,
          label: !part.bare && textWidth(label, 11) + 4 <= share * width ? label : '',
          ink: part.pale ? '#10141a' : '#ffffff',
          mark: series === 0 && !isEmpty ? mark : '',
          empty: series === 0 && isEmpty ? 'none' : '',
          about: printable(
            `${[...name, part.label].join(', ')}: ${measured(shares[series], 'share', decimals[series])}`,
          ),
        };
      });
    });
    const key = legendOf(
      parts.map(({ label }) => label),
      look,
      width,
    );
    const x = { field: 'from', type: 'quantitative', scale: { domain: [0, 1] }, axis: null };
    const step = Math.max(rows.height, stacks.length > 12 ? 20 : 30);
    const color = {
      field: 'series',
      type: 'nominal',
      scale: { domain: parts.map((_, position) => position), range: parts.map(({ colour }) => colour) },
      legend: { ...key.legend, symbolType: 'square' },
    };
    const inner = {
      width,
      height: { step },
      encoding: { y: rows.encoding },
      layer: [
        {
          mark: { type: 'bar', height: Math.min(step - 3, 24) },
          encoding: { x, x2: { field: 'to' }, color, ...DESCRIBED },
        },
        {
          mark: { type: 'text', fontSize: 11, color: { expr: 'datum.ink' }, aria: false },
          encoding: { x: { ...x, field: 'middle' }, text: { field: 'label' } },
        },
        {
          mark: { type: 'text', x: width + 3, align: 'left', color: inks(look).text, aria: false },
          encoding: { text: { field: 'mark' } },
        },
        {
          mark: { type: 'text', x: 2, align: 'left', fontSize: 11, color: inks(look).text, aria: false },
          encoding: { text: { field: 'empty' } },
        },
      ],
    };
    return faceted(inner, values, [rows.param, key.param], facets.headings, look);
  };
}
