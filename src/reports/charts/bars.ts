import type { Dimension, Grid, Plot } from './layout.js';
import {
  combinations,
  DESCRIBED,
  datumOf,
  extentOf,
  faceted,
  legendOf,
  numberFormat,
  rowLabels,
} from './layout.js';
import { widest } from './lettering.js';
import { COLOURS, inks, RAMPS, SERIES } from './theme.js';

/** A bar with its interval for each value of the last dimension. Any others make facets. */
export const bars = (grid: Grid): Plot => barsOf(grid, undefined);

/** The same with two dimensions, where the first gives a bar of its own colour in each row. */
export const groupedBars = (grid: Grid): Plot => barsOf(grid, grid.dimensions[0]);

const IN_A_GROUP = 17;

/** A few shades of the metric's own colour, since blue and orange stand for the two sides. */
function coloursOf({ hue }: Grid, count: number): readonly string[] {
  const shades = RAMPS[hue === 'change' ? 'a' : hue].slice(1);
  return count <= shades.length ? shades : SERIES;
}

function barsOf(grid: Grid, series: Dimension | undefined): Plot {
  const down = grid.dimensions.at(-1) ?? { label: '', labels: [''] };
  const facets = combinations(series ? [] : grid.dimensions.slice(0, -1));
  const diverges = grid.hue === 'change';
  const [least, most] = extentOf(grid);
  const values = grid.points.map((point) => ({
    facet: facets.positionOf(point.at),
    ...(series && { series: point.at[0] }),
    row: point.at.at(-1) ?? 0,
    ...datumOf(grid, point),
    end: Math.max(0, point.estimate?.high ?? 0),
  }));

  return (look) => {
    const rows = rowLabels(down, look);
    const x = {
      field: 'value',
      type: 'quantitative',
      scale: { domain: [least, grid.quantity === 'share' && !diverges ? 1 : most], nice: false },
      axis: { title: null, tickCount: 4, labelSeparation: 4, ...numberFormat(grid.quantity, diverges) },
    };
    const known = [{ filter: 'isValid(datum.value)' }];
    const width = look.width - rows.width - widest(grid.points.map(({ label }) => label)) - 8;
    const key = series && legendOf(series.labels, look, width, series.standalone ? undefined : series.label);
    const domain = [...(series?.labels.keys() ?? [])];
    const bySeries = { field: 'series', type: 'nominal', scale: { domain } };
    const color = key
      ? {
          ...bySeries,
          scale: { domain, range: coloursOf(grid, domain.length) },
          legend: { ...key.legend, symbolType: 'square' },
        }
      : { condition: { test: 'datum.value < 0', value: COLOURS.b }, value: COLOURS[grid.hue] };
    const isCrowded = down.labels.length > 12;
    const step = Math.max(rows.height, series ? IN_A_GROUP * domain.length + 12 : isCrowded ? 20 : 28);
    const offset = {
      ...bySeries,
      scale: {
        domain,
        range: [step / 2 - (IN_A_GROUP * domain.length) / 2, step / 2 + (IN_A_GROUP * domain.length) / 2],
      },
    };
    const inner = {
      width,
      height: series ? { step, for: 'position' } : { step },
      encoding: series
        ? { y: { ...rows.encoding, scale: { padding: 0 } }, yOffset: offset }
        : { y: rows.encoding },
      layer: [
        {
          transform: known,
          mark: { type: 'bar', height: isCrowded || series ? 14 : 18 },
          encoding: { x, color, ...DESCRIBED },
        },
        {
          transform: known,
          mark: { type: 'rule', color: inks(look).text, strokeWidth: 1.5, aria: false },
          encoding: { x: { ...x, field: 'low' }, x2: { field: 'high' } },
        },
        {
          mark: { type: 'text', align: 'left', dx: 5, aria: false },
          encoding: { x: { ...x, field: 'end' }, text: { field: 'label' } },
        },
      ],
    };
    return faceted(inner, values, [rows.param, ...(key ? [key.param] : [])], facets.headings, look);
  };
}
