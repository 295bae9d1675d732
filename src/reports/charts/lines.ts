import { plain } from '../numbers.js';
import { capital, printable } from '../words.js';
import type { Dimension, Grid, Plot } from './layout.js';
import { combinations, DESCRIBED, datumOf, extentOf, faceted, legendOf, numberFormat } from './layout.js';
import { COLOURS, SERIES, SHAPES } from './theme.js';

const MOST_MARKERS = 30;
const MOST_TICKS = 20;
const AXIS_WIDTH = 52;

/** The last dimension runs across, and the one before it, if any, gives a line each. The others make facets. */
export function lines(grid: Grid, colours?: readonly string[]): Plot {
  const across = grid.dimensions.at(-1) as Dimension;
  const series = grid.dimensions.at(-2);
  const numbers = across.numbers ?? [];
  const facets = combinations(grid.dimensions.slice(0, -2));
  const diverges = grid.hue === 'change';
  const values = grid.points.map((point) => ({
    facet: facets.positionOf(point.at),
    series: series ? point.at.at(-2) : 0,
    x: numbers[point.at.at(-1) ?? 0],
    ...datumOf(grid, point),
  }));
  const isRenamed =
    numbers.length <= MOST_TICKS &&
    numbers.some((number, index) => across.labels[index]?.replace(/ ft$/, '') !== plain(number));
  const ticks = isRenamed
    ? [
        { name: 'stops', value: numbers },
        { name: 'ticks', value: across.labels.map(printable) },
      ]
    : [];
  // Where every point has the mark, the caption says so in its place.
  const marked = new Set(grid.points.map(({ label }) => label.endsWith('*'))).size > 1;

  return (look) => {
    const width = look.width - AXIS_WIDTH;
    const key = series && legendOf(series.labels, look, width, series.standalone ? undefined : series.label);
    const domain = (series?.labels ?? ['']).map((_, position) => position);
    const bySeries = (range: readonly string[]) => ({
      field: 'series',
      type: 'nominal',
      scale: { domain, range: range.slice(0, domain.length) },
      legend: key?.legend ?? null,
    });
    const color = bySeries(colours ?? (series ? SERIES : [COLOURS[grid.hue]]));
    const share = grid.quantity === 'share' && !diverges;
    const y = {
      field: 'value',
      type: 'quantitative',
      scale: { domain: share ? [0, 1] : extentOf(grid), nice: !share },
      axis: { title: null, tickCount: 5, ...numberFormat(grid.quantity, diverges) },
    };
    const x = {
      field: 'x',
      type: 'quantitative',
      scale: { zero: false, nice: false, padding: 8 },
      axis: {
        title: printable(capital(across.label)) + (across.labels[0]?.endsWith(' ft') ? ', in feet' : ''),
        grid: false,
        format: ',.12~r',
        labelOverlap: 'greedy',
        labelFlush: false,
        ...(numbers.length <= MOST_TICKS ? { values: numbers } : { tickCount: 8 }),
        ...(isRenamed && { labelExpr: 'ticks[indexof(stops, datum.value)]' }),
      },
    };
    const markers = { type: 'point', filled: true, opacity: 1, size: numbers.length > MOST_MARKERS ? 8 : 44 };
    const marks = {
      transform: [{ filter: "slice(datum.label, -1) === '*'" }],
      mark: { type: 'text', text: '*', dx: 6, dy: -4, aria: false },
      encoding: { y },
    };
    const inner = {
      width,
      height: facets.headings.length > 1 ? 130 : 230,
      encoding: { x },
      layer: [
        {
          mark: { type: 'area', opacity: 0.25, aria: false },
          encoding: { y: { ...y, field: 'low' }, y2: { field: 'high' }, color: { ...color, legend: null } },
        },
        {
          mark: { type: 'line', strokeWidth: 2, aria: false },
          encoding: { y, color: { ...color, legend: null } },
        },
        ...(marked ? [marks] : []),
        { mark: markers, encoding: { y, color, shape: bySeries(SHAPES), ...DESCRIBED } },
      ],
      resolve: { scale: { color: 'independent', shape: 'independent' } },
    };
    return faceted(inner, values, [...(key ? [key.param] : []), ...ticks], facets.headings, look);
  };
}
