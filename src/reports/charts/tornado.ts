import type { Estimate } from '../../sim/intervals.js';
import type { Quantity } from '../numbers.js';
import { measuredChange } from '../numbers.js';
import { printable } from '../words.js';
import type { Plot } from './layout.js';
import { DESCRIBED, legendOf, numberFormat, rowLabels } from './layout.js';
import { COLOURS, inks } from './theme.js';

const WAYS = ['One step down', 'One step up'];

/** For each row, what a step down and a step up do. */
export function tornado(
  labels: readonly string[],
  shifts: readonly (readonly (Estimate | undefined)[])[],
  quantity: Quantity,
): Plot {
  const values = shifts.flatMap((pair, row) =>
    pair.flatMap((shift, series) =>
      shift
        ? [
            {
              row,
              series,
              ...shift,
              about: printable(`${labels[row]}, ${WAYS[series]}: ${measuredChange(shift, quantity)}`),
            },
          ]
        : [],
    ),
  );
  return (look) => {
    const rows = rowLabels({ label: '', labels }, look, 0.5);
    const width = look.width - rows.width - 8;
    const key = legendOf(WAYS, look, width);
    const x = {
      field: 'value',
      type: 'quantitative',
      axis: { title: null, tickCount: 5, ...numberFormat(quantity, true) },
    };
    const color = {
      field: 'series',
      type: 'nominal',
      scale: { domain: [0, 1], range: [COLOURS.b, COLOURS.a] },
      legend: { ...key.legend, symbolType: 'square' },
    };
    return {
      data: { values },
      params: [rows.param, key.param],
      width,
      height: { step: Math.max(24, rows.height), for: 'position' },
      encoding: {
        y: rows.encoding,
        yOffset: { field: 'series', type: 'nominal', scale: { domain: [0, 1] } },
      },
      layer: [
        { mark: { type: 'bar' }, encoding: { x, color, ...DESCRIBED } },
        {
          mark: { type: 'rule', color: inks(look).text, aria: false },
          encoding: { x: { ...x, field: 'low' }, x2: { field: 'high' } },
        },
      ],
    };
  };
}
