import type { TopLevelSpec } from 'vega-lite';
import { textWidth } from './lettering.js';
import type { Spec } from './theme.js';

interface TextItem {
  readonly fontSize?: number;
  readonly fontWeight?: string;
}

interface Measuring {
  readonly textMetrics: { width(item: TextItem, text: unknown): number };
}

/** `name` goes into its ids, which keeps them apart on a page and the same from run to run. */
export async function toSvg(spec: Spec, name: string): Promise<string> {
  const [vega, { compile }] = await Promise.all([import('vega'), import('vega-lite')]);
  // Without a canvas Vega takes every letter to be 0.8 em wide, and leaves margins to match.
  (vega as unknown as Measuring).textMetrics.width = ({ fontSize = 11, fontWeight }, text) =>
    textWidth(String(text ?? ''), fontWeight === 'bold' ? 1.07 * fontSize : fontSize);
  const view = new vega.View(vega.parse(compile(spec as unknown as TopLevelSpec).spec), { renderer: 'none' });
  try {
    const ids = new Map<string, number>();
    return (await view.toSVG()).replace(/(?<= id="|="url\(#)(?:clip|gradient_)\d+(?=\)?")/g, (id) => {
      ids.set(id, ids.get(id) ?? ids.size);
      return `${name}-${ids.get(id)}`;
    });
  } finally {
    view.finalize();
  }
}
