import { combinations, DESCRIBED, datumOf, extentOf, faceted, numberFormat, rowLabels } from './layout.js';
import { widest } from './lettering.js';
import type { Grid, Plot } from './plot.js';
import { COLOURS, inks } from './theme.js';

/** A bar with its interval for each value of the last dimension. Any others make facets. */
export function bars(grid: Grid): Plot {
  const down = grid.dimensions.at(-1) ?? { label: '', labels: [''] };
  const facets = combinations(grid.dimensions.slice(0, -1));
  const diverges = grid.hue === 'change';
  const [least, most] = extentOf(grid);
  const values = grid.points.map((point) => ({
    facet: facets.positionOf(point.at),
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
    const color = { condition: { test: 'datum.value < 0', value: COLOURS.b }, value: COLOURS[grid.hue] };
    const inner = {
      width: look.width - rows.width - widest(grid.points.map(({ label }) => label)) - 8,
      height: { step: Math.max(rows.height, down.labels.length > 12 ? 20 : 28) },
      encoding: { y: rows.encoding },
      layer: [
        {
          transform: known,
          mark: { type: 'bar', height: down.labels.length > 12 ? 14 : 18 },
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
    return faceted(inner, values, [rows.param], facets.headings, look);
  };
}
