// Looking a number up in a table by bands.
import type { Graph } from '../graph.js';
import type { Node } from '../node.js';
import { BY_DUEL, rangeOf } from '../node.js';
import { lookUp } from './data.js';
import type { Data, Pass, Scope } from './pass.js';

/** The highest number of each band but the last. Where a duel chooses among tables, it counts as the longest does. */
export function topsIn({ graph, builder }: Pass, table: Data, { site }: Scope): Node[] {
  const layouts = (builder.outcomes(graph.apply('topsOf', [table.node], 'data')) as (string | undefined)[])
    .filter((layout) => layout !== undefined)
    .map((layout) => (layout === '' ? [] : layout.split(',').map(Number)));
  const most = Math.max(0, ...layouts.map(({ length }) => length));
  builder.spend(site, 20 * most);
  if (layouts.length === 1) return layouts[0]!.map((top) => graph.constant(top));
  return Array.from({ length: most }, (_, band) =>
    graph.apply('topOf', [table.node, graph.constant(band)], { low: 0, high: 2 ** 30 }),
  );
}

/** How many of the tops a number is above, by a division where they are evenly spaced and that is quicker. */
function evenlyPassed(graph: Graph, number: Node, tops: readonly Node[]): Node | undefined {
  if (tops.length < 3 || number.fraction || tops.some(({ op }) => op !== 'constant')) return undefined;
  const width = tops[1]!.low - tops[0]!.low;
  if (tops.some(({ low }, at) => low !== tops[0]!.low + at * width)) return undefined;
  const above = graph.plus(number, width - tops[0]!.low - 1);
  const within = graph.extreme(
    'min',
    graph.extreme('max', above, graph.zero),
    graph.constant(tops.length * width),
  );
  return graph.divide(within, graph.constant(width));
}

/** The row of the band that holds a number. The first also serves below it, and the last above. */
export function bandOf(pass: Pass, table: Data, number: Node, scope: Scope): Data {
  const { graph } = pass;
  if (number.stage < BY_DUEL) return lookUp(pass, table, graph.apply('bandOf', [table.node, number], 'data'));
  const tops = topsIn(pass, table, scope);
  const passed =
    evenlyPassed(graph, number, tops) ??
    graph.sum(tops.map((top) => [graph.select(graph.above(number, top), graph.one, graph.zero), 1]));
  const positions = rangeOf([...Array(tops.length + 1).keys()]);
  const index =
    passed.stage < BY_DUEL ? passed : graph.make('among', undefined, [passed], 'number', positions);
  const bands = graph.apply('bands', [table.node], 'data');
  return lookUp(pass, table, graph.at(bands, index));
}
